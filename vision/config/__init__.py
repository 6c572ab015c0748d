"""The thresholds of vision, each with its reason. The files follow the stages.

Each stage has one instance, which the code reads as it runs. So a benchmark can change a value.
"""

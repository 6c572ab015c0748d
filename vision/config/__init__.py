"""Every threshold of vision, with its reason: `photo` for one picture, `live` for a game.

Each stage has one instance, which the code reads as it runs. So a benchmark can change a value.
"""

"""The files that people bring or take away."""

"""A night's queue, the roster and ratings."""

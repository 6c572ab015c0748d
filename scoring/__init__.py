"""The rules of the game. Pure: no files, no clock, no pixels."""

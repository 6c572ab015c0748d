"""Matches: writing in them, showing them, and their files."""

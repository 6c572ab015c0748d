"""Bring a backup into the store. Of two copies of one thing, the later one counts."""

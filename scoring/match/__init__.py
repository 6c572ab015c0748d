"""A match as a log of events, and the writes that may be added to it."""

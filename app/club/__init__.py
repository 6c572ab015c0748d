"""A club's night, with its queue, and its season's ranking."""

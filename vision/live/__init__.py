"""Following a table over time, from a fixed camera."""

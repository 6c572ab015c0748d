"""The JSON API, and the guard in front of it."""

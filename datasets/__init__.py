"""Simulated games, and the renderer that turns them into labelled pictures."""

"""Tiles, seats and house rules, and what one hand is worth."""

"""From lines and loose tiles to moves and results. No pixels."""

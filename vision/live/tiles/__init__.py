"""From readings to tracks of tiles, their poses and the lines that they make."""

"""The coach in the app: its process, its answers, and a player's figures."""

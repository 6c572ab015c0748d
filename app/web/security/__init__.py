"""Who may call what, how often, and with how much."""

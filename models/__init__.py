"""The two networks: their weights, and the code that feeds them."""

"""The networks: their weights, and the code that feeds them."""

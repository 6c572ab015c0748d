"""The camera's state and events as the API gives them."""

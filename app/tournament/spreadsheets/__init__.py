"""Reading organisers' lists of pairs and results."""

"""Tables as people keep them in files: their cells, headers, dates and scores."""

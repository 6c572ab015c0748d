"""A tournament's formats, draws and standings."""

"""What a table teaches: lessons for the reader, and the hands that went wrong."""

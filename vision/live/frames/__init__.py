"""From a camera's frames to settled views and their readings."""

"""The one way into a match, for phones, scripts, the camera, joined tables and the desk."""

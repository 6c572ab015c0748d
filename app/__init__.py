"""The command line, the web server, the store and the page."""

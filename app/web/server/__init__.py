"""The application, and the sockets that it is served on."""

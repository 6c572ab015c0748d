"""Server-sent events, for pages and for programs."""

"""The pet on the desktop: a process of its own that uses only the HTTP API."""

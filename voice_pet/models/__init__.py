"""The model catalogue, downloads, imports, checks and worker processes."""

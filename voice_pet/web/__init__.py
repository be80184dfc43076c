"""HTTP routes and the companion page."""

"""Proxies, connections, and what a service's failure means."""

"""The notification manager, its text policies and producers."""

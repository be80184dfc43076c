"""The notes and lists that the user has asked the pet to keep."""

"""Describes the speech models and fetches their files. Nothing here runs a model."""

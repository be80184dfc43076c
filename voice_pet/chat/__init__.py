"""Replies from an OpenAI-compatible chat service."""

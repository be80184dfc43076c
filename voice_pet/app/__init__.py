"""A whole pet: its parts, how they are wired, and what a program can ask of it."""

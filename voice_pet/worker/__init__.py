"""Child processes that hold native models, and their supervision."""

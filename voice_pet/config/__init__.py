"""Settings: their records, where they come from, and how they are saved."""

"""Reply text to speakable clauses; voices and clips."""

"""The speech models at work: waking, voice activity, transcription and voices."""

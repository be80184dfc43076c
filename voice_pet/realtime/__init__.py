"""The speech-to-speech backend."""

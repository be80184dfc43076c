"""Wake, voice activity, end of turn and transcription."""

"""The words of a conversation: its messages, its history and the prompt."""

"""What the pet does without an LLM. Each ability is also a tool, through the same code."""

from voice_pet.reminders.keeper import Reminders

__all__ = ["Reminders"]

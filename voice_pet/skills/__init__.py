"""What the pet does without an LLM: the time, timers and reminders, volume, and repeating."""

from voice_pet.reminders.keeper import Reminders
from voice_pet.reminders.store import Reminder
from voice_pet.skills.answers import Action, SkillAnswer
from voice_pet.skills.legacy import Skills

__all__ = ["Action", "Reminder", "Reminders", "SkillAnswer", "Skills"]

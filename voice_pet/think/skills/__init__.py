"""What the pet does without an LLM: the time, timers and reminders, volume, and repeating."""

from voice_pet.think.skills.answers import Action, SkillAnswer
from voice_pet.think.skills.reminders import Reminders
from voice_pet.think.skills.skills import Skills
from voice_pet.think.skills.store import Reminder

__all__ = ["Action", "Reminder", "Reminders", "SkillAnswer", "Skills"]

"""Finds the skill that a question asks for."""

from typing import Protocol

from voice_pet.config.settings import Settings
from voice_pet.think.history import History
from voice_pet.think.skills.answers import Action, SkillAnswer
from voice_pet.think.skills.clock import tell
from voice_pet.think.skills.reminders import Reminders
from voice_pet.think.tools import Tool


class Loudness(Protocol):
    volume: int


class Skills:
    def __init__(
        self, settings: Settings, history: History, speaker: Loudness, reminders: Reminders
    ) -> None:
        self.tools: list[Tool] = []
        self._locale, self._reminders = settings.locale, reminders

    def match(self, question: str) -> Action | None:
        """Has no side effect, since the question may be a draft."""
        if told := tell(question, self._reminders.clock()):
            return Action(lambda: SkillAnswer(told(self._locale)), read_only=True)
        return None

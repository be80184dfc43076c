"""Builds every skill, and keeps them in step with the settings."""

from pathlib import Path

import trio

from voice_pet.config.settings import Settings
from voice_pet.dialogue.history import History
from voice_pet.events import EventBus
from voice_pet.notes.notebook import Notebook
from voice_pet.notify.center import NotificationCenter
from voice_pet.reminders.keeper import Reminders
from voice_pet.skills import legacy
from voice_pet.skills.skills import Skills
from voice_pet.skills.volume import Loudness


class Abilities:
    """With no `state_dir`, notes are kept in memory only."""

    def __init__(
        self,
        settings: Settings,
        history: History,
        speaker: Loudness,
        reminders: Reminders,
        center: NotificationCenter,
        bus: EventBus,
        state_dir: Path | None,
        *,
        offline: bool = False,
    ) -> None:
        self.notes = Notebook(state_dir / "notes.json" if state_dir else None, bus)
        self._settings = settings
        first = legacy.Skills(settings, history, speaker, reminders)
        self.skills = Skills(lambda: [first], first.offline_reply)

    def configure(self, settings: Settings) -> None:
        self._settings = settings

    def attach(self, pet: object) -> None:
        self._pet = pet

    async def run(self) -> None:
        await trio.sleep_forever()

"""Owns the settings that are in force: checks and saves changes, and follows the files."""

from collections.abc import Mapping

import trio

from voice_pet.config.edit import save_settings
from voice_pet.config.load import load_settings
from voice_pet.config.paths import Paths
from voice_pet.config.settings import Settings
from voice_pet.events import EventBus


class SettingsService:
    def __init__(
        self,
        paths: Paths,
        bus: EventBus,
        overrides: Mapping[str, object] | None = None,
        *,
        current: Settings | None = None,
    ) -> None:
        self.paths, self._bus, self._overrides = paths, bus, overrides
        self.current = current or load_settings(paths, overrides)
        self._changed = trio.Event()

    async def save(self, changes: Mapping[str, object], *, revision: str | None = None) -> None:
        save_settings(self.paths, changes, expected_revision=revision)
        self.current = load_settings(self.paths, self._overrides)
        self._changed.set()
        self._changed = trio.Event()

    async def changed(self) -> None:
        await self._changed.wait()

    async def run(self) -> None:
        await trio.sleep_forever()

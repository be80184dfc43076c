"""Gets the models that the settings need, and proves each one on this computer."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from functools import partial
from pathlib import Path
from typing import Any, Literal

import trio
from attrs import asdict, evolve, frozen

from voice_pet.config.settings import Settings
from voice_pet.errors import PetError
from voice_pet.locales import Locale, Text
from voice_pet.models.catalogue import File, Model
from voice_pet.models.install import Progress, Proof
from voice_pet.models.provide import Provider, missing_required, open_provider
from voice_pet.speech.check import check_model

__all__ = ["DownloadState", "ModelDownload", "missing_required", "open_setup"]

PROGRESS_SECONDS = 0.25


def open_setup(
    settings: Settings, tell: Callable[[Text], Awaitable[None]], progress: Progress
) -> AbstractAsyncContextManager[Provider]:
    return open_provider(settings, tell, progress, partial(check_model, settings=settings))


@frozen
class DownloadState:
    status: Literal["idle", "downloading", "checking", "done", "failed"] = "idle"
    model: str = ""
    file: str = ""
    done_bytes: int = 0
    total_bytes: int = 0  # of this file; 0 when unknown
    messages: tuple[Text, ...] = ()
    error: PetError | None = None

    def as_json(self, locale: Locale) -> dict[str, Any]:
        return asdict(self, recurse=False) | {
            "messages": [message(locale) for message in self.messages],
            "error": self.error.message(locale) if self.error else None,
        }


class ModelDownload:
    """Set-up for a view to show. Cancelling `run` pauses it, and another `run` carries on."""

    def __init__(self, on_change: Callable[[], object] = lambda: None) -> None:
        self.state = DownloadState()
        self._on_change = on_change
        self._next_progress = 0.0

    async def run(self, settings: Settings) -> bool:
        """Whether the pet now has all that it needs. If not, `state.error` says why."""

        async def prove(model: Model, folder: Path) -> Proof:
            self._show(status="checking", model=model.name)
            return await check_model(model, folder, settings)

        self.state = DownloadState()
        self._show(status="downloading")
        try:
            async with open_provider(settings, self._tell, self._progress, prove) as provider:
                await provider.best_for_settings()
        except PetError as error:
            self._show(status="failed", error=error)
            return False
        except trio.Cancelled:
            self._show(status="idle")
            raise
        self._show(status="done")
        return True

    async def _tell(self, message: Text) -> None:
        self._show(messages=(*self.state.messages, message))

    def _progress(self, model: Model, file: File, done: int) -> None:
        if done == file.size or trio.current_time() >= self._next_progress:
            self._next_progress = trio.current_time() + PROGRESS_SECONDS
            sizes = {"done_bytes": done, "total_bytes": file.size}
            self._show(status="downloading", model=model.name, file=file.name, **sizes)

    def _show(self, **changes: Any) -> None:
        self.state = evolve(self.state, **changes)
        self._on_change()

"""What the page needs to lead a user from nothing to a pet that answers."""

from collections.abc import Callable
from typing import Literal

import trio
from attrs import evolve

from voice_pet.app.settings_checks import ENGLISH_WAKE_MODEL, lacks_english
from voice_pet.app.settings_service import SettingsService
from voice_pet.audio.check import check_devices
from voice_pet.chat.services import resolve_service
from voice_pet.errors import ConfigError, ModelError, PetError
from voice_pet.files import write_private
from voice_pet.models.catalogue import CATALOGUE, Role, is_installed
from voice_pet.speech.selection import candidates
from voice_pet.speech.setup import DownloadState, ModelDownload, missing_required

Step = Literal["language", "models", "service"]

LOOK_SECONDS = 5.0  # for models that are installed from a terminal


class FirstRun:
    """`on_change` is called whenever something that the page shows may have changed."""

    def __init__(self, service: SettingsService, on_change: Callable[[], None]) -> None:
        self.download = ModelDownload(on_change)
        self.problem: PetError | None = None  # why the pet could not start
        self.input_level = 0.0
        self.has_models = self.has_service = self.lacks_english = False
        self.lacking: list[Role] = []  # models that the pet would use, and can do without
        self.devices = trio.Lock()  # a look for devices ends every open stream
        self._service, self._on_change = service, on_change
        self._marker = service.paths.state_dir / "first-run-done"
        self._is_new = self._is_waiting = False
        self._downloading: trio.CancelScope | None = None
        self._woken = trio.Event()
        self.look()

    @property
    def step(self) -> Step | None:
        """Where the guide should open, or None if the user is not needed."""
        return "language" if self._is_new else self.problem_step

    @property
    def problem_step(self) -> Step | None:
        """The step at which the user can mend what keeps the pet from starting."""
        if isinstance(self.problem, ModelError) or (self._is_waiting and not self.has_models):
            return "models"
        return "service" if self.problem else None

    def begin(self, *, offline: bool) -> None:
        """Someone who has been through the guide, or set everything up by hand, is not led."""
        complete = self.has_models and (self.has_service or offline)
        self._is_new = not (complete or self._marker.exists())

    def finish(self) -> None:
        self._is_new = False
        write_private(self._marker, "")

    def look(self) -> None:
        settings = self._service.current
        had_models, self.has_models = self.has_models, not missing_required(settings)
        if self.has_models > had_models and self.download.state.error and not self._downloading:
            self.download.state = DownloadState()  # they came another way, so its failure is old
        wanted: dict[Role, bool] = {
            "wake": settings.wake.model == "auto",
            "tts": settings.tts.provider == "auto" and settings.input_mode == "stt",
        }
        self.lacking = [role for role in wanted if wanted[role] and not candidates(role, settings)]
        self.lacks_english = lacks_english(settings)
        try:
            self.has_service = settings.input_mode == "realtime" or bool(
                resolve_service(settings.llm)
            )
        except ConfigError:
            self.has_service = False
        self._on_change()

    def retry(self) -> None:
        self.problem = None
        self._woken.set()
        self.look()

    async def until_worth_trying(self) -> None:
        """Return when a start might succeed. Each try loads the models, so it is not repeated."""
        self._is_waiting = True
        self.look()
        while self.problem or self._downloading or not self.has_models:
            self._woken = trio.Event()
            with trio.move_on_after(LOOK_SECONDS):
                await self._woken.wait()
            had_models = self.has_models
            self.look()
            if self.has_models > had_models:
                self.problem = None
        self._is_waiting = False

    async def fetch_models(self, *, english: bool = False) -> bool:
        """Download until it ends or is paused. Returns whether a new model came of it.

        With `english`, the wake model that is fetched is the one that knows English too.
        """
        if self._downloading:
            return False
        before, settings = self._installed(), self._service.current
        if english:
            settings = evolve(settings, wake=evolve(settings.wake, model=ENGLISH_WAKE_MODEL))
        with trio.CancelScope() as self._downloading:
            await self.download.run(settings)
        self._downloading = None
        self.retry()
        return self._installed() != before

    def pause_download(self) -> None:
        if self._downloading:
            self._downloading.cancel()

    async def listen(self) -> None:
        """Feed the level meter for a moment. Call it only with `devices` held and no pet."""
        try:
            await check_devices(self._service.current.audio, self._note_level)
        finally:
            self._note_level(0.0)

    def _note_level(self, level: float) -> None:
        self.input_level = level

    def _installed(self) -> set[str]:
        folder = self._service.current.models_dir
        return {name for name, model in CATALOGUE.items() if is_installed(model, folder)}

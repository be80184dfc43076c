"""What every command shares: settings, the view of its events, signals and the exit status."""

import errno
import signal
import sys
import traceback
from collections.abc import Awaitable, Callable, Mapping
from functools import partial

import trio
from attrs import Factory, define, field

from voice_pet.cli.terminal import INTERRUPTED, point_at_nothing
from voice_pet.cli.views import View
from voice_pet.config.load import export_network_variables, load_settings
from voice_pet.config.paths import Paths
from voice_pet.config.settings import Settings
from voice_pet.errors import InternalError, PetError
from voice_pet.events import Event, EventBus, Failure
from voice_pet.locales import Text
from voice_pet.tasks import background_tasks

CATCH_UP_SECONDS = 2.0

_READER_LEFT = (errno.EPIPE, errno.EINVAL)  # Windows gives the second
_ENDING = [s for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if (s := getattr(signal, name, None))]


@define
class Session:
    paths: Paths
    overrides: Mapping[str, object]
    view: View
    bus: EventBus = Factory(EventBus)
    _status: int = 0
    _working: trio.CancelScope = field(init=False)
    _events: trio.MemoryReceiveChannel[Event] = field(init=False)

    def settings(self, overrides: Mapping[str, object] | None = None) -> Settings:
        settings = load_settings(self.paths, {**self.overrides, **(overrides or {})})
        self.view.locale = settings.locale
        export_network_variables(self.paths)
        return settings

    def run(self, job: Callable[[], Awaitable[int | None]], *, when_ended: int = 143) -> int:
        """Run a command's job to its exit status, which is `when_ended` after SIGTERM."""
        trio.run(self._run, job, when_ended)
        return self._status

    async def tell(self, record: Mapping[str, object] | None, text: Text) -> None:
        """Show a command's own result, after the events that led to it."""
        await self._catch_up()
        await self._write(partial(self.view.tell, record, text))

    async def _catch_up(self) -> None:
        with trio.move_on_after(CATCH_UP_SECONDS):
            while not self._events.statistics().tasks_waiting_receive:  # noqa: ASYNC110
                await trio.sleep(0.005)

    async def _run(self, job: Callable[[], Awaitable[int | None]], when_ended: int) -> None:
        with self.bus.subscribe() as self._events:
            async with background_tasks() as nursery:
                self._working = trio.CancelScope()
                await nursery.start(self._watch_signals, when_ended)
                nursery.start_soon(self._show)
                with self._working:
                    await self._attempt(job)
                await self._catch_up()

    async def _attempt(self, job: Callable[[], Awaitable[int | None]]) -> None:
        try:
            self._status = await job() or 0
        except PetError as error:
            self._fail(error)
        except Exception as fault:  # noqa: BLE001 - its message may quote the user, its frames can't
            while isinstance(fault, ExceptionGroup):
                fault = fault.exceptions[0]
            if not isinstance(fault, PetError):
                traceback.print_tb(fault.__traceback__)
            self._fail(fault if isinstance(fault, PetError) else InternalError.of(fault))

    def _fail(self, error: PetError) -> None:
        self.bus.emit(Failure.of(error))
        self._status = error.exit_status

    async def _show(self) -> None:
        async for event in self._events:
            await self._write(partial(self.view.show, event))

    async def _write(self, write: Callable[[], None]) -> None:
        try:
            # In a thread, because a full pipe or a paused terminal must not hold up a turn.
            await trio.to_thread.run_sync(write, abandon_on_cancel=True)
        except OSError as error:
            point_at_nothing(sys.stdout.fileno())
            # The reader has left, as after `| head`. A log on a full disk must not stop the pet.
            if error.errno in _READER_LEFT:
                self._working.cancel()

    async def _watch_signals(self, when_ended: int, task_status: trio.TaskStatus[None]) -> None:
        with trio.open_signal_receiver(signal.SIGINT, *_ENDING) as signals:
            task_status.started()
            async for number in signals:
                self._status = INTERRUPTED if number == signal.SIGINT else when_ended
                self._working.cancel()

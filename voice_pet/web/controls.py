"""The routes that act on a running pet: its turns, its notifications and its reminders."""

from collections.abc import Awaitable, Callable
from functools import partial

from voice_pet.app.pet import Pet
from voice_pet.errors import InputError
from voice_pet.locales import Text
from voice_pet.notify.records import parse_event
from voice_pet.web.wire import Acts, Body, Reads, field, optional, seconds

_NO_REMINDER = Text("这个提醒已经不在了。", "That reminder is already gone.")


class Controls:
    def __init__(self, pet: Pet) -> None:
        self._pet = pet
        self.reads: Reads = {
            "/api/notifications": lambda: {"notifications": pet.notifications.snapshot()},
            "/api/reminders": lambda: {"reminders": pet.reminders.describe()},
        }
        self.acts: Acts = {
            "/api/notifications": lambda body: pet.notifications.publish(parse_event(body)),
            "/api/poke": lambda _: pet.poke(),
            "/api/stop": lambda _: pet.stop(),
            "/api/resume": lambda _: pet.resume(),
            "/api/ask": self._ask,
            "/api/say": lambda body: pet.say(field(body, "text", str)),
            "/api/mute": lambda body: setattr(pet, "muted", field(body, "muted", bool)),
            "/api/forget": lambda _: pet.forget(),
            "/api/quiet": self._quiet,
            "/api/reminders/save": lambda body: pet.reminders.submit(body),
            "/api/reminders/snooze": self._snooze,
        }
        for verb in ("cancel", "restore", "dismiss", "pause", "resume", "skip"):
            self.acts[f"/api/reminders/{verb}"] = partial(self._change, verb)

    async def _ask(self, body: Body) -> Body:
        text = field(body, "text", str)
        if optional(body, "wait", bool):
            return {"text": await self._pet.converse(text)}
        self._pet.ask(text)
        return {}

    def _quiet(self, body: Body) -> None:
        self._pet.notifications.do_not_disturb(seconds(body) or None)

    async def _snooze(self, body: Body) -> None:
        await _found(self._pet.reminders.snooze(field(body, "id", str), seconds(body) or None))

    async def _change(self, verb: str, body: Body) -> None:
        change: Callable[[str], object] = getattr(self._pet.reminders, verb)
        await _found(change(field(body, "id", str)))


async def _found(result: object) -> None:
    if not (await result if isinstance(result, Awaitable) else result):
        raise InputError("not_found", _NO_REMINDER)

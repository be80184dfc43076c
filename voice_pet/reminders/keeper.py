"""Keeps the user's reminders, and hands each to the notification center when its time comes."""

import math
import secrets
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path

import trio
from attrs import evolve

from voice_pet.config.settings import Settings
from voice_pet.errors import InputError
from voice_pet.events import EventBus
from voice_pet.locales import Text
from voice_pet.notify.center import NotificationCenter
from voice_pet.reminders.store import MAX_LABEL_CHARS, Reminder, ReminderFile, Repeat
from voice_pet.reminders.wording import say_clock, say_duration, say_moment

MAX_REMINDERS = 100
MAX_AHEAD = timedelta(days=731)
MISSED_AFTER = timedelta(minutes=2)
# trio's clock stands still while the computer sleeps and ignores changes to the wall clock.
LOOK_SECONDS = 1.0

# These are said aloud.
DISABLED = Text(
    "语音通知已经关闭，我没法提醒你。请先在设置里打开它。",
    "Voice notifications are turned off, so I can't remind you. Turn them on in the settings.",
)
_TOO_MANY = Text(
    f"已经有{MAX_REMINDERS}个提醒了，请先取消一些。",
    f"There are already {MAX_REMINDERS} reminders. Please cancel some first.",
)
_TOO_LONG = Text(
    f"提醒的内容太长了，请说得短一些，不超过{MAX_LABEL_CHARS}个字。",
    f"That is too long for a reminder. Please keep it under {MAX_LABEL_CHARS} characters.",
)
_TOO_FAR = Text("我只能记两年以内的提醒。", "I can only keep reminders up to two years ahead.")
_PAST = Text("这个时间已经过了。", "That time has already passed.")
_DUE = Text("时间到了，提醒你：{label}。", "Reminder: {label}.")
_TIMER_DUE = Text("{length}到了。", "Time's up: {length}.")
_ALARM_DUE = Text("时间到了，现在是{clock}。", "This is your alarm. It's {clock}.")
_MISSED = Text("你错过了{when}的提醒{label}。", "You missed a reminder {when}{label}.")


class Reminders:
    """`path` is where they are stored; None, or `reminders.persist = false`, keeps no file."""

    def __init__(
        self,
        settings: Settings,
        center: NotificationCenter,
        bus: EventBus,
        path: Path | None,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        self.enabled = settings.voice_notifications.enabled
        self.clock = clock
        self.unsaved = False  # the latest change could not be written to the file
        self._locale, self.center = settings.locale, center
        stored = self.enabled and settings.reminders.persist
        self._file = ReminderFile(path, bus) if path and stored else None
        self._loaded: dict[str, Reminder] | None = None
        self._added = trio.Event()

    @property
    def stored(self) -> bool:
        return self._file is not None and not self.unsaved

    async def run(self) -> None:
        while True:
            self._added = trio.Event()
            now = self.clock()
            for reminder in self.pending():
                self._look_at(reminder, now)
            waits = ((reminder.due - now).total_seconds() for reminder in self.pending())
            wait = min(
                (w if 0 < w < LOOK_SECONDS else LOOK_SECONDS for w in waits), default=math.inf
            )
            with trio.move_on_after(wait):
                await self._added.wait()

    def pending(self) -> list[Reminder]:
        """All that are not yet heard, soonest first."""
        return sorted(self._reminders.values(), key=lambda reminder: reminder.due)

    def newest(self) -> Reminder | None:
        return next(reversed(self._reminders.values()), None)

    def add(
        self, due: datetime, label: str, repeat: Repeat | None = None, seconds: int = 0
    ) -> Reminder:
        """Raises `InputError`, in words to be said. The same reminder twice is kept once."""
        label = " ".join("".join(char if char.isprintable() else " " for char in label).split())
        refusals = (
            (not self.enabled, "disabled", DISABLED),
            (len(self._reminders) >= MAX_REMINDERS, "too_many", _TOO_MANY),
            (len(label) > MAX_LABEL_CHARS, "too_long", _TOO_LONG),
            (due <= self.clock(), "past", _PAST),
            (due - self.clock() > MAX_AHEAD, "too_far", _TOO_FAR),
        )
        for refused, reason, message in refusals:
            if refused:
                raise InputError(reason, message)
        reminder = Reminder(secrets.token_hex(4), due, label, repeat, seconds)
        twins = (old for old in self.pending() if evolve(old, id=reminder.id) == reminder)
        reminder = next(twins, reminder)
        self._reminders[reminder.id] = reminder
        self._save()
        self._added.set()
        return reminder

    def cancel(self, id: str) -> bool:
        if self._reminders.pop(id, None) is None:
            return False
        self.center.withdraw(id)
        self._save()
        return True

    def skip(self, id: str) -> None:
        """Be done with its next ring: a repeating one moves on, and any other goes."""
        reminder = self._reminders[id]
        if not reminder.repeat:
            self.cancel(id)
            return
        due = reminder.repeat.after(max(self.clock(), reminder.due))
        self._reminders[id] = evolve(reminder, due=due, state="scheduled")
        self.center.withdraw(id)
        self._save()

    @property
    def _reminders(self) -> dict[str, Reminder]:
        # Read at first use, by when someone is subscribed to hear of a damaged file.
        if self._loaded is None:
            self._loaded = {r.id: r for r in self._file.load()} if self._file else {}
        return self._loaded

    def _look_at(self, reminder: Reminder, now: datetime) -> None:
        if reminder.due > now and reminder.state == "scheduled":
            return
        reminder = evolve(reminder, state="missed" if now - reminder.due > MISSED_AFTER else "due")
        if self.center.remind(reminder.id, _announcement(reminder, now)(self._locale)):
            self._reminders[reminder.id] = reminder
        else:
            self.skip(reminder.id)

    def _save(self) -> None:
        # Not in a thread: a change and its record must not be parted by a cancellation.
        self.unsaved = self._file is not None and not self._file.save(self._reminders.values())


def _announcement(reminder: Reminder, now: datetime) -> Text:
    if reminder.state == "missed":
        label = Text(f"：{reminder.label}", f": {reminder.label}") if reminder.label else ""
        return _MISSED.format(when=say_moment(reminder.due, now), label=label)
    if reminder.label:
        return _DUE.format(label=reminder.label)
    if reminder.seconds:
        return _TIMER_DUE.format(length=say_duration(reminder.seconds))
    local = now.astimezone()
    return _ALARM_DUE.format(clock=say_clock(local.hour, local.minute))

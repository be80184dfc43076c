"""The skills as tools, for phrasings that only a model understands."""

import json
import shutil
from datetime import datetime, timedelta
from typing import Annotated, Literal, get_args

from voice_pet.config.settings import Settings
from voice_pet.dialogue.messages import ToolCall
from voice_pet.errors import InputError
from voice_pet.reminders.keeper import Reminders
from voice_pet.reminders.store import Reminder, Repeat
from voice_pet.skills import volume
from voice_pet.skills.reminding.grammar import MAX_SECONDS
from voice_pet.tools.tool import Tool, ToolError, new_call_id, tool

Weekday = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]

_WEEKDAYS = get_args(Weekday)


def reminder_tools(reminders: Reminders) -> list[Tool]:
    # Those that touch the pet are async, so that they run on its own thread.

    @tool
    async def set_reminder(
        label: Annotated[str, "What to remind of, in the user's words; empty for a timer"] = "",
        in_seconds: float | None = None,
        at: Annotated[str | None, "Local time, as 2030-01-31T07:30"] = None,
        repeat_on: Annotated[list[Weekday] | None, "Repeats weekly at the hour of `at`"] = None,
    ) -> object:
        """Set one timer, alarm or reminder. Give either in_seconds or at. Then say its time."""
        if bool(in_seconds) == bool(at) or (repeat_on and not at):
            raise ToolError("give either in_seconds or at; repeat_on needs at.")
        now, repeat = reminders.clock(), None
        try:
            seconds = round(min(in_seconds or 0, MAX_SECONDS))
            due = datetime.fromisoformat(at).astimezone() if at else now + timedelta(0, seconds)
        except (ValueError, OverflowError, OSError):
            raise ToolError("that is no time. Write at as 2030-01-31T07:30.") from None
        if repeat_on:
            days = tuple(sorted(set(map(_WEEKDAYS.index, repeat_on))))
            repeat = Repeat(days, due.hour, due.minute)
            due = repeat.after(now)
        try:
            reminder = reminders.add(due, label, repeat, seconds)
        except InputError as refusal:
            raise ToolError(f"{refusal} It is now {_local(now)}.") from None
        return {**_described(reminder, now), "survives_restart": reminders.stored}

    @tool
    async def list_reminders() -> object:
        """List the timers, alarms and reminders that are set, and tell the time now."""
        now = reminders.clock()
        return {"now": _local(now), "reminders": [_described(r, now) for r in reminders.pending()]}

    @tool
    async def cancel_reminder(id: Annotated[str, "From list_reminders or set_reminder"]) -> str:
        """Cancel one timer, alarm or reminder."""
        if not reminders.cancel(id):
            raise ToolError("there is no such reminder. Call list_reminders.")
        return "Cancelled."

    return [set_reminder, list_reminders, cancel_reminder]


def builtin_tools(
    settings: Settings, reminders: Reminders, speaker: "volume.Loudness"
) -> list[Tool]:
    from voice_pet.notify.producers import watched_folder
    from voice_pet.skills import volume

    @tool
    async def set_volume(percent: int) -> str:
        """Set the volume of your own voice, from 10 to 100."""
        before = speaker.volume
        volume.set_level(speaker, percent)
        return f"The volume was {before} and is now {speaker.volume}."

    @tool(related_codes=["storage"])
    def disk_status() -> object:
        """Tell how much disk space this computer has free."""
        usage = shutil.disk_usage(watched_folder(settings.voice_notifications.storage))
        return {"free_gb": round(usage.free / 1e9, 1), "total_gb": round(usage.total / 1e9, 1)}

    return [*reminder_tools(reminders), set_volume, disk_status]


def as_call(reminder: Reminder, now: datetime) -> tuple[ToolCall, str]:
    """A reminder that a skill set, as the call and result by which a model would have."""
    arguments = json.dumps(
        {"label": reminder.label, "at": _local(reminder.due)}, ensure_ascii=False
    )
    result = json.dumps(_described(reminder, now), ensure_ascii=False)
    return ToolCall(new_call_id(), "set_reminder", arguments), result


def _local(moment: datetime) -> str:
    return moment.astimezone().replace(tzinfo=None).isoformat(timespec="seconds")


def _described(reminder: Reminder, now: datetime) -> dict[str, object]:
    repeat = {"repeat_on": [_WEEKDAYS[d] for d in reminder.repeat.days]} if reminder.repeat else {}
    return {
        "id": reminder.id,
        "label": reminder.label,
        "at": _local(reminder.due),
        "seconds_left": max(0, round((reminder.due - now).total_seconds())),
        **repeat,
    }

"""Carries out requests about reminders, and says what was done."""

import math
from datetime import datetime

from attrs import evolve, frozen

from voice_pet.errors import InputError
from voice_pet.listen.phrases import syllables
from voice_pet.locales import Text
from voice_pet.reminders.keeper import DISABLED, Reminders
from voice_pet.reminders.readback import say_repeat
from voice_pet.reminders.store import Reminder
from voice_pet.reminders.wording import say_duration, say_moment
from voice_pet.skills.reminding.grammar import Cancel, SetReminder, Which
from voice_pet.skills.reminding.when import Plan, When, resolve

MAX_LISTED = 5

_HOW_LONG = Text("要定多长时间？", "For how long?")
_EITHER = Text("是{first}，还是{second}？", "Is that {first}, or {second}?")
_SET = Text("好的，{when}提醒你{label}。", "OK, I'll remind you {when}{label}.")
_ALARM_SET = Text("好的，{when}叫你{label}。", "OK, your alarm will ring {when}{label}.")
_UNSAVED = Text(
    "{said}不过它没能保存，重启后会丢失。",
    "{said} It could not be saved, so a restart will lose it.",
)
_UNSAVED_CANCEL = Text(
    "{said}不过这次改动没能保存，重启后提醒可能会回来。",
    "{said} That could not be saved, so a restart may bring it back.",
)
_NONE = Text("现在没有提醒。", "There are no reminders.")
_NOT_FOUND = Text("没有找到这个提醒。{listed}", "I can't find that one. {listed}")
_CANCELLED = Text("已取消{name}。", "Cancelled {name}.")
_ALL_CANCELLED = Text("已取消{count}个提醒。", "Cancelled {count} reminders.")
_REPEATS_STAY = Text("{said}以后照常提醒。", "{said} Later days are unchanged.")
_WHICH = Text("{listed}要取消哪一个？", "{listed} Which should I cancel?")
_LISTED = Text("有{count}个提醒：{names}。", "You have {count}: {names}.")
_LEFT = Text("{name}还剩{left}。", "{left} left on {name}.")
_IS_DUE = Text("{name}已经到时间了。", "The time has come for {name}.")


@frozen
class Done:
    """`open` is the request that waits for the user's answer to `text`."""

    text: Text
    open: SetReminder | Cancel | None = None
    added: Reminder | None = None


def set_reminder(reminders: Reminders, request: SetReminder) -> Done:
    if not reminders.enabled:
        return Done(DISABLED)
    if request.either:
        first, second = map(say_duration, request.either)
        return Done(_EITHER.format(first=first, second=second), request)
    now = reminders.clock()
    plan = resolve(request.when, now, waking=request.kind == "alarm")
    if not isinstance(plan, Plan):
        return Done(_HOW_LONG if request.kind == "timer" else plan, request)
    try:
        reminder = reminders.add(plan.due, request.label, plan.repeat, plan.seconds, request.kind)
    except InputError as refusal:
        return Done(refusal.message)
    label = Text(reminder.label, f": {reminder.label}") if reminder.label else ""
    said = (_ALARM_SET if request.kind == "alarm" else _SET).format(
        when=_say_when(reminder, now), label=label
    )
    return Done(_UNSAVED.format(said=said) if reminders.unsaved else said, added=reminder)


def cancel(reminders: Reminders, request: Cancel) -> Done:
    now, chosen = reminders.clock(), choose(reminders, request.which)
    if not chosen:
        return Done(_not_found(reminders))
    if len(chosen) > 1 and request.which.scope != "all":
        return Done(_WHICH.format(listed=_say_list(chosen, now)), request)
    skipped = [reminder for reminder in chosen if _only_once(reminder, request.which.when)]
    for reminder in chosen:
        (reminders.skip if reminder in skipped else reminders.cancel)(reminder.id)
    said = _ALL_CANCELLED.format(count=len(chosen))
    if len(chosen) == 1:
        named = evolve(chosen[0], repeat=None) if skipped else chosen[0]
        said = _CANCELLED.format(name=_say_name(named, now))
    said = _REPEATS_STAY.format(said=said) if skipped else said
    return Done(_UNSAVED_CANCEL.format(said=said) if reminders.unsaved else said)


def time_left(reminders: Reminders, which: Which) -> Text:
    if not (chosen := choose(reminders, which)):
        return _not_found(reminders)
    now = reminders.clock()
    name, seconds = _say_name(chosen[0], now), math.ceil((chosen[0].due - now).total_seconds())
    if seconds <= 0:
        return _IS_DUE.format(name=name)
    rounded = seconds if seconds < 600 else round(seconds / 60) * 60
    return _LEFT.format(name=name, left=say_duration(rounded))


def listing(reminders: Reminders) -> Text:
    return _say_list(reminders.pending(), reminders.clock()) if reminders.pending() else _NONE


def choose(reminders: Reminders, which: Which) -> list[Reminder]:
    """Soonest first."""
    pending = reminders.pending()
    if which.scope == "newest":
        return list(filter(None, [reminders.newest()]))
    if which.when:
        pending = [r for r in pending if _is_at(r, which.when, reminders.clock())]
    if which.label:
        wanted = _sounds(which.label)
        exact = [reminder for reminder in pending if _sounds(reminder.label) == wanted]
        return exact or [reminder for reminder in pending if wanted in _sounds(reminder.label)]
    # "The timer" or "the alarm" is no reminder of something, unless its very time is named.
    timers = [reminder for reminder in pending if reminder.seconds]
    alarms = [r for r in pending if not r.label or r.label.endswith("起床")]
    of_kind = {"timer": timers, "alarm": alarms or timers}.get(which.kind or "", pending)
    return pending if not of_kind and which.when and which.when.complete else of_kind


def _only_once(reminder: Reminder, when: When | None) -> bool:
    """Whether `when` names one day of a series, rather than the series."""
    if not (reminder.repeat and when and when.dated) or when.repeat:
        return False
    return reminder.repeat.days != (when.weekday,) or when.weeks is not None


def _sounds(text: str) -> str:
    return f" {' '.join(syllables(text))} "


def _is_at(reminder: Reminder, when: When, now: datetime) -> bool:
    if when.seconds is not None:
        return reminder.seconds == when.seconds
    due = reminder.due.astimezone()
    minutes = ((when.hour or 0) * 60 + (when.minute or 0)) % 720
    early = when.period in ("am", "morning", "24h")
    late = when.period == "pm" or (when.hour or 0) in range(13, 24)
    return (
        (when.hour is None or (due.hour * 60 + due.minute) % 720 == minutes)
        and not (due.hour > 12 if early else late and due.hour < 12)
        and not (when.period == "night" and 5 <= due.hour < 17)
        and when.days in (None, (due.date() - now.astimezone().date()).days)
        and when.weekday in (None, due.weekday())
        and when.day in (None, due.day)
        and when.month in (None, due.month)
        and when.repeat in (None, reminder.repeat and reminder.repeat.days)
    )


def _not_found(reminders: Reminders) -> Text:
    return _NOT_FOUND.format(listed=listing(reminders)) if reminders.pending() else _NONE


def _say_when(reminder: Reminder, now: datetime) -> Text:
    if reminder.seconds:
        return Text("{length}后", "in {length}").format(length=say_duration(reminder.seconds))
    return say_repeat(reminder.repeat, now) if reminder.repeat else say_moment(reminder.due, now)


def _say_name(reminder: Reminder, now: datetime) -> Text:
    when = say_repeat(reminder.repeat, now) if reminder.repeat else say_moment(reminder.due, now)
    if reminder.label:
        name = Text("{when}{label}的提醒", "the reminder {when} ({label})")
        return name.format(when=when, label=reminder.label)
    if reminder.seconds:
        length = say_duration(reminder.seconds)
        return Text("{length}的计时", "the timer for {length}").format(length=length)
    return Text("{when}的闹钟", "the alarm {when}").format(when=when)


def _say_list(chosen: list[Reminder], now: datetime) -> Text:
    names = [_say_name(reminder, now) for reminder in chosen[:MAX_LISTED]]
    if len(chosen) > MAX_LISTED:
        names.append(Text("等等", "and more"))
    joined = Text("；".join(name.zh for name in names), "; ".join(name.en for name in names))
    return _LISTED.format(count=len(chosen), names=joined)

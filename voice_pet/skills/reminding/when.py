"""A time as it was said, in any language, and the moment that it means. No I/O."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Literal

from attrs import asdict, evolve, frozen

from voice_pet.locales import Text
from voice_pet.reminders.store import Repeat

Period = Literal["am", "morning", "noon", "pm", "night", "24h"]

SMALL_HOURS = 4  # before this, people have not slept yet, and "tomorrow" may mean today

_WHEN = Text("什么时候提醒你？", "When should I remind you?")
_WHAT_TIME = Text("几点提醒你？", "At what time?")
_NO_SUCH_TIME = Text("没有这个时间。什么时候提醒你？", "There is no such time. When do you mean?")
_WHICH_HALF = Text("是{early}{hour}点，还是{late}{hour}点？", "Is that {hour} AM, or {hour} PM?")
_WHICH_DAY = Text(
    "已经过了零点，是今天还是明天？", "It's past midnight. Do you mean today, or tomorrow?"
)


@frozen
class When:
    """None is a part that was not said."""

    seconds: int | None = None
    days: int | None = None  # from today
    same_time: bool | None = None  # "in three days"
    weekday: int | None = None
    weeks: int | None = None  # calendar weeks from this one
    month: int | None = None
    day: int | None = None
    repeat: tuple[int, ...] | None = None
    period: Period | None = None
    hour: int | None = None
    minute: int | None = None  # negative for "ten to"
    bare: bool | None = None  # no word marks it as a time: "ten minutes", "一点"
    vague: bool | None = None  # "in a while"
    answered: bool | None = None  # its day was given in answer to a question

    @property
    def parts(self) -> dict[str, object]:
        return {name: value for name, value in asdict(self).items() if value is not None}

    @property
    def complete(self) -> bool:
        return self.seconds is not None or self.hour is not None

    @property
    def dated(self) -> bool:
        return any(part is not None for part in (self.days, self.weekday, self.day, self.repeat))

    def joined(self, other: "When") -> "When | None":
        """Both as one time, or None if they are two."""
        span = self.seconds is not None or other.seconds is not None
        if self.parts and other.parts and (span or self.parts.keys() & other.parts.keys()):
            return None
        both = (self.parts | other.parts).keys()
        if self.dated and other.dated and both & {"days", "repeat"}:  # "Friday, May 17" is one
            return None
        return evolve(self, **other.parts)  # type: ignore[arg-type]

    def amended(self, answer: "When") -> "When":
        """With the parts of an answer to a question in place of its own."""
        if answer.seconds is not None or self.seconds is not None or answer.same_time:
            return answer
        kept = evolve(self, vague=None)
        if answer.dated:
            kept = When(period=self.period, hour=self.hour, minute=self.minute, answered=True)
        return evolve(kept, **answer.parts)  # type: ignore[arg-type]


@frozen
class Plan:
    due: datetime
    repeat: Repeat | None = None
    seconds: int = 0


def resolve(when: When, now: datetime, *, waking: bool = False) -> Plan | Text:
    """The moment, which may be past, or the question that would settle it."""
    now = now.astimezone()
    if when.seconds is not None:
        return Plan(now + timedelta(seconds=when.seconds), seconds=when.seconds)
    if when.hour is None:
        if when.same_time and when.days and not when.period:
            return Plan(
                datetime.combine(now.date() + timedelta(when.days), now.time()).astimezone()
            )
        return _WHAT_TIME if when.dated or when.period else _WHEN
    hours = _hours(when, when.hour, waking)
    times = [timedelta(hours=hour, minutes=when.minute or 0) for hour in hours]
    days = list(_dates(when, now.date(), overnight=max(hours, default=0) >= 24))
    moments = sorted((datetime.combine(d, time()) + t).astimezone() for d in days for t in times)
    if not moments or abs(when.minute or 0) > 59:
        return _NO_SUCH_TIME
    due = next((moment for moment in moments if moment > now), moments[-1])
    if len(hours) > 1:
        # Today, the next such time is meant, unless that would wake the user in the night.
        today = not when.dated or when.days == 0
        unlikely = 1 <= due.hour <= 5 and due - now > timedelta(hours=3) and not waking
        if unlikely or not today:
            early, late = ("凌晨", "下午") if when.hour <= 5 else ("上午", "晚上")
            return _WHICH_HALF.format(early=early, late=late, hour=when.hour)
    if when.days == 1 and now.hour < SMALL_HOURS and not (when.answered or when.same_time):
        return _WHICH_DAY
    if when.repeat:
        minutes = times[0].seconds // 60
        weekdays = tuple(sorted((day + times[0].days) % 7 for day in when.repeat))
        repeat = Repeat(weekdays, minutes // 60, minutes % 60)
        return Plan(repeat.after(now), repeat)
    return Plan(due)


def _hours(when: When, hour: int, waking: bool) -> list[int]:
    """What the hour may be, counted from the day's midnight: tonight's one o'clock is 25."""
    dial, period = hour % 12, when.period
    if hour > 12:
        return [] if hour > 24 or period in ("am", "morning") else [hour]
    if period == "night" or (hour == 0 and period is None and when.days == 0):
        return [dial + (24 if dial < 5 else 12)]
    if period == "am" or hour == 0:
        return [dial]
    if period == "pm" or (period == "noon" and hour < 4):
        return [dial + 12]
    if period:
        return [hour]
    if when.dated and when.days != 0:
        if hour == 12 or (waking and hour >= SMALL_HOURS):
            return [hour]
        if hour <= 5 and not waking:
            return [hour + 12]
    return [hour, hour + 12]


def _dates(when: When, today: date, *, overnight: bool) -> Iterator[date]:
    if when.day is not None:
        ahead = (today + timedelta(days) for days in range(1462))  # to the next February 29
        fitting = (d for d in ahead if d.day == when.day and when.month in (None, d.month))
        yield from [d for d in fitting if when.weekday in (None, d.weekday())][:2]
    elif when.weekday is not None:
        this_week = today + timedelta(when.weekday - today.weekday())
        weeks = (0, 1) if when.weeks is None else (when.weeks,)
        yield from (this_week + timedelta(weeks=week) for week in weeks)
    elif when.days is None:
        yield from (today + timedelta(days) for days in (-1, 0, 1))
    else:
        # After midnight, "tonight" is still the night that began yesterday.
        days = (-1, 0) if overnight and when.days == 0 else (when.days,)
        yield from (today + timedelta(offset) for offset in days)

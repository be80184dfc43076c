"""The requests that skills understand, and the part of reading them that languages share."""

import re
from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias

from attrs import field, frozen

from voice_pet.skills.reminding.when import When

DAY_SECONDS = 86_400
MAX_SECONDS = 4000 * DAY_SECONDS  # far past what is kept, but short of what a date can hold

Kind = Literal["reminder", "timer", "alarm"]
Part: TypeAlias = tuple[re.Pattern[str], Callable[[re.Match[str]], When]]


@frozen
class SetReminder:
    kind: Kind
    when: When
    label: str = field(default="", repr=False)
    either: tuple[int, int] | None = None  # the words fit two lengths, in seconds


@frozen
class Which:
    """Picks out reminders: by label or time, or else by kind."""

    kind: Kind | None = None
    label: str = field(default="", repr=False)
    when: When | None = None
    scope: Literal["all", "newest"] | None = None


@frozen
class Cancel:
    which: Which


@frozen
class TimeLeft:
    which: Which


@frozen
class ListReminders:
    pass


@frozen
class Volume:
    """With neither a level nor a step, it asks what the volume is."""

    level: int | None = None
    step: Literal[-1, 0, 1] = 0


@frozen
class SayAgain:
    pass


Request: TypeAlias = SetReminder | Cancel | TimeLeft | ListReminders | Volume | SayAgain


@frozen
class Words:
    """An utterance in a standard spelling, which remembers where each character came from."""

    text: str = field(repr=False)
    source: str = field(repr=False)
    places: Sequence[int]

    def original(self, start: int, end: int) -> str:
        if start >= end:
            return ""
        return self.source[self.places[start] : self.places[end - 1] + 1].strip()


@frozen
class Grammar:
    parts: Sequence[Part]  # of a time; the first that matches is taken
    ordered: bool  # the hour ends a time, as in Chinese
    label: re.Pattern[str]  # its first group is the label
    too_hard: re.Pattern[str]  # in a label: a correction or a condition, left to the LLM
    timelike: re.Pattern[str]  # in a label: perhaps a time that was not understood
    daylike: re.Pattern[str]  # or such a day

    def scan(self, text: str, at: int = 0) -> tuple[When, int]:
        """The longest time that begins here, and where it ends."""
        when = When()
        while not (self.ordered and when.complete):
            part, end = self._part(text, at)
            if end == at or (longer := when.joined(part)) is None:
                break
            when, at = longer, end
        return when, at

    def _part(self, text: str, at: int) -> tuple[When, int]:
        for pattern, read in self.parts:
            if match := pattern.match(text, at):
                return read(match), match.end()
        return When(), at

    def whole_time(self, text: str) -> When | None:
        """An empty `When` for no text at all; None unless all of it is one time."""
        when, end = self.scan(text)
        return when if end == len(text) else None

    def reminder(
        self, kind: Kind, head: str, words: Words, span: tuple[int, int]
    ) -> SetReminder | None:
        """`head` came before the verb and `span` after it, with the time at either end."""
        start, end = span
        text = words.text[:end]
        if (when := self.whole_time(head)) is None:
            return None
        if not when.complete:
            more, at = self.scan(text, start)
            begins_label = more.seconds is not None and more.bare and kind == "reminder"
            if not (begins_label and at < end) and (both := when.joined(more)):
                when, start = both, at
        for at in range(start + 1, end) if not when.complete else ():
            more, stop = self.scan(text, at)
            if stop == end and not self._part(text, at)[0].bare:  # not 走快一点, or "chapter 5"
                if both := when.joined(more):
                    when, end = both, at
                break
        label = self.label.fullmatch(text, start, end)
        if not label or self.too_hard.search(text[start:end]):
            return None
        # In "call John next week at three", the label holds the day of the hour that follows it.
        dayless = end < span[1] and when.hour is not None and not when.dated
        if (dayless or not when.complete) and self.daylike.search(text[start:end]):
            return None
        if not when.complete and self.timelike.search(text[start:end]):
            return None
        return SetReminder(kind, when, words.original(*label.span(1)))


def span_of(seconds: float, *, in_days: bool, marked: bool) -> When:
    """Whole days may yet be given an hour: "in three days at nine"."""
    whole = round(min(seconds, MAX_SECONDS))
    if in_days and whole and whole % DAY_SECONDS == 0:
        return When(days=whole // DAY_SECONDS, same_time=True)
    return When(seconds=whole, bare=None if marked else True)


def parts(*table: tuple[str, Callable[[re.Match[str]], When]]) -> list[Part]:
    return [(re.compile(pattern), read) for pattern, read in table]

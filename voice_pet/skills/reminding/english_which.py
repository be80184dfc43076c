"""English words that pick out reminders: "the second alarm", "all but the pills"."""

import re
from collections.abc import Mapping
from itertools import pairwise

from attrs import evolve

from voice_pet.reminders.store import Kind
from voice_pet.skills.reminding.english_time import GRAMMAR
from voice_pet.skills.reminding.english_words import NUMBER, ORDINAL, number
from voice_pet.skills.reminding.grammar import Words
from voice_pet.skills.reminding.requests import (
    Order,
    Which,
)
from voice_pet.skills.reminding.when import When

NOUNS = r"(?:timer|alarm|reminder|countdown)s? "
NOUN = r"(?P<noun>timer|alarm|reminder|countdown)(?P<plural>s)? (?:clock )?"
KINDS: Mapping[str, Kind] = {"timer": "timer", "countdown": "timer", "alarm": "alarm"}

_ORDERS: Mapping[str, Order] = {
    "(?:newest|most recent|new|previous) |(?:that )?i just (?:set|made|added) ": "newest",
    "(?:last|latest) ": "last",
    "(?:later|latter) ": -1,
    "(?:earlier|earliest|former) ": 0,
    "(?:next|upcoming|soonest) (?!week|month|year|[a-z]+day)": "next",
    "long(?:er|est)? ": "longest",
    "short(?:er|est)? ": "shortest",
}
_POINTER = re.compile(
    r"(?:the|my|our|that|this|those|these|it|of|current|running|active|set|i set|just|only) "
)
_EVERY = re.compile(r"(?:all|every(?= $)|everything|both|them|other|others|rest|any) ")
_HEAD = re.compile(
    rf"\b(?:{NOUN}|(?<!at )(?<!number )(?<!^)ones? (?![ap] ?m |o'?clock |hour|minute))"
)
_ABOUT = re.compile(
    r"(?:(?:set |that's )?(?:to|about|for(?! (?:\w+ ){1,3}(?:day|week)s? $)|called|named|with) )?"
)
_EXCEPT = re.compile(
    r"\b(?:except(?: for)?|but(?: not| keep| leave)?|apart from|other than|besides) "
)
_AND = re.compile(
    r"(?:(?<=alarm )|(?<=timer ))and (?=[0-9]|tomorrow)|\band "
    r"(?=the |my |all |(?:timer|alarm|reminder)s? |(?:second|third|fourth|last) )"
)
_NO_LABEL = re.compile(
    r"\b(?:how|why|what|who|not|don't|if|then|you|is|are|was|do|does|timers?|alarms?|reminders?"
    r"|cancel|set|instead|phone|now|sound)\b|^(?:in|on|from|up|off) "
)


def which_of(words: Words) -> Which | None:
    if not (exception := _EXCEPT.search(words.text)):
        return _listed(words)
    main, but = (
        _listed(words.cut(0, exception.start())),
        _listed(words.cut(exception.end(), len(words.text))),
    )
    return evolve(main, all=True, but=but) if main and but and but != Which() else None


def _listed(words: Words) -> Which | None:
    cuts = [(0, 0), *(joint.span() for joint in _AND.finditer(words.text)), (len(words.text), 0)]
    each = [_one(words.cut(start, end)) for (_, start), (end, _) in pairwise(cuts)]
    if not (found := [which for which in each if which]) or len(found) < len(each):
        return None
    first, *others = (
        evolve(which, kind=which.kind or found[-1].kind, all=which.all or found[0].all)
        for which in found
    )
    return evolve(first, also=tuple(others))


def _one(words: Words) -> Which | None:
    """What comes before the noun and what comes after it can each hold a time or a label."""
    text, head = words.text, _HEAD.search(words.text)
    which, pieces = Which(), [words]
    if head:
        kind = KINDS.get(head["noun"], "reminder") if head["noun"] else None
        which = Which(kind, all=bool(head["plural"]))
        about = _ABOUT.match(text, head.end())
        pieces = [words.cut(0, head.start()), words.cut(about.end() if about else 0, len(text))]
    for piece in pieces:
        at, end = 0, len(piece.text)
        while at < end and (step := _qualified(which, piece.text, at)):
            which, at = step
        if found := at < end and not which.when and _time_at_end(piece.text, at):
            which, end = evolve(which, when=found[0]), found[1]
        if which.when and which.when.seconds and not which.when.bare:
            return None  # "cancel the alarm in ten minutes" says when to do it
        label = piece.text[at:end]
        if label and (
            which.label
            or any(
                pattern.search(label) for pattern in (_NO_LABEL, GRAMMAR.timelike, GRAMMAR.daylike)
            )
        ):
            return None
        which = evolve(which, label=which.label or piece.original(at, end))
    return evolve(which, all=False) if which.order is not None else which


def _time_at_end(text: str, start: int) -> tuple[When, int] | None:
    for at in (word.end() for word in re.finditer(" ", text[:-1]) if word.end() > start):
        if (when := GRAMMAR.whole_time(text[at:].removeprefix("for "))) and not when.bare:
            return when, at
    return None


def _qualified(which: Which, text: str, at: int) -> tuple[Which, int] | None:
    """With the next word that says which is meant, and where that word ends."""
    rest = text[at:]
    if match := re.fullmatch(rf"(?:the |my )?({ORDINAL})|number ({NUMBER})", rest):
        return evolve(which, order=(number(match[1] or match[2]) or 10**6) - 1), len(text)
    if match := re.match(r"(?:this|next) time |once ", rest):
        return evolve(which, once=True), at + match.end()
    when, end = GRAMMAR.scan(text, at, which.when)[-1]
    if end > at and not when.vague:
        return evolve(which, when=when), end
    if match := re.match(rf"({ORDINAL})", rest):
        return evolve(which, order=(number(match[1]) or 10**6) - 1), at + match.end()
    for pattern, order in _ORDERS.items():
        if match := re.match(pattern, rest):
            return evolve(which, order=order), at + match.end()
    if match := _EVERY.match(rest) or re.fullmatch("every ", rest):
        return evolve(which, all=True), at + match.end()
    pointer = _POINTER.match(rest)
    return (which, at + pointer.end()) if pointer else None

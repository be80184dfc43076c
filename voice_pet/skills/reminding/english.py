"""English requests. A pattern must fit the whole utterance; all else goes to the LLM."""

import re
from typing import Literal

from attrs import evolve

from voice_pet.skills.reminding.english_time import GRAMMAR, NUMBER, number, spell
from voice_pet.skills.reminding.grammar import (
    Cancel,
    Kind,
    ListReminders,
    Request,
    SayAgain,
    SetReminder,
    TimeLeft,
    Volume,
    Which,
    Words,
)
from voice_pet.skills.reminding.when import When

_LEAD = re.compile(r"(?:(?:please|hey|ok|okay|um|uh|sorry|(?:can|could|would|will) you) )*")
_TRAIL = re.compile(r"(?:\b(?:please|thanks|thank you|for me) )*$")
_NOUN = r"(?P<noun>timer|alarm|reminder|countdown)s? "
_KINDS: dict[str, Kind] = {"timer": "timer", "countdown": "timer", "alarm": "alarm"}
_REMIND = re.compile(r"(?P<head>.*?)(?P<verb>remind me|wake me(?: up)?) (?P<tail>.*)")
_MAKE = r"(?:set(?: up| me)?|said|sat|start|create|make|add|give me) "
_SET = [
    re.compile(pattern)
    for pattern in (
        rf"{_MAKE}(?:an? |the |my |and )?(?P<head>.*?){_NOUN}(?:for |to (?=\d))?(?P<tail>.*)",
        rf"{_MAKE}(?:an? |the |my |and )?(?P<head>.*?){_NOUN}(?P<tail>.*)",
        rf"{_MAKE}(?P<head>.*?){_NOUN}(?P<tail>.*)",
        rf"(?P<head>.*?){_NOUN}(?:for )?(?P<tail>.*)",
    )
]
_FILLER = ("a ", "an ", "the ", "my ", "new ", "another ")
_DROP = r"(?:cancel|delete|remove|clear|stop|turn off) "
_ALL = r"(?:all|every|both) (?:of )?"
_ABOUT = r"(?:(?:to|about|for) )?(?P<after>.*)"
_CANCEL = re.compile(rf"{_DROP}(?P<before>.*?){_NOUN}{_ABOUT}")
_LEFT = re.compile(
    r"(?:how (?:long|much time|many minutes) (?:is |are |do i have )?(?:left|remaining) "
    rf"|how much longer |time left )(?:(?:on|for|in) (?P<before>.*?){_NOUN}{_ABOUT})?"
)
_LIST = re.compile(
    rf"(?:(?:list|show)(?: me)?|what are|what|which|do i have any) (?:all |my |the )*{_NOUN}"
    r"(?:do i have |are there |are set |set )*"
)
_VOLUME = r"(?:the |your )?volume "
_BIT = r"(?:a (?:little )?(?:bit )?)?"
_LEVEL = re.compile(
    rf"(?:(?:set|turn|change) )?{_VOLUME}(?:up |down )?(?:to )?({NUMBER})(?:percent )?"
)
_SIMPLE: list[tuple[str, Request]] = [
    (rf"(?:max|maximum|full) volume |(?:set )?{_VOLUME}to (?:max|maximum) ", Volume(level=100)),
    (rf"minimum volume |(?:set )?{_VOLUME}to minimum ", Volume(level=0)),
    (
        rf"(?:(?:speak |talk |be )?{_BIT}louder |speak up |(?:turn )?{_VOLUME}up |turn it up "
        rf"|(?:turn up|increase|raise) {_VOLUME}){_BIT}",
        Volume(step=1),
    ),
    (
        rf"(?:(?:speak |talk |be )?{_BIT}(?:quieter|softer) |(?:turn )?{_VOLUME}down |turn it down "
        rf"|(?:turn down|decrease|lower) {_VOLUME}|(?:that's |you're )?too loud ){_BIT}",
        Volume(step=-1),
    ),
    (rf"(?:what's|what is) {_VOLUME}", Volume()),
    (
        r"(?:say (?:that |it )?again|repeat(?: that| it)?|what did you (?:just )?say|come again"
        r"|pardon(?: me)?|i didn't (?:catch|hear) that) ",
        SayAgain(),
    ),
]


def understand(question: str) -> Request | None:
    words = _core(question)
    for pattern, request in _SIMPLE:
        if re.fullmatch(pattern, words.text):
            return request
    if level := _LEVEL.fullmatch(words.text):
        return Volume(level=number(level[1]))
    if _LIST.fullmatch(words.text):
        return ListReminders()
    if left := _LEFT.fullmatch(words.text):
        return TimeLeft(_which(words, left))
    if (cancel := _CANCEL.fullmatch(words.text)) and not re.search(r"\band\b", words.text):
        return Cancel(_which(words, cancel))
    return _timer(words) or _reminder(words)


def time_answer(answer: str, kind: Kind) -> SetReminder | None:
    words = _core(answer)
    lead = re.match("(?:for |make it |remind me )?", words.text)
    return GRAMMAR.reminder(kind, "", words, (lead.end() if lead else 0, len(words.text)))


def which_answer(answer: str) -> Which:
    words = _core(answer)
    match = re.fullmatch(rf"(?:{_DROP})?(?P<before>.*?)(?:(?:one |{_NOUN}){_ABOUT})?", words.text)
    return _which(words, match) if match else Which()


def _core(question: str) -> Words:
    """Without the polite words at either end."""
    words = spell(question)
    lead, trail = _LEAD.match(words.text), _TRAIL.search(words.text)
    start, end = lead.end() if lead else 0, trail.start() if trail else 0
    return Words(words.text[start:end], question, words.places[start:end])


def _timer(words: Words) -> SetReminder | None:
    commanded = re.match(_MAKE, words.text)
    for match in filter(None, (pattern.fullmatch(words.text) for pattern in _SET)):
        kind = _KINDS.get(match["noun"], "reminder")
        request = GRAMMAR.reminder(kind, match["head"], words, match.span("tail"))
        if request is None and commanded and re.fullmatch("[a-z]+ ", match["head"]):
            named = GRAMMAR.reminder(kind, "", words, match.span("tail"))  # "a pasta timer"
            if named and named.when.complete and not named.label and match["head"] not in _FILLER:
                request = evolve(named, label=words.original(*match.span("head")))
        if request and kind == "timer" and request.when.bare and request.when.hour is not None:
            return evolve(request, when=When())  # "a timer for ten" lacks its unit
        if request and (commanded or (request.when.complete and not request.label)):
            return request
    return None


def _reminder(words: Words) -> SetReminder | None:
    if not (match := _REMIND.fullmatch(words.text)):
        return None
    request = GRAMMAR.reminder("reminder", match["head"], words, match.span("tail"))
    if request is None or (not request.when.parts and re.match("(of|about) ", match["tail"])):
        return None  # "remind me of the capital of Peru" is a question
    return request if match["verb"] == "remind me" else evolve(request, kind="alarm")


def _which(words: Words, match: re.Match[str]) -> Which:
    kind = _KINDS.get(match["noun"], "reminder") if match["noun"] else None
    start, end = match.span("after" if match["after"] else "before")
    scope: Literal["all"] | None = "all" if re.match(_ALL, match["before"] or "") else None
    pointer = re.compile(rf"(?:{_ALL})?(?:(?:the|them|my|that|this) )*(.*?)")
    core = pointer.fullmatch(words.text, max(start, 0), max(end, 0))
    said = core[1] if core else ""
    if said in ("last ", "latest "):
        return Which(kind, scope="newest")
    if said and (when := GRAMMAR.whole_time(said.replace("'s ", " "))):
        return Which(kind, when=when, scope=scope)
    return Which(kind, words.original(*core.span(1)) if core else "", scope=scope)

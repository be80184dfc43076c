"""English requests. A pattern must fit the whole utterance; all else goes to the LLM."""

import re

from attrs import evolve

from voice_pet.reminders.store import Kind
from voice_pet.skills.reminding import english_changes
from voice_pet.skills.reminding.english_time import GRAMMAR
from voice_pet.skills.reminding.english_which import KINDS, NOUN
from voice_pet.skills.reminding.english_words import spell
from voice_pet.skills.reminding.grammar import Span, Words
from voice_pet.skills.reminding.requests import Change, Request, SetReminder, Which
from voice_pet.skills.reminding.when import When

# Where a second command may begin.
JOINT = re.compile(r"[,.;!?]*\s+(?:(?:and|then|also|plus),?\s+)+|[,.;!?]+\s+", re.IGNORECASE)
YES = re.compile(
    r"(?:(?:yes|yeah|yep|sure|right|correct|ok|okay|that's (?:it|right|the one)|that one|do it"
    r"|do) )+"
)
NO = re.compile(
    r"(?:(?:no|nope|neither|none|of them|not that one|never mind|don't|leave (?:it|them)|keep "
    r"(?:it|them)) )+"
)

_LEAD = re.compile(
    r"(?:(?:please|hey|(?:ok|okay)(?= .)|um|uh|sorry|just|now|go ahead and"
    r"|(?:can|could|would|will) you"
    r"|(?:i need|i want|i'd like|i would like) (?:you )?to|don't forget to|let's) )*"
)
_TRAIL = re.compile(r"(?:\b(?:please|thanks|thank you|for me) )*$")
_VERB = (
    r"(?P<verb>remind me|(?:notify|alert|ping) me|wake me(?: up)?|get me up|don't let me forget"
    r"|let me know(?= (?:in|after) )|^(?:wake|get|be) up(?= at | tomorrow )) "
)
_REMIND = re.compile(
    rf"(?P<head>.*?)(?:(?:so|and|please|(?:can|could) you) )*\b{_VERB}(?P<tail>.*)"
)
_MAKE = (
    r"(?:set(?: up| me)?|said|sat|start|create|make|add|schedule|put(?: on)?|give me"
    r"|i (?:need|want)|i'd like) "
)
_ARTICLE = (
    r"(?:an? |the |my |and |another |(?P<several>two |three ))?(?:new |repeating |recurring "
    r"|second(?= timer| alarm) )?"
)
_SET = [
    re.compile(pattern)
    for pattern in (
        rf"{_MAKE}{_ARTICLE}(?P<head>.*?){NOUN}(?:on )??(?:for |to (?=\d))?"
        rf"(?:one (?=for|at)(?:for )?)?(?P<tail>.*)",
        rf"{_MAKE}{_ARTICLE}(?P<head>.*?){NOUN}(?P<tail>.*)",
        rf"{_MAKE}(?P<head>.*?){NOUN}(?P<tail>.*)",
        rf"(?P<head>.+?){_MAKE}an? {NOUN}(?:for )?(?P<tail>.*)",
        r"(?P<head>)(?P<noun>count down|time) (?:me )?(?:from |for )?"
        r"(?P<tail>(?:[0-9]|[a-z]+ (?:minute|second|hour)).*)",
        rf"(?:an? |another )?(?P<head>.*?){NOUN}(?:for )?(?P<tail>.*)",
    )
]
_NAME = re.compile(
    r"(?!(?:an?|the|my|new|another|not|no|off|to|that|this|your|every|all|it) )(?:[a-z]+ ){1,3}"
)
_A_WEEKDAY = re.compile(r"(?i)\b(?:mon|tues|wednes|thurs|fri|satur|sun)day\b(?!['’]s)")
_OWN = re.compile("(?:my|the|our) ")
_EVENT = re.compile(
    r"(?:i(?: have|'ve got| have got)|there's|there is|we have) (?:to |an? )?|(?:my|the) "
    r"(?=.* (?:is|starts|begins) )"
)


def understand(question: str) -> Request | None:
    words = core(question)
    change = english_changes.understand(words)
    if change is None or (isinstance(change, Change) and change.loose):
        return _timer(words) or _reminder(words) or change
    return change


def time_answer(answer: str, kind: Kind) -> SetReminder | None:
    words = core(answer).trimmed(
        re.compile("(?:for |make it |remind me |it's |to |the (?=.* one $))?"),
        re.compile(r"(?:(?<=[a-z] )(?<!at )one )?$"),
    )
    if when := GRAMMAR.whole_time(words.text):
        return SetReminder(kind, when)
    return _request(kind, When(), words, (0, len(words.text)))


def which_answer(answer: str) -> Which | None:
    return english_changes.which_answer(core(answer))


def core(question: str) -> Words:
    """Without the polite words at either end."""
    return spell(question).trimmed(_LEAD, _TRAIL)


def _request(kind: Kind, when: When, words: Words, span: Span) -> SetReminder | None:
    lead, at = GRAMMAR.scan(words.text[: span[1]], span[0], when)[-1]
    if lead.advance and not lead.complete and (own := _OWN.match(words.text, at)):
        both, start = GRAMMAR.scan(words.text[: span[1]], own.end(), lead)[-1]
        if both.complete:  # "ten minutes before my 4 PM meeting"
            return _labelled(kind, both, words, (start, span[1]))
    if not (found := GRAMMAR.phrase(words, span, when)):
        return None
    label = words.original(*found[1])
    if found[0].cycle == "day" and _A_WEEKDAY.search(label):
        return None  # "every day, Sunday off"
    if found[0].lasting and re.search(r"\b(?:book|reserve|rent|stay|away|off)\b", label):
        return None  # the three days may be the hotel's
    return SetReminder(kind, found[0], label)


def _labelled(kind: Kind, when: When, words: Words, label: Span) -> SetReminder | None:
    """None unless the label holds no word of time."""
    patterns = (GRAMMAR.leftover, GRAMMAR.timelike, GRAMMAR.daylike)
    if any(pattern.search(words.text[slice(*label)]) for pattern in patterns) or not when.sound:
        return None
    return SetReminder(kind, when, words.original(*label))


def _timer(words: Words) -> SetReminder | None:
    for match in filter(None, (pattern.fullmatch(words.text) for pattern in _SET)):
        kind, commanded = (
            KINDS.get(match["noun"], "timer" if match.re is _SET[-2] else "reminder"),
            match.re is not _SET[-1],
        )
        if verb := re.match(rf"(?:to|and) {_VERB}", match["tail"]):
            tail = (match.start("tail") + verb.end(), match.end())
        else:
            tail = match.span("tail")
        when, at = GRAMMAR.scan(words.text[: match.end("head")], match.start("head"))[-1]
        name = words.text[at : match.end("head")]  # "a ten minute pasta timer"
        if name and match.re is _SET[3]:
            continue  # "did you set an alarm for 7"
        if name and not (commanded and _NAME.fullmatch(name) and not GRAMMAR.leftover.search(name)):
            continue
        if not (request := _request(kind, when, words, tail)) or (name and request.label):
            continue
        if name:
            request = evolve(request, label=words.original(at, match.end("head")))
        if match.groupdict().get("several") and not request.when.also:
            continue
        if kind == "timer" and request.when.bare and request.when.hour is not None:
            return evolve(request, when=When())  # "a timer for ten" lacks its unit
        if commanded or (request.when.complete and not request.label):
            return evolve(request, terse=not commanded)
    return None


def _reminder(words: Words) -> SetReminder | None:
    if not (match := _REMIND.fullmatch(words.text)):
        return None
    if (when := GRAMMAR.whole_time(match["head"])) is not None:
        request = _request("reminder", when, words, match.span("tail"))
    else:
        request = _event(words, match)
    if request is None:
        return None
    if match["verb"].startswith(("wake", "get", "be")):
        return evolve(request, kind="alarm", rising=True)
    if match["verb"] == "let me know" and request.label and " to " not in match["tail"]:
        return None  # "let me know in an hour the score" asks for more than a reminder
    unsure = match["verb"] != "remind me" or re.match("(?!to |that )", match["tail"] or "to ")
    return None if unsure and not request.when.parts else request  # "remind me of the rules"


def _event(words: Words, match: re.Match[str]) -> SetReminder | None:
    """The event comes first: "I have a class at 7 PM, remind me ten minutes before"."""
    lead, when = _EVENT.match(words.text), GRAMMAR.whole_time(match["tail"])
    if when is None or (lead is None and not when.advance):
        return None
    start = lead.end() if lead else 0
    for at in (word.end() for word in re.finditer(" ", match["head"]) if word.end() > start):
        both = GRAMMAR.whole_time(match["head"][at:], when)
        if both and both != when and both.sound:
            label = re.sub("(?:is|starts|begins) $", "", words.text[start:at])
            return _labelled("reminder", both, words, (start, start + len(label)))
    return None

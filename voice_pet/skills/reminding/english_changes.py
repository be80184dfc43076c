"""English requests about reminders that exist: which are meant, and what to do with them."""

import re
from collections.abc import Mapping
from itertools import pairwise

from attrs import evolve

from voice_pet.reminders.store import Kind
from voice_pet.skills.reminding.english_time import GRAMMAR, LENGTH, seconds_in
from voice_pet.skills.reminding.english_words import NUMBER, ORDINAL, number
from voice_pet.skills.reminding.grammar import MAX_SECONDS, Words
from voice_pet.skills.reminding.requests import (
    Change,
    Dismiss,
    Order,
    Request,
    SetReminder,
    Snooze,
    Undo,
    Verb,
    Which,
)
from voice_pet.skills.reminding.when import When

_NOUNS = r"(?:timer|alarm|reminder|countdown)s? "
NOUN = r"(?P<noun>timer|alarm|reminder|countdown)(?P<plural>s)? (?:clock )?"
KINDS: Mapping[str, Kind] = {"timer": "timer", "countdown": "timer", "alarm": "alarm"}

_SPAN = rf"(?:another |an extra )?(?P<span>{LENGTH}|(?<=another )minute )(?:more )?"
_A_WHILE = (
    r"(?:later |(?:in |for )?a (?:little )?(?:bit|while|few (?:more )?minutes) (?:longer |more )?)"
)
_SNOOZES = [
    re.compile(pattern)
    for pattern in (
        rf"(?:hit )?snooze (?:it |that |this |(?:the|my|this|that) )?(?:{_NOUNS})?"
        rf"(?:(?:for |by )?{_SPAN}|{_A_WHILE})?",
        rf"(?P<verb>let me sleep) (?:for )?(?:{_SPAN}|{_A_WHILE})",
        rf"(?:give me |i need )?(?=.*(?:more|another) ){_SPAN}",
        rf"(?P<verb>remind me|wake me(?: up)?|ring|tell me|ask me) "
        rf"(?:(?:about|of) (?:it|that|this) )?(?:again )?(?:(?:in|after) {_SPAN}|{_A_WHILE})"
        rf"(?:again )?",
    )
]
_DISMISS = re.compile(
    r"(?:(?:ok|okay|alright|all right|i'm (?:up|awake)|i am (?:up|awake)|got it|stop"
    r"(?: it| ringing)?|dismiss(?: it)?"
    r"|(?:turn|shut|switch) (?:it |that )?off|silence|enough|i heard(?: you| it)?|now) )+"
    r"(?<!^ok )(?<!^okay )"
)
_UNDO = re.compile(
    rf"undo (?:that |it )?|(?:restore|bring back) (?:it |that |(?:the|that|my) {NOUN})"
    rf"(?:i just (?:cancell?ed|deleted) )?|bring it back "
)

_IT = "(?P<which>.*?)"
_DROP = r"(?:cancel|delete|remove|clear|get rid of|scrap|drop|erase) "
_OFF = r"(?:stop|(?:turn|switch|shut) off|end|dismiss|silence|kill) "
_MOVE = (
    r"(?:move|change|reschedule|shift|switch|update|adjust|push|postpone|delay|reset|edit|extend"
    r"|shorten|bring) "
)
_RULES: list[tuple[Verb, str]] = [
    (
        "left",
        rf"(?:how (?:long|much(?: time| longer)?|many (?:minutes|seconds)) |(?:what's |what is )?"
        rf"(?:the )?time )(?:is |are |do i have |is there )?(?:(?:left|remaining|to go) "
        rf"|(?<=longer ))(?:(?:on|for|in|until|before) (?P<which>.*{_NOUNS}.*?))?"
        rf"(?:goes off |rings )?",
    ),
    (
        "left",
        rf"how (?:long|much time) (?:is it |do i have )?(?:until|till|before|on) "
        rf"(?P<which>.*{_NOUNS}.*?)(?:goes off |rings |ends |is (?:up|done) )?",
    ),
    ("left", rf"how (?:long|much time) (?:does|has) (?P<which>.*{_NOUNS})(?:have |got )?left "),
    (
        "left",
        r"(?:check(?: on)?|how's|how is) (?P<which>.*(?:timer|countdown)s? )(?:doing |going )?",
    ),
    (
        "list",
        rf"(?:(?:list|show|read|tell|check)(?: me)?|what are|what|which|do i have(?: any| an?)?"
        rf"|(?:are|is) there(?: any| an?)?|how many|did i set an?) (?P<which>.*?{_NOUNS})"
        rf"(?:do i have |have i (?:got |set )|did i set |are there |are |is |set |running |on )*"
        rf"(?:for )?(?P<day>.*)",
    ),
    (
        "list",
        rf"(?:what time|when)(?:'s| is| are| does| will| did i set) (?P<which>.*?{_NOUNS}.*?)"
        rf"(?:set |go off |going off |ring )?(?:for |to )?",
    ),
    ("list", rf"what(?:'s| is) (?P<which>(?:my|the) next {_NOUNS})"),
    ("rename", rf"(?:rename|relabel) {_IT}(?:to|as) (?P<name>.+)"),
    ("rename", rf"change the (?:name|label) of {_IT}to (?P<name>.+)"),
    ("rename", rf"(?:call|name|label) (?P<which>.*?{_NOUNS}|it |that )(?:as )?(?P<name>.+)"),
    ("extend", rf"(?:add|put) {_SPAN}(?:(?:to|on|onto) {_IT})?"),
    ("extend", rf"(?P<less>take|subtract|remove|cut|knock) {_SPAN}(?:off |from )+(?:of )?{_IT}"),
    (
        "extend",
        rf"(?:extend|delay|postpone|push back|increase|lengthen|snooze"
        rf"|(?P<less>shorten|reduce|cut|decrease|bring forward|move up)) {_IT}(?:by |for )?"
        rf"{_SPAN}",
    ),
    (
        "extend",
        rf"(?:push|move|bring|put|set|shift) {_IT}(?:back|later|(?P<less>up|forward|earlier)) "
        rf"(?:by )?{_SPAN}",
    ),
    (
        "extend",
        rf"(?:make|move|set|shift|push) {_IT}{_SPAN}"
        rf"(?:later|longer|(?P<less>earlier|shorter|sooner)) ",
    ),
    ("extend", rf"(?P<call>wake) me (?:up )?{_SPAN}(?:later|(?P<less>earlier)) {_IT}"),
    ("extend", rf"give (?P<which>it |.*{_NOUNS}){_SPAN}"),
    ("restart", rf"(?:restart|reset) (?P<which>it |that |.*{_NOUNS})"),
    ("restart", rf"start (?P<which>.*{_NOUNS})(?:over|again) "),
    (
        "move",
        rf"{_MOVE}{_IT}(?:from (?P<day>.+?))?(?:back |up |forward )?(?:to|for|until) (?P<to>.+)",
    ),
    (
        "move",
        rf"(?:no |actually |wait )*make (?P<which>it |that |(?:the|my) .*?{_NOUNS})(?P<to>.+)",
    ),
    (
        "move",
        r"(?:no |actually |wait )+(?:i (?:meant|said) |change (?:it|that) to )(?P<which>)"
        r"(?P<to>.+)",
    ),
    ("move", rf"set (?P<which>(?:the|my) .*?{_NOUNS}|it )(?:to|for) (?P<to>.+ instead )"),
    ("move", rf"set (?P<which>(?:the|my) .*?{_NOUNS})to (?P<to>(?:[0-9]|{NUMBER}).*)"),
    ("move", rf"(?:move|change|reschedule|edit) (?P<which>.*{_NOUNS})(?P<to>)"),
    ("resume", rf"(?:resume|unpause|un pause|continue|re ?enable|enable|turn (?:back )?on) {_IT}"),
    ("resume", rf"(?:turn|switch) {_IT}(?:back )?on (?:again )?"),
    ("pause", rf"(?:pause|suspend|freeze|hold|disable) (?P<which>.+?)(?:for {_SPAN}|for now )?"),
    ("pause", rf"put {_IT}on (?:hold|pause) "),
    ("skip", rf"skip {_IT}(?:once )?"),
    (
        "cancel",
        rf"(?:don't|do not|no need to|stop|you don't (?:need|have) to) "
        rf"(?P<call>wake|waking|remind|reminding) me (?:up )?(?:to |about |of )?{_IT}"
        rf"(?:any ?more )?",
    ),
    (
        "cancel",
        rf"(?:i don't need|i no longer need|no more|no) (?P<which>.*{_NOUNS}.*?)(?:any ?more )?",
    ),
    ("cancel", rf"(?:{_DROP}|(?P<off>{_OFF})){_IT}"),
    ("cancel", rf"(?P<off>turn|switch|shut) (?P<which>.*{_NOUNS})off (?P<day>.*)"),
]
_COMPILED = [(verb, re.compile(pattern)) for verb, pattern in _RULES]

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
_ABOUT = re.compile(r"(?:(?:set |that's )?(?:to|about|for|called|named|with) )?")
_EXCEPT = re.compile(
    r"\b(?:except(?: for)?|but(?: not| keep| leave)?|apart from|other than|besides) "
)
_AND = re.compile(
    r"(?:(?<=alarm )|(?<=timer ))and (?=[0-9]|tomorrow)|\band "
    r"(?=the |my |all |(?:timer|alarm|reminder)s? |(?:second|third|fourth|last) )"
)
_NO_LABEL = re.compile(
    r"\b(?:how|why|what|who|not|don't|if|then|you|is|are|was|do|does|timers?|alarms?|reminders?"
    r"|cancel|set|instead|phone)\b|^(?:in|on|from|up|off) "
)


def understand(words: Words) -> Request | None:
    if ring := _to_a_ring(words.text):
        return ring
    if undo := _UNDO.fullmatch(words.text):
        return Undo(loose=not undo["noun"])
    for verb, pattern in _COMPILED:
        if (match := pattern.fullmatch(words.text)) and (change := _change(verb, words, match)):
            return change
    only_limits = GRAMMAR.whole_time(words.text)  # "except Sundays", just after setting one
    if only_limits and only_limits.is_only(frozenset({"but", "until", "count"})):
        return Change("move", Which(), only_limits, loose=True)
    return None


def which_answer(words: Words) -> Which | None:
    return _which(words.trimmed(re.compile(f"(?:{_DROP}|{_OFF}|pause |move )?"), re.compile("$")))


def _to_a_ring(text: str) -> Snooze | Dismiss | None:
    if not (match := next(filter(None, (pattern.fullmatch(text) for pattern in _SNOOZES)), None)):
        return Dismiss() if _DISMISS.fullmatch(text) else None
    verb = match.groupdict().get("verb") or ""
    seconds = _seconds(match["span"]) if match["span"] else None
    when = When(vague=True) if seconds is None else When(seconds=seconds)
    otherwise: SetReminder | Change | None = None
    if verb.startswith(("remind", "wake", "let")):
        otherwise = SetReminder("reminder" if verb == "remind me" else "alarm", when)
    elif match.re is _SNOOZES[2] and seconds:
        otherwise = Change("extend", Which(), seconds=seconds, loose=True)
    new = match.re is _SNOOZES[3] and not re.search(r"\b(?:again|it|that|this) ", text)
    return Snooze(seconds, otherwise, plainly=not new)


def _seconds(length: str) -> int:
    return round(min(seconds_in(length) or 60 * (length == "minute "), MAX_SECONDS))


def _change(verb: Verb, words: Words, match: re.Match[str]) -> Change | None:
    said = match.groupdict()
    if (which := _which(words.cut(*match.span("which")))) is None:
        return None
    if said.get("day"):
        when = GRAMMAR.whole_time(said["day"], which.when)
        if when is None:
            return None
        which = evolve(which, when=when)
    if call := said.get("call"):
        which = evolve(which, kind="alarm" if call.startswith("wak") else "reminder")
    loose = which.kind is None and not (which.but and which.but.kind)
    if loose and which.label and (said.get("off") or verb == "resume"):
        return None  # "turn off the oven" is no cancellation of a reminder about it
    seconds = _seconds(said["span"]) if said.get("span") else 0
    change = Change(verb, which, seconds=-seconds if said.get("less") else seconds, loose=loose)
    if verb == "rename":
        name = re.sub("^to ", "", said["name"])
        label = words.original(match.end() - len(name), match.end())
        return None if re.search(r"\b(?:and|then) ", name) else evolve(change, label=label)
    if verb != "move":
        return change
    moved = _moved(change, words.cut(*match.span("to")))
    if moved and moved.label and not words.text.startswith(("change ", "update ", "edit ")):
        return None  # "move it to" is followed by a time, even if it is one that we cannot read
    if moved and moved.when and which.kind and words.text.startswith("set "):
        return evolve(moved, otherwise=SetReminder(which.kind, moved.when, which.label))
    return moved


def _moved(change: Change, to: Words) -> Change | None:
    to = to.trimmed(re.compile("(?:repeat |ring |go off |only )*"), re.compile("(?:instead )?$"))
    if (when := GRAMMAR.whole_time(to.text)) is not None:
        return evolve(change, when=when) if when.sound or when.count else None
    # Only a reminder is changed "to" other words: "change the alarm to vibrate" names no label.
    if (
        change.which.kind != "reminder"
        or any(
            pattern.search(to.text)
            for pattern in (GRAMMAR.leftover, GRAMMAR.timelike, GRAMMAR.daylike)
        )
        or re.search(r"\b(?:to|and|yesterday|earlier|later|sooner) ", to.text)
    ):
        return None
    return evolve(
        change, verb="rename", label=to.original(4 * to.text.startswith("say "), len(to.text))
    )


def _which(words: Words) -> Which | None:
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

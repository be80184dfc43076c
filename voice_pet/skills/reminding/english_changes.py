"""English requests about reminders that exist: what to do with them."""

import re

from attrs import evolve

from voice_pet.skills.reminding.english_time import GRAMMAR, LENGTH, seconds_in
from voice_pet.skills.reminding.english_which import NOUN, NOUNS, which_of
from voice_pet.skills.reminding.english_words import NUMBER
from voice_pet.skills.reminding.grammar import MAX_SECONDS, Words
from voice_pet.skills.reminding.requests import (
    Change,
    Dismiss,
    Request,
    SetReminder,
    Snooze,
    Undo,
    Verb,
    Which,
)
from voice_pet.skills.reminding.when import When

_SPAN = rf"(?:another |an extra )?(?P<span>{LENGTH}|(?<=another )minute )(?:more )?"
_A_WHILE = (
    r"(?:later |(?:in |for )?a (?:little )?(?:bit|while|few (?:more )?minutes) (?:longer |more )?)"
)
_SNOOZES = [
    re.compile(pattern)
    for pattern in (
        rf"(?:hit )?snooze (?:it |that |this |(?:the|my|this|that) )?(?:{NOUNS})?"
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
_DROP = (
    r"(?:cancel|delete|remove|clear|get rid of|scrap|drop|erase"
    rf"|(?:forget(?: about)?|never mind)(?= .*{NOUNS})) "
)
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
        rf"|(?<=longer ))(?:(?:on|for|in|until|before) (?P<which>.*{NOUNS}.*?))?"
        rf"(?:goes off |rings )?",
    ),
    (
        "left",
        rf"how (?:long|much time) (?:is it |do i have )?(?:until|till|before|on) "
        rf"(?P<which>.*{NOUNS}.*?)(?:goes off |rings |ends |is (?:up|done) )?",
    ),
    ("left", rf"how (?:long|much time) (?:does|has) (?P<which>.*{NOUNS})(?:have |got )?left "),
    (
        "left",
        r"(?:check(?: on)?|how's|how is) (?P<which>.*(?:timer|countdown)s? )(?:doing |going )?",
    ),
    (
        "list",
        rf"(?:(?:list|show|read|tell|check)(?: me)?|what are|what|which|do i have(?: any| an?)?"
        rf"|(?:are|is) there(?: any| an?)?|how many|any|did (?:i|you) set an?) "
        rf"(?P<which>.*?{NOUNS})"
        rf"(?:do i have |have i (?:got |set )|did i set |are there |are |is |set |running |on )*"
        rf"(?:for )?(?P<day>.*)",
    ),
    (
        "list",
        rf"(?:what time|when)(?:'s| is| are| does| will| did i set) (?P<which>.*?{NOUNS}.*?)"
        rf"(?:set |go off |going off |ring )?(?:for |to )?",
    ),
    (
        "list",
        rf"(?:is|are) (?P<which>.*{NOUNS})(?:still )?(?:on|set|running) (?:for )?(?P<day>.*)",
    ),
    ("list", rf"what(?:'s| is) (?P<which>(?:my|the) next {NOUNS})"),
    ("rename", rf"(?:rename|relabel) {_IT}(?:to|as) (?P<name>.+)"),
    ("rename", rf"change the (?:name|label) of {_IT}to (?P<name>.+)"),
    ("rename", rf"(?:call|name|label) (?P<which>.*?{NOUNS}|it |that )(?:as )?(?P<name>.+)"),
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
    ("extend", rf"give (?P<which>it |.*{NOUNS}){_SPAN}"),
    ("restart", rf"(?:restart|reset) (?P<which>it |that |.*{NOUNS})"),
    ("restart", rf"start (?P<which>.*{NOUNS})(?:over|again) "),
    ("move", rf"{_MOVE}{_IT}to (?P<to>.+?)(?:just|only) (?:for )?(?P<day>.+)"),
    ("move", r"(?P<call>wake) me (?:up )?(?P<which>)(?P<to>at .+?)(?P<day>tomorrow )?instead "),
    (
        "move",
        rf"{_MOVE}{_IT}(?:from (?P<day>.+?))?(?:back |up |forward )?(?:to|for|until) (?P<to>.+)",
    ),
    (
        "move",
        rf"(?:no |actually |wait )*make (?P<which>it |that |(?:the|my) .*?{NOUNS})(?P<to>.+)",
    ),
    (
        "move",
        r"(?:no |actually |wait )+(?:i (?:meant|said) |change (?:it|that) to )(?P<which>)"
        r"(?P<to>.+)",
    ),
    ("move", rf"set (?P<which>(?:the|my) .*?{NOUNS}|it )(?:to|for) (?P<to>.+ instead )"),
    ("move", rf"set (?P<which>(?:the|my) .*?{NOUNS})to (?P<to>(?:[0-9]|{NUMBER}).*)"),
    ("move", rf"(?:move|change|reschedule|edit) (?P<which>.*{NOUNS})(?P<to>)"),
    ("resume", rf"(?:resume|unpause|un pause|continue|re ?enable|enable|turn (?:back )?on) {_IT}"),
    ("resume", r"(?P<start>start) (?P<which>(?:the|my) (?:timer|countdown) )"),
    ("resume", r"(?:keep going|start it again) (?P<which>)"),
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
        rf"(?:i don't need|i no longer need|no more|no) (?P<which>.*{NOUNS}.*?)(?:any ?more )?",
    ),
    ("cancel", rf"(?:{_DROP}|(?P<off>{_OFF})){_IT}"),
    ("cancel", rf"(?P<off>turn|switch|shut) (?P<which>.*{NOUNS})off (?P<day>.*)"),
]
_COMPILED = [(verb, re.compile(pattern)) for verb, pattern in _RULES]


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
    return which_of(words.trimmed(re.compile(f"(?:{_DROP}|{_OFF}|pause |move )?"), re.compile("$")))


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
    if (which := which_of(words.cut(*match.span("which")))) is None:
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
        return evolve(change, otherwise=SetReminder("timer", When()) if said.get("start") else None)
    moved = _moved(change, words.cut(*match.span("to")))
    if moved and moved.label and not words.text.startswith(("change ", "update ", "edit ")):
        return None  # "move it to" is followed by a time, even if it is one that we cannot read
    if moved and moved.when and which.kind and words.text.startswith("set "):
        return evolve(moved, otherwise=SetReminder(which.kind, moved.when, which.label))
    return moved


def _moved(change: Change, to: Words) -> Change | None:
    to = to.trimmed(re.compile("(?:repeat |ring |go off |only )*"), re.compile("(?:instead )?$"))
    if (when := GRAMMAR.whole_time(to.text)) is not None:
        if when.hour is not None and when.lasting:
            return None  # "to eight for three days" must not end the series after them
        only_then = when.hour is not None and bool(re.search(r". on [a-z ]+s $", to.text))
        return evolve(change, when=when, only_then=only_then) if when.sound or when.count else None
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

"""Chinese requests about reminders that exist: what to do with them."""

import re

from attrs import evolve

from voice_pet.reminders.store import Kind
from voice_pet.skills.reminding.chinese_time import GRAMMAR, LENGTH, seconds_in
from voice_pet.skills.reminding.chinese_which import KINDS, NOUN, NOUNS, which_of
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

_SPAN = f"(?P<span>{LENGTH})"
_A_WHILE = "(?:一?小?会儿?|一下下?|几分钟)"
_AGAIN = "(?:叫我?|喊我|叫醒我|提醒我?|响|说)(?:一[次遍下])?"
_SNOOZE = re.compile(
    rf"(?:让我|我?还?[想要]|我)*(?:[再多]+[睡躺眯赖]|再等|再给我|贪睡|小睡)个?"
    rf"(?:{_SPAN}|{_A_WHILE})?(?:再{_AGAIN})?"
)
_LATER = re.compile(
    rf"(?:再?过|等)?(?:{_SPAN}|{_A_WHILE}|待会儿?|稍后|晚一?点儿?)(?:[以之]?后)?(?P<again>再)?"
    rf"(?P<verb>{_AGAIN})"
)
_DISMISS = re.compile(
    "(?:好了?|行了|我?已经|我?(?:起来|起床|醒|起|听到|听见|知道|晓得)了|收到"
    "|[别不]要?再?[响吵叫闹]了|吵死了"
    "|停下?|停止|关掉|关了|关闭|关上|把它关[了掉])+"
)
_UNDO = re.compile(
    rf"(?:撤销|撤回)(?:刚才的?)?(?:操作|取消|删除)?|我?(?:删|取消)错了|恢复刚[才刚]?"
    rf"(?:取消|删除|删掉|删)的(?:那个)?{NOUN}?"
)

_IT = "(?P<which>.*?)"
_THEM = rf"(?:把|将|给|让)?{_IT}(?:给我|帮我|给|先|暂时|也)*"
_DROP = "(?:取消|删除|删掉|删去|撤销|清空|清除|去掉|移除)掉?(?:一下)?"
_OFF = "(?:关掉|关闭|停止|停掉|结束|关上|关一下|关了|关|停了)"
_SET_TO = (
    "(?:的?时间)?(?:修改|更改|调整|设置|推迟|推后|延后|延迟|提前|延长|缩短|[改调换挪移推变延])"
    "(?:一下)?(?:[到成为至在回]|(?<=[钟醒时]改)(?=[0-9二两三四五六七八九十早晚上中明后]))"
)
_MORE = (
    "再?(?:延长|增加|加上|加长|加时|多加|追加|[加添]|(?<![连持继])续|推迟|推后|延后|延迟|顺延"
    "|[往向]后[推延挪调移]?|调晚|晚|推)个?"
)
_LESS = "再?(?:缩短|减少|减去|减掉|[减少]|提前|提早|[往向]前[提挪调移推]?|调早|早)个?"
_NO_NEED = "(?:就|也|都)?(?:不用|不要|不必|不需要|别)再?"
_HOW_LONG = (
    "(?:还|大概|到底)*(?:剩下?|有|要|差)(?:多久|多[长少]时间|几分钟?|多少分钟|几秒钟?|多少秒"
    "|几个?小时)"
    "才?(?:响|到|结束)?了?"
)
_SHOW = "(?:查看|看看|看一?下|查一?下|查查|查询|列出|列一下|说一下|说说|念一下|告诉我)"
_RULES: list[tuple[Verb, str]] = [
    ("left", rf"(?:现在|{_SHOW})?(?:距?离)?{_IT}(?:响|结束)?{_HOW_LONG}"),
    (
        "left",
        rf"(?P<which>.*{NOUNS})(?:还?剩多少|的?剩余时间|到了没有?|到时间了|[走过]了?多久了?)",
    ),
    (
        "list",
        rf"{_SHOW}?(?:我|现在|目前)*{_IT}(?:我|都|还|一共|总共)*"
        rf"(?:有没有|(?<!所)有|[定订设]置?了)(?:哪些|什么|啥|几个|多少个?|几点的?)?"
        rf"(?P<noun>{NOUNS})了?没?有?",
    ),
    ("list", rf"(?P<day>.*?)有没有(?P<which>.+{NOUNS})"),
    ("list", rf"{_IT}[定订设]?的?是?几点的(?P<noun>{NOUNS})"),
    ("list", rf"(?P<which>.*{NOUNS})(?:还?[开在]着?|[定订设]好?了没?有?|是什么|是啥)"),
    ("list", rf"{_SHOW}(?P<which>.*{NOUNS})(?:列表)?"),
    (
        "list",
        rf"(?P<which>.*{NOUNS})(?:列表|都?有哪些|[定订设]?[的在]?是?"
        rf"(?:几点|什么时候|哪天)钟?[响的]?)",
    ),
    ("list", rf"{_IT}(?:(?:几点|什么时候)会?|会)(?P<call>叫|提醒)我(?P<about>.*)"),
    (
        "rename",
        rf"{_THEM}(?:的?(?:名字|名称|内容|标签|备注)(?:改|换|设)[成为叫]"
        rf"|(?:改名字?|重命名|命名|[起取]个?名字?)[成为叫]?做?|改叫)(?P<name>.+)",
    ),
    ("move", rf"{_THEM}{_SET_TO}(?P<to>.+)"),
    ("move", rf"(?:修改|更改|调整|改|推迟)(?P<which>.*?{NOUNS})(?:的?时间)?[到成为](?P<to>.+)"),
    ("move", r"(?:不对|不是|错了|说错了)+(?:我说的|应该)?是?(?:改[成到])?(?P<which>)(?P<to>.+)"),
    ("move", rf"(?:修改|更改|改一下|改改|调整)(?P<which>.*{NOUNS})(?:的?时间)?(?P<to>)"),
    ("move", rf"把(?P<which>.*{NOUNS})(?:的?时间)?改一?下(?P<to>)"),
    ("extend", rf"{_THEM}(?:的?时间)?(?:{_MORE}|再来|再多|(?P<less>{_LESS})){_SPAN}(?:响)?"),
    ("extend", rf"(?:{_MORE}|(?P<less>{_LESS}))(?P<which>.*?{NOUNS}){_SPAN}"),
    ("extend", rf"{_IT}(?:晚|(?P<less>早)){_SPAN}再?(?P<call>叫)我"),
    ("restart", rf"(?:重新开始|重置|重启|重新(?![定订设]))(?P<which>.*{NOUNS})"),
    ("restart", rf"{_THEM}(?:重新开始|重新计时|重置|重来|从头开始|从头再?来)(?:一下)?"),
    ("pause", rf"(?:暂停|停用)(?P<which>.*{NOUNS})一?直?到(?P<until>.+)"),
    ("pause", rf"{_THEM}(?:暂停|停)到(?P<until>.+)"),
    (
        "pause",
        rf"(?:暂停|暂时关[掉闭]|暂时停[掉止]|停用|停(?=一下))(?:一下)?(?P<which>.*{NOUNS}|.+?){_SPAN}?"
        rf"(?:一下)?",
    ),
    (
        "pause",
        rf"{_THEM}(?:暂停|停一下|停一停|停用|(?<=暂时)关[掉了闭]|停(?={LENGTH}))(?:一下)?"
        rf"{_SPAN}?了?",
    ),
    ("resume", rf"(?:继续|恢复|接着|重新打开|重新开启|打开|开启|启用|取消暂停)(?:一下)?{_IT}"),
    ("resume", "(?P<start>开始)(?P<which>倒计时|计时器)"),
    ("resume", rf"{_THEM}(?:继续|恢复|接着|重新打开|打开|开启)(?:一下|走|计时)?"),
    ("skip", rf"(?:跳过|略过){_IT}(?:(?<![下这])一次)?"),
    ("skip", rf"{_THEM}(?:跳过|略过)(?:下?一次|这一?次|(?P<day>.+))?"),
    (
        "skip",
        rf"把?(?P<which>.*?{NOUNS})(?P<day>.+?)先?就?(?:跳过|暂停|取消|不用了|不要了)(?:一次)?",
    ),
    ("cancel", rf"{_IT}{_NO_NEED}(?P<call>叫|喊|提醒)醒?(?:我(?P<about>.*?))?了?"),
    ("cancel", f"{_NO_NEED}(?P<which>倒?计时)了"),
    ("cancel", rf"(?:{_DROP}|停止)(?P<which>)(?P<call>提醒)我(?P<about>.*?)了?"),
    ("cancel", rf"(?P<which>.*?{NOUNS})(?P<day>.*?)(?:{_NO_NEED}|不)响了?"),
    ("cancel", rf"(?P<all>全部|全都|都)?(?:{_DROP}|(?P<off>{_OFF})|不要(?=.*{NOUNS}了$)){_IT}了?"),
    (
        "cancel",
        rf"{_THEM}(?:{_DROP}了?|删了?|(?P<off>{_OFF}了?|不要了|不用了|不需要了))"
        rf"(?:吧?(?:别留|不要|不用|不留)了)?(?P<rest>(?:除了|只留|保留|留下).+"
        rf"|.+(?:除外|留着|留下|保留|别删|不要删))?",
    ),
]
_COMPILED = [(verb, re.compile(pattern)) for verb, pattern in _RULES]
# These tell what has happened, and ask for nothing.
_REPORT = re.compile(f"(?![把将让]).*{NOUNS}(?:不响了?|结束了)")


def understand(words: Words) -> Request | None:
    if ring := _to_a_ring(words.text):
        return ring
    if undo := _UNDO.fullmatch(words.text):
        return Undo(loose=not undo["noun"])
    for verb, pattern in _COMPILED:
        if (match := pattern.fullmatch(words.text)) and (change := _change(verb, words, match)):
            return change
    only_limits = GRAMMAR.whole_time(words.text)  # 周末除外, just after setting one
    if only_limits and only_limits.is_only(frozenset({"but", "until", "lasting", "count"})):
        return Change("move", Which(), only_limits, loose=True)
    return None


def which_answer(words: Words) -> Which | None:
    verb = f"(?:{_DROP}|{_OFF}|暂停|删|改|要)了?"
    words = words.trimmed(re.compile(f"(?:{verb}|把)?"), re.compile(f"(?:{verb})?$"))
    return which_of(words)


def _to_a_ring(text: str) -> Snooze | Dismiss | None:
    if not (match := _SNOOZE.fullmatch(text) or _LATER.fullmatch(text)):
        return Dismiss() if _DISMISS.fullmatch(text) else None
    said = match.groupdict()
    seconds = _seconds(said["span"]) if said["span"] else None
    when = When(vague=True) if seconds is None else When(seconds=seconds)
    verb = said.get("verb") or ("叫" if re.search("[睡躺眯赖]", text) else "")
    if verb.startswith("说") and not said["again"]:
        return None
    kind: Kind = "reminder" if verb.startswith("提醒") else "alarm"
    otherwise: SetReminder | Change | None = None
    if verb[:1] in ("提", "叫", "喊"):
        otherwise = SetReminder(kind, when)
    elif seconds and text.startswith("再给我"):
        otherwise = Change("extend", Which(), seconds=seconds, loose=True)
    return Snooze(seconds, otherwise, plainly=match.re is _SNOOZE or bool(said["again"]))


def _seconds(length: str) -> int:
    return round(min(seconds_in(length), MAX_SECONDS))


def _change(verb: Verb, words: Words, match: re.Match[str]) -> Change | None:
    said = match.groupdict()
    named = words.cut(*match.span("which"))
    if said.get("rest"):
        rest = words.cut(*match.span("rest"))
        named = Words(named.text + rest.text, words.source, [*named.places, *rest.places])
    if (which := which_of(named)) is None:
        return None
    if which.label and said.get("call") and not named.text.endswith("那个"):
        return None
    if _REPORT.fullmatch(words.text) and not which.when:
        return None
    if said.get("about") or said.get("day"):
        more = which_of(words.cut(*match.span("about" if said.get("about") else "day")))
        if more is None or (said.get("day") and not (more.when or more.once)):
            return None
        if (more.label and (which.label or said.get("day"))) or (more.when and which.when):
            return None
        label = "" if more.label == "起床" and said.get("call") == "叫" else more.label
        which = evolve(
            which,
            label=which.label or label,
            when=which.when or more.when,
            once=which.once or more.once,
        )
    if said.get("noun") or said.get("call"):
        called: Kind = "reminder" if said.get("call") == "提醒" else "alarm"
        kind = KINDS.get(said["noun"], "timer") if said.get("noun") else called
        which = evolve(which, kind=which.kind or kind)
    if said.get("until"):
        if not (until := GRAMMAR.whole_time(said["until"])) or which.when:
            return None
        which = evolve(which, when=When(until=until))
    wakes = verb == "move" and re.search("叫我(?:起床)?$", words.text) and named.text
    which = evolve(which, kind=which.kind or ("alarm" if wakes else None))
    which = evolve(which, all=which.all or bool(said.get("all")))
    loose = which.kind is None and not (which.but and which.but.kind)
    if loose and which.label and (said.get("off") or verb == "resume"):
        return None  # 关掉空调 is no cancellation of a reminder about it
    if said.get("about") and verb == "cancel" and which.kind == "alarm" and which.label:
        loose = True  # 别叫我小明
    seconds = _seconds(said["span"]) if said.get("span") else 0
    change = Change(verb, which, seconds=-seconds if said.get("less") else seconds, loose=loose)
    if verb == "rename":
        return _renamed(change, words.cut(*match.span("name")))
    if verb != "move":
        return evolve(change, otherwise=SetReminder("timer", When()) if said.get("start") else None)
    moved = _moved(change, words.cut(*match.span("to")))
    verb_said = words.text[: match.start("to")]
    if moved and moved.label and not verb_said.endswith(("成", "为")):
        return None  # 改到 is followed by a time, even if it is one that we cannot read
    if (
        moved
        and moved.when
        and which.kind
        and which == Which(which.kind)
        and re.search("调|设置", verb_said)
    ):
        return evolve(moved, otherwise=SetReminder(which.kind, moved.when))
    return moved


def _renamed(change: Change, name: Words) -> Change | None:
    if GRAMMAR.leftover.search(name.text.removeprefix("每")):
        return None
    return evolve(change, verb="rename", label=name.original(0, len(name.text)))


def _moved(change: Change, to: Words) -> Change | None:
    to = to.trimmed(
        re.compile("只?(?:在(?=[^0-9]))?"), re.compile("(?:再?响|叫我(?:起床)?|提醒我?)?的?$")
    )
    if (when := GRAMMAR.whole_time(to.text)) is not None:
        whole = when.sound or when.is_only(frozenset({"count"}))
        return evolve(change, when=when) if whole else None
    # Only a reminder is changed "into" other words: 把闹钟改成震动 names no label.
    if change.which.kind != "reminder" and not to.text.startswith("提醒我"):
        return None
    if not (found := GRAMMAR.phrase(to, (3 * to.text.startswith("提醒我"), len(to.text)), When())):
        return None
    when, label = found[0], to.original(*found[1])
    return evolve(change, verb="move" if when.parts else "rename", when=when, label=label)

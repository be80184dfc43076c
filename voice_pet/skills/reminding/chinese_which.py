"""Chinese words that pick out reminders: 第二个闹钟, 除了吃药的."""

import re
from collections.abc import Mapping
from itertools import pairwise

from attrs import evolve

from voice_pet.reminders.store import Kind
from voice_pet.skills.reminding.chinese_time import GRAMMAR
from voice_pet.skills.reminding.chinese_words import NUMBER, number
from voice_pet.skills.reminding.grammar import Words
from voice_pet.skills.reminding.requests import (
    Order,
    Which,
)

NOUNS = "(?:闹钟|闹铃|计时器|定时器|倒计时|提醒|定时|计时)"
NOUN = f"(?P<noun>{NOUNS})(?:事项)?"
KINDS: Mapping[str, Kind] = {"闹钟": "alarm", "闹铃": "alarm", "提醒": "reminder"}

_ORDERS: Mapping[str, Order] = {
    "刚才|刚刚|刚(?=[定订设加])|上一个|最新|新(?=[定订设的])|后(?=[定订设])": "newest",
    "最后(?!一天)面?|后面|后边|后一个|后者|最晚|较?晚(?=的|$)|晚一?点(?=的|$)": -1,
    "最?前面|前边|前一个|前者|头一个|最早|较?早(?=的|$)|早一?点(?=的|$)": 0,
    "下一?个(?![月周星礼])|最近|最快|快到": "next",
    "(?:时间)?[最较]?长(?=的|$)": "longest",
    "(?:时间)?[最较]?短(?=的|$)": "shortest",
}
_POINTER = re.compile(
    "(?:我们?的?|[那这]一?[个条些]|它们?|他(?=$)|的|一?[个条]|[定订设加]置?的|正?在[响走]的"
    "|现在的?|当前的?"
    "|提醒我|叫我|关于|[那这](?=[两三四五]个)|(?:还?剩下?)(?=[0-9一二两三四五六七八九十半]))+"
)
_EVERY = re.compile(
    "所有|全部|一切|全|都|[两二三四五2-5]个(?!小时|钟头|月|星期)|俩|其他|其它|其余|别的|剩下"
)
_END = re.compile(
    rf"(?:[的得地]?(?:[那这]一?[个条])?{NOUN}|的?[那这]一?[个条]|(?<!别)的)?"
    rf"(?P<all>全部都?|全都|都|全|统统)?$"
)
_NO_LABEL = re.compile(
    "怎么|如何|为什么|什么|不要|不是|不用|不能|不会|不想|不小心|[别没谁你]|^把|是不是|已经|忘|提醒"
    "|闹钟|倒计时|计时器|除了|除外|如果|然后"
    "|取消|删|暂停|改[成到]|每|[以之]?[前后]$|^[以之][前后]|可以|能"
    "|会$(?<![开例晚周年约聚班个]会)|被"
)
_EXCEPTIONS = [
    re.compile(pattern)
    for pattern in (
        "(?:除了?|只?保?留下?)(?P<but>.+?)(?:[以之]?外的?(?P<main>.*)"
        "|(?P<others>(?:其他|其它|其余|别的|剩下|所有).*)|(?P<all>全部都?|全都|都))",
        "(?P<main>.*?)(?:但是?)?(?:除了|只?保留|只?留下|只留)(?P<but>.+?)(?:[以之]?外)?",
        "(?P<but>.+?)(?:[以之]外的?|留着|留下|保留|不动)(?P<main>.*)",
        f"(?P<main>.*?(?:{NOUNS}都?|都))(?P<but>.+?)(?:除外|留着|留下|保留|别删|不要删)",
    )
]
_AND = re.compile(r"(?:(?<=[的个钟铃器时醒])(?:和|跟|还有|以及|与))|(?<=个)(?=第)")


def which_of(words: Words) -> Which | None:
    matches = [match for pattern in _EXCEPTIONS if (match := pattern.fullmatch(words.text))]
    for match in matches:
        group = "others" if match.groupdict().get("others") else "main"
        main = _listed(words.cut(*match.span(group))) if match[group] else Which()
        but = _listed(words.cut(*match.span("but")))
        if main and but and but != Which():
            narrowed = but != Which(but.kind) and not but.also  # 除了七点的闹钟 speaks of alarms
            return evolve(
                main, kind=main.kind or (but.kind if narrowed else None), all=True, but=but
            )
    return None if matches else _listed(words)


def _listed(words: Words) -> Which | None:
    cuts = [(0, 0), *(joint.span() for joint in _AND.finditer(words.text)), (len(words.text), 0)]
    each = [_one(words.cut(start, end)) for (_, start), (end, _) in pairwise(cuts)]
    if not (found := [which for which in each if which]) or len(found) < len(each):
        return None
    everything = len(found) > 1 and found[-1].all
    first, *others = (
        evolve(
            which,
            kind=which.kind or found[-1].kind,
            all=which.all or (everything and which.order is None),
        )
        for which in found
    )
    return evolve(first, also=tuple(others))


def _one(words: Words) -> Which | None:
    ending = _END.search(words.text)
    assert ending  # it may be empty
    kind = KINDS.get(ending["noun"], "timer") if ending["noun"] else None
    which, at, text = Which(kind, all=bool(ending["all"])), 0, words.text[: ending.start()]
    while at < len(text) and (step := _qualified(which, text, at)):
        which, at = step
    label = text[at:]
    if _NO_LABEL.search(label) or GRAMMAR.timelike.search(label) or GRAMMAR.daylike.search(label):
        return None
    return evolve(which, label=words.original(at, len(text)))


def _qualified(which: Which, text: str, at: int) -> tuple[Which, int] | None:
    """With the next word that says which is meant, and where that word ends."""
    rest = text[at:]
    if match := re.match(rf"(倒数)?第({NUMBER})[个条项]?", rest):
        place = number(match[2]) or 10**6
        return evolve(which, order=-place if match[1] else place - 1), at + match.end()
    if match := re.match("[下这本]一?[次回]", rest):
        return evolve(which, once=True), at + match.end()
    if match := re.match("以后|今后", rest):
        when, end = GRAMMAR.scan(text, at + match.end())[-1]
        when = evolve(when, cycle="week") if when.weekdays else when
        return evolve(which, when=when if when.parts else None), end
    for pattern, order in _ORDERS.items():
        if match := re.match(pattern, rest):
            return evolve(which, order=order), at + match.end()
    when, end = GRAMMAR.scan(text, at)[-1]
    if end > at and not which.when and not when.vague:
        return evolve(which, when=when), end
    if match := _EVERY.match(rest):
        return evolve(which, all=True), at + match.end()
    pointer = _POINTER.match(rest)
    return (which, at + pointer.end()) if pointer else None

"""Chinese requests. A pattern must fit the whole utterance; all else goes to the LLM."""

import re

from attrs import evolve

from voice_pet.skills.reminding.chinese_time import GRAMMAR, NUMBER, number, spell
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

_LEAD = re.compile(
    "(?:你好|请问|请|麻烦|能不能|可不可以|可以|能|你|帮我|帮忙|给我|替我|记得|别忘了|那个|那就|那|嗯|呃"
    "|喂|好的|我想|我要|就|是(?!分))*"
)
_TRAIL = re.compile("(?:好吗|好不好|好么|行吗|可以吗|谢谢你?|[吧啊呀哦哈呢吗嘛])*$")
_NOUN = "(?P<noun>闹钟|闹铃|计时器|定时器|倒计时|提醒|定时|计时)"
_KINDS: dict[str, Kind] = {"闹钟": "alarm", "闹铃": "alarm", "提醒": "reminder"}
_MAKE = "(?:设置|设定|创建|添加|开始|[定订顶丁钉盯设来上开调加])(?:一下)?"
# 教我 sounds like 叫我, but 明天教我做饭 is no alarm.
_VERB = "(?P<verb>提醒(?:一下)?我|叫醒我|把我叫醒|[叫喊]我|[教较交觉]我(?=起床|$))"
_REMIND = re.compile(rf"(?P<head>.*?)(?:记得|你|请|再|来)*{_VERB}(?:一下|一声)?(?P<tail>.*)")
_SET = [
    re.compile(pattern)
    for pattern in (
        rf"{_MAKE}(?P<article>[一1]?[个各歌哥])?(?P<head>.*?)[的得地]?{_NOUN}{_VERB}?(?P<tail>.*)",
        rf"{_MAKE}(?P<head>.*?)[的得地]?{_NOUN}{_VERB}?(?P<tail>.*)",
        rf"(?P<head>.+?)(?:帮我|给我)?{_MAKE}一?个?{_NOUN}{_VERB}?(?P<tail>.*)",
        rf"把?(?P<head>){_NOUN}(?:[定订设][在到成为]?)?(?P<tail>.+)",
        rf"(?P<head>.+?)[的得地]?{_NOUN}(?P<tail>)",
    )
]
_DROP = "(?:取消|删除|删掉|关掉|关闭|撤销|停止|停掉|清空|清除)掉?(?:一下)?"
_CANCEL = [
    re.compile(pattern)
    for pattern in (
        rf"{_DROP}(?P<which>.*?)[的得地]?{_NOUN}了?",
        rf"把?(?P<which>.*?)[的得地]?{_NOUN}(?P<all>都|全部|全都)?给?(?:{_DROP}了?|[删关停]了|不要了)",
        rf"(?:{_DROP}|不用|不要|别)再?(?P<noun>提醒|叫)我(?P<which>.*?)了?",
    )
]
_HOW_LONG = (
    "还(?:剩下?|有|要)(?:多久|多[长少]时间|几分钟|多少分钟|几秒钟?|多少秒)(?:响|到|结束)?了?"
)
_LEFT = re.compile(rf"(?:现在)?(?:(?P<which>.*?)的?{_NOUN})?(?:{_HOW_LONG}|(?(noun)还剩多少|(?!)))")
_LIST = re.compile(
    rf"(?:我|现在|都|还)*(?:有|[定订设]了)(?:哪些|什么|几个|没有)?{_NOUN}"
    r"|(?:查看|看看|看一下|查一下|列出)(?:我的|所有的?)*(?:提醒|闹钟|计时器)"
)
_LOUDNESS = "把?你?的?(?:音量|声音)"
_BIT = "(?:一?点点?儿?|一?些|一下)"
_TURN = "[调条挑跳开放关设]"
_LEVEL = re.compile(rf"{_LOUDNESS}(?:{_TURN}|设置|调整)?[到成为至道]?(?:百分之)?({NUMBER}|百|一半)")
_SIMPLE: list[tuple[str, Request]] = [
    (rf"{_LOUDNESS}{_TURN}?[到成]?最[大高]|最大音量", Volume(level=100)),
    (rf"{_LOUDNESS}{_TURN}?[到成]?最[小低]|最小音量", Volume(level=0)),
    (
        rf"(?:说话?|再)*(?:大声{_BIT}|大{_BIT}声音?)|{_LOUDNESS}(?:再?{_TURN}?[大高]{_BIT}?|太[小低轻]了)"
        rf"|(?:{_TURN}[大高]|提高|加大|增大){_BIT}?(?:音量|声音)|太小声了",
        Volume(step=1),
    ),
    (
        rf"(?:说话?|再)*(?:小声{_BIT}|小{_BIT}声音?)|{_LOUDNESS}(?:再?{_TURN}?[小低轻]{_BIT}?|太[大高]了)"
        rf"|(?:{_TURN}[小低]|降低|减小){_BIT}?(?:音量|声音)|太大声了",
        Volume(step=-1),
    ),
    ("(?:现在的?|当前)?音量是?多[少大]", Volume()),
    (
        "(?:我?没听清楚?)?请?你?(?:再说|再讲|重复|重说|再重复)[一1]?[遍边变便次下]|重复|我?没听清楚?"
        "|(?:刚才|刚刚)你?说的?是?(?:什么|啥)了?|说(?:什么|啥)",
        SayAgain(),
    ),
]


def understand(question: str) -> Request | None:
    words = _core(question)
    for pattern, request in _SIMPLE:
        if re.fullmatch(pattern, words.text):
            return request
    if level := _LEVEL.fullmatch(words.text):
        return Volume(level={"百": 100, "一半": 50}.get(level[1]) or number(level[1]))
    if _LIST.fullmatch(words.text):
        return ListReminders()
    if left := _LEFT.fullmatch(words.text):
        return TimeLeft(_which(words, left))
    for cancel in filter(None, (pattern.fullmatch(words.text) for pattern in _CANCEL)):
        if not re.search("怎么|如何|为什么|不要|不用|别|是不是|有没有|提醒|闹钟", cancel["which"]):
            return Cancel(_which(words, cancel))
    return _timer(words) or _reminder(words)


def time_answer(answer: str, kind: Kind) -> SetReminder | None:
    words = _core(answer)
    end = re.search("(?:的|提醒我|叫我)?$", words.text)
    return GRAMMAR.reminder(kind, "", words, (0, end.start() if end else 0))


def which_answer(answer: str) -> Which:
    words = _core(answer)
    pattern = rf"(?:{_DROP})?(?P<which>.*?)(?:{_DROP})?的?(?:那个)?{_NOUN}?"
    match = re.fullmatch(pattern, words.text)
    return _which(words, match) if match else Which()


def _core(question: str) -> Words:
    """Without the polite words at either end."""
    words = spell(question)
    lead, trail = _LEAD.match(words.text), _TRAIL.search(words.text)
    start, end = lead.end() if lead else 0, trail.start() if trail else 0
    return Words(words.text[start:end], question, words.places[start:end])


def _timer(words: Words) -> SetReminder | None:
    for pattern in _SET:
        if not (match := pattern.fullmatch(words.text)):
            continue
        said = match.groupdict()
        kind = _KINDS.get(said["noun"], "timer")
        request = GRAMMAR.reminder(kind, said["head"], words, match.span("tail"))
        if request is None:
            continue
        commanded = re.match(_MAKE, words.text) or pattern is _SET[2]
        if not request.when.complete and not (commanded and (said["verb"] or not request.label)):
            continue
        if not commanded and (request.label or (kind == "reminder" and request.when.bare)):
            continue
        if said.get("article") in ("一个", "1个") and re.match("半个?(小时|钟头)", said["head"]):
            return evolve(request, either=(1800, 5400))  # 定一个半小时的闹钟
        return request
    return None


def _reminder(words: Words) -> SetReminder | None:
    if not (match := _REMIND.fullmatch(words.text)):
        return None
    reminds = match["verb"].startswith("提醒")
    request = GRAMMAR.reminder("reminder", match["head"], words, match.span("tail"))
    if request is None:
        return None
    if re.search("起床了?$", match["tail"]) or not (reminds or request.label):
        return evolve(request, kind="alarm") if request.when.parts or match["tail"] else None
    return request if reminds or request.when.complete else None  # 叫我小明 names the user


def _which(words: Words, match: re.Match[str]) -> Which:
    kind = _KINDS.get(match["noun"], "timer") if match["noun"] not in (None, "叫") else None
    start, end = match.span("which")
    pointer = re.compile("(?:我的|[那这]一?个|我)*(.*?)的?(?:[那这]个)?")
    core = pointer.fullmatch(words.text, max(start, 0), max(end, 0))
    said = core[1] if core else ""
    every = re.fullmatch("(.*?)的?(?:所有|全部|全?都)", said)
    if every or match.groupdict().get("all"):
        if (when := GRAMMAR.whole_time(every[1] if every else said)) is not None:
            return Which(kind, when=when if when.parts else None, scope="all")
        if not every and core:
            return Which(kind, words.original(*core.span(1)), scope="all")
    if re.fullmatch("(?:刚才|刚刚|最后|上一个)(?:[定订设]|一个)?", said):
        return Which(kind, scope="newest")
    if said and (when := GRAMMAR.whole_time(said)):
        return Which(kind, when=when)
    return Which(kind, words.original(*core.span(1)) if core else "")

"""Chinese times. Numerals count only as written; the words around them count by sound."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache

from voice_pet.listen.phrases import syllables
from voice_pet.skills.reminding.grammar import DAY_SECONDS, Grammar, Words, parts, span_of
from voice_pet.skills.reminding.when import Period, When

_KEYWORDS = (
    "提醒 闹钟 闹铃 倒计时 计时器 定时器 分钟 小时 秒钟 钟头 以后 之后 明天 后天 今天 每天 早上 "
    "上午 中午 下午 晚上 凌晨 星期 礼拜 取消 删除 删掉 所有 全部 还剩 多久 设置 帮我 给我 "
    "起床 叫醒 刻钟 计时 音量 声音 大声 小声 再说 重复"
)
_ONE_FOR_ONE = str.maketrans("點個後週號兩鐘〇俩", "点个后周号两钟零两")
_NUMERALS = "0-9零一二两三四五六七八九十百千"
# Mishearings that are no homophones, or that touch a numeral. Each keeps the text's length.
_MISHEARD = (
    ("(?<![^的个把])[落套号老][中钟]", "闹钟"),
    (f"(?<=[上下中])五(?=[{_NUMERALS}]+点)", "午"),
    (r"(?<=[0-9])[.点]([13])[克刻]", r"点\1刻"),
)
_DIGIT = "[一二两三四五六七八九]"
# Only well-formed numbers: 七八分钟 is "seven or eight minutes", not 78.
NUMBER = (
    rf"(?:(?<![{_NUMERALS}])|(?<=[周期拜][一二三四五六]))"
    rf"(?:[0-9]{{1,9}}|{_DIGIT}百(?:零{_DIGIT}|{_DIGIT}十{_DIGIT}?|{_DIGIT})?"
    rf"|{_DIGIT}?十{_DIGIT}?|零?{_DIGIT}|零)"
)
_UNITS = {"星期": 7 * DAY_SECONDS, "礼拜": 7 * DAY_SECONDS, "周": 7 * DAY_SECONDS}
_UNITS |= {"天": DAY_SECONDS, "小时": 3600, "钟头": 3600, "刻钟": 900}
_UNITS |= {"分钟": 60, "分": 60, "秒钟": 1, "秒": 1}
_UNIT = "|".join(_UNITS)
_PIECE = re.compile(
    rf"(?:({NUMBER}|零[0-9]+)(\.[0-9]+|点{_DIGIT}(?=个?(?:小时|钟头|分钟)))?(?:个?([半办伴]))?|[半办伴])"
    rf"个?({_UNIT})(半钟?)?"
)
_LATER = "(?:[以之过]?[后候厚侯])"
_AT = "(?:[在到于]|等到)?"
_PERIODS: Mapping[str, Period] = {
    **dict.fromkeys(("早上", "早晨", "上午", "清晨", "一早"), "morning"),
    **dict.fromkeys(("晚上", "夜里", "夜间", "半夜", "深夜", "午夜"), "night"),
    **{"凌晨": "am", "中午": "noon", "下午": "pm", "傍晚": "pm"},
}
_DAYS = {"今": 0, "明": 1, "后": 2, "大后": 3}
_WEEK = "(?:周|星期|礼拜)"
_WEEKDAY = "[一二三四五六日天1-7]"
_OCLOCK = "[点典店电]"
_CLOCK_END = "(?:钟|整|左右|的时候)*"


def spell(source: str) -> Words:
    """Without punctuation, and with each keyword's homophones replaced by the keyword."""
    plain = "".join(unicodedata.normalize("NFKC", char)[0] for char in source)
    kept = re.finditer(r"[^\W_]|(?<=\d)\W(?=\d)", plain.translate(_ONE_FOR_ONE))
    chars, places = [], []
    for match in kept:
        chars.append(match[0])
        places.append(match.start())
    sounds, at = [_blurred(char) for char in chars], 0
    while at < len(chars):
        word = _keywords().get(tuple(sounds[at : at + 3])) or _keywords().get(
            tuple(sounds[at : at + 2]), ""
        )
        chars[at : at + len(word)] = word
        at += len(word) or 1
    text = "".join(chars)
    for heard, meant in _MISHEARD:
        text = re.sub(heard, meant, text)
    return Words(text, source, places)


def number(text: str) -> int:
    """Of text that fits `NUMBER`."""
    if text[-1].isascii():
        return int(text.removeprefix("零"))
    total, place = 0, 1  # 一百五 is 150: a last digit takes the place after the one before it
    for digit, unit in re.findall("([^十百]?)([十百]?)", text.replace("两", "二"))[:-1]:
        size = {"十": 10, "百": 100}.get(unit, place)
        total += ("零一二三四五六七八九".index(digit) if digit else 1) * size
        place = size // 10 if unit else 1
    return total


@cache
def _keywords() -> dict[tuple[str, ...], str]:
    return {tuple(map(_blurred, word)): word for word in _KEYWORDS.split()}


def _blurred(char: str) -> str:
    """Many speakers, and so STT, merge zh with z and -ng with -n. A numeral is never respelt."""
    if re.match("[0-9一二两三四五六七八九十]", char):
        return char
    return re.sub(r"(?<=[zcs])h|(?<=[ie]n)g", "", "".join(syllables(char)))


def _span(match: re.Match[str]) -> When:
    seconds, unit = 0.0, ""
    for whole, decimals, half, unit, half_after in _PIECE.findall(match["span"]):
        amount = number(whole) + 0.5 * bool(half or half_after) if whole else 0.5
        if decimals:
            amount += float(decimals) if decimals[0] == "." else number(decimals[1]) / 10
        seconds += amount * _UNITS[unit]
    marked = bool(match["lead"] or match["later"])
    return span_of(seconds, in_days=_UNITS[unit] >= DAY_SECONDS, marked=marked)


def _weekday(char: str) -> int:
    return 6 if char in "日天" else number(char) - 1


def _weekdays(match: re.Match[str]) -> When:
    days = [_weekday(char) for char in re.findall(_WEEKDAY, match[1])]
    if re.search("[到至]", match[1]):
        days = [(days[0] + step) % 7 for step in range((days[-1] - days[0]) % 7 + 1)]
    return When(repeat=tuple(sorted(set(days))))


def _day(match: re.Match[str]) -> When:
    period = _PERIODS[f"{match[2]}上"] if match[2] in ("早", "晚") else None
    if match[1] == "每":
        return When(repeat=tuple(range(7)), period=period)
    return When(days=_DAYS[match[1]], period=period)


def _clock(match: re.Match[str]) -> When:
    said = match.groupdict()
    minute = said.get("minute") or said.get("short") or said.get("early") or "0"
    minutes = {"半": 30, "办": 30, "伴": 30, "一刻": 15, "1刻": 15, "三刻": 45, "3刻": 45}.get(
        minute
    )
    minutes = number(minute) if minutes is None else minutes
    sign = -1 if said.get("early") else 1
    return When(hour=number(said["hour"]), minute=sign * minutes, bare=True)


_HOUR = rf"(?P<hour>{NUMBER})"
_EARLY = rf"差(?P<early>[一1]刻|{NUMBER})(?:分钟?)?"
# Without 分, a lone digit or a count begins the label: 三点一起开会, 三点十个人来.
_MINUTE = (
    rf"(?:过?(?P<minute>[半伴]|办$|[一三13]刻|(?:{NUMBER}|零[0-9])(?=分))(?:分钟?)?"
    rf"|(?P<short>[0-9]{{2}}|{_DIGIT}?十{_DIGIT}?|零{_DIGIT})(?![{_NUMERALS}个号楼位路]))?"
)
GRAMMAR = Grammar(
    parts(
        (
            rf"(?:[过等]?一?[会下]儿?(?<![一过等]下)(?<=[一过等]会|会儿)|[待等]会儿?|稍后|晚一?点儿?|[过等]?"
            rf"(?:[{_NUMERALS}]*[几来多]|{_DIGIT}{{2}})个?多?(?:分钟|小时|秒钟?|天)){_LATER}?",
            lambda _: When(vague=True),
        ),
        (
            rf"(?P<lead>再?过|等|在(?=.*后))?(?P<span>(?:{_PIECE.pattern})+)(?:左右)?"
            rf"(?P<later>{_LATER})?",
            _span,
        ),
        ("每?个?工作日的?", lambda _: When(repeat=(0, 1, 2, 3, 4))),
        ("每个?周末的?", lambda _: When(repeat=(5, 6))),
        (rf"每?个?({_WEEK}{_WEEKDAY}[到至]{_WEEK}?{_WEEKDAY})的?", _weekdays),
        (rf"每个?({_WEEK}{_WEEKDAY}(?:和?{_WEEK}{_WEEKDAY})*)的?", _weekdays),
        (rf"{_AT}(今|明|大?后|每)(?:([天日]|[早晚](?![上晨]))|儿个?|(?=[早晚]))的?", _day),
        (
            rf"{_AT}(?:(下下|下|这|本)个?)?{_WEEK}({_WEEKDAY})的?",
            lambda m: When(weekday=_weekday(m[2]), weeks=m[1].count("下") if m[1] else None),
        ),
        (
            rf"{_AT}(?:({NUMBER})月)?({NUMBER})[号日](?![楼线门])的?",
            lambda m: When(month=number(m[1]) if m[1] else None, day=number(m[2])),
        ),
        (rf"{_AT}({'|'.join(_PERIODS)})的?", lambda m: When(period=_PERIODS[m[1]])),
        (rf"{_AT}{_EARLY}{_HOUR}{_OCLOCK}{_CLOCK_END}", _clock),
        (rf"{_AT}{_HOUR}{_OCLOCK}{_EARLY}{_CLOCK_END}", _clock),
        (rf"{_AT}{_HOUR}[:.](?P<minute>[0-9]{{2}})(?![0-9])分?{_CLOCK_END}", _clock),
        (rf"{_AT}{_HOUR}(?:{_OCLOCK}|时(?!间)){_MINUTE}{_CLOCK_END}", _clock),
    ),
    ordered=True,
    label=re.compile("(?:一下|记得|要(?!求)|的(?![士确]))*(.*)"),
    too_hard=re.compile(
        "提醒|闹钟|叫我|提前|不对|不是|改[成到为]|还是|或者|如果|要是|每[隔天周]|怎么|什么|多少|哪|是谁"
        "|^[之以]?[前后](?![台往])|时间$|[和或跟]$"
        "|^(?:[到至和跟或及]|还有|以及)[^家]{0,4}[0-9一二两三四五六七八九十]+点"
    ),
    timelike=re.compile(
        rf"[{_NUMERALS}半几]个?(?:{_UNIT}|[月号年:])|(?<![快慢早晚多少好大小喝吃买])[{_NUMERALS}]点"
    ),
    daylike=re.compile(
        rf"每|{_WEEK}[末一二三四五六日天]|[下这本上]个?[周月]|月[初底末]|[明后]年|[今明后]天|节$"
    ),
)

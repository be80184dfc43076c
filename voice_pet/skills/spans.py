"""A length of time, or a time of day, as one part of an everyday request."""

import re
from datetime import time
from fractions import Fraction

from voice_pet.skills.numerals import EN, ZH, ZH_WHOLE, number, whole
from voice_pet.skills.sentence import Forms, group

_SECONDS = {"天": 86_400, "小时": 3600, "钟头": 3600, "刻钟": 900, "分钟": 60, "分": 60}
_SECONDS |= {"秒钟": 1, "秒": 1, "day": 86_400, "hour": 3600, "minute": 60, "min": 60, "second": 1}
_UNIT = "|".join(_SECONDS)
_PIECE = re.compile(
    rf"(?P<count>{ZH})?个?(?P<half>半)?个?(?P<unit>{_UNIT})(?P<and_half>半)?"
    rf"|(?:and )?(?:(?P<en_half>(?:a )?half(?: an?)?)|(?P<en_count>{EN})|an?) "
    rf"(?P<en_unit>{_UNIT})s?"
    r"(?P<en_and_half> and a half)? ?"
)
_CLOCK = Forms(
    "(?P<part>凌晨|早上|早晨|上午|早|中午|下午|傍晚|晚上|夜里|半夜|晚)?"
    rf"(?P<hour>{ZH_WHOLE})(?:点钟?|:)(?:(?P<half>半)|(?P<minute>{ZH_WHOLE})分?)?",
    "(?P<hour>[0-9]{1,2})[:.](?P<minute>[0-9]{2})(?: (?P<part>am|pm))?",
    r"(?P<hour>[0-9]{1,2}|[a-z]+)(?: (?P<minute>[0-9]{2}|[a-z]+ty(?: five)?|fifteen))?(?: o'clock)?"
    "(?: (?:in the |at |this )?(?P<part>am|pm|morning|afternoon|evening|night|tonight))?",
)
_MORNING = ("凌晨", "早上", "早晨", "上午", "早", "am", "morning")
_NIGHT = ("晚上", "夜里", "半夜", "晚", "night", "tonight")


def seconds_of(text: str) -> int | None:
    """Of 一个半小时, 1小时20分钟 or "half an hour". None unless all of it is a length."""
    total, at = Fraction(0), 0
    while at < len(text):
        if not (piece := _PIECE.match(text, at)):
            return None
        said = piece["count"] or piece["en_count"]
        halves = sum(bool(piece[n]) for n in ("half", "and_half", "en_half", "en_and_half"))
        one = bool(piece["en_unit"]) and not piece["en_half"]
        count = number(said) if said else Fraction(one)
        if count is None or not (count or halves):
            return None
        total += (count + Fraction(halves, 2)) * _SECONDS[piece["unit"] or piece["en_unit"]]
        at = piece.end()
    return round(total) or None


def times_of(text: str) -> list[time]:
    """What a time of day can mean: 三点 is 3:00 or 15:00. Empty unless all of it is one."""
    if text in ("noon", "中午", "midnight", "午夜"):
        return [time(12 * (text in ("noon", "中午")))]
    if not (clock := _CLOCK.first(text)):
        return []
    part, hour = group(clock, "part"), whole(clock["hour"])
    minute = 30 if group(clock, "half") else whole(group(clock, "minute").lstrip("零") or "0")
    if hour is None or minute is None or hour > 24 or minute > 59:
        return []
    if hour > 12 or hour == 0 or clock["hour"].startswith("0"):
        hours = [hour % 24]
    elif not part:
        hours = [hour % 12, hour % 12 + 12]
    elif part == "中午":
        hours = [hour if hour > 9 else hour + 12]
    else:
        early = part in _MORNING or (part in _NIGHT and hour % 12 < 5)
        hours = [hour % 12 + 12 * (not early)]
    return [time(each, minute) for each in hours]

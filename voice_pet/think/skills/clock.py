"""Whole-utterance questions for the time or the date."""

import re
from datetime import datetime

from voice_pet.listen.phrases import syllables
from voice_pet.locales import Text
from voice_pet.think.skills.wording import say_clock, say_date

_ASK = r"(?:(?:ni hao|qing wen|qing|gao su wo|ni zhi dao|na|wei|hei) )*"
_END = r"(?: (?:le|la|a|ya|ne|ma|liao|lei|lo|luo))*"
_TIME = re.compile(
    rf"{_ASK}(?:(?:xian zai|xian zhai|xian cai) )?(?:shi )?(?:[jq]i dian(?: zhong| ji fen)?){_END}"
    rf"|{_ASK}xian zai (?:shi )?(?:shen me shi jian|de shi jian|shi jian){_END}"
    r"|what time is it(?: now)?|what's the time"
)
_DATE = re.compile(
    rf"{_ASK}jin tian (?:shi )?(?:(?:ji yue )?ji (?:hao|ri)|(?:xing qi|zhou|li bai) ji){_END}"
    r"|what's the date(?: today)?|what day is it(?: today)?"
)


def tell(question: str, now: datetime) -> Text | None:
    sounds, now = " ".join(syllables(question)), now.astimezone()
    if _TIME.fullmatch(sounds):
        return Text("现在是{clock}。", "It's {clock}.").format(
            clock=say_clock(now.hour, now.minute)
        )
    if _DATE.fullmatch(sounds):
        return Text("今天是{date}。", "Today is {date}.").format(
            date=say_date(now.date(), year=True)
        )
    return None

"""Whole-utterance questions for the time or the date."""

import re
from datetime import datetime

from voice_pet.listen.phrases import syllables
from voice_pet.locales import Text
from voice_pet.reminders.wording import say_clock, say_date

_ASK = r"(?:(?:ni hao|qing wen|qing|gao su wo|ni zhi dao|na|wei|hei) )*"
_END = r"(?: (?:le|la|a|ya|ne|ma|liao|lei|lo|luo))*"
_NOW = r"(?:xian zai|xian zhai|xian cai) "
_PLEASE = r"(?:(?:hey|please|(?:can|could) you|tell me|do you know) )*"
_THEN = r"(?: (?:right now|now|today|please))*"
# STT writes 几点 as 七点 too, but a bare 七点 is a time, and may answer "at what time?".
_TIME = re.compile(
    rf"{_ASK}(?:{_NOW}(?:shi )?[jq]i|(?:shi )?ji|qi(?= dian l)) dian(?: zhong| ji fen)?{_END}"
    rf"|{_ASK}{_NOW}(?:shi )?(?:shen me shi jian|de shi jian|shi jian){_END}"
    rf"|{_PLEASE}(?:what time (?:is it|it is)|(?:what's |what is )?the (?:current )?time){_THEN}"
)
_DATE = re.compile(
    rf"{_ASK}jin tian (?:shi )?(?:(?:ji yue )?ji (?:hao|ri)|(?:xing qi|zhou|li bai) ji){_END}"
    rf"|{_PLEASE}(?:(?:what's|what is) (?:the|today's) date|what day is (?:it|today)){_THEN}"
)


def tell(question: str, now: datetime) -> Text | None:
    sounds, now = " ".join(syllables(question.replace("’", "'"))), now.astimezone()
    if _TIME.fullmatch(sounds):
        return Text("现在是{clock}。", "It's {clock}.").format(
            clock=say_clock(now.hour, now.minute)
        )
    if _DATE.fullmatch(sounds):
        return Text("今天是{date}。", "Today is {date}.").format(
            date=say_date(now.date(), year=True)
        )
    return None

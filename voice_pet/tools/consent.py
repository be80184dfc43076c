"""The question that the pet asks before a guarded tool runs, and whether the answer is a yes."""

import re
import unicodedata
from collections.abc import Mapping

from voice_pet.locales import Locale, Text

MAX_ANSWER_CHARS = 40
MAX_VALUE_CHARS = 120
MAX_QUESTION_CHARS = 600

# Words are matched as they are written, never by sound: 十号 and 要是 sound like 是 and 好.
# A word of one character may only come first, since two often make another word.
_SHORT = "好+|是+|对+|行+|要+|可+"
_WHOLE = (
    "(?:好|是|对|行|要|可以)[的啊呀]|[好行]吧|好[嘞哒滴]|可以|当然|确认|确定|同意|批准|没问题|没错"
    "|请?[执运]行吧?|(?:ok(?:ay)?|yes)[的啊]?"
)
_CHINESE = re.compile(f"(?:嗯,?)*(?:{_SHORT}|{_WHOLE})(?:,?(?:{_WHOLE}))*(?:,?谢谢你?)?")
_YES = (
    "yes|yeah|yep|yup|sure(?: thing)?|ok|okay|alright|all right|of course|confirm(?:ed)?|go ahead"
    "|go for it|do it|run it|please do"
)
_ENGLISH = re.compile(f"(?:please )?(?:(?:{_YES}) (?:please )?)+(?:thanks |thank you )?")
_SIMPLIFIED = str.maketrans("對當確認準沒問題請執運謝錯", "对当确认准没问题请执运谢错")
_PAUSES = re.compile(r"[\s,.!~。、]+")

_PLAIN = Text("要运行工具 {name} 吗？", "Shall I run the tool {name}?")
_WITH = Text(
    "我准备运行工具 {name}，{arguments}。要运行吗？",
    "I am about to run the tool {name}, where {arguments}. Shall I?",
)
_IS = Text("{name} 为 {value}", "{name} is {value}")
_LONG = Text("{start} 等，共 {count} 个字", "{start} and so on, {count} characters in all")
_TRUE, _FALSE, _EMPTY = Text("是", "yes"), Text("否", "no"), Text("空", "empty")
# The model chooses the arguments. Their full-width forms are read out, where markup, code and
# links would be skipped, and so hide part of what is to be done.
_NO_MARKUP = str.maketrans("<>[]`*~#|&\\◁", "＜＞［］｀＊～＃｜＆＼＜")


def is_yes(text: str) -> bool:
    """Only a whole, plain yes. 不好, 是吗, 好？, 要是, 好的但是 and "yes, but" are not consent."""
    if len(text) > MAX_ANSWER_CHARS:
        return False
    plain = unicodedata.normalize("NFKC", text).casefold().translate(_SIMPLIFIED)
    if ".." in plain:  # the speaker trailed off
        return False
    words = _PAUSES.sub(" ", plain).split()
    return bool(_CHINESE.fullmatch(",".join(words)) or _ENGLISH.fullmatch(" ".join([*words, ""])))


def question_for(name: str, arguments: Mapping[str, object], locale: Locale) -> str:
    """Says which tool is to run, with which arguments. It is "" if they are too many to say."""
    name = name.replace("_", " ")
    given = {key: value for key, value in arguments.items() if value is not None}
    if not given:
        return _PLAIN.format(name=name)(locale)
    try:
        question = _WITH.format(name=name, arguments=_said(given, locale))(locale)
    except RecursionError:
        return ""
    return question if len(question) <= MAX_QUESTION_CHARS else ""


def _said(value: object, locale: Locale) -> str:
    chinese = locale == "zh-CN"
    if isinstance(value, bool):
        return (_TRUE if value else _FALSE)(locale)
    if value in (None, "", [], {}):
        return _EMPTY(locale)
    if isinstance(value, dict):
        pairs = (
            _IS.format(name=_said(key.replace("_", " "), locale), value=_said(item, locale))(locale)
            for key, item in value.items()
        )
        return ("，" if chinese else ", and ").join(pairs)
    if isinstance(value, list):
        return ("、" if chinese else ", ").join(_said(item, locale) for item in value)
    text = "".join(char if char.isprintable() else " " for char in str(value))
    start = text[:MAX_VALUE_CHARS].translate(_NO_MARKUP).replace("://", "：//")
    start = re.sub(r"(?i)(www)\.", r"\1．", start)
    if len(text) > MAX_VALUE_CHARS:
        return _LONG.format(start=start, count=len(text))(locale)
    return start

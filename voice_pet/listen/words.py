"""Rules about a transcript: is it real, is it finished, does it mean stop, is it our own echo."""

import re
from difflib import SequenceMatcher
from functools import cache

import opencc

from voice_pet.listen.phrases import syllables
from voice_pet.locales import Locale

# Sound descriptions and model tags: (音乐), [BLANK_AUDIO], <|zh|>, *laughs*. A sum is none.
_ASIDE = re.compile(r"[(（\[【][^)）\]】\d]*(?:[)）\]】]|$)|<\|[^|]*\|>|\*[^*\d]*\*|[♪\ufffd]")
# Whisper learnt from subtitles, and writes their credits when it hears no words.
_INVENTED = re.compile(
    r"字幕(?:组|制作|提供)?(?:由.*提供|志愿者|\W*by|[:：])|^\W*中文字幕\W*$|amara\.org"
    r"|^\W*(?:请|请不吝|欢迎|记得)点赞\W*订阅|点赞\W*订阅\W*$|订阅\W*转发\W*(?:打赏|$)"
    r"|^\W*(?:谢谢|感谢|多谢)(?:大家|您的|你的)?(?:观看|收看)|^\W*谢谢大家\W*$|明镜与点点|独播剧场"
    r"|^\W*(?:thanks?(?: you)? for watching|subtitles by|please subscribe|you\W*$)",
    re.IGNORECASE,
)
# A number may repeat one digit, though not without end.
_RUNAWAY = re.compile(r"(?![零幺一二三四五六七八九]{2})(\D{1,12}?)\1{5,}|(\D{1,12}?)\2{15,}")
_FILLER = re.compile(
    r"(?:[嗯恩呃额啊哦噢喔唔哼哈呵嘿唉哎呀诶咳呜哇]|\b(?:[uh]+m+|m+h?m+|[uoae]h+|huh|ha)\b|\W)*",
    re.IGNORECASE,
)
_UNFINISHED = re.compile(
    r"(?:提醒我|帮我|给我|告诉我|请问|我想|我要|想问|问一下|那个|这个|就是|然后|还有|而且|但是|可是|因为"
    r"|所以|如果|或者|还是|以及|比如|关于|[和跟与把在从是嗯呃额]"
    r"|\b(?:and|or|but|so|because|if|the|an?|to|of|for|with|my|um+|uh+|(?:remind|tell) me))\W*$"
    r"|(?:…|\.\.\.)\s*$",
    re.IGNORECASE,
)
_REQUEST = re.compile(
    r"[?？]\s*$|什么|怎么|怎样|如何|多少|多久|几[点号个度分岁天]|哪|谁|提醒|闹钟|叫我"
    r"|^(?:请|帮|给我|告诉|讲|说|打开|关|取消)|^\W*(?:please|tell|set|remind|cancel|turn)\b",
    re.IGNORECASE,
)
_SHORT_SYLLABLES = 6
_STOP_WORDS = (
    "停,停下,停止,停一下,停下来,暂停,别说了,不要说了,不用说了,别讲了,别念了,闭嘴,安静,够了,算了,知道了,"
    "我知道了,stop,stop it,stop talking,be quiet,shut up,never mind,got it,enough,that's enough"
)
_POLITE = "好,好了,好的,行了,请,你,吧,啦,啊,谢谢,ok,okay,please,thanks"
_MAX_STOP_SYLLABLES = 12
_MAX_SYLLABLES_PER_SECOND = 10


@cache
def _simplifier() -> opencc.OpenCC:
    return opencc.OpenCC("t2s")


def clean(raw: str, locale: Locale) -> str:
    """The user's words, or "" when the text is empty, punctuation or invented."""
    text = " ".join(_ASIDE.sub("", raw).split())
    simplified = str(_simplifier().convert(text))
    if _INVENTED.search(simplified):
        return ""
    text = simplified if locale == "zh-CN" else text
    kept = _RUNAWAY.sub(r"\1\2", text)
    if len(kept) < len(text) and len(syllables(kept)) < 4 and not is_stop(kept):
        return ""
    return kept if any(char.isalnum() for char in kept) else ""


def could_be_said(text: str, voiced_seconds: float) -> bool:
    """Given a knock or a chord, STT may write a whole sentence."""
    return len(syllables(text)) <= 1 + _MAX_SYLLABLES_PER_SECOND * voiced_seconds


def has_words(text: str, least: int = 1) -> bool:
    """False for a mere 嗯, and for under `least` Chinese syllables, unless they say stop."""
    enough = len(syllables(text)) >= least or text.isascii() or is_stop(text)
    return enough and not _FILLER.fullmatch(text)


def completeness(text: str) -> float:
    """1 for a question or a short command, 0 if it trails off, and 0.5 for a longer statement."""
    if re.search(r"[吗呢吧了]\W*$|(?:现在|是不是|不是)\W*$", text):
        return 1
    # 提醒我 is the commonest opening that people pause after, so its homophones count too.
    sounds = syllables(text)
    if _UNFINISHED.search(text) or sounds[-3:] == ["ti", "xing", "wo"]:
        return 0
    return 1 if _REQUEST.search(text) or len(sounds) <= _SHORT_SYLLABLES else 0.5


@cache
def _stop_pattern() -> re.Pattern[str]:
    def any_of(words: str) -> str:
        return "|".join(" ".join(syllables(word)) + " " for word in words.split(","))

    polite = f"(?:{any_of(_POLITE)})*"
    return re.compile(f"{polite}(?:(?:{any_of(_STOP_WORDS)}){polite})+")


def is_stop(text: str) -> bool:
    """The whole utterance says stop, in any spelling that sounds the same."""
    sounds = syllables(text)
    spoken = " ".join(sounds) + " "
    if "ting" in sounds and set(sounds) != {"ting"} and "停" not in text:
        return False  # 挺好 is no 停，好
    return len(sounds) <= _MAX_STOP_SYLLABLES and bool(_stop_pattern().fullmatch(spoken))


def is_echo(text: str, own_words: str) -> bool:
    """Whether `text` is, nearly all of it, a stretch of what the pet has just said."""
    heard, said = syllables(text), syllables(own_words)
    blocks = SequenceMatcher(None, heard, said, autojunk=False).get_matching_blocks()
    return len(heard) >= 3 and sum(b.size for b in blocks if b.size > 1) >= 0.8 * len(heard)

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
    r"(?:提醒我|帮我|给我|告诉我|请问|我想|我要|想问|想知道|问一下|问问|查一下|那个|这个|就是|然后|还有|而且"
    r"|但是|可是|因为|所以|如果|或者|还是|以及|比如|关于|除了|改到|改成|调到|一个|每天|每周|每隔"
    r"|[有问]一?个问题|问你个事儿?|有件事儿?|[和跟与把在从是的到对让被给比嗯呃额]"
    r"|\b(?:and|or|but|so|because|if|the|an?|to|of|for|with|my|um+|uh+|(?:remind|tell) me|at|in"
    r"|about|except|every|is|are|(?:have|got) a question|was wondering|(?:can|could) you))\W*$"
    r"|(?:…|\.\.\.|[，,、])\s*$",
    re.IGNORECASE,
)
# A question that ends on its question word, or a command that ends on its object.
_FINISHED = re.compile(
    r"(?:[吗呢吧么嘛]|怎么样|怎样|如何|多少|多久|多远|多长时间|几[点号度岁天]钟?了?|(?:星期|周|礼拜)几"
    r"|哪[里儿]?了?|谁|啥|什么时[间候]|(.)不\1|闹钟|计时器?|倒计时|[分秒]钟|叫我|叫醒我|起床|继续"
    r"|[大小快慢]声?一?点|再说一遍|笑话|故事|天气|谢谢)\W*$"
    r"|[点分半后]\W*提醒我\w{2,}\W*$|提醒我.*[点分半后]\w{2,}\W*$"
    r"|^\W*(?:what|when|where|who|how|why|is|are|do|does|will)\b(?:\W+\w+){2,}\?\s*$"
    r"|\b(?:time is it|timer|minutes|seconds|please|louder|quieter)\W*$",
    re.IGNORECASE,
)
# STT spells these endings in many ways. Shorter ones sound like too many other words.
_FINISHED_BY_SOUND = "几点了 几点钟 几号了 星期几 礼拜几 怎么样 计时器 倒计时"
_REQUEST = re.compile(
    r"[?？]\s*$|了\W*$|(.)不\1|什么|怎么|怎样|如何|多少|多久|几[点号个度分岁天]|哪|谁|提醒|闹钟|叫我"
    r"|^(?:请|帮|给我|告诉|讲|说|打开|关|取消)|^\W*(?:please|tell|set|remind|cancel|turn)\b"
    r"|^\W*(?:你好|您好|再见|晚安|早上好|早安|[好是对行]的?|可以|不[用要是行]|hi|hello|yes|no|ok(?:ay)?)\W*$",
    re.IGNORECASE,
)
_OPEN_TIME = re.compile(r"(?:提醒我|闹钟|叫我).*[\d一二两三四五六七八九十][点號号月]\W*$")
_NUMBER = re.compile(r"\W*[\d半点分号零一二两三四五六七八九十]\W*")
_NOD = re.compile(
    r"(?:好的?|对的?|是的|行|嗯|哦|可以|没错|谢谢你?|多谢"
    r"|ok(?:ay)?|yes|yeah|right|thanks|thank you|\W)+",
    re.IGNORECASE,
)
_ASKS = re.compile(
    r"几[点号]|什么|怎么|多少|哪|[吗呢]\W*$|^\W*(?:wh[aeoy]\w*|how)\b", re.IGNORECASE
)
_BREAKS_IN = re.compile(
    r"^\W*(?:[喂哎诶那你先]\W*)*(?:等一下|等等|等会|慢着|打住|wait|hang on)|换个话题|换一个",
    re.IGNORECASE,
)
_WITHDRAWAL = re.compile(r"算了|不用|不要|never ?mind|forget it", re.IGNORECASE)
_PAUSE = re.compile(r"暂停|停一下|\b(?:pause|hold on)\b", re.IGNORECASE)
_RESUME = re.compile(
    r"\W*(?:(?:好的?|请|你|ok(?:ay)?|please)\W*)*"
    r"(?:(?:继续|接着)(?:往下)?(?:[说讲念读]|播放)?(?:下去|完)?|往下[说讲]|说下去"
    r"|(?:continue|resume|go on|carry on|keep going|keep talking|go ahead)"
    r"(?: (?:from )?where you (?:left off|stopped))?)"
    r"(?:[吧啊呀]|\W*please)?\W*",
    re.IGNORECASE,
)

# How finished a transcript sounds. The endpointer waits longer for each step down.
FINISHED, LIKELY, STATEMENT, UNFINISHED = 1.0, 0.75, 0.5, 0.0

_STOP_WORDS = (
    "停,停下,停止,停一下,停下来,暂停,别说了,不要说了,不用说了,别讲了,别念了,闭嘴,安静,够了,算了,知道了,"
    "我知道了,stop,pause,hold on,forget it,"
    "stop it,stop talking,be quiet,shut up,never mind,got it,enough,that's enough"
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
    """From `FINISHED` for a whole question or command, to `UNFINISHED` if it trails off."""
    if is_stop(text):
        return LIKELY if len(syllables(text)) == 1 else FINISHED  # 停 may begin 停车场
    if re.search(r"(?:现在|是不是|不是|[好是对]的)\W*$", text) and _REQUEST.search(text):
        return LIKELY
    # 提醒我 is the commonest opening that people pause after, so its homophones count too.
    sounds = syllables(text)
    if _UNFINISHED.search(text) or _FILLER.fullmatch(text) or sounds[-3:] == ["ti", "xing", "wo"]:
        return UNFINISHED
    if _OPEN_TIME.search(text):
        return STATEMENT
    if _FINISHED.search(text) or sounds[-3:] in map(syllables, _FINISHED_BY_SOUND.split()):
        return FINISHED
    return LIKELY if _REQUEST.search(text) else STATEMENT


def is_number(text: str) -> bool:
    """One syllable, but one that changes a request: the 半 of 三点半."""
    return bool(_NUMBER.fullmatch(text))


def is_nod(text: str) -> bool:
    """A mere "right" or "thanks", which adds nothing to the question before it."""
    return bool(_NOD.fullmatch(text))


def without_padding(text: str) -> str:
    """Less its nods, fillers and closing particles."""
    pieces = re.split(r"[，,。.！!？?吧呢了嘛]", text)
    return " ".join(p for p in pieces if not (_NOD.fullmatch(p) or _FILLER.fullmatch(p)))


def asks_something(text: str) -> bool:
    return bool(_ASKS.search(text))


def breaks_in(text: str) -> bool:
    """These words answer the reply, so they are not the rest of the question."""
    return bool(_BREAKS_IN.search(text))


def is_question(reply: str) -> bool:
    return bool(re.search(r"[?？][^\w。.!！]*$", reply[-40:]))


def is_resume(text: str) -> bool:
    return bool(_RESUME.fullmatch(text))


def is_pause(stop_words: str) -> bool:
    """Of the ways to say stop, those after which the user will want the rest."""
    return bool(_PAUSE.search(stop_words)) or syllables(stop_words) == ["zan", "ting"]


def is_withdrawal(stop_words: str) -> bool:
    """Of the ways to say stop, those that take the request back and do not just ask for quiet."""
    return bool(_WITHDRAWAL.search(stop_words)) and "说" not in stop_words


def _blurred(sounds: list[str]) -> str:
    """Over an alarm's tone, STT writes 别说了 as 别输了 or 别说呢. 别睡了 must stay apart."""
    return re.sub(r"\bbie sh(?:uo|ou|u) (?:le|ne|la) ", "bie shuo le ", " ".join(sounds) + " ")


@cache
def _stop_pattern() -> re.Pattern[str]:
    def any_of(words: str) -> str:
        return "|".join(_blurred(syllables(word)) for word in words.split(","))

    polite = f"(?:{any_of(_POLITE)})*"
    return re.compile(f"{polite}(?:(?:{any_of(_STOP_WORDS)}){polite})+")


def is_stop(text: str) -> bool:
    """The whole utterance says stop, in any spelling that sounds the same."""
    sounds = syllables(text)
    spoken = _blurred(sounds)
    if "ting" in sounds and set(sounds) != {"ting"} and "停" not in text:
        return False  # 挺好 is no 停，好
    return len(sounds) <= _MAX_STOP_SYLLABLES and bool(_stop_pattern().fullmatch(spoken))


def is_echo(text: str, own_words: str) -> bool:
    """Whether `text` is, nearly all of it, a stretch of what the pet has just said."""
    heard, said = syllables(text), syllables(own_words)
    blocks = SequenceMatcher(None, heard, said, autojunk=False).get_matching_blocks()
    return len(heard) >= 3 and sum(b.size for b in blocks if b.size > 1) >= 0.8 * len(heard)

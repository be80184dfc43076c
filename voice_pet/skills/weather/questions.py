"""Reads a question about the weather: where, on which days, and what about."""

import re
from itertools import product

from attrs import evolve, field, frozen

from voice_pet.skills.days import Day, read_day
from voice_pet.skills.numerals import whole
from voice_pet.skills.places import CHINESE_CITIES, is_city
from voice_pet.skills.sentence import Forms, Sentence, group, pattern
from voice_pet.skills.weather.wording import Concern

MAX_DAYS = 7
MAX_CHARS = 90

_HOW = "(?:怎么?样|如何|咋样|好不好|好吗|是[什怎]么样的?|是?什么情况)"
_WILL = "(?:还?会不会|还?会|是不是|是否|要|在|有没有|还)?"
_OUT = "(?:我|出门|出去|上班)*"
_NEED = "(?:需不需要|要不要|用不用|需?要|用|得|该)"
_MUCH = "(?:多少度?|几度)"
_ZH_CONCERNS: dict[Concern, str] = {
    "all": f"(?:天气(?:预报|情况)?(?:会?{_HOW})?|是?(?:什么|啥)天气?|是晴天(?:吗|还是[阴雨]天))",
    "rain": f"(?:{_WILL}[下有]?雨了?[吗么没不]|(?:会不会|是不是|是否|有没有)下?雨|下不下雨"
    f"|{_OUT}(?:{_NEED}带雨?伞吗?|带不带雨?伞)"
    "|(?:下雨|降雨|降水)的?概率是?(?:多[少大])?)",
    "snow": f"(?:{_WILL}[下有]雪了?[吗么没]|(?:会不会|是不是|是否|有没有)下?雪|下不下雪)",
    "warmth": f"(?:(?:天气?)?会?(?:冷不冷|热不热|很?[冷热][吗么]|不会很?[冷热])|有多[冷热]"
    f"|有?{_MUCH}"
    f"|(?:最[高低])?(?:气温|温度)(?:[是有]?{_MUCH}|{_HOW})?|最[高低]是?{_MUCH}"
    f"|{_OUT}(?:{_NEED}|适合)?穿(?:什么|啥)(?:衣服|合适)?"
    f"|{_OUT}{_NEED}(?:穿外套|[加添]衣服|穿秋裤|穿羽绒服)吗?)",
    "wind": f"(?:风大[吗么]|风大不大|{_WILL}(?:[刮有]大?风)[吗么]"
    "|有没有风|几级风|风力?(?:多大|几级))",
}
_IT = "(?:is it|will it be|is it going to be|it is|it will be)"
_EN_CONCERNS: dict[Concern, str] = {
    "all": "(?:(?:what|how) (?:is|will|does) |check |give me |get |what )?(?:the )?"
    "(?:(?P<early>[a-z]+)(?:'s)? )??(?:weather(?: forecast| report)?|forecast)"
    f"(?: (?:going to be|will be|be|is|looking|look))?(?: like)?|{_IT} sunny"
    "|what is it like(?= outside)",
    "rain": "(?:will it|is it going to|(?:if|whether) it will) rain|is it raining"
    f"|{_IT} rain(?:y|ing)|(?:(?:do|will) i need(?: to (?:take|bring))?|should i (?:take|bring))"
    " (?:an|my) (?:umbrella|raincoat)|(?:what is the|is there (?:a|any)|any) chance of rain",
    "snow": f"(?:will it|is it going to) snow|{_IT} snowing",
    "warmth": f"{_IT} (?:cold|hot|warm|chilly|freezing)|how (?:cold|hot|warm) (?:{_IT}|will it get)"
    "|what (?:is|will) the (?:temperature|high|low)(?: be)?|what temperature is it"
    "|(?:(?:do|will) i need|should i (?:take|bring|wear)) a (?:coat|jacket)",
    "wind": f"{_IT} windy|how windy {_IT}",
}
_ZH_FORMS = {
    concern: re.compile(f"的?(?:天气{_HOW})?(?:{words})") for concern, words in _ZH_CONCERNS.items()
}
_LOOK_UP = re.compile("[查看说报]一?[下看查]|查询?|播报")
_EN_FORMS = {
    concern: re.compile(f"(?:(?P<lead>today|tomorrow|in .+?) )?(?:{words})(?P<rest> .+|)")
    for concern, words in _EN_CONCERNS.items()
}
_PART_OF_DAY = re.compile(
    "(?:白天|早上|早晨|上午|中午|下午|傍晚|晚上|夜里)$"
    "|(?:^| )(?:this )?(?:morning|afternoon|evening|night)$"
)
_TODAY = pattern(
    "|现在|目前|一会儿?|等一?[会下]儿?|待会儿?|今[晚早]", "(?:right )?now|tonight|later(?: today)?"
)
_STRETCH = Forms(
    "(?:未来|接下来|最近|这|后面)(?P<count>[0-9一两二三四五六七]|几)天|(?:未来|接下来)一周|(?P<few>最近)",
    "(?:over )?the next (?P<count>[a-z0-9]+) days",
)
_WEEK = Forms(
    "(?:[这本]|(?P<next>下))?个?(?P<end>周末)|(?:[这本]|(?P<later>下))个?(?:周|星期|礼拜)",
    "(?:this |the |(?P<next>next ))?(?P<end>weekend)|(?:this|the|(?P<later>next)) week",
)
_HERE = pattern("|外面|外边|室外|户外|这里|这边|这儿|我这里|本地", "outside|here|out there|out")
# Only a name can be sent to be looked up, and these words are in none.
_NO_NAME = re.compile(
    "[的了吗你我他她它这那什么怎为是有在不很太会要想去来说看喜欢如果讨厌聊天年月日号点半]|[春夏秋冬][天季]|[0-9]"
    "|最近|一般|平时|以前|以后|未来|极端|恶劣|今|昨|预报|最[高低]|火星|游戏|明早"
    r"|\b(?:the|my|your|a|an|general|this|that|last|next|and|if|when|then|space|mars|spring|summer"
    r"|winter|autumn|fall|fahrenheit|celsius|january|february|march|april|may|june|july|august"
    r"|september|october|november|december|[0-9]+|here|there|at|on|for|to|of|is|minecraft)\b"
)
_FOLLOW_UP = re.compile("(?:(?:what|how) about )?(?P<rest>.+)")


@frozen
class Days:
    """`count` days from `first`; or, with `to_sunday`, the rest of that week."""

    first: Day = field(factory=lambda: Day(lambda today: today))
    count: int = 1
    to_sunday: bool = False


@frozen
class Question:
    place: str = field(default="", repr=False)  # empty for the home city
    days: Days = field(factory=Days)
    concern: Concern = "all"


def read_question(sentence: Sentence) -> Question | None:
    if len(sentence.text) > MAX_CHARS:
        return None
    return _chinese(sentence) if sentence.chinese else _english(sentence)


def _chinese(sentence: Sentence) -> Question | None:
    verb = _LOOK_UP.match(sentence.text)
    text = sentence.text[verb.end() if verb else 0 :]
    for cut, (concern, form) in product(range(len(text)), _ZH_FORMS.items()):
        rest, ask = text[:cut], text[cut:]
        if not form.fullmatch(ask):
            continue
        asks = sentence.asks or verb or re.search(r"[吗么没不样何几]|还是|多少|什么|啥|有多", ask)
        named = re.search("天气|气温|温度", ask)
        if not (asks or named or "概率" in ask or "是否" in ask):
            continue  # 明天要带伞 tells, and does not ask
        if not rest and concern == "warmth" and not named:
            continue  # 冷不冷 may be asked of anything
        # 沙漠会下雨吗 and 烤箱多少度 name no town, so an unknown name needs more than that.
        sure = bool(re.search("天气|气温", ask) and asks)
        dated = concern in ("all", "rain", "snow")
        if (found := _where_and_when(rest, any_name=sure)) or (
            dated and (found := _where_and_when(rest, any_name=True)) and found[1]
        ):
            return Question(found[0], found[1] or Days(), concern)
    return None


def _english(sentence: Sentence) -> Question | None:
    if sentence.text.startswith("it ") or sentence.text == "what is weather":
        return None  # "It's cold" tells, and does not ask
    for concern, form in _EN_FORMS.items():
        if not (said := form.fullmatch(sentence.text)):
            continue
        if (early := group(said, "early")) and not read_days(early):
            early = f"in {early}" if is_city(early) else "?"
        rest = " ".join(filter(None, [group(said, "lead"), early, group(said, "rest")]))
        if found := _where_and_when(re.sub(r" (?:be )?like\b", "", rest), any_name=True):
            place = found[0]
            # "The forecast for sales" names no town, so an unknown name needs its capital.
            proper = place.title().split()[0] in sentence.source if place else True
            if proper or "weather" in sentence.text or is_city(place):
                return Question(place, found[1] or Days(), concern)
    return None


def read_follow_up(sentence: Sentence, earlier: Question) -> Question | None:
    """后天呢, 那北京呢, "what about tomorrow"."""
    if not (sentence.goes_on and (said := _FOLLOW_UP.fullmatch(sentence.text))):
        return None
    rest = said["rest"]
    found = _where_and_when(rest, any_name=False) or _where_and_when(f"in {rest}", any_name=False)
    return found and evolve(earlier, place=found[0] or earlier.place, days=found[1] or earlier.days)


def read_days(text: str) -> Days | None:
    text = re.sub("^(?:on|for|over|at) ", "", {"明晚": "明天", "明早": "明天"}.get(text, text))
    text = _PART_OF_DAY.sub("", text)
    if _TODAY.fullmatch(text):
        return Days()
    if stretch := _STRETCH.first(text):
        said = group(stretch, "count")
        count = 3 if said in ("几", "few") or group(stretch, "few") else whole(said or "7")
        return Days(count=min(count, MAX_DAYS)) if count else None
    if week := _WEEK.first(text):
        ahead = "下" if week["next"] or week["later"] else "这"
        first = read_day(f"{ahead}周{'六' if week['end'] else '一'}")
        return Days(first, to_sunday=True) if first else None
    return Days(day) if (day := read_day(text)) else None


def is_place(name: str, *, any_name: bool) -> bool:
    if name in CHINESE_CITIES or is_city(name):
        return True
    fits = len(name.split()) <= 4 if name.isascii() else 2 <= len(name) <= 8
    return fits and not _NO_NAME.search(name) and (any_name or name.endswith(("市", "县")))


def _where_and_when(text: str, *, any_name: bool) -> tuple[str, Days | None] | None:
    """The place and the days come in either order, and either may be missing."""
    cuts = [at for at in range(len(text) + 1) if not text.isascii() or text[at : at + 1] in " "]
    pairs = [(text[:at].strip(), text[at:].strip()) for at in [0, *cuts]]
    # The longest words for a time are tried first, so that none of them is taken for the place.
    for when, where in sorted([*pairs, *((b, a) for a, b in pairs)], key=lambda p: -len(p[0])):
        days = read_days(when.strip("的")) if when else None
        if when and not days:
            continue
        if _HERE.fullmatch(where):
            return "", days
        named = re.fullmatch(
            "(?:in|for|at) (.+)" if text.isascii() else "在?(.+?)(?:那边|那里)?", where
        )
        if named and is_place(named[1], any_name=any_name):
            return named[1], days
    return None

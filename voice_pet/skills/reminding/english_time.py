"""English times. In the standard spelling, every word is in lower case and ends in one space."""

import re
from collections.abc import Mapping

from voice_pet.reminders.wording import MONTHS, WEEKDAYS
from voice_pet.skills.reminding.grammar import DAY_SECONDS, Grammar, Words, parts, span_of
from voice_pet.skills.reminding.when import Period, When

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: value for value, word in enumerate(_SMALL.split())}
_VALUES |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
_DIGIT = "|".join(_SMALL.split()[1:10])
NUMBER = (
    rf"(?:[0-9]{{1,9}} |(?:a|one) hundred |(?:{_TENS.replace(' ', '|')}) (?:(?:{_DIGIT}) )?"
    rf"|(?:{_SMALL.replace(' ', '|')}) )"
)
_UNITS = {"week": 7 * DAY_SECONDS, "day": DAY_SECONDS, "hour": 3600, "hr": 3600}
_UNITS |= {"minute": 60, "min": 60, "second": 1, "sec": 1}
_UNIT = "|".join(_UNITS)
_FRACTIONS = {"half": 0.5, "quarter": 0.25, "three quarters": 0.75}
_PIECE = re.compile(
    rf"(?:(?:a )?({'|'.join(_FRACTIONS)}) (?:of )?(?:an? )?|([0-9]{{1,9}}\.[0-9]+ |{NUMBER}|an? ))"
    rf"(and a half )?({_UNIT})s? (and a half )?"
)
_WEEKDAY = "|".join(WEEKDAYS).lower()
_MONTH = "|".join(MONTHS).lower()
_PERIODS: Mapping[str, Period] = {
    "morning": "morning",
    "afternoon": "pm",
    "evening": "pm",
    "night": "night",
}
_PERIOD = "|".join(_PERIODS)
_AT = r"\b(?P<at>(?:at|around) (?:about |around )?)?"
_CLOCK_END = r"(?P<mark>o'?clock |o clock )?(?:(?P<half>[ap]) ?m )?(?:sharp )?"
_DATE = r"(?:the )?(?P<day>[0-9]{1,2}) (?:(?:st|nd|rd|th) )"


def spell(source: str) -> Words:
    chars: list[str] = []
    places: list[int] = []
    for word in re.finditer(r"[0-9]+(?:[.:][0-9]+)?|[^\W\d_]+(?:['’][a-zA-Z]+)?", source):
        chars += [*(char.lower()[0] for char in word[0].replace("’", "'")), " "]
        places += [*range(*word.span()), word.end() - 1]
    return Words("".join(chars), source, places)


def number(text: str) -> int:
    if "hundred" in text:
        return 100
    return sum(int(word) if word.isdigit() else _VALUES.get(word, 0) for word in text.split())


def _span(match: re.Match[str]) -> When:
    seconds, unit = 0.0, ""
    for fraction, count, half, unit, half_after in _PIECE.findall(match["span"]):
        amount = float(count) if "." in count else 1 if count in ("a ", "an ") else number(count)
        amount += _FRACTIONS.get(fraction, 0) + 0.5 * bool(half or half_after)
        seconds += amount * _UNITS[unit]
    marked = bool(match["lead"] or match["later"])
    return span_of(seconds, in_days=marked and _UNITS[unit] >= DAY_SECONDS, marked=marked)


def _weekdays(text: str) -> list[int]:
    return [WEEKDAYS.index(name.title()) for name in re.findall(_WEEKDAY, text)]


def _date(match: re.Match[str]) -> When:
    month = MONTHS.index(match["month"].title()) + 1 if match["month"] else None
    return When(month=month, day=int(match["day"]))


def _clock(match: re.Match[str]) -> When:
    said = match.groupdict()
    minute = said["minute"] or ""
    minutes = {"half ": 30, "quarter ": 15}.get(minute) or number(minute)
    halves: Mapping[str | None, Period] = {"a": "am", "p": "pm"}
    period = halves.get(said["half"], "24h" if said["hour"].startswith("0") else None)
    return When(
        hour=number(said["hour"]),
        minute=-minutes if said.get("way") == "to" else minutes,
        period=period,
        bare=None if said["at"] or said["mark"] or said["half"] else True,
    )


GRAMMAR = Grammar(
    parts(
        (
            rf"\b(?:later (?:on )?|soon |in a (?:little )?(?:while|bit|moment) "
            rf"|in (?:a few|a couple(?: of)?|several) (?:{_UNIT})s )",
            lambda _: When(vague=True),
        ),
        (
            rf"\b(?P<lead>(?:in|after) (?:about )?)?(?P<span>{_PIECE.pattern}"
            rf"(?:(?:and )?{_PIECE.pattern})*)(?P<later>from now |later )?",
            _span,
        ),
        (r"\b(?:every ?day|each day|daily) ", lambda _: When(repeat=tuple(range(7)))),
        (
            rf"\bevery ({_PERIOD}) ",
            lambda m: When(repeat=tuple(range(7)), period=_PERIODS[m[1]]),
        ),
        (r"\b(?:every weekday|on weekdays) ", lambda _: When(repeat=(0, 1, 2, 3, 4))),
        (r"\b(?:every weekend|on weekends) ", lambda _: When(repeat=(5, 6))),
        (
            rf"\bevery (?:{_WEEKDAY}) (?:(?:and )?(?:{_WEEKDAY}) )*",
            lambda m: When(repeat=tuple(sorted(set(_weekdays(m[0]))))),
        ),
        (r"\b(?:the )?day after tomorrow ", lambda _: When(days=2)),
        (r"\b(today|tomorrow) ", lambda m: When(days=int(m[1] == "tomorrow"))),
        (r"\btonight ", lambda _: When(days=0, period="night")),
        (rf"\bthis ({_PERIOD}) ", lambda m: When(days=0, period=_PERIODS[m[1]])),
        (
            rf"\b(?:on )?(?:this |(next) )?({_WEEKDAY}) ",
            lambda m: When(weekday=_weekdays(m[2])[0], weeks=1 if m[1] else None),
        ),
        (rf"\b(?:on )?(?P<month>{_MONTH}) {_DATE}?", _date),
        (rf"\b(?:on )?{_DATE}(?:of (?P<month>{_MONTH}) )?", _date),
        (rf"\b(?:in the |at )?({_PERIOD}) ", lambda m: When(period=_PERIODS[m[1]])),
        (r"\b(?:at )?(?:12 |twelve )?(?:noon|midday) ", lambda _: When(hour=12, period="noon")),
        (r"\b(?:at )?(?:12 |twelve )?midnight ", lambda _: When(hour=24)),
        (
            rf"{_AT}(?:a )?(?P<minute>half |quarter |{NUMBER})(?P<way>past|after|to) "
            rf"(?P<hour>{NUMBER}){_CLOCK_END}",
            _clock,
        ),
        (rf"{_AT}(?P<hour>[0-9]{{1,2}})[:.]?(?P<minute>[0-9]{{2}}) {_CLOCK_END}", _clock),
        (rf"{_AT}(?P<hour>{NUMBER})(?P<minute>(?:oh? )?{NUMBER})?{_CLOCK_END}", _clock),
        (r"\b([ap]) ?m ", lambda m: When(period="am" if m[1] == "a" else "pm")),
    ),
    ordered=False,
    label=re.compile(r"(?:(?:to|about|that|of|for|called|named)\b ?|(?=$))(.*?) ?"),
    too_hard=re.compile(
        r"\b(?:remind|timer|alarm|if|unless|actually|no wait|i mean|instead|every|what|how|why|who"
        r"|(?:minutes?|hours?|days?) (?:before|early|ahead))\b|\b(?:time|and|or) $|^(?:and|or) "
    ),
    timelike=re.compile(
        rf"\b(?:(?:{_UNIT})s?|tonight|noon|o'?clock|[ap] ?m|(?:at|by) {NUMBER})(?:\b|$)"
    ),
    daylike=re.compile(rf"\b(?:(?:day|week|month|year)s?|{_WEEKDAY}|tomorrow|weekend)\b"),
)

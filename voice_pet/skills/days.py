"""The words for a day: 下周三, 三天后, 10月1号, 农历八月十五, 春节, "next Friday"."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from functools import partial

from attrs import frozen
from dateutil.relativedelta import relativedelta

from voice_pet.errors import InputError
from voice_pet.locales import Text
from voice_pet.reminders.wording import MONTHS, WEEKDAYS
from voice_pet.skills.almanac import FESTIVALS, FIRST_YEAR, LAST_YEAR, from_lunar
from voice_pet.skills.numerals import EN, ZH_WHOLE, digit_by_digit, whole
from voice_pet.skills.sentence import Forms, group

_NO_SUCH_DAY = Text("没有这一天。", "There is no such day.")
_TOO_FAR = Text(
    f"我只能算{FIRST_YEAR}年到{LAST_YEAR}年的日期。",
    f"I only know the years {FIRST_YEAR} to {LAST_YEAR}.",
)

_NEAR = {
    -3: Text("大前天", "three days ago"),
    -2: Text("前天", "the day before yesterday"),
    -1: Text("昨天", "yesterday"),
    0: Text("今天", "today"),
    1: Text("明天", "tomorrow"),
    2: Text("后天", "the day after tomorrow"),
    3: Text("大后天", "three days from now"),
}
_OFFSETS = {word: days for days, text in _NEAR.items() for word in (text.zh, text.en)}
_OFFSETS |= {"今日": 0, "今儿": 0, "明日": 1, "明儿": 1, "昨日": -1, "day after tomorrow": 2}
_SHIFTS = {"上上": -2, "上": -1, "这": 0, "本": 0, "下": 1, "下下": 2, "last": -1, "this": 0}
_SHIFTS |= {"前": -2, "去": -1, "今": 0, "明": 1, "后": 2, "next": 1}
_UNITS = {"天": "days", "周": "weeks", "星期": "weeks", "礼拜": "weeks", "月": "months"}
_UNITS |= {"年": "years", "day": "days", "week": "weeks", "month": "months", "year": "years"}
_WEEKDAYS = [name.lower() for name in WEEKDAYS]
_MONTHS = [name.lower() for name in MONTHS]
_ORDINALS = {"first": "one", "second": "two", "third": "three", "fifth": "five", "ninth": "nine"}
_ORDINALS |= {"eighth": "eight", "twelfth": "twelve", "twentieth": "twenty", "thirtieth": "thirty"}

_ZH_YEAR = "(?:(?P<year>[0-9零一二三四五六七八九]{4})年|(?P<years>[前去今明后])年)?的?"
_EN_YEAR = "(?: (?:in )?(?P<year>[0-9]{4})| (?P<years>last|this|next) year)?"
_EN_MONTH = f"(?P<month>{'|'.join(_MONTHS)})"
_EN_DAY = "(?:the )?(?P<day>[0-9]{1,2}(?:st|nd|rd|th)?|(?:twenty |thirty )?[a-z]+)"
_EN_UNIT = "(?P<unit>day|week|month|year)s?"
_WEEKDAY = Forms(
    "(?:(?P<shift>上上|下下|[上这本下])一?个?)?(?:周|星期|礼拜)的?(?:周|星期|礼拜)?(?P<day>[一二三四五六日天1-7])",
    f"(?:(?P<word>last|this|next|this coming) )?(?P<day>{'|'.join(_WEEKDAYS)})"
    "(?: (?P<shift>last|this|next) week)?",
)
_AWAY = Forms(
    f"(?:从?今天起?)?(?P<count>{ZH_WHOLE})个?(?P<unit>天|周|星期|礼拜|月|年)[以之]?(?:(?P<ago>前)|后)",
    f"再?过(?P<count>{ZH_WHOLE})个?(?P<unit>天|周|星期|礼拜|月|年)",
    f"in (?P<count>{EN}|a) {_EN_UNIT}",
    f"(?P<count>{EN}|a) {_EN_UNIT} (?:from (?:now|today)|(?P<ago>ago))",
)
_DATE = Forms(
    f"(?:阳历|公历)?{_ZH_YEAR}(?P<month>{ZH_WHOLE})月份?(?P<day>{ZH_WHOLE})[号日]?",
    "(?P<year>[0-9]{4})[-/](?P<month>[0-9]{1,2})[-/](?P<day>[0-9]{1,2})",
    "(?P<year>[0-9]{4}) [-/] (?P<month>[0-9]{1,2}) [-/] (?P<day>[0-9]{1,2})",
    f"{_EN_MONTH} {_EN_DAY}{_EN_YEAR}",
    f"{_EN_DAY} (?:of )?{_EN_MONTH}{_EN_YEAR}",
)
_IN_MONTH = Forms(
    f"(?:(?P<shift>下下|[上这本下])个?月)?的?(?P<day>{ZH_WHOLE})[号日]",
    "(?:(?P<shift>[上这本下])个?月月?|月)底",
    "(?P<shift>[上这本下])个?月的?最后一天",
    "the (?P<day>[0-9]{1,2}(?:st|nd|rd|th))(?: of (?P<shift>this|next|last) month)?",
    "the (?:end|last day) of (?:the|(?P<shift>this|next)) month",
)
_LUNAR = Forms(
    f"{_ZH_YEAR}(?P<lunar>[农阴]历)?的?(?P<leap>闰)?(?P<month>[正冬腊]|{ZH_WHOLE})月"
    f"(?P<early>初)?(?P<day>廿?{ZH_WHOLE})[号日]?",
    f"{_ZH_YEAR}(?P<lunar>大年)(?P<early>初)(?P<day>{ZH_WHOLE})",
)
_FESTIVAL = Forms(f"{_ZH_YEAR}(?P<name>[^ ]+)", f"(?:the |next )?(?P<name>.+?){_EN_YEAR}")


@frozen
class Day:
    """`name` is what to call it, unless its date is its name."""

    find: Callable[[date], date]
    name: Text | None = None
    festival: bool = False
    year_given: bool = True  # otherwise it is the next such day, and "since" means the last

    def seen_from(self, today: date) -> date:
        """It may load a library, so call it in a thread. Raises `InputError`."""
        try:
            found = self.find(today)
        except OverflowError:
            raise InputError("too_far", _TOO_FAR) from None
        except ValueError:
            raise InputError("no_such_day", _NO_SUCH_DAY) from None
        if not FIRST_YEAR <= found.year <= LAST_YEAR:
            raise InputError("too_far", _TOO_FAR)
        return found


def near_name(day: date, today: date) -> Text | None:
    return _NEAR.get((day - today).days) if abs((day - today).days) < 3 else None


def read_day(text: str) -> Day | None:
    """None unless all of the text names a day."""
    if text in _OFFSETS:
        return Day(lambda today: today + timedelta(_OFFSETS[text]), _NEAR[_OFFSETS[text]])
    if text in ("年底", "今年年底", "the end of the year", "the end of this year"):
        return Day(lambda today: date(today.year, 12, 31))
    if text in ("周末", "这周末", "这个周末", "the weekend", "this weekend"):
        return Day(lambda today: today + timedelta(max(0, 5 - today.weekday())))
    readers = (_weekday, _away, _lunar_date, _date, _in_month, _festival)
    return next(filter(None, (read(text) for read in readers)), None)


def _weekday(text: str) -> Day | None:
    if not (said := _WEEKDAY.first(text)):
        return None
    day, word, shift = said["day"], group(said, "word"), _SHIFTS.get(group(said, "shift"))
    index = _WEEKDAYS.index(day) if day in _WEEKDAYS else (whole(day) or 7) - 1
    shift = 1 if word == "next" else shift  # "next Friday" is taken as Friday of next week

    def find(today: date) -> date:
        if shift is not None:
            return today + timedelta(7 * shift + index - today.weekday())
        if word == "last":
            return today - timedelta((today.weekday() - index - 1) % 7 + 1)
        return today + timedelta((index - today.weekday()) % 7)

    return Day(find)


def _away(text: str) -> Day | None:
    if not (said := _AWAY.first(text.replace("半个月", "15天").replace("半年", "6个月"))):
        return None
    if (count := 1 if said["count"] == "a" else whole(said["count"])) is None:
        return None
    step = {_UNITS[said["unit"]]: min(count, 99_999) * (-1 if group(said, "ago") else 1)}
    if abs(step.get("years", 0)) > 999 or abs(step.get("months", 0)) > 9999:
        step = {"years": 999}
    return Day(lambda today: today + relativedelta(None, None, **step))


def _date(text: str) -> Day | None:
    for said in _DATE.all(text):
        named = said["month"]
        month = _MONTHS.index(named) + 1 if named in _MONTHS else whole(named)
        if month and (day := _day_number(said["day"])):
            return _yearly(said, partial(date, month=month, day=day))
    return None


def _in_month(text: str) -> Day | None:
    if not (said := _IN_MONTH.first(text)):
        return None
    shift, named = _SHIFTS.get(group(said, "shift")), group(said, "day")
    if not (day := _day_number(named) if named else 31):
        return None

    def find(today: date) -> date:
        months = today.day > day if shift is None else shift
        found = today + relativedelta(months=months, day=day)  # which stops at the month's end
        return found.replace(day=day) if named else found

    return Day(find)


def _lunar_date(text: str) -> Day | None:
    if not (said := _LUNAR.first(text)):
        return None
    named = group(said, "month") or "正"
    if not (said["lunar"] or said["early"] or named in "正冬腊" or "廿" in text or "闰" in text):
        return None
    month = {"正": 1, "冬": 11, "腊": 12}.get(named) or whole(named)
    if not month or not (day := whole(said["day"].replace("廿", "二十"))):
        return None
    signed = -month if group(said, "leap") else month
    return _yearly(said, lambda year: from_lunar(year, signed, day))


def _festival(text: str) -> Day | None:
    for said in _FESTIVAL.all(text):
        if festival := FESTIVALS.get(said["name"]):
            return _yearly(said, partial(_in_solar_year, festival.in_year), festival.name)
    return None


def _in_solar_year(in_year: Callable[[int], date], year: int) -> date:
    """The 除夕 of 2027 is the one that falls in 2027, though it ends the lunar year 2026."""
    before = in_year(year - 1)
    return before if before.year == year else in_year(year)


def _yearly(said: re.Match[str], in_year: Callable[[int], date], name: Text | None = None) -> Day:
    written, shift = group(said, "year"), _SHIFTS.get(group(said, "years"))

    def find(today: date) -> date:
        if written or shift is not None:
            year = digit_by_digit(written) if written else today.year + (shift or 0)
            if not FIRST_YEAR <= year <= LAST_YEAR:
                raise OverflowError
            return in_year(year)
        for year in range(today.year - 1, today.year + 9):  # 29 February may be eight years off
            with suppress(ValueError):
                if (found := in_year(year)) >= today:
                    return found
        raise ValueError("no such day")

    return Day(find, name, name is not None, year_given=bool(written) or shift is not None)


def _day_number(text: str) -> int | None:
    *tens, last = text.split()
    last = _ORDINALS.get(last) or re.sub("(?<=[0-9])(?:st|nd|rd)$|th$", "", last)
    day = whole(" ".join([*tens, last]))
    return day if day and day < 100 else None

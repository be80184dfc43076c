"""What is said about a day. Each of these may load a library, so call it in a thread."""

from collections.abc import Callable
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from voice_pet.locales import Text
from voice_pet.reminders.calendars import is_holiday, is_workday, knows_workdays
from voice_pet.reminders.wording import say_date, say_weekday
from voice_pet.skills.almanac import festivals_on, say_lunar, say_lunar_year
from voice_pet.skills.days import Day
from voice_pet.skills.everyday import (
    counted,
    listed,
    sentences,
)

Answer = Callable[[Day, date], Text]

_THAT_DAY = Text("那天", "that")
_IS = Text("{name}是{what}。", "{name} {verb} {what}.")
_UNTIL = Text("离{name}还有{days}天，那天是{date}。", "{name} is {span} away, on {date}.")
_UNTIL_DATE = Text("离{date}还有{days}天。", "{date} is {span} away.")
_SINCE = Text("{date}已经过去{days}天了。", "{date} was {span} ago.")
_BETWEEN = Text("{first}和{last}相差{days}天。", "From {first} to {last} is {span}.")
_TODAY = Text("就是今天。", "That is today.")
_WORK = Text("{name}要上班，是工作日。", "{name} is a workday in China.")
_MADE_UP = Text("{name}要上班，是调休补班。", "{name} is a make-up workday in China.")
_WEEKEND = Text("{name}不用上班，是周末。", "{name} is a day off: it's the weekend.")
_HOLIDAY = Text("{name}不用上班，是法定节假日。", "{name} is a day off: a public holiday in China.")
_UNDECREED = Text(
    "不过我还没有{year}年的调休安排，可能有变。",
    "But I don't have China's make-up days for {year}, so that may change.",
)
_WEEKDAY_ONLY = Text(
    "{name}是{weekday}。", "{name} is a {weekday}. I don't know your public holidays."
)
_BREAK = Text(
    "{name}从{first}放到{last}，共{days}天。", "In China, {name} is {span} off, {first} to {last}."
)
_NO_BREAK = Text("{name}没有法定假期。", "China has no public holiday for {name}.")
NEXT_BREAK = Text("下一个假期", "the next holiday")
_NO_FESTIVAL = Text("不是我知道的节日或节气。", "It is no festival that I know of.")
_YEAR = Text("{year}年是农历{lunar}。", "{year} is {lunar}, from Chinese New Year on.")


def _named(day: Day, found: date, today: date) -> Text:
    return day.name or say_date(found, year=found.year != today.year)


def _is(name: Text, what: Text, found: date, today: date) -> Text:
    return _IS.format(name=name, what=what, verb="was" if found < today else "is")


def tell_date(day: Day, today: date) -> Text:
    found = day.seen_from(today)
    said = say_date(found, year=found == today or found.year != today.year)
    return _is(day.name or _THAT_DAY, said, found, today)


def tell_lunar(day: Day, today: date) -> Text:
    found = day.seen_from(today)
    return _is(_named(day, found, today), say_lunar(found), found, today)


def tell_distance(day: Day, today: date) -> Text:
    found = day.seen_from(today)
    days = abs((found - today).days)
    words = _SINCE if found < today else _UNTIL if day.festival else _UNTIL_DATE
    said = say_date(found, year=found.year != today.year)
    return (words if days else _TODAY).format(
        name=day.name, date=said, days="两" if days == 2 else days, span=counted(days, "day")
    )


def tell_since(day: Day, today: date) -> Text:
    if day.year_given:
        return tell_distance(day, today)
    # A lunar year can be thirteen months long, so the last such day is looked for from before that.
    found = day.seen_from(today - relativedelta(months=14))
    while (later := day.seen_from(found + timedelta(1))) <= today:
        found = later
    return tell_distance(Day(lambda _: found), today)


def tell_between(first: Day, last: Day, today: date) -> Text:
    start = first.seen_from(today)
    end = last.seen_from(today if last.year_given else start)
    said = [say_date(day, year=start.year != end.year) for day in (start, end)]
    days = abs((end - start).days)
    return _BETWEEN.format(first=said[0], last=said[1], days=days, span=counted(days, "day"))


def tell_work(day: Day, today: date) -> Text:
    found = day.seen_from(today)
    if is_workday(found):
        words = _WORK if found.weekday() < 5 else _MADE_UP
    else:
        words = _HOLIDAY if is_holiday(found) else _WEEKEND
    said = words.format(name=_named(day, found, today))
    return sentences(said, _caveat(found))


def tell_weekday_only(day: Day, today: date) -> Text:
    found = day.seen_from(today)
    return _WEEKDAY_ONLY.format(name=day.name or _THAT_DAY, weekday=say_weekday(found.weekday()))


def tell_break(day: Day, today: date) -> Text:
    first = last = day.seen_from(today)
    name = _named(day, first, today)
    if not is_holiday(first):
        return _NO_BREAK.format(name=name)
    while not is_workday(first - timedelta(1)):
        first -= timedelta(1)
    while not is_workday(last + timedelta(1)):
        last += timedelta(1)
    days = (last - first).days + 1
    ends = {"first": say_date(first, year=False), "last": say_date(last, year=False)}
    said = _BREAK.format(name=name, days=days, span=counted(days, "day"), **ends)
    return sentences(said, _caveat(last))


def next_break(today: date) -> date:
    days = (today + timedelta(ahead) for ahead in range(1, 366))
    return next(day for day in days if is_holiday(day) and not is_holiday(day - timedelta(1)))


def _caveat(day: date) -> Text | None:
    return None if knows_workdays(day.year) else _UNDECREED.format(year=day.year)


def tell_festival(day: Day, today: date) -> Text:
    found = day.seen_from(today)
    if festivals := festivals_on(found):
        return _is(_named(day, found, today), listed(festivals), found, today)
    return sentences(tell_date(day, today), _NO_FESTIVAL)


def tell_year(year: int) -> Text:
    Day(lambda _: date(max(year, 1), 1, 1)).seen_from(date.min)  # refuses a year out of range
    return _YEAR.format(year=year, lunar=say_lunar_year(year))

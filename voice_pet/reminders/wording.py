"""Times and durations, in the words that the pet says."""

from datetime import date, datetime

from voice_pet.locales import Text
from voice_pet.reminders.store import Repeat

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
_PERIODS = ((5, "凌晨"), (9, "早上"), (12, "上午"), (13, "中午"), (18, "下午"), (24, "晚上"))
_NEAR_DAYS = {
    -1: Text("昨天", "yesterday"),
    0: Text("今天", "today"),
    1: Text("明天", "tomorrow"),
}
_UNITS = (
    (86_400, "天", "day"),
    (3600, "小时", "hour"),
    (60, "分钟", "minute"),
    (1, "秒", "second"),
)


def say_clock(hour: int, minute: int) -> Text:
    period = next(name for end, name in _PERIODS if hour < end)
    dial = hour % 12 or 12
    zh_hour = {0: "零", 2: "两", 14: "两"}.get(hour, dial)
    zh_minute = {0: "", 30: "半"}.get(minute, f"{'零' * (minute < 10)}{minute}分")
    en_minute = f":{minute:02}" if minute else ""
    return Text(
        f"{period}{zh_hour}点{zh_minute}", f"{dial}{en_minute} {'AM' if hour < 12 else 'PM'}"
    )


def say_weekday(weekday: int) -> Text:
    return Text(f"星期{'一二三四五六日'[weekday]}", WEEKDAYS[weekday])


def say_date(day: date, *, year: bool) -> Text:
    weekday = say_weekday(day.weekday())
    return Text(
        f"{f'{day.year}年' * year}{day.month}月{day.day}日{weekday.zh}",
        f"{weekday.en}, {MONTHS[day.month - 1]} {day.day}{f', {day.year}' * year}",
    )


def say_moment(moment: datetime, now: datetime) -> Text:
    moment, today = moment.astimezone(), now.astimezone().date()
    day = _NEAR_DAYS.get((moment.date() - today).days)
    if day is None:
        named = say_date(moment.date(), year=moment.year != today.year)
        day = Text(named.zh, f"on {named.en}")
    return Text("{day}{clock}", "{day} at {clock}").format(
        day=day, clock=say_clock(moment.hour, moment.minute)
    )


def say_repeat(repeat: Repeat) -> Text:
    days = {
        (0, 1, 2, 3, 4, 5, 6): Text("每天", "every day"),
        (0, 1, 2, 3, 4): Text("每周一到周五", "every weekday"),
    }.get(repeat.days) or Text(
        "每" + "、".join(f"周{say_weekday(day).zh[-1]}" for day in repeat.days),
        "every " + " and ".join(WEEKDAYS[day] for day in repeat.days),
    )
    return Text("{days}{clock}", "{days} at {clock}").format(
        days=days, clock=say_clock(repeat.hour, repeat.minute)
    )


def say_duration(seconds: int) -> Text:
    zh, en = [], []
    for size, zh_unit, en_unit in _UNITS:
        amount, seconds = divmod(seconds, size)
        if amount:
            zh.append(f"{'两' if amount == 2 else amount}{zh_unit}")
            en.append(f"{amount} {en_unit}{'s' * (amount > 1)}")
    return Text("".join(zh), " ".join(en))

"""A sentence is used whole, or not at all. Its rings are checked against a plain count of days."""

from datetime import date, datetime, time, timedelta

import pytest
import trio
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.skills.desk import AFTERNOON, Desk
from tests.skills.everyday.home import Home

# Each piece is its Chinese, its English, and what it means.
CYCLES = [
    ("每天", "every day", lambda day: True),
    ("每周一三五", "every Monday, Wednesday and Friday", lambda day: day.weekday() in (0, 2, 4)),
    ("周一到周六", "Monday through Saturday", lambda day: day.weekday() < 6),
    ("每个星期四", "on Thursdays", lambda day: day.weekday() == 3),
    ("每月15号", "on the 15th of every month", lambda day: day.day == 15),
    ("每个月最后一天", "on the last day of each month", lambda day: (day + timedelta(1)).day == 1),
]
CLOCKS = [
    ("早上七点", "at 7 am", [time(7)]),
    ("晚上8点半", "at 8:30 pm", [time(20, 30)]),
    ("上午九点和下午四点", "at 9 am and 4 pm", [time(9), time(16)]),
]
EXCEPTIONS = [
    ("", "", ()),
    ("周末除外", "except weekends", (5, 6)),
    ("除了周三", "except on Wednesday", (2,)),
    ("不包括周一和周五", "but not on Monday and Friday", (0, 4)),
]
ENDS = [
    ("", "", date.max),
    ("直到8月20号", "until August 20th", date(2026, 8, 20)),
    ("到下个月底为止", "until the end of next month", date(2026, 7, 31)),
]
ADVANCES = [("", "", 0), ("提前十分钟", "10 minutes early", 10)]
LABELS = [("吃药", "take my pills"), ("给妈妈打电话", "call Mom"), ("买两斤苹果", "buy 2 apples")]
# Words about time or a further command, which the grammar does not know.
UNKNOWN = [
    ("单周除外", "except in odd weeks"),
    ("下雨天不用", "unless it rains"),
    ("每逢大考", "every exam season"),
    ("直到病好", "until I am well"),
    ("连续好几天", "for several days"),
    ("提前一点", "a few minutes early"),
    ("然后讲个笑话", "and then tell me a joke"),
    ("不对是九点", "no wait, 9"),
    ("寒假除外", "but not in the winter break"),
    ("隔三差五", "on alternate days"),
]


@st.composite
def requests(draw, unknown=False):
    """A sentence with its pieces in any order around the label, and what it asks for."""
    pieces = [draw(st.sampled_from(each)) for each in (CYCLES, CLOCKS, EXCEPTIONS, ENDS, ADVANCES)]
    english, label = draw(st.booleans()), draw(st.sampled_from(LABELS))
    words = draw(st.permutations([piece[english] for piece in pieces if piece[0]]))
    before, after = sorted(draw(st.integers(0, len(words))) for _ in range(2))
    if unknown:
        place = draw(st.integers(0, len(words)))
        words.insert(place, draw(st.sampled_from(UNKNOWN))[english])
        before, after = before + (place < before), after + (place < after)
    gap = draw(st.sampled_from([" ", ", "] if english else ["", "，"]))
    verb, task = ("remind me", f"to {label[1]}") if english else ("提醒我", label[0])
    said = gap.join([*words[:before], verb, *words[before:after], task, *words[after:]])
    return said, label[english], [piece[2] for piece in pieces]


def rings_of(now, rings_on, times, but, last, minutes):
    days = (now.date() + timedelta(days) for days in range(800))
    days = [day for day in days if rings_on(day) and day.weekday() not in but and day <= last]
    rings = (
        datetime.combine(day, at).astimezone() - timedelta(minutes=minutes)
        for day in days
        for at in times
    )
    return [ring.isoformat() for ring in rings if ring > now][:10]


@given(requests())
def test_what_is_confirmed_is_what_was_asked(request):
    said, label, meaning = request
    desk = Desk(now=AFTERNOON)
    desk.say(said)
    assume(desk.set)  # the health check fails if many are handed on
    (shown,) = desk.reminders.describe()
    assert (shown["label"], shown["upcoming"]) == (label, rings_of(desk.now, *meaning))


@given(requests(unknown=True))
def test_words_that_are_left_over_set_nothing(request):
    desk = Desk(now=AFTERNOON)
    desk.say(request[0])
    assert desk.set == []


@pytest.mark.parametrize(
    "said",
    [
        "十分钟后提醒我关火然后把音量调到五十",
        "十分钟后提醒我关火，把音量调到50。",
        "把音量调到五十，然后十分钟后提醒我关火",
        "Remind me in ten minutes to 关火 and then set the volume to 50",
    ],
)
def test_a_second_command_of_another_skill_is_done_too(said):
    home = Home()
    trio.run(home.say, said)
    assert [(each.seconds, each.label) for each in home.reminders.pending()] == [(600, "关火")]
    assert home.volume == 50

"""Seeded properties of the time phrases."""

from datetime import datetime, timedelta

import cn2an
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.skills.desk import Desk
from tests.skills.test_phrasings import FOR_THE_LLM, QUESTIONS, SETS
from tests.skills.test_wordings import TABLES, rows
from voice_pet.reminders.wording import say_duration, say_moment

NOWS = st.datetimes(datetime(2028, 1, 1), datetime(2032, 1, 1)).map(
    lambda now: now.isoformat(" ", "minutes")
)
TURNS = [turn for path in TABLES for row in rows(path) for turn in row[1].split(" > ")]
SENTENCES = st.sampled_from([row[0] for row in SETS + QUESTIONS] + FOR_THE_LLM + TURNS)
SERIES = ("工作日早上七点叫我", "每天早晚八点提醒我吃药", "每小时提醒我喝水", "倒计时十分钟")
WORDS = (
    "提醒我|叫我|定个|闹钟|取消|的|每周|每天|周|到|月|号|点|半|个|差|刻|分|分钟|小时|天|后|晚上|中午|今天|明天|"
    "零|〇|一|两|七|十|百|0|7|24|31|99|999999999|.|:|٣|²|İ|音量|还剩多久|remind me |set a |timer |"
    "cancel |at |in |to |past |half |an |hour |days |every |monday |may |am |twenty |oh "
)
PIECES = st.sampled_from(WORDS.split("|"))


@st.composite
def spliced(draw):
    first, second = draw(SENTENCES), draw(SENTENCES)
    cut, resume = draw(st.integers(0, len(first))), draw(st.integers(0, len(second)))
    return first[:cut] + "".join(draw(st.lists(PIECES, max_size=3))) + second[resume:]


@settings(max_examples=120)
@given(
    NOWS, st.lists(SENTENCES | spliced() | st.lists(PIECES).map("".join) | st.text(), max_size=4)
)
def test_any_words_give_an_answer_or_go_to_the_llm(now, utterances):
    desk = Desk(now=now)
    for said in SERIES:
        desk.say(said)
    for said in utterances:
        before = desk.reminders.pending()
        answer = desk.say(said)
        assert answer != ""
        if answer is None:
            assert desk.reminders.pending() == before
    assert len(desk.reminders.describe()) == len(desk.reminders.pending())
    assert all(reminder.due > desk.now for reminder in desk.reminders.pending())


@given(st.integers(1, 999), st.sampled_from([("秒", 1), ("分钟", 60), ("个小时", 3600)]))
def test_digits_and_numerals_are_alike(count, unit):
    for numeral in (str(count), cn2an.an2cn(count)):
        desk = Desk()
        desk.say(f"{numeral}{unit[0]}后提醒我喝水")
        assert desk.set == [f"+{count * unit[1]} 喝水"]


@given(st.integers(1, 86_399))
def test_it_understands_its_own_lengths(seconds):
    length = say_duration(seconds)
    for said in (f"{length.zh}后提醒我", f"Set a timer for {length.en}"):
        desk = Desk()
        desk.say(said)
        assert desk.set == [f"+{seconds}"]


@given(st.integers(1, 3000) | st.integers(1, 200 * 1440))
def test_it_understands_its_own_moments(minutes):
    now = Desk().now
    due = now + timedelta(minutes=minutes)
    moment = say_moment(due, now)
    for said in (f"{moment.zh}提醒我开会", f"Remind me {moment.en} to leave"):
        desk = Desk()
        desk.say(said)
        assert [reminder.due for reminder in desk.reminders.pending()] == [due], said


@given(st.sampled_from([row for row in SETS if not row[0][0].isascii()]), st.data())
def test_punctuation_and_spaces_change_no_time(row, data):
    said, expected = row
    places = [at for at in range(len(said)) if not said[at].isascii() and not said[at].isdigit()]
    at, mark = data.draw(st.sampled_from(places)), data.draw(st.sampled_from("，, 。!"))
    plain, marked = Desk(), Desk()
    plain.say(said)
    marked.say(said[:at] + mark + said[at:])
    assert marked.reminders.pending()[0].due == plain.reminders.pending()[0].due, expected

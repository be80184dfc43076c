"""Sentences that look like commands, but ask something or name something else."""

import pytest

from tests.skills.desk import Desk

AS_SET = ["+600", "05-15 20:00 [0123456] 吃药", "05-16 07:00 [0123456] 起床"]


@pytest.fixture
def busy():
    desk = Desk()
    for said in ("倒计时十分钟", "每天晚上八点提醒我吃药", "每天早上七点叫我起床"):
        desk.say(said)
    desk.wait(seconds=61)  # so that nothing is still being talked about
    return desk


def test_a_question_or_a_report_changes_nothing(busy):
    for said in (
        *("吃药的提醒取消了吗", "闹钟关了吗？", "闹钟删了？", "你把闹钟删了啊？", "闹钟取消了呢"),
        *("倒计时暂停了吗", "倒计时结束了吗", "闹钟取消吗", "明天不用叫我了吗", "明天闹钟不响吗"),
        *("你定了明天7点的闹钟吗", "你帮我把闹钟关了吗", "晚上8点提醒我吃药了吗"),
        *("闹钟不响了", "倒计时结束了", "你定了明天7点的闹钟", "设置了明天8点的闹钟"),
    ):
        assert (busy.say(said), busy.set) == (None, AS_SET), said
    assert "早上7点" in busy.say("明天有闹钟吗？")


@pytest.mark.parametrize("said", ["能把闹钟关了吗", "把闹钟关了好吗？", "你可以取消闹钟吗"])
def test_a_polite_question_is_a_request(busy, said):
    assert "已取消" in busy.say(said)
    assert busy.set == AS_SET[:2]


@pytest.mark.parametrize(
    "said",
    ["取消8点的闹钟", "把8点的闹钟改到9点", "明天8点不用叫我了", "cancel my 8 o'clock alarm"],
)
def test_another_kind_at_that_hour_is_only_offered(busy, said):
    assert "吃药" in busy.say(said)
    assert (busy.asked_back, busy.set) == (True, AS_SET)


@pytest.mark.parametrize(
    ("answer", "left"), [("是的", 2), ("是吗", 3), ("对吗？", 3), ("取消？", 3)]
)
def test_a_question_is_no_consent(busy, answer, left):
    busy.say("取消池药的提醒")
    assert busy.asked_back
    busy.say(answer)
    assert len(busy.set) == left


def test_words_that_lead_to_a_second_command_are_no_part_of_the_first_label():
    desk = Desk()
    for joint in ("还要在", "到了", "你再", "大概"):
        assert desk.say(f"下午3点提醒我开会{joint}5点提醒我下班") is None
    for joint in ("过", "再", "等"):
        assert desk.say(f"5分钟后提醒我关火{joint}10分钟后提醒我盛饭") is None
    desk.say("5分钟后提醒我关火再过10分钟提醒我盛饭")
    assert desk.set == ["+300 关火", "+900 盛饭"]


def test_added_seconds_are_heard_in_what_is_left():
    desk = Desk()
    desk.say("倒计时十分钟")
    assert desk.say("再加半分钟") == "好的，加了30秒，还剩10分钟30秒。"

"""Words that come at awkward moments: as a reply ends, over a reminder, or instead of an answer."""

import pytest
import trio

from tests.fakes import BROKEN, PHRASE, Rig
from voice_pet.errors import TtsError

pytestmark = pytest.mark.usefixtures("autojump_clock")

LONG = "这是一个很长很长很长很长很长的回答。"
WATER = "提醒你该去喝水吃药然后出门了。"


def questions(rig):
    return [request[-1][1] for request in rig.backend.requests]


def asks(question):
    return [lambda exchange: (exchange.expect_answer(), exchange.write_whole(question))]


async def replying(rig, script, seconds):
    rig.backend.replies[:0] = [script]
    await rig.say(PHRASE + "你好")
    await rig.until_state("speaking")
    await trio.sleep(seconds)


async def test_stop_does_not_dismiss_a_reminder_that_was_never_heard():
    async with Rig().running() as rig:
        rig.voice.seconds = 3
        rig.notifications.remind("water", WATER)
        await rig.ask("别说了")
        assert ("notification", "preempted") in rig.spoken
        await rig.until(lambda: ("notification", "completed") in rig.spoken)


@pytest.mark.parametrize(("seconds", "dismissed"), [(0.2, False), (2, True)])
async def test_stop_dismisses_a_tail_once_it_has_begun(seconds, dismissed):
    def answer(exchange):
        rig.notifications.remind("water", WATER)
        exchange.write_whole("好的没问题。")

    async with Rig().running() as rig:
        await replying(rig, [answer], seconds)
        await rig.say("知道了")
        await trio.sleep(15)
    assert (("notification", "completed") not in rig.spoken) == dismissed


async def test_stop_closes_the_pets_own_question():
    async with Rig().running() as rig:
        await replying(rig, asks("删除吗？"), 1.5)
        await rig.say("算了")
        await rig.until_state("standby")
    assert (rig.backend.withdrawn, questions(rig)) == (1, ["你好"])


async def test_a_yes_that_clips_the_end_of_the_question_counts():
    async with Rig().running() as rig:
        await replying(rig, asks("要运行工具吗？"), 1.1)
        await rig.say("好")
        await rig.until_state("standby")
    assert (questions(rig), rig.spoken[0]) == (["你好", "好"], ("normal", "completed"))


async def test_the_pets_own_question_carries_no_tail():
    async with Rig().running() as rig:
        await replying(rig, [lambda _: rig.notifications.remind("a", WATER), *asks("删除吗？")], 2)
    assert rig.spoken == [("normal", "completed")]


async def test_without_the_keyword_model_the_phrase_still_interrupts():
    async with Rig(spotter=None).running() as rig:
        rig.notifications.remind("water", WATER * 2)
        await rig.until_state("speaking")
        rig.backend.replies = [[LONG[:4] + "，", 1, LONG]]
        await rig.say(PHRASE + "讲故事")
        await rig.until_state("speaking", after=2)
        await rig.say(PHRASE)
        await rig.until_state("wake")
    assert rig.spoken == [("notification", "preempted"), ("normal", "cancelled")]


async def test_words_over_the_end_of_a_reply_outlast_a_slow_stt():
    async with Rig().running() as rig:
        await replying(rig, "今天是一个很好的晴天。", 1.9)
        rig.stt.seconds = 2.5
        await rig.say("明天呢")
        await rig.until_state("standby")
    assert questions(rig) == ["你好", "明天呢"]


async def test_muting_drops_the_half_spoken_sentence():
    async with Rig().running() as rig:
        await rig.say(PHRASE + "给老板说")
        assert rig.pet.state == "recording"
        rig.pet.muted = True
        await rig.until_state("standby")
    assert questions(rig) == []


async def test_a_reply_with_nothing_to_read_is_no_failure_of_the_voice():
    async with Rig().running() as rig:
        await replying(rig, "```\nls -l\n```", 5)
    assert (rig.errors, rig.remembered[1]) == ([], ("assistant", "```\nls -l\n```"))


async def test_a_television_runs_out_of_follow_ups():
    async with Rig({"listen": {"follow_up_seconds": 5}}).running() as rig:
        await rig.say(PHRASE + "你好")
        for _ in range(8):
            await trio.sleep(2.5)
            await rig.say("电视在说话")
    assert (len(questions(rig)), rig.pet.state) == (6, "standby")


async def test_once_is_judged_by_its_own_turn():
    async with Rig().running(once=True) as rig:
        rig.voice.error, rig.voice.fail_on = TtsError("crashed", BROKEN), "喝水"
        rig.notifications.remind("water", WATER)
        await rig.until(lambda: rig.errors)
        rig.notifications.withdraw("water")
        await rig.ask("你好")
    assert rig.pet.last_error is None

"""Interruptions, the end of a turn, and work begun before it."""

import pytest
import trio

from tests.fakes import NOISE, PHRASE, Rig

pytestmark = pytest.mark.usefixtures("autojump_clock")

COUNTING = (
    "一，二，三，四，五，六，七，八，九，十，十一，十二，十三，十四，十五，十六，十七，十八。"
)


async def start_counting(rig, seconds=2.0):
    """By default, until it is too late for more words to belong to the question."""
    rig.backend.replies[:0] = [COUNTING]
    await rig.say(PHRASE + "数数")
    await rig.until_state("speaking")
    await trio.sleep(seconds)


def questions(rig):
    return [request[-1][1] for request in rig.backend.requests]


async def test_words_pause_at_once_and_begin_the_next_turn_whole():
    async with Rig().running() as rig:
        await start_counting(rig, 1.7)
        before = rig.output.audible_seconds
        await rig.say("明天会下雨吗")
        assert rig.output.audible_seconds - before < 0.15
        await rig.until_state("standby")
    assert rig.spoken == [("normal", "cancelled"), ("normal", "completed")]
    assert rig.output.audible_seconds - before == pytest.approx(0.6, abs=0.15)
    [_, (_, heard), (_, question)] = rig.backend.requests[1]
    assert (heard.rstrip("，"), question) == ("一，二，三，四，五", "明天会下雨吗")


async def test_words_close_a_request_that_is_still_thinking():
    async with Rig().running() as rig:
        rig.backend.replies = [[8, "太晚了。"]]
        await rig.say(PHRASE + "想一想")
        await rig.until_state("thinking", after=2.5)
        await rig.say("换个问题")
        await rig.until_state("standby")
    assert (rig.backend.cancelled, rig.voice.calls) == (1, ["好的。"])
    assert rig.backend.requests[1] == [("user", "换个问题")]


@pytest.mark.parametrize("sound", ["嗯", "嗯啊", NOISE * 2, "我"])
async def test_a_noise_or_a_filler_resumes_the_reply(sound):
    async with Rig().running() as rig:
        await start_counting(rig)
        await rig.say(sound)
        assert rig.speaker.paused
        await rig.until_state("standby")
    assert (rig.spoken, rig.errors) == ([("normal", "completed")], [])
    assert rig.output.audible_seconds == pytest.approx(0.2 * len("".join(rig.voice.calls)))


async def test_a_pause_without_words_ends_within_two_seconds():
    async with Rig().running() as rig, trio.open_nursery() as nursery:
        await start_counting(rig)
        nursery.start_soon(rig.say, NOISE * 25)
        await rig.until(lambda: rig.speaker.paused)
        await rig.until(lambda: not rig.speaker.paused, 2)
        await rig.until_state("standby")
    assert rig.spoken == [("normal", "completed")]


@pytest.mark.parametrize("words", ["停", "别说了", "別說了", PHRASE + "停下"])
async def test_stop_returns_to_standby_without_the_llm(words):
    async with Rig().running() as rig:
        await start_counting(rig, 0.5)
        await rig.say(words)
        await rig.until_state("standby")
    assert (rig.spoken, questions(rig)) == ([("normal", "cancelled")], ["数数"])


async def test_after_two_interruptions_the_phrase_is_required():
    async with Rig().running() as rig:
        rig.backend.replies = [COUNTING] * 2
        await start_counting(rig)
        for words in ("各位观众", "欢迎收看", "下面是广告"):
            await rig.say(words)
            await rig.until_state("speaking", after=2.5)
        await rig.ask("是我")
    assert questions(rig) == ["数数", "各位观众", "欢迎收看", "是我"]


@pytest.mark.parametrize(
    ("mode", "words", "interrupts"),
    [
        ("wake", "等一等", False),
        ("wake", PHRASE + "等一等", True),
        ("off", PHRASE + "等一等", False),
    ],
)
async def test_barge_in_modes(mode, words, interrupts):
    async with Rig({"listen": {"barge_in": mode}}).running() as rig:
        await start_counting(rig)
        await rig.say(words)
        await rig.until_state("standby")
    assert questions(rig) == ["数数", "等一等"][: 1 + interrupts]
    assert rig.spoken[0] == ("normal", "cancelled" if interrupts else "completed")


async def test_a_poke_interrupts_in_any_mode():
    async with Rig({"listen": {"barge_in": "off"}}).running() as rig:
        await start_counting(rig)
        rig.pet.poke()
        await rig.until_state("wake")
        await rig.say("你好")
        await rig.until_state("standby")
    assert rig.spoken == [("normal", "cancelled"), ("normal", "completed")]


async def test_its_own_words_in_the_microphone_start_no_turn():
    async with Rig().running() as rig:
        await start_counting(rig, 1.3)
        await rig.say("一二三四")
        await rig.until_state("standby")
    assert (rig.spoken, questions(rig)) == ([("normal", "completed")], ["数数"])


async def test_an_unfinished_sentence_gets_a_longer_silence():
    async with Rig().running() as rig:
        await rig.say(PHRASE + "提醒我")
        await trio.sleep(0.7)
        await rig.say("三点开会")
        await rig.until_state("standby")
    assert (questions(rig), rig.spoken) == (["提醒我三点开会"], [("normal", "completed")])


@pytest.mark.parametrize(("speculate", "requests"), [(True, 3), (False, 1)])
async def test_going_on_discards_early_work_at_most_twice(speculate, requests):
    async with Rig({"listen": {"speculate": speculate}}).running() as rig:
        rig.backend.first_token = 0
        await rig.say(PHRASE)
        for words in ("北京", "上海", "广州", "深圳"):
            await rig.say(words)
            await trio.sleep(0.4)
            assert not rig.output.audible_seconds and not rig.remembered
        await rig.until_state("standby")
    assert len(rig.backend.requests) == requests
    assert rig.remembered == [("user", "北京上海广州深圳"), ("assistant", "好的。")]
    assert rig.spoken == [("normal", "completed")]


@pytest.mark.parametrize(("seconds", "asked"), [(0, ["你好"]), (3, ["你好", "再见"])])
async def test_the_follow_up_window_opens_after_the_last_sample(seconds, asked):
    async with Rig({"listen": {"follow_up_seconds": seconds}}).running() as rig:
        rig.backend.replies = [COUNTING]
        await rig.say(PHRASE + "你好")
        await rig.until(lambda: rig.spoken)
        await trio.sleep(2.5)
        await rig.say("再见")
        await rig.until_state("standby")
    assert (questions(rig), rig.errors) == (asked, [])

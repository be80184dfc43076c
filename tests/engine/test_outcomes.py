"""What follows from how speech ends: the clip, the reminder's fate and the history."""

import random

import pytest
import trio

from tests.engine.chaos import faulty_turns
from tests.fakes import BROKEN, PHRASE, Rig
from voice_pet.engine.outcome import judge
from voice_pet.errors import LlmError, TtsError
from voice_pet.events import Reply, Spoken
from voice_pet.notify.records import NotificationEvent, Policy

STORAGE = NotificationEvent("storage", "storage:device")
WARNING = "存储空间不多了，有空清理一下。"
CLIP = ("fallback_clip", "completed")
QUIET = {"voice_notifications": {"announce_when_idle": False}}

ENDINGS = [
    ("completed", None, True),
    ("failed", "voice", False),
    ("failed", "voice", True),
    ("failed", "playback", False),
    ("failed", "playback", True),
    ("cancelled", None, False),
    ("cancelled", None, True),
    ("preempted", None, False),
    ("preempted", None, True),
]
# One cell for each ending. c: clip, a: acknowledged; in history, w: whole, h: the part heard.
TABLE = {
    "normal": "w  c - w w h h h h",
    "tail": "aw c - w w h h h h",
    "replacement": "-  c - - - - - - -",
    "notification": "a  c - - - - - - -",
    "progress": "-  - - - - - - - -",
    "fallback_clip": "-  - - - - - - - -",
}


@pytest.mark.parametrize("mode", TABLE)
def test_the_outcome_table(mode):
    for (outcome, fault, started), cell in zip(ENDINGS, TABLE[mode].split(), strict=True):
        verdict = judge(mode, outcome, fault, started=started)
        history = {"whole": "w", "heard": "h", "nothing": ""}[verdict.history]
        assert ("c" * verdict.clip + "a" * verdict.acknowledge + history or "-") == cell


def status(rig):
    [record] = rig.notifications.snapshot()
    return record.status


def whole(text):
    return [lambda exchange: exchange.write_whole(text)]


async def test_a_tail_reaches_only_the_voice(autojump_clock):
    async with Rig(QUIET).running() as rig:
        rig.notifications.publish(STORAGE)
        rig.backend.replies = [whole("晴天")]
        await rig.ask("天气")
        await rig.ask("谢谢")
        assert status(rig) == "delivered"
    assert rig.of(Spoken)[0] == Spoken("tail", "completed", f"晴天。{WARNING}")
    assert rig.spoken[1] == ("normal", "completed")
    assert (rig.of(Reply)[0].text, rig.remembered[1]) == ("晴天", ("assistant", "晴天"))


async def test_a_sounding_reply_is_left_alone_and_the_reminder_follows(autojump_clock):
    async with Rig().running() as rig:
        rig.backend.replies = [["晴天，", 1, "很热。"]]
        await rig.say(PHRASE + "天气")
        rig.notifications.publish(STORAGE)
        await rig.until(lambda: status(rig) == "delivered")
        rig.notifications.publish(STORAGE)
        await trio.sleep(30)
    assert rig.spoken == [("normal", "completed"), ("notification", "completed")]
    assert len(rig.remembered) == 2


async def test_a_wake_preempts_an_announcement_which_stays_pending(autojump_clock):
    async with Rig({"listen": {"barge_in": "wake"}}).running() as rig:
        rig.notifications.publish(STORAGE)
        await rig.until_state("speaking")
        rig.backend.replies = [whole("好的。")]
        await rig.ask("你好")
    assert rig.spoken == [("notification", "preempted"), ("tail", "completed")]


async def test_a_replacement_carries_no_tail(autojump_clock):
    async with Rig(QUIET).running() as rig:
        rig.notifications.publish(STORAGE)
        rig.backend.replies = [LlmError("quota", BROKEN)]
        await rig.ask("你好")
        assert (rig.spoken, status(rig)) == ([("replacement", "completed")], "pending")


@pytest.mark.parametrize("fault", ["raises", "silent", "absent"])
async def test_an_announcement_gets_one_clip_in_each_standby_period(autojump_clock, fault):
    async with Rig(**({"voice": None} if fault == "absent" else {})).running() as rig:
        rig.voice.error = TtsError("crashed", BROKEN) if fault == "raises" else None
        rig.voice.silent_on = ""
        rig.notifications.publish(STORAGE)
        await trio.sleep(40)
        assert rig.spoken.count(CLIP) == 1
        await rig.ask("")
        await trio.sleep(50)
        assert (rig.spoken.count(CLIP), status(rig)) == (2, "pending")


async def test_no_clip_follows_speech_that_had_begun(autojump_clock):
    async with Rig().running() as rig:
        rig.voice.error, rig.voice.fail_on = TtsError("crashed", BROKEN), "很热"
        rig.backend.replies = ["晴天，很热。"]
        await rig.ask("天气")
    assert (rig.spoken, rig.remembered) == ([("normal", "failed")], [])


async def test_with_notifications_off_there_is_no_clip(autojump_clock):
    async with Rig({"voice_notifications": {"enabled": False}}).running() as rig:
        rig.voice.error = TtsError("crashed", BROKEN)
        await rig.ask("你好")
    assert (rig.spoken, rig.output.audible_seconds) == ([("normal", "failed")], 0)


class Saboteur(trio.abc.Instrument):
    """Acts just before the engine's `at`th step, and so at any one of its checkpoints."""

    def __init__(self, at, act):
        self.left, self.act = at, act

    def before_task_step(self, task):
        if task.name.startswith(("voice_pet.engine", "voice_pet.listen")):
            self.left -= 1
            if self.left == 0:
                self.act()


@pytest.mark.parametrize("speech", ["tail", "notification"])
@pytest.mark.parametrize("cancellation", ["wake", "shutdown"])
async def test_cancellation_at_every_checkpoint(autojump_clock, speech, cancellation):
    for at in range(1, 1000):
        rig = Rig(QUIET if speech == "tail" else {})
        with trio.CancelScope() as scope:
            async with rig.running():
                saboteur = Saboteur(
                    at, scope.cancel if cancellation == "shutdown" else rig.pet.poke
                )
                trio.lowlevel.add_instrument(saboteur)
                rig.notifications.remind("water", "水") if speech != "tail" else begin_tail(rig)
                await rig.until(lambda: rig.spoken or saboteur.left <= 0)  # noqa: B023
                await trio.sleep(0.3)
        trio.lowlevel.remove_instrument(saboteur)
        heard = (speech, "completed") in rig.spoken
        assert status(rig) != "in_flight" and not rig.speaker.busy and not rig.errors
        assert CLIP not in rig.spoken and not rig.speaker.pull(512).any()
        assert cancellation == "shutdown" or (status(rig) == "delivered") == heard
        if saboteur.left > 0:
            break
    assert 20 < at < 999 and heard


def begin_tail(rig):
    rig.notifications.register(Policy("x", {"warning": {"zh-CN": "满"}}))
    rig.notifications.publish(NotificationEvent("x", "x:1"))
    rig.backend.replies = [whole("好")]
    rig.pet.ask("你好")


async def test_seeded_faults_and_interruptions_leave_nothing_behind(autojump_clock):
    endings = await faulty_turns(80, random.Random(1))
    assert {"normal cancelled", "normal failed", "fallback_clip completed"} <= endings.keys()

"""A service with no manual turns, as Hugging Face's speech-to-speech is."""

import pytest

from tests.fakes import PHRASE
from tests.realtime.rig import failure, failures, talking
from tests.realtime.server import Service
from voice_pet.realtime.failures import STALLED

pytestmark = pytest.mark.usefixtures("autojump_clock")

MODEL = "speech-to-speech"


async def test_silence_ends_the_turn_and_the_reply_waits_for_the_transcript():
    service = Service(vad_only=True, transcripts=["天气怎么样"], transcript_after=5)
    async with talking(service, model=MODEL) as (rig, _):
        await rig.ask("天气怎么样")
    assert rig.spoken == [("normal", "completed")]
    assert rig.remembered == [("user", "天气怎么样"), ("assistant", "好的。")]


async def test_a_question_that_is_never_taken_fails_and_the_next_gets_a_new_session():
    async with talking(Service(vad_only=True, transcripts=[None]), model=MODEL) as (rig, service):
        await rig.ask("第一问")
        assert failures(rig) == [failure(STALLED)]
        await rig.ask("第二问")
    assert rig.spoken[-1] == ("normal", "completed") and len(service.sessions) == 2


async def test_a_question_interrupted_before_it_is_taken_is_left_behind():
    async with talking(Service(vad_only=True, transcripts=[None]), model=MODEL) as (rig, service):
        await rig.say(PHRASE + "第一问")
        await rig.until(lambda: service.sent("input_audio_buffer.commit"))
        await rig.ask("第二问")
    assert rig.spoken[-1] == ("normal", "completed") and not rig.errors
    assert [len(session.questions) for session in service.sessions] == [1, 1]

"""The real command line in Realtime mode, in the PulseAudio room."""

from functools import partial

import pytest
import trio

from tests.cli.program import FIXTURES, run
from tests.realtime.server import Reply, Service
from tests.room import PetProcess, Room, wait_until


def converse(service):
    env = {
        "VOICE_PET_INPUT_MODE": "realtime",
        "VOICE_PET_REALTIME_URL": service.url,
        "VOICE_PET_TTS_PROVIDER": "none",
    }
    with Room() as room, PetProcess(room, env=env) as pet:
        pet.wait_for("state", state="standby")
        assert not service.requests
        said = room.say(FIXTURES / "wake-weather.flac")
        began = room.speaker.first_sound(said.ended)
        wait_until(lambda: room.speaker.until > began + 3, "the turn to be confirmed")
        room.say(FIXTURES / "interrupt.flac")
        pet.wait_for("spoken", mode="normal", outcome="cancelled")
        pet.wait_for("spoken", mode="normal", outcome="completed")
        notify = partial(run, "notify", VOICE_PET_HOME=str(pet.home))
        assert notify("--code=storage", "--key=storage:x").returncode == 0
        pet.wait_for("spoken", mode="notification", outcome="completed")
    return pet


@pytest.mark.room
async def test_a_conversation_an_interruption_and_a_reminder(nursery, models_dir):
    service = Service(replies=[Reply("很长的回答。", 20_000, then="wait")])
    await nursery.start(service.serve)
    pet = await trio.to_thread.run_sync(converse, service)
    [cut] = service.sent("conversation.item.truncate")
    assert 0 < cut["audio_end_ms"] < 10_000 and len(service.sessions) == 1
    assert service.sent("response.create")[-1]["response"]["conversation"] == "none"
    assert not service.violations and not pet.find("error")

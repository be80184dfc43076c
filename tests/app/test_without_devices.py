"""A guided pet runs with whatever devices there are. The real program, in the PulseAudio room."""

import socket
import time

import pytest

from tests.cli.program import FIXTURES
from tests.room import PetProcess, Room, wait_until
from voice_pet.config.paths import find_paths
from voice_pet.web.client import get, post

pytestmark = [pytest.mark.room, pytest.mark.usefixtures("models_dir")]


def test_with_no_microphone_it_answers_and_rings_and_then_picks_one_up(private_home):
    paths, unplugged = find_paths(), {"PULSE_SOURCE": "headset"}

    def trouble():
        time.sleep(0.12)  # the API allows ten requests a second
        return get(paths, "/api/state")["microphone_trouble"]

    with Room() as room, PetProcess(room, "--guided", env=unplugged, home=private_home) as pet:
        pet.wait_for("error", code="LIVE_AUDIO_DEVICE_UNAVAILABLE")
        assert "microphone" in wait_until(trouble, "the trouble to show")["en-US"]
        post(paths, "/api/poke", {})
        pet.wait_for("state", state="wake")
        pet.wait_for("state", state="standby", timeout=20)

        asked = time.monotonic()
        post(paths, "/api/ask", {"text": "倒计时1秒"})
        pet.wait_for("spoken", mode="notification", outcome="completed")
        assert room.speaker.spans(asked)
        post(paths, "/api/stop", {})

        room.pactl(
            "load-module", "module-remap-source", "source_name=headset", "master=air.monitor"
        )
        pet.wait_for("notice", reason="devices_recovered")
        wait_until(lambda: not trouble(), "the trouble to go")
        room.say(FIXTURES / "wake-time.flac")
        pet.wait_for("spoken", mode="normal", outcome="completed")
    assert len(pet.find("error")) == 1


def test_open_is_guided_so_it_needs_neither_its_speaker_nor_its_port():
    with Room() as room, socket.create_server(("127.0.0.1", 0)) as taken:
        env = {
            "BROWSER": "true",
            "VOICE_PET_AUDIO_OUTPUT_DEVICE": "unplugged",
            "VOICE_PET_WEB_PORT": str(taken.getsockname()[1]),
        }
        with PetProcess(room, "--open", env=env) as pet:
            pet.wait_for("page")
            assert "unplugged" in pet.wait_for("notice", reason="no_speaker")["message"]
            pet.wait_for("state", state="standby")
            assert pet.stop() == 0

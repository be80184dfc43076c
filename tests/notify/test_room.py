"""The real program, models and audio streams, in a private PulseAudio room."""

import json
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest

from tests.needs import ROOT
from tests.room import PetProcess, Room, wait_until

pytestmark = [pytest.mark.room, pytest.mark.usefixtures("models_dir")]
FIXTURES = ROOT / "tests/fixtures"


def notify(pet, *flags):
    command = [sys.executable, "-m", "voice_pet", "notify", "--code", "storage", *flags]
    result = subprocess.run(command, env=pet.env, cwd=pet.home, capture_output=True, timeout=60)
    assert result.returncode == 0, result.stderr.decode()


def sounded(room, began, event):
    """Seconds from the first sound to the last, between two events."""
    spans = room.speaker.spans(began["at"] - 0.5, gap=1)
    return sum(end - start for start, end in spans if start < event["at"])


def test_a_spoken_timer_fires():
    with Room() as room, PetProcess(room, "--offline") as pet:
        pet.wait_for("state", state="standby")
        room.say(FIXTURES / "wake-timer.flac")
        confirmed = pet.wait_for("spoken", outcome="completed")
        assert "提醒你" in confirmed["text"]
        due = pet.wait_for("spoken", outcome="completed", mode="notification")
        assert due["text"].startswith("时间到了")
        assert room.speaker.spans(confirmed["at"] + 0.1)
        wait_until(lambda: not list(pet.home.rglob("reminders.json")), "the file to be removed")


def test_a_published_warning_is_heard_once():
    with Room() as room, PetProcess(room, "--offline") as pet:
        ready = pet.wait_for("state", state="standby")
        notify(pet, "--key", "storage:test")
        heard = pet.wait_for("spoken", mode="notification", outcome="completed")
        assert sounded(room, ready, heard) > 1
        notify(pet, "--key", "storage:test")
        room.say(FIXTURES / "wake-time.flac")
        # Still pending, it would have been announced by now, or be this reply's tail.
        assert pet.wait_for("spoken")["mode"] == "normal"
        assert len(pet.find("spoken")) == 2


def test_a_broken_voice_gives_the_clip(models_dir, tmp_path):
    for model in models_dir.iterdir():
        if model.name != "kokoro":
            (tmp_path / model.name).symlink_to(model)
    broken = {
        "VOICE_PET_MODELS_DIR": str(tmp_path),
        "VOICE_PET_TTS_PROVIDER": "sherpa",
        "VOICE_PET_TTS_MODEL": "kokoro",
    }
    with Room() as room, PetProcess(room, "--offline", env=broken) as pet:
        pet.wait_for("state", state="standby")
        room.say(FIXTURES / "wake-time.flac")
        asked = pet.wait_for("transcript")
        clip = pet.wait_for("spoken", mode="fallback_clip", outcome="completed")
        assert sounded(room, asked, clip) > 1.5
        pet.wait_for("state", state="standby")


def test_a_reminder_outlives_a_kill_and_is_announced_as_missed(tmp_path):
    with Room() as room:
        with PetProcess(room, "--offline", home=tmp_path) as pet:
            pet.wait_for("state", state="standby")
            room.say(FIXTURES / "wake-timer.flac", wait=False)
            wait_until(lambda: [*tmp_path.rglob("reminders.json")], "the reminder to be saved")
            pet.process.kill()
        (path,) = tmp_path.rglob("reminders.json")
        stored = json.loads(path.read_bytes())
        stored["reminders"][0]["due"] = (datetime.now(UTC) - timedelta(hours=1)).isoformat()
        path.write_text(json.dumps(stored))
        with PetProcess(room, "--offline", home=tmp_path) as pet:
            missed = pet.wait_for("spoken", mode="notification", outcome="completed")
    assert missed["text"].startswith("你错过了")

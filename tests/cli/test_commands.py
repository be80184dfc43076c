"""Commands that need no sound card, with the real models."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import soundfile

from tests.cli.program import FIXTURES, events_of, llm_variables, run, without
from tests.llm_server import LlmServer, Refusal
from tests.needs import ROOT
from voice_pet.audio.files import read_audio

pytestmark = pytest.mark.usefixtures("models_dir")

WEATHER, TOMORROW = FIXTURES / "wake-weather.flac", FIXTURES / "wake-tomorrow.flac"


@pytest.mark.wake_model
def test_the_demo_needs_no_portaudio_or_key(private_home):
    done = run("demo", python=without("sounddevice"))
    assert done.returncode == 0
    states = [line for line in done.stdout.splitlines() if len(line) < 5]
    assert states == ["待机", "已唤醒", "录音中", "识别中", "思考中", "播报中", "回到待机"]
    assert str(wav := private_home / "state/demo.wav") in done.stdout
    assert read_audio(wav).seconds > 1


def test_the_english_demo_on_a_console_that_is_not_utf8(tmp_path):
    flags = "--set", "locale=en-US", "--show-text", "--timings"
    done = run("demo", *flags, "-o", tmp_path / "回答 1.wav", PYTHONIOENCODING="cp1252")
    assert done.returncode == 0 and (tmp_path / "回答 1.wav").exists()
    assert all(words in done.stdout for words in ("Pet: It", "Back to standby", "First sound"))


def test_two_files_are_two_turns_and_leave_no_word_behind(private_home):
    sound = read_audio(TOMORROW).at_rate(44_100)
    soundfile.write(
        second := private_home / "第二 句.mp3", np.c_[sound.samples, sound.samples], 44_100
    )
    with LlmServer("紫色的犀牛。") as llm:
        done = run("run-file", WEATHER, second, "-o", "out.wav", "--json", **llm_variables(llm))
    assert done.returncode == 0
    assert [event["outcome"] for event in events_of(done, "spoken")] == ["completed"] * 2
    (_, question), answer, _ = llm.requests[-1].messages
    assert answer == ("assistant", "紫色的犀牛。") and "小姐小姐" not in question
    files = [path.read_bytes() for path in private_home.rglob("*") if path.is_file()]
    for secret in question, "犀牛", "SECRET":
        assert secret not in done.stdout + done.stderr
        assert not any(secret.encode() in content for content in files)


def test_a_failed_turn_is_spoken_and_gives_status_5(private_home):
    with LlmServer(Refusal(402)) as llm:
        done = run("run-file", WEATHER, "-o", "out.wav", "--json", **llm_variables(llm))
    [error], [spoken] = events_of(done, "error"), events_of(done, "spoken")
    assert (done.returncode, error["code"], error["reason"]) == (5, "LIVE_LLM_FAILED", "quota")
    assert spoken["mode"] == "replacement" and read_audio(private_home / "out.wav").seconds > 1


NO_VOICE = "--set=tts.provider=none", "--set=voice_notifications.enabled=false"


@pytest.mark.parametrize(
    ("arguments", "status", "code"),
    [
        (["run-live", "--models-dir=none"], 2, "LIVE_CONFIG_INVALID"),
        (["run-live", "--nonsense"], 2, "LIVE_CONFIG_INVALID"),
        (["run-live", "--set=llm.api_key=x"], 2, "LIVE_CONFIG_INVALID"),
        (["run-file", "--offline", ROOT / "README.md", "-o", "out.wav"], 2, "LIVE_INPUT_INVALID"),
        (["run-file", "--offline", "--models-dir=no", WEATHER, "-o", "."], 2, "LIVE_INPUT_INVALID"),
        (["run-live", "--offline", "--models-dir=none"], 3, "LIVE_MODEL_UNAVAILABLE"),
        (["model-check", "--models-dir=none"], 3, "LIVE_MODEL_UNAVAILABLE"),
        (["demo", *NO_VOICE], 3, "LIVE_MODEL_UNAVAILABLE"),
        (["run-live", "--offline", "--set=audio.input_device=no such"], 4, "LIVE_AUDIO_DEVICE"),
    ],
)
def test_start_up_checks_settings_then_models_then_devices(arguments, status, code):
    done = run(*arguments, "--json")
    assert done.returncode == status and events_of(done, "error")[0]["code"].startswith(code)


def test_device_check_without_sounddevice():
    done = run("device-check", "--json", python=without("sounddevice"))
    assert (done.returncode, done.events[0]["reason"]) == (4, "no_sounddevice")


def test_model_check_without_sherpa_onnx(tmp_path):
    (tmp_path / "sherpa_onnx.py").write_text("raise ImportError")
    done = run("model-check", "--json", PYTHONPATH=str(tmp_path))
    assert (done.returncode, events_of(done, "error")[0]["reason"]) == (3, "missing_library")


def test_a_built_wheel_runs_the_demo_outside_the_checkout(tmp_path):
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", tmp_path, ROOT]
    subprocess.run(pip, check=True)
    program = [Path(tmp_path, "bin/voice-pet")]
    assert run("setup", "--if-needed", python=program, PYTHONPATH=str(tmp_path)).returncode == 0
    done = run("demo", "--json", python=program, PYTHONPATH=str(tmp_path))
    assert events_of(done, "spoken")[0]["outcome"] == "completed"
    assert (tmp_path / "voice_pet/assets/tts-unavailable.en-US.wav").exists()

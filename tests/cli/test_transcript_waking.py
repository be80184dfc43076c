"""Waking by transcript: what users get where the wake model cannot be downloaded."""

import pytest

from tests.cli.program import FIXTURES, events_of, llm_variables, run, without
from tests.llm_server import LlmServer
from tests.needs import models_without_waking
from tests.room import PetProcess, Room


@pytest.fixture(scope="module")
def no_wake_model(models_dir, tmp_path_factory):
    return {"VOICE_PET_MODELS_DIR": str(models_without_waking(tmp_path_factory.mktemp("models")))}


def test_the_demo_says_so_and_goes_through_every_state(no_wake_model):
    done = run("demo", "--json", python=without("sounddevice"), **no_wake_model)
    assert done.returncode == 0
    assert "wake_by_transcript" in [notice["reason"] for notice in events_of(done, "notice")]
    states = [event["state"] for event in events_of(done, "state")]
    order = ["standby", "wake", "recording", "transcribing", "thinking", "speaking"]
    assert (list(dict.fromkeys(states)), states[-1]) == (order, "standby")
    assert events_of(done, "spoken")[0]["outcome"] == "completed"


def test_only_the_question_after_the_phrase_leaves_the_machine(no_wake_model):
    unaddressed, question = FIXTURES / "three-meeting.flac", FIXTURES / "wake-weather.flac"
    with LlmServer("晴天。") as llm:
        flags = "-o", "out.wav", "--json", "--show-text"
        done = run("run-file", unaddressed, question, *flags, **no_wake_model, **llm_variables(llm))
    assert "no_wake" in [notice["reason"] for notice in events_of(done, "notice")]
    assert [reply["text"] for reply in events_of(done, "reply")] == ["晴天。"]
    [transcript] = events_of(done, "transcript")
    assert llm.requests[-1].messages == [("user", transcript["text"])]
    assert "小" not in transcript["text"] and "会" not in transcript["text"]


@pytest.mark.room
@pytest.mark.alone
def test_it_answers_through_real_streams(no_wake_model):
    with (
        Room(echo_gain=1.0) as room,
        LlmServer("今天是晴天。") as llm,
        PetProcess(room, "--once", env=no_wake_model | llm_variables(llm)) as pet,
    ):
        pet.wait_for("state", state="standby")
        room.say(FIXTURES / "wake-weather.flac")
        assert pet.wait() == 0 and pet.find("spoken", mode="normal", outcome="completed")
    assert pet.find("notice", reason="wake_by_transcript")

"""The report names each fault with a next step, and holds nothing private."""

import re
from datetime import timedelta
from pathlib import Path

import pytest

from tests.cli.program import llm_variables, run, without
from tests.llm_server import LlmServer, Refusal
from tests.web.site import Site, write_settings
from voice_pet.app.redaction import scrub

PRIVATE = """
[llm]
system_prompt = "PRIVATE prompt"
[pet]
character = "PRIVATE character"
[tts]
speed = 1.5
[weather]
city = "PRIVATE city"
[voice_notifications.policies.build.warning]
en-US = "PRIVATE text"
[mcp.servers.files]
command = "PRIVATE-command"
env = { TOKEN = "PRIVATE" }
"""


def by_part(done):
    return {event["part"]: event for event in done.events}


@pytest.mark.usefixtures("models_dir")
def test_a_full_report_holds_no_key_token_label_or_conversation():
    write_settings(PRIVATE)
    site = Site().start()
    try:
        pet = site.rig.pet
        site.do(pet.reminders.add, pet.reminders.clock() + timedelta(hours=1), "PRIVATE label")
        site.do(pet.ask, "PRIVATE question")
        with LlmServer("PRIVATE reply") as llm:
            done = run("doctor", "--json", python=without("sounddevice"), **llm_variables(llm))
    finally:
        site.stop()
    parts = by_part(done)
    working = "versions", "settings", "vad", "service", "storage", "pet"
    assert [parts[part]["verdict"] for part in working] == ["ok"] * len(working)
    assert parts["stt"]["verdict"] in ("ok", "warning")  # a busy machine is slow
    assert (done.returncode, parts["devices"]["verdict"]) == (4, "failed")
    assert {"tts.speed = 1.5", "llm.api_key = <hidden>"} <= set(parts["settings"]["details"])
    assert all(part["next_step"] for part in parts.values())
    token = site.rig.address.partition("#token=")[2]
    assert not re.search(f"PRIVATE|SECRET|{token}", done.stdout + done.stderr)


def test_it_goes_on_past_missing_models_and_a_refused_key():
    with LlmServer(Refusal(401)) as llm:
        done = run("doctor", "--models-dir=none", "--set=locale=en-US", **llm_variables(llm))
    assert done.returncode == 3
    for part, remedy in ("stt", "voice-pet setup"), ("service", "key"):
        assert re.search(rf"^{part}: FAILED\n.*\n    Next: .*{remedy}", done.stdout, re.MULTILINE)
    assert "pet: skipped" in done.stdout


def test_unreadable_settings_are_a_finding():
    write_settings("locale = \n")
    parts = by_part(done := run("doctor", "--json"))
    assert done.returncode == 2 and "line 1" in parts["settings"]["next_step"]
    assert (parts["models"]["verdict"], parts["storage"]["verdict"]) == ("skipped", "ok")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("llm.model = sk-abcdefgh12", "llm.model = <hidden>"),
        ("llm.model = 0123456789abcdef0123456789abcdef.AbCd", "llm.model = <hidden>"),
        ("at https://me:pw@host:8/v1?key=abc，请重试", "at https://host:8，请重试"),
        ("it was hunter22.", "it was <hidden>."),
        (f"{Path.home()}/models", "~/models"),
        ("llm.model = qwen3-235b-a22b-instruct-2507", "llm.model = qwen3-235b-a22b-instruct-2507"),
    ],
    ids=range(6),
)
def test_secrets_in_the_wrong_place_are_hidden(text, shown):
    assert scrub(text, {"MY_TOKEN": "hunter22"}) == shown

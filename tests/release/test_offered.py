"""Whatever release 0.1.0 offered is still offered. Additions are free."""

import json
import tomllib
from functools import reduce
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest

from tests.needs import ROOT
from tests.release import surface
from voice_pet import load_settings
from voice_pet.cli.main import main

OFFERED = json.loads((Path(__file__).parent / "0.1.0/offered.json").read_text("utf-8"))
# Changed on purpose: the service is withdrawing that model, and an open speaker costs CPU.
RETIRED_DEFAULTS = {"realtime.model", "audio.release_seconds"}
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def missing(section, today):
    """What the release had and today lacks, for a section whose values are lists of facts."""
    gone = {name: set(facts) - set(today.get(name, ())) for name, facts in OFFERED[section].items()}
    return {name: facts for name, facts in gone.items() if facts}


def breaks(old, new):
    """How a call that suited the old signature could fail on the new one."""
    if old is None or new is None:
        return [] if old == new else ["a value became a method, or the reverse"]
    faults = [] if old["async"] == new["async"] else ["async changed"]
    today = {each["name"]: each for each in new["parameters"]}
    for place, was in enumerate(old["parameters"]):
        now = today.pop(was["name"], None)
        if now is None:
            faults.append(f"{was['name']} is gone")
        elif was["kind"] in POSITIONAL and new["parameters"].index(now) != place:
            faults.append(f"{was['name']} moved")
        elif now["kind"] not in (was["kind"], "POSITIONAL_OR_KEYWORD"):
            faults.append(f"{was['name']} is passed in another way")
        elif "default" in was and was["default"] != now.get("default", "required"):
            faults.append(f"{was['name']} lost its default")
    added = [name for name, each in today.items() if not each["kind"].startswith("VAR_")]
    return faults + [f"{name} is now needed" for name in added if "default" not in today[name]]


def plain(value):
    return json.loads(json.dumps(value, default=dict))


def value_of(settings, key):
    return plain(reduce(getattr, key.split("."), settings))


async def test_the_exports_and_all_that_a_pet_leads_to():
    today = surface.exports() | await surface.pet_members()
    faults = {
        name: breaks(old, today[name]) if name in today else ["gone"]
        for name, old in OFFERED["python"].items()
    }
    assert not {name: found for name, found in faults.items() if found}


def test_the_entry_point():
    scripts = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["scripts"]
    assert scripts["voice-pet"] == "voice_pet.cli.main:main"
    assert EntryPoint("voice-pet", scripts["voice-pet"], "console_scripts").load() is main


def test_commands_and_flags():
    today, old = surface.commands(), OFFERED["commands"]
    assert {name: today.get(name) for name in old} == old
    released = {name.split()[0] for name in old}
    required = {name for name, flag in today.items() if flag["required"]}
    assert {name for name in required if name.split()[0] in released} <= old.keys()


def test_error_codes_and_exit_statuses():
    today = surface.error_codes()
    assert {code: today.get(code) for code in OFFERED["errors"]} == OFFERED["errors"]


def test_events_keep_their_fields_in_order():
    today = surface.event_fields()
    for name, fields in OFFERED["events"].items():
        assert today[name][: len(fields)] == fields
    assert today["State"] == OFFERED["events"]["State"]  # programs match on all six


@pytest.mark.usefixtures("models_dir")
def test_the_json_that_commands_print():
    assert not missing("printed", surface.printed_events())


async def test_routes_statuses_and_fields():
    assert not missing("routes", await surface.routes())


def test_settings_keep_their_defaults():
    settings = load_settings()
    for key, old in OFFERED["settings"].items():
        if key not in {"models_dir", *RETIRED_DEFAULTS}:
            assert value_of(settings, key) == old["default"], key


def test_settings_accept_what_they_did_by_key_and_by_variable(monkeypatch):
    for key, old in OFFERED["settings"].items():
        default, values = old["default"], old["accepts"]
        if key.endswith(("_percent", "_free_mb")):
            values = [default + 1]  # the ends of the range would put the thresholds out of order
        elif isinstance(default, bool):
            values = [not default]
        elif not values and default == "" and key.endswith(("key", "model", "device", "prompt")):
            values = ["text"]
        for value in values:
            assert value_of(load_settings(overrides={key: value}), key) == value, key
        if not isinstance(default, dict | list) and key != "models_dir":
            value = values[-1] if values else default or "."
            with monkeypatch.context() as patch:
                patch.setenv("VOICE_PET_" + key.upper().replace(".", "_"), str(value))
                loaded = value_of(load_settings(), key)
            assert loaded == value or not values, key


def test_variables_for_lists_and_tables(monkeypatch):
    monkeypatch.setenv("VOICE_PET_WAKE_PHRASES", "小杰小杰,你好小云")
    monkeypatch.setenv("VOICE_PET_VOICE_NOTIFICATIONS_EXPIRATION_CODE_TTL_SECONDS_BUILD", "30")
    settings = load_settings()
    assert settings.wake.phrases == ("小杰小杰", "你好小云")
    assert settings.voice_notifications.expiration.code_ttl_seconds["build"] == 30

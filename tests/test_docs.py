"""The manual's examples run, its links lead somewhere, and its specs name real tests."""

import configparser
import plistlib
import re
import runpy
import shlex
import shutil
import tomllib
from functools import partial

import click
import pytest
import trio

import voice_pet
from tests.cli.program import FIXTURES
from tests.needs import ROOT
from voice_pet.audio.files import read_audio
from voice_pet.cli.main import cli
from voice_pet.config.load import build_settings

PAGES = {path: path.read_text("utf-8") for path in [*ROOT.glob("README*"), *ROOT.glob("docs/*.md")]}


def blocks(language):
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    found = [(path.stem, code) for path in sorted(PAGES) for code in pattern.findall(PAGES[path])]
    return pytest.mark.parametrize("code", [code for _, code in found], ids=[s for s, _ in found])


def load(code, folder):
    (folder / "example.py").write_text(code, "utf-8")
    return runpy.run_path(str(folder / "example.py"))


@blocks("python")
def test_python_examples_load(code, tmp_path):
    assert any(callable(value) for value in load(code, tmp_path).values())


def test_the_example_voice_answers_a_file(tmp_path, monkeypatch, models_dir):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("VOICE_PET_MODELS_DIR", str(models_dir))
    shutil.copy(FIXTURES / "wake-time.flac", "question.flac")
    code = re.findall(r"```python\n(.*?)```", PAGES[ROOT / "docs/python-api.md"], re.DOTALL)[-1]
    trio.run(load(code, tmp_path)["main"])
    assert read_audio(tmp_path / "answer.wav").seconds > 0.5


@blocks("toml")
def test_toml_examples_are_valid_settings(code):
    assert build_settings(tomllib.loads(code), {}).wake.phrases


def test_example_commands_parse():
    lines = re.findall(r"^voice-pet ([^\n#\[]*)", "\n".join(PAGES.values()), re.MULTILINE)
    commands = [shlex.split(line) for line in lines if line.split()[0] in cli.commands]
    assert commands
    for name, *arguments in commands:
        cli.commands[name].make_context(name, arguments, click.Context(cli))


def test_the_service_units_parse_and_run_live():
    find = partial(re.search, string=PAGES[ROOT / "docs/troubleshooting.md"], flags=re.DOTALL)
    (unit := configparser.ConfigParser(interpolation=None)).read_string(find("```ini(.*?)```")[1])
    agent = plistlib.loads(find("```xml\n(.*?)```")[1].encode())
    assert unit["Service"]["ExecStart"].split()[1] == agent["ProgramArguments"][1] == "run-live"


def test_links_lead_somewhere():
    for page, text in PAGES.items():
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            path = (page.parent / target).resolve() if target else page
            titles = re.findall(r"^#+ (.*)", PAGES.get(path, ""), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
            assert path.exists() and anchor in ["", *anchors], (page.name, target, anchor)


def test_every_scenario_names_a_test():
    specs = "".join(path.read_text("utf-8") for path in ROOT.glob("docs/openspec/specs/*/spec.md"))
    tests = re.findall(r"- Test: `(\S+)::(\w+)", specs)
    assert len(tests) >= specs.count("#### Scenario") > 0
    for path, name in tests:
        assert f"def {name}(" in (ROOT / path).read_text("utf-8"), name


def test_the_exports_are_deliberate_and_documented():
    assert voice_pet.__all__ == [
        *("EventBus", "NotificationEvent", "Pet", "PetError", "Policy", "Settings", "Sound"),
        *("Tool", "ToolError", "Transcriber", "Voice"),
        *("answer_files", "load_settings", "open_pet", "tool"),
    ]
    for name in voice_pet.__all__:
        assert getattr(voice_pet, name).__name__ == name
        assert f"`{name}" in PAGES[ROOT / "docs/python-api.md"]

"""The thin commands, in processes of their own, against a real server."""

import codecs
import sys
from datetime import datetime, timedelta

import pytest

from tests.cli.program import run
from tests.room import wait_until
from tests.web.site import Site, write_settings
from voice_pet.errors import LlmError
from voice_pet.events import Spoken, Transcript
from voice_pet.locales import Text


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr("tests.fakes.CHAR_SECONDS", 0.01)
    write_settings('[voice_notifications.policies.build.warning]\nzh-CN = "构建失败了"\n')
    site = Site().start()
    yield site
    site.stop()


def said(site):
    return [each.text for each in site.rig.of(Spoken) if each.outcome == "completed"]


def test_ask_prints_the_reply_alone(site):
    site.rig.backend.replies += [["晴天。"], ["有雨\x1b[2J。"]]
    done = run("ask", "今天", "天气", "--json")
    assert (done.returncode, done.events) == (0, [{"event": "reply", "text": "晴天。"}])
    assert site.rig.of(Transcript)[0].text == "今天 天气"
    assert run("ask", "明天呢").stdout == "有雨 [2J。\n"


@pytest.mark.parametrize(
    "content", [codecs.BOM_UTF8 + "你好\r\n".encode(), "你好".encode("utf-16")]
)
def test_ask_reads_standard_input_as_windows_saves_it(site, content):
    assert run("ask", "-", stdin=content).returncode == 0
    assert [each.text for each in site.rig.of(Transcript)] == ["你好"]


@pytest.mark.parametrize(
    ("content", "reason"),
    [(b"", "bad_question"), (b"a" * 10**6, "too_large")],
    ids=["empty", "huge"],
)
def test_a_refused_question_gives_status_2(site, content, reason):
    done = run("ask", "-", "--json", stdin=content)
    assert (done.returncode, done.events[0]["reason"]) == (2, reason)


def test_a_failed_turn_gives_status_5(site):
    site.rig.backend.replies.append([LlmError("quota", Text("没钱了", "No credit"))])
    done = run("ask", "你好", "--json")
    [error] = done.events
    assert (done.returncode, error["code"], error["message"]) == (5, "LIVE_LLM_FAILED", "没钱了")


@pytest.mark.parametrize("command", ["ask hi", "say hi", "talk", "mute on", "reminders"])
def test_with_no_pet_the_status_is_2(command):
    done = run(*command.split(), "--set=locale=en-US")
    assert (done.returncode, done.stdout) == (2, "") and "No running pet" in done.stderr


def test_say_and_each_event_are_announced(site):
    assert run("say", "饭好了").returncode == 0
    wait_until(lambda: any("饭好了" in text for text in said(site)), "the announcement")
    changes = [
        run("notify", "--code=build", "--key=build:a", *flags, "--json").events[0]["change"]
        for flags in ([], [], ["--each"])
    ]
    assert changes == ["opened", "renewed", "opened"]


def test_talk_wakes_a_muted_pet(site):
    assert run("mute", "ON").stdout == "麦克风已关闭。\n" and site.rig.pet.muted
    assert run("talk").returncode == 0
    wait_until(lambda: "wake" in site.rig.states, "the pet to wake")
    assert run("mute", "off", "--json").events == [{"event": "mute", "muted": False}]
    assert not site.rig.pet.muted


def test_reminders_are_listed_a_line_each(site):
    assert (run("reminders").stdout, run("reminders", "--json").events) == ("没有提醒。\n", [])
    form = {"kind": "reminder", "label": "吃药", "at": "21:30", "repeat": "daily"}
    reminder = site.wait(site.rig.pet.reminders.submit, form)
    [line] = run("reminders", "--json").events
    rings = [datetime.fromisoformat(ring) for ring in line.pop("upcoming")]
    assert line == {"event": "reminder", "id": reminder.id, "kind": "reminder", "label": "吃药"}
    assert rings[0] == reminder.due
    assert [ring.date() - rings[0].date() for ring in rings] == list(map(timedelta, range(10)))
    listed = run("reminders", "--set", "locale=en-US").stdout
    assert listed.startswith(f"{rings[0]:%Y-%m-%d} 21:30  reminder  吃药") and "day" in listed


def test_they_import_nothing_heavy(site):
    done = run("reminders", python=(sys.executable, "-X", "importtime", "-m", "voice_pet"))
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0 and "click" in imported
    assert not imported & {"trio", "numpy", "httpx", "cattrs", "sherpa_onnx", "PySide6"}

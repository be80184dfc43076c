"""Reminders through restarts, clock changes and bad files."""

import errno
import json
import os
import subprocess
import sys
from contextlib import asynccontextmanager
from datetime import timedelta

import pytest
import trio

from tests.needs import ROOT
from tests.skills.desk import Desk
from voice_pet.notify.records import NotificationEvent
from voice_pet.tasks import background_tasks


@pytest.fixture
def path(tmp_path):
    return tmp_path / "state" / "reminders.json"


@asynccontextmanager
async def running(desk):
    async with background_tasks() as nursery:
        nursery.start_soon(desk.reminders.run)
        yield desk


async def announced(desk, *, heard=True):
    """What is announced within a few seconds, or None."""
    with trio.move_on_after(8):
        token = await desk.center.next_announcement()
        desk.center.report(token.tag, heard=heard)
        await trio.sleep(1.5)
        return token.text
    return None


def notices(events):
    return [events.receive_nowait() for _ in range(events.statistics().current_buffer_used)]


def test_the_file_holds_only_time_and_label_and_is_private(path):
    Desk(path=path).say("你好，请在十分钟后提醒我喝水，谢谢")
    stored = json.loads(path.read_text("utf-8"))
    assert stored["version"] == 1
    assert stored["reminders"][0].keys() == {"id", "due", "label", "seconds"}
    assert stored["reminders"][0]["label"] == "喝水"
    assert list(path.parent.iterdir()) == [path]
    assert os.name == "nt" or path.stat().st_mode & 0o077 == 0


async def test_a_reminder_survives_a_restart_and_then_leaves_no_file(path, autojump_clock):
    Desk(path=path).say("十分钟后提醒我喝水")
    async with running(Desk(path=path, now="2030-05-15 10:09")) as desk:
        assert await announced(desk) is None
        desk.wait(minutes=1)
        assert await announced(desk) == "时间到了，提醒你：喝水。"
        assert await announced(desk) is None
    assert not path.exists()


async def test_a_missed_reminder_is_announced_as_missed_until_heard(path, autojump_clock):
    Desk(path=path).say("下午三点提醒我开会")
    for heard in (False, True):
        async with running(Desk(path=path, now="2030-05-16 08:00")) as desk:
            assert await announced(desk, heard=heard) == "你错过了昨天下午3点的提醒：开会。"
        assert path.exists() != heard


async def test_reminders_follow_the_wall_clock(autojump_clock):
    async with running(Desk()) as desk:
        desk.say("三秒后提醒我开会")
        desk.wait(hours=-5)
        assert await announced(desk) is None
        desk.wait(hours=5, seconds=3)  # as after sleep: trio's clock has seen none of it
        assert await announced(desk) == "时间到了，提醒你：开会。"


async def test_a_repeating_reminder_missed_for_days_is_said_once(path, autojump_clock):
    Desk(path=path).say("每天晚上九点提醒我吃药")
    async with running(Desk(path=path, now="2030-05-20 10:00")) as desk:
        assert "错过" in await announced(desk)
        assert await announced(desk) is None
        desk.wait(hours=11)
        assert await announced(desk) == "时间到了，提醒你：吃药。"
    assert Desk(path=path).set == ["05-21 21:00 [0123456] 吃药"]


async def test_a_due_reminder_never_gives_way_or_expires(autojump_clock):
    limits = {"max_pending": 1, "expiration": {"default_ttl_seconds": 1}}
    async with running(Desk({"voice_notifications": limits})) as desk:
        for label in "甲乙丙":
            desk.say(f"一分钟后提醒我{label}")
        desk.wait(minutes=1)
        await trio.sleep(2)
        for scope in "abc":
            desk.center.publish(NotificationEvent("battery", f"battery:{scope}", "emergency"))
        await trio.sleep(60)
        assert [(await announced(desk))[-2] for _ in range(3)] == list("甲乙丙")


async def test_cancelling_a_due_reminder_withdraws_it(autojump_clock):
    async with running(Desk()) as desk:
        desk.say("一分钟后提醒我喝水")
        desk.wait(minutes=1)
        await trio.sleep(2)
        assert "已经到时间了" in desk.say("还剩多久")
        desk.say("取消提醒")
        assert await announced(desk) is None


def test_with_persist_off_nothing_is_written(path):
    desk = Desk({"reminders": {"persist": False}}, path=path)
    assert desk.say("十分钟后提醒我喝水") == "好的，10分钟后提醒你喝水。"
    assert not path.parent.exists()


def record(**changes):
    fields = {"id": "a", "due": "2030-05-15T12:00:00+08:00", "label": "x", **changes}
    return json.dumps({"version": 1, "reminders": [fields]}).encode()


@pytest.mark.parametrize(
    "content",
    [
        b"",
        record()[:-9],
        b"\xff\x00\xfe",
        b"[" * 100_000,
        b'{"version": 2, "reminders": []}',
        b'{"version": 1, "reminders": [3]}',
        record(due="soon"),
        record(due="9999-12-31T23:59:59-12:00"),
        record(label="\x1b[2J"),
        record(label="\ud800"),
        record(seconds=-5),
        record(repeat={"days": [], "hour": 7, "minute": 0}),
    ],
    ids=range(12),
)
def test_a_damaged_file_is_kept_aside_and_reported(path, content):
    path.parent.mkdir()
    earlier = path.with_name("reminders.json.damaged-1")
    earlier.write_bytes(b"earlier")
    path.write_bytes(content)
    desk = Desk(path=path)
    with desk.bus.subscribe() as events:
        desk.say("十分钟后提醒我喝水")
        (notice,) = notices(events)
    assert "reminders.json.damaged-2" in notice.message.en
    assert path.with_name("reminders.json.damaged-2").read_bytes() == content
    assert earlier.read_bytes() == b"earlier"
    assert Desk(path=path).set == ["+600 喝水"]


def test_a_file_saved_by_an_editor_loads(path):
    path.parent.mkdir()
    path.write_bytes(b"\xef\xbb\xbf" + record().replace(b", ", b",\r\n"))
    assert Desk(path=path).set == ["05-15 12:00 x"]


def test_a_file_that_cannot_be_read_is_left_alone(path):
    path.mkdir(parents=True)
    desk = Desk(path=path)
    with desk.bus.subscribe() as events:
        assert "没能保存" in desk.say("十分钟后提醒我喝水")
        assert [notice.reason for notice in notices(events)] == ["reminders_unreadable"]
    assert desk.set == ["+600 喝水"]


def test_a_full_disk_keeps_the_old_file_and_is_said(path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "full")

    desk = Desk(path=path)
    desk.say("十分钟后提醒我喝水")
    monkeypatch.setattr(os, "fsync", full)
    assert "没能保存" in desk.say("一分钟后提醒我关火")
    assert len(desk.set) == 2
    assert Desk(path=path).set == ["+600 喝水"]
    assert list(path.parent.iterdir()) == [path]


WRITER = """
import os, sys, time
from pathlib import Path
from tests.skills.desk import Desk

desk = Desk(path=Path(sys.argv[1]))
desk.say("十分钟后提醒我喝水")
os.fsync = lambda _: (print("writing", flush=True), time.sleep(100))
desk.say("一分钟后提醒我关火")
"""


def test_a_kill_in_the_middle_of_a_write_loses_nothing_confirmed(path):
    command = [sys.executable, "-c", WRITER, path]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as writer:
        assert writer.stdout.readline().strip() == b"writing"
        writer.kill()
    desk = Desk(path=path)
    assert desk.set == ["+600 喝水"]
    desk.reminders.add(desk.now + timedelta(hours=1), "再来")
    assert list(path.parent.iterdir()) == [path]

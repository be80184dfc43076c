import shutil
from contextlib import asynccontextmanager
from types import SimpleNamespace

import psutil
import pytest
import trio

from voice_pet.config.load import build_settings
from voice_pet.events import EventBus
from voice_pet.notify.center import NotificationCenter
from voice_pet.notify.producers import LOOK_SECONDS, MB, Producers
from voice_pet.tasks import background_tasks

pytestmark = pytest.mark.usefixtures("autojump_clock")
REAL_USAGE, REAL_BATTERY = shutil.disk_usage, psutil.sensors_battery


@pytest.fixture(autouse=True)
def machine(monkeypatch):
    async def without_a_thread(function, **_):  # the virtual clock would not wait for one
        return function()

    state = SimpleNamespace(free=500_000 * MB, total=8_000_000 * MB, battery=None)
    monkeypatch.setattr(trio.to_thread, "run_sync", without_a_thread)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: state)
    monkeypatch.setattr(psutil, "sensors_battery", lambda: state.battery)
    return state


@asynccontextmanager
async def producing(bus=None, **table):
    """Gives a function that waits, and returns the keys and severities said meanwhile."""
    settings = build_settings({"voice_notifications": table}, {})
    center = NotificationCenter(settings, bus or EventBus())

    async def said(seconds=LOOK_SECONDS + 1):
        heard = []
        with trio.move_on_after(seconds):
            while token := await center.next_announcement():
                heard.append(f"{center.snapshot()[0].key} {token.severity}")
                center.report(token.tag, heard=True)
        return heard

    async with background_tasks() as nursery:
        said.producers, said.center = Producers(settings, center), center
        nursery.start_soon(said.producers.run)
        yield said


async def test_storage_is_judged_in_bytes_and_hovering_is_said_once(machine):
    story = [
        (80_000, None),  # 1% of this disk
        (4990, "warning"),
        (5500, None),
        (4990, None),
        (1900, "critical"),
        (2100, None),
        (1900, None),
        (400, "emergency"),
        (7000, None),
        (4990, "warning"),
    ]
    async with producing() as said:
        for megabytes, severity in story:
            machine.free = megabytes * MB
            assert await said() == ([f"storage:device {severity}"] if severity else [])


@pytest.mark.parametrize("ttl", [900, 20])
async def test_heartbeats_keep_the_lease_so_nothing_is_repeated(machine, ttl):
    machine.free = 4000 * MB
    async with producing(expiration={"code_ttl_seconds": {"storage": ttl}}) as said:
        assert await said(3 * ttl) == ["storage:device warning"]


async def test_the_battery_is_low_only_while_it_drains(machine):
    story = [(15, True, None), (15, None, None), (15, False, "warning"), (21, False, None)]
    story += [(20, False, None), (4, False, "emergency"), (4, True, None), (9, False, "critical")]
    async with producing() as said:
        for percent, plugged, severity in story:
            machine.battery = SimpleNamespace(percent=percent, power_plugged=plugged)
            assert await said() == ([f"battery:device {severity}"] if severity else [])


@pytest.mark.parametrize("table", [{"enabled": False}, {"storage": {"enabled": False}}])
async def test_a_producer_can_be_turned_off(machine, table):
    machine.free = 0
    async with producing(**table) as said:
        assert await said() == []


async def test_a_real_folder_that_is_missing_is_one_notice_until_it_appears(monkeypatch, tmp_path):
    monkeypatch.setattr(shutil, "disk_usage", REAL_USAGE)
    monkeypatch.setattr(psutil, "sensors_battery", REAL_BATTERY)
    folder, bus = tmp_path / "disk", EventBus()
    limits = {"warning_free_mb": 100_000_000, "critical_free_mb": 0, "emergency_free_mb": 0}
    quiet = dict.fromkeys(["warning_percent", "critical_percent", "emergency_percent"], 0)
    with bus.subscribe() as events:
        async with producing(bus, storage={"path": str(folder), **limits}, battery=quiet) as said:
            assert await said(100) == []
            folder.mkdir()
            assert await said() == ["storage:device warning"]
        assert events.statistics().current_buffer_used == 1
        assert "storage.path" in events.receive_nowait().message.en


@pytest.mark.parametrize("change", [{"warning_free_mb": 3000}, {"enabled": False}])
async def test_a_change_of_settings_resolves_what_no_longer_holds(machine, change):
    machine.free = 4000 * MB
    async with producing() as said:
        assert await said(1) == ["storage:device warning"]
        said.producers.configure(build_settings({"voice_notifications": {"storage": change}}, {}))
        await trio.sleep(1)
        assert said.center.snapshot() == []

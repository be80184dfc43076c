"""The files that release 0.1.0 wrote open whole. See `record.py` for how they were made."""

import json
import shutil
import time
from datetime import datetime
from pathlib import Path

import pytest

from tests.release.test_offered import OFFERED
from tests.web.site import serving_a_client
from voice_pet import EventBus, Settings, load_settings
from voice_pet.config.paths import find_paths
from voice_pet.models.catalogue import CATALOGUE, is_installed
from voice_pet.models.install import is_intact
from voice_pet.notify.center import NotificationCenter
from voice_pet.reminders.keeper import Reminders

STORED = Path(__file__).parent / "0.1.0"
WRITTEN_AT = datetime.fromisoformat("2026-12-28T06:00:00+08:00")


def place(name, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    return shutil.copyfile(STORED / name, path)


@pytest.fixture
def in_shanghai(monkeypatch):
    if not hasattr(time, "tzset"):
        pytest.skip("this system cannot change a process's time zone")
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "Asia/Shanghai")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.usefixtures("in_shanghai")
async def test_reminders_open_whole_and_survive_the_next_save(tmp_path):
    path, bus = place("reminders.json", tmp_path / "reminders.json"), EventBus()

    def reopen():
        center = NotificationCenter(Settings(), bus)
        return Reminders(Settings(), center, bus, path, lambda: WRITTEN_AT)

    def as_stored(reminder):
        record = {"id": reminder.id, "due": reminder.due.isoformat(), "label": reminder.label}
        if repeat := reminder.repeat:
            days = list(repeat.days)
            record["repeat"] = {"days": days, "hour": repeat.hour, "minute": repeat.minute}
        return record | ({"seconds": reminder.seconds} if reminder.seconds else {})

    first, *others = json.loads(path.read_bytes())["reminders"]
    with bus.subscribe() as notices:
        reminders = reopen()
        assert [as_stored(each) for each in reminders.pending()] == [first, *others]
        assert reminders.cancel(first["id"])
        assert [as_stored(each) for each in reopen().pending()] == others
        assert not notices.statistics().current_buffer_used


def test_settings_saved_on_the_page_open_whole():
    paths = find_paths()
    place("agent.toml", paths.config_file)
    place("saved.env", paths.env_file)
    settings = load_settings()
    llm, notifications = settings.llm, settings.voice_notifications
    assert (settings.locale, settings.wake.phrases) == ("en-US", ("小杰小杰", "你好小云"))
    assert (settings.listen.barge_in, settings.listen.follow_up_seconds) == ("wake", 5)
    assert (settings.audio.input_device, settings.audio.volume) == ("麦克风 (USB Audio)", 60)
    assert (settings.tts.provider, settings.tts.speed) == ("system", 1.25)
    assert (llm.service, llm.base_url) == ("deepseek", "https://api.deepseek.com/v1")
    assert (llm.model, llm.api_key, llm.stream) == ("a-model", "not-a-real-key#$1", False)
    assert (notifications.max_pending, notifications.battery.warning_percent) == (3, 30)
    assert notifications.expiration.code_ttl_seconds == {"storage": 600, "build": 30}
    assert notifications.policies == {"build": {"warning": {"zh-CN": "{project} 构建失败了"}}}
    server = settings.mcp.servers["files"]
    assert (server.command, server.args, server.env) == ("npx", ("-y", "server"), {"LEVEL": "1"})
    assert server.tools == server.trusted == ("read",)


def test_careless_values_that_the_page_saved_do_not_stop_a_start():
    place("careless.toml", find_paths().config_file)
    assert load_settings().audio.volume == 40


async def test_the_old_token_still_opens_the_api():
    token = place("web-token", find_paths().state_dir / "web-token").read_text().strip()
    async with serving_a_client() as (_, client):
        headers = {"authorization": f"Bearer {token}"}
        assert (await client.get("/api/notifications", headers=headers)).status_code == 200


def test_a_receipt_still_vouches_for_its_folder(tmp_path):
    place("installed.json", tmp_path / "installed.json")
    for name in OFFERED["models"]["whisper-base"]:
        (tmp_path / name).write_text(name)
    assert is_intact(CATALOGUE["whisper-base"], tmp_path)
    (tmp_path / "tokens.txt").write_text("changed")
    assert not is_intact(CATALOGUE["whisper-base"], tmp_path)


@pytest.mark.parametrize("name", OFFERED["models"])
def test_a_model_folder_still_counts_as_installed(name, tmp_path):
    for file in OFFERED["models"][name]:
        (tmp_path / name / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name / file).touch()
    assert is_installed(CATALOGUE[name], tmp_path)

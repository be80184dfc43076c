"""Records what a release offers, and the files that it writes, with that release's own code.

    python tests/release/record.py CLONE_OF_THE_RELEASE tests/release/0.1.0

Run it once for a release, with VOICE_PET_MODELS_DIR set. Never edit what it wrote.
"""

import json
import os
import shutil
import sys
import tempfile
import time
from datetime import datetime, timedelta
from pathlib import Path
from unittest.mock import AsyncMock, patch

CLONE, FOLDER = (Path(name).resolve() for name in sys.argv[1:])
sys.path.insert(0, str(CLONE))
os.environ |= {"PYTHONPATH": str(CLONE), "TZ": "Asia/Shanghai"}

import attrs  # noqa: E402
import surface  # noqa: E402
import trio  # noqa: E402

import voice_pet  # noqa: E402
from tests.web.site import serving_a_client, write_settings  # noqa: E402
from voice_pet.config.paths import find_paths  # noqa: E402
from voice_pet.models.catalogue import CATALOGUE  # noqa: E402
from voice_pet.models.install import Installer  # noqa: E402

TYPED = """\
# 我的设置
[voice_notifications.policies.build.warning]
zh-CN = "{project} 构建失败了"

[mcp.servers.files]  # by hand, since the page cannot name a program
command = "npx"
args = ["-y", "server"]
env = { LEVEL = "1" }
tools = ["read"]
trusted = ["read"]
"""
SAVED = {
    "locale": "en-US",
    "wake.phrases": ["小杰小杰", "你好小云"],
    "listen.barge_in": "wake",
    "listen.follow_up_seconds": 5,
    "audio.input_device": "麦克风 (USB Audio)",
    "audio.volume": 60,
    "tts.provider": "system",
    "tts.speed": 1.25,
    "llm.service": "deepseek",
    "llm.base_url": "https://api.deepseek.com/v1",
    "llm.model": "a-model",
    "llm.api_key": "not-a-real-key#$1",
    "llm.stream": False,
    "voice_notifications.max_pending": 3,
    "voice_notifications.expiration.code_ttl_seconds": {"storage": 600, "build": 30},
    "voice_notifications.battery.warning_percent": 30,
}
# The page let these through, so some users have them. They must not stop a start.
CARELESS = {
    "voice_notifications.storage.path": "no such folder",
    "voice_notifications.storage.warning_free_mb": 100,
    "voice_notifications.battery.critical_percent": 50,
    "audio.volume": 40,
}


def new_home():
    os.environ["VOICE_PET_HOME"] = tempfile.mkdtemp()
    return find_paths()


async def save_on_the_page(typed, changes):
    paths = new_home()
    write_settings(typed)
    with patch("secrets.token_urlsafe", lambda _: "not-a-real-token".ljust(43, "_")):
        async with serving_a_client() as (_, client):
            revision = (await client.get("/api/settings")).json()["revision"]
            body = {"revision": revision, "changes": changes}
            (await client.post("/api/settings", json=body)).raise_for_status()
    return paths


async def record_settings():
    paths = await save_on_the_page(TYPED, SAVED)
    shutil.copyfile(paths.config_file, FOLDER / "agent.toml")
    shutil.copyfile(paths.env_file, FOLDER / "saved.env")
    shutil.copyfile(paths.state_dir / "web-token", FOLDER / "web-token")
    paths = await save_on_the_page("", CARELESS)
    shutil.copyfile(paths.config_file, FOLDER / "careless.toml")


async def record_reminders():
    now = datetime.fromisoformat("2026-12-28T06:00:00+08:00")
    async with serving_a_client() as (rig, _):
        pet = rig.pet
        parts = voice_pet.Settings(), pet.notifications, pet.bus, FOLDER / "reminders.json"
        parts[-1].unlink(missing_ok=True)
        reminders = type(pet.reminders)(*parts, lambda: now)
        repeat = sys.modules[type(reminders).__module__].Repeat
        reminders.add(now + timedelta(minutes=10), "", seconds=600)
        reminders.add(now + timedelta(minutes=20), "关火", seconds=1200)
        reminders.add(now + timedelta(hours=1), "", repeat((0, 1, 2, 3, 4), 7, 0))
        reminders.add(now + timedelta(hours=2), "")
        reminders.add(now + timedelta(hours=15.5), "吃药", repeat(tuple(range(7)), 21, 30))
        reminders.add(now + timedelta(days=400), 'renew the "passport"')


async def record_receipt():
    """The installer's own receipt, for stand-in files that each hold their own name."""
    model, root = CATALOGUE["whisper-base"], Path(tempfile.mkdtemp())
    installer = Installer(attrs.evolve(voice_pet.Settings(), models_dir=str(root)), None)
    with patch("voice_pet.models.install.check_model", AsyncMock()):
        async with installer._staging(model) as stage:
            for name in model.files:
                (stage / name).write_text(name)
    shutil.copyfile(root / model.name / "installed.json", FOLDER / "installed.json")


def main():
    assert Path(voice_pet.__file__).is_relative_to(CLONE)
    time.tzset()
    FOLDER.mkdir(exist_ok=True)
    del os.environ["VOICE_PET_MODELS_DIR"]
    new_home()
    offered = {
        "python": surface.exports() | trio.run(surface.pet_members),
        "commands": surface.commands(),
        "errors": surface.error_codes(),
        "events": surface.event_fields(),
        "printed": surface.printed_events(),
        "settings": surface.settings(),
        "routes": trio.run(surface.routes),
        "models": {name: model.files for name, model in CATALOGUE.items()},
    }
    # A line for each name, so that a reader can search it.
    sections = (
        f'"{section}": {{\n'
        + ",\n".join(f' "{k}": {json.dumps(v, ensure_ascii=False)}' for k, v in facts.items())
        + "\n}"
        for section, facts in offered.items()
    )
    (FOLDER / "offered.json").write_text("{\n" + ",\n".join(sections) + "\n}\n", "utf-8")
    for job in record_settings, record_reminders, record_receipt:
        trio.run(job)


main()

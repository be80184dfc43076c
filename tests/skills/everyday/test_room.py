"""The real program with real streams, a scripted LLM and a loopback weather service."""

import json
import tomllib
from datetime import UTC, datetime

import pytest

from tests.cli.program import llm_variables
from tests.llm_server import LlmServer
from tests.room import PetProcess, Room
from voice_pet.config.paths import find_paths
from voice_pet.web.client import post

pytestmark = [pytest.mark.room, pytest.mark.usefixtures("models_dir")]

SETTINGS = """
[voice_notifications.policies.build.warning]
zh-CN = "{project}失败"
"""


def test_a_day_with_the_real_program(meteo, tmp_path, monkeypatch):
    monkeypatch.setenv("VOICE_PET_HOME", str(tmp_path))
    paths = find_paths()
    meteo.today, meteo.utc_offset = datetime.now(UTC).date(), 0
    paths.config_file.parent.mkdir(exist_ok=True)
    paths.config_file.write_text(SETTINGS, "utf-8")
    urls = {
        "VOICE_PET_WEATHER_FORECAST_URL": f"{meteo.address}/v1/forecast",
        "VOICE_PET_WEATHER_GEOCODING_URL": f"{meteo.address}/v1/search",
    }

    def ask(text):
        return post(paths, "/api/ask", {"text": text, "wait": True}, timeout=60)["text"]

    with (
        Room() as room,
        LlmServer("好。") as llm,
        PetProcess(room, env=llm_variables(llm) | urls, home=tmp_path) as pet,
    ):
        pet.wait_for("state", state="standby")
        for said in ("音量调到40", "我住在上海", "记一下车停在B2"):
            ask(said)
        assert "15到20度" in ask("明天天气怎么样")
        post(paths, "/api/quiet", {"seconds": 3600})
        failed = {"code": "build", "key": "build:a", "params": {"project": "甲"}, "each": True}
        for _ in range(2):
            post(paths, "/api/notifications", failed)
        assert not pet.find("spoken", mode="notification")
        ask("关闭免打扰")
        assert "共两次" in pet.wait_for("spoken", mode="notification")["text"]
        ask("哪个项目失败了")
        assert "甲失败" in json.dumps(llm.requests[-1].body["messages"], ensure_ascii=False)
    saved = tomllib.loads(paths.config_file.read_text("utf-8"))
    assert (saved["audio"]["volume"], saved["weather"]["city"]) == (40, "上海, 上海市")
    assert "车停在B2" in (paths.state_dir / "notes.json").read_text("utf-8")

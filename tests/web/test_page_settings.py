"""The settings dialog in Chromium."""

import re

from playwright.sync_api import expect

from tests.llm_server import LlmServer
from tests.web.site import write_settings
from voice_pet.web.settings import EDITABLE

MINE = """\
locale = "en-US"  # mine

[audio]
volume = 80  # quieter

[mcp.servers.notes]
command = "notes-mcp"
"""


def open_settings(page, section="General"):
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("button", name=section, exact=True).click()


def save(page, verdict):
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#verdict")).to_contain_text(verdict)


def test_saving_changes_only_what_was_edited(page, visit, monkeypatch):
    monkeypatch.setenv("VOICE_PET_LISTEN_BARGE_IN", "wake")
    file = visit(MINE).rig.paths.config_file
    open_settings(page)
    keys = page.locator(".field label[for]").evaluate_all("all => all.map((it) => it.htmlFor)")
    assert sorted(keys) == sorted(EDITABLE)
    expect(page.locator(".override")).to_have_text(re.compile("VOICE_PET_LISTEN_BARGE_IN"))
    assert "notes-mcp" not in page.content()

    page.get_by_label("Volume").fill("500")
    page.get_by_role("button", name="Voice", exact=True).click()
    save(page, "audio.volume must be between 10 and 100")
    expect(page.get_by_label("Volume")).to_be_focused()
    assert file.read_text() == MINE

    page.get_by_label("Volume").fill("50")
    save(page, "Restart voice-pet to apply: Volume.")
    expect(page.get_by_text("Needs a restart")).to_be_visible()
    assert file.read_text() == MINE.replace("80", "50")


def test_notification_controls_are_saved(page, visit):
    file = visit().rig.paths.config_file
    open_settings(page, "Notifications")
    page.get_by_role("switch", name="Announce when idle").uncheck()
    page.get_by_role("button", name="Add").click()
    page.keyboard.type("build")
    page.get_by_label("Seconds").last.fill("60")
    save(page, "Saved.")
    assert {"announce_when_idle = false", "build = 60"} <= set(file.read_text().splitlines())


def test_an_edit_made_meanwhile_is_noticed(page, visit):
    file = visit(MINE).rig.paths.config_file
    open_settings(page)
    page.get_by_label("Volume").fill("50")
    write_settings(MINE.replace("80", "30"))
    save(page, "edited elsewhere")
    assert "volume = 30" in file.read_text()
    page.get_by_role("button", name="Reload").click()
    expect(page.get_by_label("Volume")).to_have_value("30")


def test_a_service_is_tested_and_its_key_is_never_shown(page, visit):
    paths = visit().rig.paths
    open_settings(page, "LLM service")
    key = page.get_by_label("API key")
    page.get_by_label("Service", exact=True).select_option("ollama")
    expect(page.get_by_label("Model")).to_have_value("qwen3:8b")
    with LlmServer() as server:
        page.get_by_label("Base URL").fill(server.base_url)
        key.fill("sk-secret")
        page.get_by_role("button", name="Test the connection").click()
        expect(page.get_by_text("It answered in")).to_be_visible()
        save(page, "Saved.")
        assert server.requests[0].headers["authorization"] == "Bearer sk-secret"
        assert "sk-secret" in paths.env_file.read_text()
        expect(key).to_have_value("")
        expect(key).to_have_attribute("placeholder", "Stored, and never shown")

        page.get_by_label("Base URL").fill(server.base_url + "/other")
        save(page, "Enter llm.api_key again")
        page.get_by_label("Remove the stored key").check()
        save(page, "Saved.")
    assert "sk-secret" not in paths.env_file.read_text()


def test_a_preview_is_spoken_and_saves_nothing(page, visit, fast_talker):
    rig = visit(MINE).rig
    open_settings(page, "Voice")
    page.get_by_label("Speed").fill("1.5")
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("Played.")).to_be_visible()
    assert rig.output.audible_seconds > 0 and rig.remembered == []
    assert rig.paths.config_file.read_text() == MINE

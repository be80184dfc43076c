"""The pet's messages, as someone with no terminal gets them."""

import pytest

from voice_pet.config.settings import SETTINGS
from voice_pet.desktop.wording import for_window, view_that_mends

KEY = SETTINGS["llm.api_key"].declared.label


@pytest.mark.parametrize(
    ("message", "shown", "view"),
    [
        ("Run voice-pet setup --model kws-zh-en.", "Run the setup guide.", "setup"),
        ("Check llm.api_key (VOICE_PET_LLM_API_KEY).", f"Check “{KEY.en}”.", "settings"),
        ("Set VOICE_PET_LLM_API_KEY.", f"Set “{KEY.en}”.", "settings"),
        (
            "llm.api_key is decided by VOICE_PET_LLM_API_KEY.",
            f"“{KEY.en}” is decided by VOICE_PET_LLM_API_KEY.",
            "settings",
        ),
        ("Change web.port in agent.toml.", "Change web.port in agent.toml.", None),
        ("The nearest is tts.speed.", "The nearest is tts.speed.", None),
        ("Run voice-pet setup --from FOLDER.", "Run voice-pet setup --from FOLDER.", None),
    ],
)
def test_settings_and_commands_get_their_names_on_the_page(message, shown, view):
    told = {"zh-CN": "", "en-US": message}
    assert (for_window(told).en, view_that_mends(told)) == (shown, view)


def test_chinese_loses_only_the_spaces_around_a_name():
    told = {"zh-CN": "/我的 宠物 里的 llm.api_key 不对。请运行 voice-pet setup。", "en-US": ""}
    assert for_window(told).zh == f"/我的 宠物 里的“{KEY.zh}”不对。请运行设置向导。"

import os
import tomllib

import pytest

from tests.needs import ROOT
from voice_pet.config.load import build_settings, export_network_variables, load_settings
from voice_pet.config.paths import find_paths
from voice_pet.config.settings import SETTINGS, Settings
from voice_pet.errors import ConfigError

TOML = 'locale = "en-US"\n[wake]\nphrases = ["小云小云"]\n[llm]\nmodel = "m"\n'
ENV = "VOICE_PET_LLM_API_KEY=sk-1\nVOICE_PET_LLM_STREAM=false\n"


def load(toml=b"", env=b"", **overrides):
    paths = find_paths()
    paths.config_file.parent.mkdir(exist_ok=True)
    paths.config_file.write_bytes(toml.encode() if isinstance(toml, str) else toml)
    paths.env_file.write_bytes(env.encode() if isinstance(env, str) else env)
    return load_settings(paths, overrides)


def test_the_example_is_every_setting_at_its_default():
    example = tomllib.loads((ROOT / "conf/agent.example.toml").read_text("utf-8"))
    assert build_settings(example, {}) == Settings()
    for key in SETTINGS:
        table = example
        for name in key.split("."):
            assert name in table, key
            table = table[name]


def test_flags_beat_the_environment_which_beats_env_and_toml(monkeypatch):
    layers = {"toml": '[llm]\nmodel = "toml"', "env": "VOICE_PET_LLM_MODEL=env"}
    assert load(layers["toml"]).llm.model == "toml"
    assert load(**layers).llm.model == "env"
    monkeypatch.setenv("VOICE_PET_LLM_MODEL", "variable")
    assert load(**layers).llm.model == "variable"
    assert load(**layers, **{"llm.model": "flag"}).llm.model == "flag"


def test_lists_in_variables_take_either_comma():
    assert load(env="VOICE_PET_WAKE_PHRASES=小杰小杰， 你好小杰,嗨").wake.phrases == (
        *("小杰小杰", "你好小杰", "嗨"),
    )


@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text.replace("\n", " \r\n").rstrip(),
        lambda text: text.replace("en-US", "EN_us").replace("false", "False"),
        lambda text: text.replace("=sk-1", ' = "sk-1"').replace(
            "VOICE_PET_LLM_S", "voice_pet_llm_s"
        ),
        lambda text: text.replace("sk-1", "“sk-1”").replace(
            "VOICE_PET_LLM_A", "export VOICE_PET_LLM_A"
        ),
    ],
)
def test_files_as_editors_save_them_mean_the_same(save):
    assert load(save(TOML), save(ENV)) == load(TOML, ENV)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"toml": TOML.encode("gbk")}, "Save it as UTF-8"),
        ({"env": ENV.encode("utf-16")}, "Save it as UTF-8"),
        ({"toml": "\n[llm]\nmodel = “SECRET”"}, "line 3.*straight quotes"),
        ({"env": "{\\rtf1\\ansi SECRET}"}, "line 1.*plain text"),
        ({"env": '\n\nVOICE_PET_LLM_API_KEY="SECRET'}, "line 3"),
        ({"toml": "#" * 1_000_001}, "over 1 MB"),
        ({"toml": '[llm]\nbaseurl = "SECRET"'}, "llm.baseurl.*nearest is llm.base_url"),
        ({"toml": '[llm]\nlocale = "en-US"'}, "nearest is locale"),
        ({"env": "VOICE_PET_LLM_APIKEY=SECRET"}, "nearest is VOICE_PET_LLM_API_KEY"),
        ({"toml": '[web]\nport = "SECRET"'}, "web.port must be a whole number"),
        ({"toml": 'locale = "fr"'}, "zh-CN, en-US"),
        ({"toml": r'models_dir = "D:\tts\new"'}, "models_dir.*single quotes"),
        ({"env": r'VOICE_PET_TTS_FALLBACK_DIR="D:\voice"'}, "fallback_dir.*single quotes"),
        ({"toml": "llm = 3"}, "a table"),
        ({"toml": "[wake]\nphrases = []"}, "at least one phrase"),
        ({"toml": "[voice_notifications.response_tail]\nmax_items = 2"}, "between 0 and 1"),
    ],
)
def test_a_mistake_is_named_without_its_value(files, cause):
    with pytest.raises(ConfigError, match=cause) as caught:
        load(**files)
    assert "SECRET" not in caught.value.message.zh + caught.value.message.en


def test_model_names_take_any_case():
    settings = load('[wake]\nmodel = "None"\n[tts]\nmodel = "Auto"')
    assert (settings.wake.model, settings.tts.model) == ("none", "auto")


def test_mirrors_and_proxies_in_env_reach_the_environment_but_keys_do_not(monkeypatch):
    monkeypatch.setattr(os, "environ", os.environ | {"all_proxy": "shell", "HF_ENDPOINT": ""})
    os.environ.pop("ALL_PROXY", None)
    load(env=ENV + "hf_endpoint=mirror\nALL_PROXY=file")
    export_network_variables(find_paths())
    assert os.environ["HF_ENDPOINT"] == "mirror"
    assert not {"ALL_PROXY", "VOICE_PET_LLM_API_KEY"} & set(os.environ)


def test_a_key_is_not_in_the_settings_repr():
    assert "sk-1" not in repr(load(env=ENV))

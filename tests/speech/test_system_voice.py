"""espeak-ng is real here; `say` and PowerShell are stand-ins that record how they were called."""

import json
import shutil
import sys
import tempfile

import numpy as np
import pytest
import trio

from tests.needs import require
from voice_pet.config.settings import Settings, TtsSettings
from voice_pet.errors import ModelError, TtsError
from voice_pet.sound import Sound
from voice_pet.speech.system_voice import start_system_voice, system_voices
from voice_pet.speech.voicing import trim_silence

STAND_IN = r"""
import json, os, sys, time, wave
arguments = sys.argv[1:]
if "?" in arguments:
    print("Albert              en_US    # Hello!")
    print("Eddy (Chinese (China mainland)) zh_CN    # 你好！")
    print("Meijia              zh_TW    # 你好！")
    print("Tingting            zh_CN    # 你好！")
elif "GetInstalledVoices" in arguments[-1]:
    print("en-US Microsoft Zira Desktop\r\nzh-CN Microsoft Huihui Desktop")
else:
    text = sys.stdin.read()
    with wave.open(os.environ.get("PET_WAV") or arguments[arguments.index("-o") + 1], "w") as wav:
        wav.setparams((1, 2, 22050, 0, "NONE", ""))
        wav.writeframes(b"\0\0" * 5000 + b"\0\x20" * 2205)
    with open(sys.argv[0] + ".json", "w") as log:
        json.dump({"text": text, "elsewhere": arguments + list(os.environ.values())}, log)
    time.sleep(60 * (text == "hang"))
    sys.exit(text == "fail")
"""


@pytest.fixture
def espeak():
    require(shutil.which("espeak-ng"), "espeak-ng")


@pytest.fixture(params=[("darwin", "say"), ("win32", "powershell")])
def stand_in(request, tmp_path, monkeypatch):
    if sys.platform == "win32":
        pytest.skip("the stand-ins are #! scripts")
    platform, name = request.param
    program = tmp_path / name
    program.write_text(f"#!{sys.executable} -SXutf8\n{STAND_IN}", encoding="utf-8")
    program.chmod(0o755)
    (tmp_path / "temp").mkdir()
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temp"))
    return platform, tmp_path / f"{name}.json"


@pytest.mark.parametrize(("locale", "text"), [("zh-CN", "今天是晴天"), ("en-US", "It is sunny")])
async def test_espeak_speaks_at_once_and_follows_the_speed(espeak, locale, text):
    normal = await start_system_voice(Settings(locale=locale), "linux")
    fast = await start_system_voice(Settings(locale=locale, tts=TtsSettings(speed=2)), "linux")
    sound = await normal.synthesize(text)
    assert np.abs(sound.samples[: sound.rate // 50]).max() > 0.003
    assert 0.2 < (await fast.synthesize(text)).seconds < 0.8 * sound.seconds


async def test_espeak_obeys_no_embedded_command(espeak):
    voice = await start_system_voice(Settings(locale="en-US"), "linux")
    for embedded, plain in [("\x01450S go", " 450S go"), ("[[h@loU]]", "  h@loU  ")]:
        assert (await voice.synthesize(embedded)).seconds == (await voice.synthesize(plain)).seconds


async def test_an_unknown_voice_is_named_with_the_choices(espeak):
    with pytest.raises(ModelError, match=r"Nobody.*cmn"):
        await start_system_voice(Settings(tts=TtsSettings(voice="Nobody")), "linux")


async def test_no_program_names_the_remedy(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ModelError, match="install espeak-ng"):
        await start_system_voice(Settings())


async def test_native_voices_go_by_locale_and_take_text_on_stdin_only(stand_in, monkeypatch):
    platform, log = stand_in
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    voice = await start_system_voice(Settings(), platform)
    sound = await voice.synthesize("[[volm 0]]秘密<a>")

    call = json.loads(log.read_text())
    assert voice.voice in ("Tingting", "Microsoft Huihui Desktop")
    assert await system_voices("en-US", platform) in (["Albert"], ["Microsoft Zira Desktop"])
    assert call["text"] == "  volm 0  秘密 a "
    assert not any("秘密" in value or "sk-secret" in value for value in call["elsewhere"])
    assert sound.seconds == pytest.approx(0.102, abs=0.001)


async def test_the_temporary_file_goes_after_success_failure_and_cancellation(stand_in):
    platform, log = stand_in
    voice = await start_system_voice(Settings(), platform)
    with pytest.raises(TtsError):
        await voice.synthesize("fail")
    log.unlink()
    async with trio.open_nursery() as nursery:
        nursery.start_soon(voice.synthesize, "hang")
        while not log.exists():  # noqa: ASYNC110
            await trio.sleep(0.01)
        nursery.cancel_scope.cancel()
    assert not list((log.parent / "temp").iterdir())


def test_silence_alone_is_trimmed_to_nothing():
    for length in (0, 1000):
        assert trim_silence(Sound(np.zeros(length, np.float32), 16_000)).seconds == 0

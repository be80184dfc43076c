"""Loads models and gives each real work to do. No audio device is opened."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
import trio
from attrs import evolve, frozen

from voice_pet.config.settings import Settings, WakeSettings
from voice_pet.engine.ports import Voice
from voice_pet.errors import ModelError, PetError, SttError, TtsError
from voice_pet.listen.ports import SpeechDetector, Transcriber, WakeSpotter
from voice_pet.locales import Locale, Text
from voice_pet.models.catalogue import Model, Role
from voice_pet.sound import FRAME_SAMPLES, LISTEN_RATE, Samples, Sound
from voice_pet.speak.clips import demo_clip
from voice_pet.speech import starting
from voice_pet.speech.loaders import PROVIDER
from voice_pet.speech.selection import Starter, is_optional
from voice_pet.speech.system_voice import SystemVoice
from voice_pet.speech.voicing import GREETING
from voice_pet.tasks import background_tasks

_NO_RESULT = Text(
    "{name} 能加载，但对测试输入没有给出结果。请删除它的文件夹，再运行 voice-pet setup。",
    "{name} loads, but the test input gave no result. Delete its folder, then run voice-pet setup.",
)
_NOT_IN_USE = Text("未使用", "not in use")
_HEARD_SPEECH = Text("在测试录音中检测到语音", "found the speech in the test clip")
_WOKE = Text("被测试录音唤醒", "woke on the test clip")
_LISTENED = Text(
    "处理了测试录音，其中没有听到唤醒词", "ran on the test clip and heard no wake phrase"
)
_TRANSCRIBED = Text("把测试录音识别为“{text}”", 'heard the test clip as "{text}"')
_SPOKE = Text("生成了 {seconds:.1f} 秒语音", "made {seconds:.1f} s of speech")


@frozen
class Report:
    """One role's result. An unused role has no `name` and no `error`."""

    role: Role
    detail: Text  # what it did, or what is wrong
    name: str = ""
    folder: str = ""  # empty for a system voice
    provider: str = ""  # ONNX Runtime's execution provider, or "system"
    seconds: float = 0.0  # to load and exercise
    error: PetError | None = None


async def check_model(model: Model, folder: Path, settings: Settings) -> None:
    """Raises `ModelError` unless the model in `folder`, its own, loads and works."""
    # The model is on trial, not the user's phrase or speaker.
    settings = evolve(settings, tts=evolve(settings.tts, voice=""))
    async with background_tasks() as nursery:
        part: object
        if model.role == "vad":
            part = await starting.start_detector(model, folder)
        elif model.role == "wake":
            part = await starting.start_spotter(model, folder, WakeSettings())
        elif model.role == "stt":
            part = await starting.start_transcriber(nursery, model, folder, settings)
        else:
            part = await starting.start_neural_voice(nursery, model, folder, settings)
        await _exercise(model.role, model.name, part, settings.locale)


async def check_all(settings: Settings) -> list[Report]:
    """A report for each role. A broken model is an error even if the pet would work around it."""
    return [await _check_role(role, settings) for role in _EXERCISES]


async def _check_role(role: Role, settings: Settings) -> Report:
    began = trio.current_time()
    try:
        async with background_tasks() as nursery:
            starter = Starter(settings, nursery)
            started = await starter.start(role)
            if starter.passed_over:
                raise starter.passed_over[0]
            if started is None:
                return Report(role, _NOT_IN_USE)
            name, part = started
            detail = await _exercise(role, name, part, settings.locale)
    except PetError as error:
        unneeded = role == "wake" and is_optional(role, error, settings)
        unneeded |= role in ("stt", "tts") and settings.input_mode == "realtime"
        absent = error.reason in ("missing", "no_voice")
        return Report(role, error.message, error=None if unneeded and absent else error)
    seconds = trio.current_time() - began
    if isinstance(part, SystemVoice):
        return Report(role, detail, name, "", "system", seconds)
    return Report(role, detail, name, str(Path(settings.models_dir, name)), PROVIDER, seconds)


async def _exercise(role: Role, name: str, part: object, locale: Locale) -> Text:
    try:
        detail = await _EXERCISES[role](part, locale)
    except (SttError, TtsError):
        detail = None
    if detail is None:
        raise ModelError("no_result", _NO_RESULT.format(name=name))
    return detail


def _test_clip(locale: Locale) -> Samples:
    samples, rate = soundfile.read(demo_clip(locale), dtype="float32")
    return np.pad(Sound(samples, rate).at_rate(LISTEN_RATE).samples, LISTEN_RATE // 2)


async def _detect(detector: SpeechDetector, locale: Locale) -> Text | None:
    clip = _test_clip(locale)
    frames = clip[len(clip) % FRAME_SAMPLES :].reshape(-1, FRAME_SAMPLES)
    return _HEARD_SPEECH if any(map(detector.is_speech, frames)) else None


async def _spot(spotter: WakeSpotter, locale: Locale) -> Text:
    return _WOKE if spotter.feed(_test_clip(locale)) else _LISTENED


async def _transcribe(transcriber: Transcriber, locale: Locale) -> Text | None:
    text = await transcriber.transcribe(_test_clip(locale))
    return _TRANSCRIBED.format(text=text) if text else None


async def _speak(voice: Voice, locale: Locale) -> Text | None:
    sound = await voice.synthesize(GREETING(locale))
    return _SPOKE.format(seconds=sound.seconds) if sound.seconds else None


_EXERCISES: dict[Role, Callable[[Any, Locale], Awaitable[Text | None]]] = {
    "wake": _spot,
    "vad": _detect,
    "stt": _transcribe,
    "tts": _speak,
}

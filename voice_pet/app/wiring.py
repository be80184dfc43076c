"""The one place that builds real parts and wires them together."""

from collections.abc import AsyncIterator, Iterable
from contextlib import AsyncExitStack, asynccontextmanager

import trio

from voice_pet.app.lock import only_pet
from voice_pet.app.pet import Parts, Pet
from voice_pet.audio.devices import Devices
from voice_pet.audio.echo import EchoFilter, Framer
from voice_pet.audio.speaker import Output, Speaker
from voice_pet.chat.backend import ChatBackend
from voice_pet.config.load import read_variables
from voice_pet.config.paths import Paths, find_paths
from voice_pet.config.settings import Settings
from voice_pet.dialogue.history import History
from voice_pet.engine.ports import Voice
from voice_pet.errors import ConfigError, ModelError
from voice_pet.events import EventBus, Notice
from voice_pet.listen.ports import Transcriber
from voice_pet.locales import Text
from voice_pet.notify.center import NotificationCenter
from voice_pet.notify.producers import run_producers
from voice_pet.realtime.backend import RealtimeBackend
from voice_pet.skills import Reminders, Skills
from voice_pet.speak.clips import fallback_clip
from voice_pet.speech.selection import SpeechModels, open_speech_models, open_voice
from voice_pet.tasks import background_tasks
from voice_pet.tools.mcp import McpServers
from voice_pet.tools.tool import Tool
from voice_pet.tools.toolbox import Toolbox

_NO_VOICE = Text(
    "{cause} 在此之前，只能播放备用提示音。", "{cause} Until then, only the fallback clip can play."
)
_MUTE = Text(
    'tts.provider 为 "none"，语音通知也已关闭，没有任何办法出声。请改动其中一项。',
    'tts.provider is "none" and voice_notifications are off, so nothing could ever be heard. '
    "Change one of them.",
)
_OFFLINE_REALTIME = Text(
    '离线模式只用本地技能，不能与 input_mode = "realtime" 同用。',
    'Offline mode uses local skills alone, so it cannot go with input_mode = "realtime".',
)


@asynccontextmanager
async def open_pet(
    settings: Settings,
    *,
    offline: bool = False,
    tools: Iterable[Tool] = (),
    voice: Voice | None = None,
    transcriber: Transcriber | None = None,
    bus: EventBus | None = None,
    paths: Paths | None = None,
    output: Output | None = None,
) -> AsyncIterator[Pet]:
    """Check the settings, then the models, then the devices, and give a pet ready to `run`.

    With `output`, it opens no device and starts no producers or stored reminders.
    """
    bus, paths = bus or EventBus(), paths or find_paths()
    devices = Devices(settings.audio, bus)
    live = output is None
    speaker = Speaker(output or devices.output, settings.audio.volume)
    history = History(settings.history)
    center = NotificationCenter(settings, bus)
    stored = paths.state_dir / "reminders.json" if live and settings.reminders.persist else None
    clip = None
    if settings.voice_notifications.enabled:
        clip = fallback_clip(settings.locale, settings.tts.fallback_dir)

    async with AsyncExitStack() as stack:
        if live:
            stack.enter_context(only_pet(paths.state_dir, bus))
        reminders = Reminders(settings, center, bus, stored)
        skills = Skills(settings, history, speaker, reminders)
        toolbox = Toolbox([*skills.tools, *tools], settings.tools, history, settings.locale)
        backend: ChatBackend | RealtimeBackend
        if settings.input_mode == "stt":
            backend = ChatBackend(settings, history, toolbox, skills, offline=offline, bus=bus)
        elif offline:
            raise ConfigError("offline_realtime", _OFFLINE_REALTIME)
        else:
            backend = RealtimeBackend(settings, toolbox, bus)
        jobs = [backend.run, reminders.run]
        if settings.mcp.servers and not offline:
            jobs.append(McpServers(settings, toolbox, bus, read_variables(paths)).run)

        models = await stack.enter_async_context(
            open_speech_models(settings, bus, voice=voice, transcriber=transcriber)
        )
        _check_voice(models, settings, bus)
        if live:
            await devices.check()
            jobs += [devices.run, lambda: run_producers(settings, center)]

        nursery: trio.Nursery = await stack.enter_async_context(background_tasks())
        for job in jobs:
            nursery.start_soon(job)
        yield Pet(
            settings,
            Parts(
                bus=bus,
                microphone=devices.microphone,
                speaker=speaker,
                framer=EchoFilter(speaker, settings.listen.echo_cancel) if live else Framer(),
                detector=models.detector,
                spotter=models.spotter,
                transcriber=models.transcriber,
                voice=models.voice,
                clip=clip,
                backend=backend,
                history=history,
                notifications=center,
                reminders=reminders,
                open_voice=open_voice,
            ),
        )


def _check_voice(models: SpeechModels, settings: Settings, bus: EventBus) -> None:
    if models.voice or settings.input_mode == "realtime":
        return
    if not settings.voice_notifications.enabled:
        cause = models.voice_error.message if models.voice_error else _MUTE
        raise ModelError("no_voice", cause)
    if models.voice_error:
        bus.emit(Notice("no_voice", _NO_VOICE.format(cause=models.voice_error.message)))

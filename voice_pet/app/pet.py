"""A pet made of given parts, and everything that a page, terminal or program can ask of it."""

from collections.abc import AsyncIterable, Callable
from contextlib import AbstractAsyncContextManager

import numpy as np
import trio
from attrs import frozen

from voice_pet.audio.echo import Framer
from voice_pet.audio.speaker import Speaker
from voice_pet.config.settings import Settings
from voice_pet.dialogue.history import History
from voice_pet.engine.floor import Floor
from voice_pet.engine.piece import Speech
from voice_pet.engine.ports import Backend, Voice
from voice_pet.engine.runtime import Runtime
from voice_pet.engine.status import Status
from voice_pet.engine.turn import Stages
from voice_pet.errors import InputError, PetError
from voice_pet.events import EventBus, Notice, State
from voice_pet.listen.listener import Listener
from voice_pet.listen.ports import SpeechDetector, Transcriber, WakeSpotter
from voice_pet.locales import Text
from voice_pet.notify.center import NotificationCenter
from voice_pet.skills import Reminders
from voice_pet.sound import Frame, Samples, Sound, level

MAX_TYPED_CHARS = 2000

_BAD_QUESTION = Text("请输入 1 到 {limit} 个字。", "Type between 1 and {limit} characters.")
_BUSY = Text("请等这一轮对话结束后再试听。", "Wait for this turn to end, then try again.")
_FORGOTTEN = Text("已忘记这段对话。", "This conversation is forgotten.")
_SAMPLE = Text("你好，我是小杰，这是我的声音。", "Hello, this is how I sound.")
_NO_CANCELLER = Text(
    "回声消除不可用：播报时只能用唤醒词打断。",
    "Echo cancelling is not available, so only the wake phrase interrupts a reply.",
)


@frozen
class Parts:
    bus: EventBus
    microphone: AsyncIterable[Samples]
    speaker: Speaker
    framer: Framer
    detector: SpeechDetector
    spotter: WakeSpotter | None
    transcriber: Transcriber | None
    voice: Voice | None
    clip: Sound | None  # the fallback clip
    backend: Backend
    history: History
    notifications: NotificationCenter
    reminders: Reminders
    open_voice: Callable[[Settings], AbstractAsyncContextManager[Voice]]


class Pet:
    def __init__(self, settings: Settings, parts: Parts) -> None:
        self.bus = parts.bus
        self.notifications = parts.notifications
        self.reminders = parts.reminders
        self.input_level = 0.0
        self.muted = False
        self._parts = parts
        self._status = Status(parts.bus)
        self._floor = Floor(
            parts.speaker,
            parts.voice,
            parts.clip,
            parts.notifications,
            self._status,
            settings.locale,
        )
        barge_in = settings.listen.barge_in
        if barge_in == "speech" and not parts.framer.echo_free:
            barge_in = "wake"
            self.bus.emit(Notice("no_echo_canceller", _NO_CANCELLER))
        self._listener = Listener(
            settings, parts.detector, parts.spotter, parts.transcriber, self._floor.own_words
        )
        stages = Stages(
            settings, parts.backend, parts.history, parts.notifications, self._floor, self._status
        )
        self._runtime = Runtime(stages, self._listener, barge_in)

    @property
    def state(self) -> State:
        return self._status.state or "standby"

    @property
    def output_level(self) -> float:
        return self._parts.speaker.level

    @property
    def listening(self) -> bool:
        """Everything heard so far has been dealt with, and no turn is answering."""
        return self._runtime.listening

    @property
    def last_error(self) -> PetError | None:
        """The latest failure of a turn, if there has been one."""
        return self._status.last_error

    async def run(
        self, microphone: AsyncIterable[Samples] | None = None, *, once: bool = False
    ) -> None:
        """Listen and answer until the microphone ends or, with `once`, for one turn.

        `microphone` stands in for the device, with blocks of mono samples at 16 kHz.
        """
        microphone = microphone or self._parts.microphone
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._hear, microphone, nursery.cancel_scope)
            await self._runtime.run(once=once)
            nursery.cancel_scope.cancel()

    def poke(self) -> None:
        """Wake it, or interrupt it, as the wake phrase would."""
        self._listener.poke()

    def ask(self, text: str) -> None:
        """Start a turn with typed words."""
        if not 0 < len(text.strip()) <= MAX_TYPED_CHARS:
            raise InputError("bad_question", _BAD_QUESTION.format(limit=MAX_TYPED_CHARS))
        self._listener.type(text.strip())

    def forget(self) -> None:
        if self._runtime.turn:
            self._runtime.turn.cancel()
        self._parts.history.clear()
        self._parts.backend.forget()
        self.bus.emit(Notice("forgotten", _FORGOTTEN))

    async def preview(self, settings: Settings) -> None:
        """Say a sample in the voice that `settings` would choose."""
        async with self._parts.open_voice(settings) as voice:
            if self.state != "standby":
                raise InputError("busy", _BUSY)
            speech = Speech.of("progress", _SAMPLE(settings.locale), settings.locale)
            await self._runtime.say_aside(speech, voice)
        if speech.error:
            raise speech.error

    async def _hear(self, microphone: AsyncIterable[Samples], scope: trio.CancelScope) -> None:
        was_muted = False
        async for block in microphone:
            if not len(block) or self.muted > was_muted:  # half a sentence must not be answered
                self._listener.gap()
            was_muted = self.muted
            self.input_level = 0.0 if self.muted else level(block)
            # Given zeros, the echo filter would learn that the room has no echo.
            for frame in self._parts.framer.feed(block):
                self._listener.feed(Frame(np.zeros_like(frame.samples)) if self.muted else frame)
        scope.cancel()

"""The floor, and the one routine by which replies, announcements and Realtime audio are spoken."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

import trio

from voice_pet.audio.speaker import Speaker, Track
from voice_pet.engine.piece import Part, Speech
from voice_pet.engine.ports import Notifications, Voice
from voice_pet.engine.status import Status
from voice_pet.errors import PlaybackError, TtsError
from voice_pet.events import Spoken
from voice_pet.locales import Locale, Text
from voice_pet.sound import Sound

CLAUSES_AHEAD = 2
QUEUED_SECONDS = 0.4  # little enough that a clause's end is still a place to stop
VOICE_SECONDS = 60.0
ECHO_SECONDS = 1.0  # how long after playing its words may come back through the microphone

_NO_VOICE = Text(
    "没有可用的声音。请运行 voice-pet setup，或检查 tts.provider。",
    "No voice is available. Run voice-pet setup, or check tts.provider.",
)
_VOICE_BROKE = Text("语音合成出错或超时。", "The voice failed or took too long.")
_NO_AUDIO = Text("语音合成没有产生声音。", "The voice produced no sound.")


class Floor:
    """One speech is heard at a time; the newest to have sound ready preempts the one before."""

    def __init__(
        self,
        speaker: Speaker,
        voice: Voice | None,
        clip: Sound | None,
        notifications: Notifications,
        status: Status,
        locale: Locale,
    ) -> None:
        self.speaker = speaker
        self.voice = voice
        self.clip = clip
        self._notifications = notifications
        self._status = status
        self._locale = locale
        self._holder: Speech | None = None
        self._last_words, self._last_words_until = "", 0.0

    def own_words(self) -> str:
        """What the microphone may now be hearing of the pet."""
        last = self._last_words if trio.current_time() < self._last_words_until else ""
        return last + (self._holder.words_near(2 * ECHO_SECONDS) if self._holder else "")

    async def speak(
        self,
        speech: Speech,
        *,
        gate: trio.Event | None = None,
        voice: Voice | None = None,
        may_clip: Callable[[], bool] = lambda: True,
    ) -> None:
        """Say it and settle its outcome. Synthesis starts at once, but sound waits for `gate`."""
        try:
            with speech.scope:
                async with trio.open_nursery() as nursery:
                    send, sounds = trio.open_memory_channel[tuple[Part, Sound | None]](
                        CLAUSES_AHEAD
                    )
                    nursery.start_soon(self._synthesize, speech, voice or self.voice, send)
                    if gate is not None:
                        await gate.wait()
                    await self._play(speech, sounds)
                    nursery.cancel_scope.cancel()
        finally:
            self._settle(speech, visible=gate is None or gate.is_set())
        if speech.verdict.clip and self.clip and may_clip():
            clip = Speech("fallback_clip")
            clip.add(Part("", sound=self.clip))
            clip.end()
            await self.speak(clip)

    async def beep(self, tone: Sound) -> None:
        """Play a tone if nobody is speaking; any speech takes over from it."""
        try:
            await self.speaker.open()
            if self._holder is None and not self.speaker.busy:
                async with self.speaker.track(lead_in=False) as track:
                    track.write(tone)
                    await track.drain()
        except PlaybackError as error:
            self._status.report(error)

    async def warm(self) -> None:
        with suppress(PlaybackError):  # the speech that needs the speaker will report this
            await self.speaker.open()

    async def _synthesize(
        self,
        speech: Speech,
        voice: Voice | None,
        send: trio.MemorySendChannel[tuple[Part, Sound | None]],
    ) -> None:
        with send:
            async for part in speech.queue:
                sound = part.sound
                if sound is None and part.spoken:
                    try:
                        sound = await _say(voice, part.spoken)
                    except TtsError as error:
                        speech.error = error
                        return
                    # Reminders are never in the history, and one with a hole in it was not heard.
                    if not len(sound.samples) and speech.delivery and not part.written:
                        speech.error = TtsError("no_audio", _NO_AUDIO)
                        return
                if sound and len(sound.samples):
                    speech.mark("tts")
                await send.send((part, sound if sound and len(sound.samples) else None))

    async def _play(
        self, speech: Speech, sounds: trio.MemoryReceiveChannel[tuple[Part, Sound | None]]
    ) -> None:
        at = 0.0
        try:
            async for part, sound in sounds:
                if sound:
                    break
                speech.spans.append((at, at, part))
            else:
                speech.error = speech.error or TtsError("no_audio", _NO_AUDIO)
                speech.stop("failed")
                return
            async with self._hold(speech) as track:
                with suppress(trio.EndOfChannel):
                    while not speech.winding_up:
                        speech.spans.append((at, at := at + (sound.seconds if sound else 0), part))
                        if sound:
                            track.write(sound, continued=part.sound is not None)
                        await self._keep_pace(speech, track)
                        part, sound = await sounds.receive()
                await track.drain()
        except PlaybackError as error:
            speech.error = error
        speech.stop("failed" if speech.error else "preempted" if speech.winding_up else "completed")

    async def _keep_pace(self, speech: Speech, track: Track) -> None:
        if "playback" not in speech.times:
            await track.wait_for_start()
            if track.started:
                speech.mark("playback")
                self._status.enter("speaking")
        await track.wait_for_room(QUEUED_SECONDS)

    @asynccontextmanager
    async def _hold(self, speech: Speech) -> AsyncIterator[Track]:
        if self._holder:
            self._holder.stop("preempted")
        self._holder = speech
        try:
            async with self.speaker.track() as speech.track:
                yield speech.track
        finally:
            self._last_words = speech.words_near(2 * ECHO_SECONDS)
            self._last_words_until = trio.current_time() + ECHO_SECONDS
            if self._holder is speech:
                self._holder = None

    def _settle(self, speech: Speech, *, visible: bool) -> None:
        outcome = speech.outcome = speech.outcome or "cancelled"
        if speech.delivery:
            self._notifications.report(speech.delivery.tag, heard=speech.verdict.acknowledge)
        # With no voice at all, the clip is how a failure is meant to be told: not a second one.
        expected = speech.mode == "replacement" and self.voice is None
        if visible and outcome == "failed" and speech.error and not expected:
            self._status.report(speech.error)
        if visible and speech.parts:
            self._status.bus.emit(Spoken(speech.mode, outcome, speech.text(self._locale)))


async def _say(voice: Voice | None, text: str) -> Sound:
    if voice is None:
        raise TtsError("no_voice", _NO_VOICE)
    try:
        with trio.fail_after(VOICE_SECONDS):
            return await voice.synthesize(text)
    except TtsError:
        raise
    except Exception:  # noqa: BLE001 - a plugged-in voice's error may quote the reply
        raise TtsError("failed", _VOICE_BROKE) from None

"""Turns microphone frames into cues. It owns utterances, so they outlive a turn they interrupt."""

from collections import deque
from collections.abc import Callable
from itertools import takewhile
from typing import Literal

import numpy as np
import trio
from attrs import Factory, define, evolve

from voice_pet.config.settings import Settings
from voice_pet.errors import SttError
from voice_pet.listen import words
from voice_pet.listen.cues import Called, Cue, Heard, Paused, Silence, Talking, Woke
from voice_pet.listen.endpointer import Endpointer, Onset, Step, frames_in
from voice_pet.listen.phrases import WakePhrases
from voice_pet.listen.ports import SpeechDetector, Transcriber, WakeHit, WakeSpotter
from voice_pet.listen.wake import WakeGate
from voice_pet.locales import Text
from voice_pet.sound import FRAME_SECONDS, Frame, Samples

Attention = Literal["speech", "wake", "off"]

PRE_ROLL_FRAMES = frames_in(0.5)
RECENT_FRAMES = frames_in(4.0)
PEEK_FRAMES = frames_in(1.0)  # an interruption is transcribed this early, even with no pause in it
CHIME_FRAMES = frames_in(0.3)  # a comma after the phrase should not earn a chime
PHRASE_MARGIN = 0.15
QUESTION_FRAMES = 4  # less speech than this after the phrase is the phrase's own tail
WORD_FRAMES = frames_in(0.25)  # without STT, this much speech counts as words
STT_SECONDS = 60.0

_STT_BROKE = Text("语音识别出错或超时。", "Speech recognition failed or took too long.")


@define(eq=False)
class _Utterance:
    frames: list[Samples]
    endpointer: Endpointer
    addressed: bool  # False while it is only being searched for the wake phrase
    spotted: bool = False  # it starts with the phrase, says the keyword model
    own_words: str = ""  # what the pet was saying when it began
    interrupts: bool = False
    pauses: int = 0
    draft: Heard | None = None
    times: list[float] = Factory(list)

    @property
    def fresh_interruption(self) -> bool:
        return self.interrupts and self.addressed and self.endpointer.frames < PRE_ROLL_FRAMES


class Listener:
    def __init__(
        self,
        settings: Settings,
        detector: SpeechDetector,
        spotter: WakeSpotter | None,
        transcriber: Transcriber | None,
        own_words: Callable[[], str],
    ) -> None:
        self._send, self.cues = trio.open_memory_channel[Cue](256)
        self.wake_unread = False  # the engine clears this when it acts on `Woke`
        self._settings = settings
        self._detector = detector
        self._gate = WakeGate(spotter) if spotter else None
        self._transcriber = transcriber
        self._own_words = own_words
        self._phrases = WakePhrases(settings.wake.phrases)
        self._onset = Onset()
        self._recent: deque[tuple[Samples, bool]] = deque(maxlen=RECENT_FRAMES)
        self._attention: Attention = "wake"
        self._interrupting = False
        self._utterance: _Utterance | None = None
        self._silence_in = self._chime_in = self._only_echo_for = 0
        self._wanted: _Utterance | None = None
        self._work = trio.Event()
        self._working = False

    @property
    def transcribing(self) -> bool:
        return self._working or self._wanted is not None

    def attend(self, attention: Attention, *, interrupting: bool = False) -> None:
        """Choose what gets through from now on. Speech that no longer would is dropped."""
        if self.wake_unread:
            return  # the caller has yet to learn that a question is under way
        self._attention, self._interrupting = attention, interrupting
        if attention != "speech":
            self._silence_in = self._chime_in = 0
            if self._utterance and self._utterance.addressed:
                self._utterance = None

    def expect(self, seconds: float) -> None:
        """Take any speech, and report `Silence` if none begins within `seconds`."""
        self._attention, self._interrupting = "speech", False
        self._silence_in = frames_in(seconds) + 1

    def poke(self) -> None:
        self._utterance = None
        self._recent.clear()
        self._wake()
        self._tell(Called())

    def type(self, text: str) -> None:
        self.attend("wake")
        self._tell(Heard("final", text))

    def gap(self) -> None:
        """Audio was lost, and with it whatever was being said."""
        self._utterance, self._silence_in, self._chime_in = None, 0, 0
        self._recent.clear()
        self._tell(Silence())

    def feed(self, frame: Frame) -> None:
        voiced = self._detector.is_speech(frame.samples)
        self._recent.append((frame.samples, voiced))
        self._only_echo_for = self._only_echo_for + 1 if frame.only_echo else 0
        sure = self._detector.is_surely_speech(frame.samples) if self._interrupting else None
        began = self._onset.feed(voiced=voiced, echo=frame.echo, sure=sure)
        hit = self._gate.feed(frame.samples, voiced=voiced) if self._gate else None
        if self._attention == "off":
            return
        if hit and not self._is_own(hit):
            self._begin_at_phrase(hit)
        elif frame.retracts and self._utterance and self._utterance.fresh_interruption:
            self._utterance = None
            self._tell(Silence())
        elif self._utterance:
            self._utterance.frames.append(frame.samples)
            self._advance(self._utterance, voiced)
        elif self._gate is None and self._attention == "wake" and voiced:
            # Echo may be transcribed here, because only the phrase can come of it.
            self._begin(addressed=False)
        elif began and self._attention == "speech":
            self._begin(addressed=True)
        else:
            self._count_down()

    async def run(self) -> None:
        """Transcribe the newest request; one that was overtaken while waiting is never run."""
        while True:
            await self._work.wait()
            self._work = trio.Event()
            utterance, self._wanted = self._wanted, None
            if utterance is not None and utterance is self._utterance:
                self._working = True
                pause = utterance.pauses if utterance.endpointer.paused else None
                heard = await self._transcribe(utterance)
                self._working = False
                if utterance is self._utterance:
                    whole = pause == utterance.pauses and utterance.endpointer.paused
                    self._consider(utterance, heard if whole else evolve(heard, stage="partial"))

    def _tell(self, cue: Cue) -> None:
        if self.cues.statistics().current_buffer_used < 256:
            self._send.send_nowait(cue)

    def _is_own(self, hit: WakeHit) -> bool:
        """The pet said the phrase, or what is left of its echo sounded like it."""
        all_echo = self._only_echo_for >= frames_in((hit.began_ago + hit.ended_ago) / 2)
        return all_echo or self._phrases.within(self._own_words())

    def _wake(self) -> None:
        self.expect(self._settings.wake.wait_seconds)
        self.wake_unread = True
        self._tell(Woke())

    def _count_down(self) -> None:
        if self._chime_in == 1:
            self._tell(Called())
        if self._silence_in == 1:
            self._tell(Silence())
        self._chime_in = max(0, self._chime_in - 1)
        self._silence_in = max(0, self._silence_in - 1)

    def _begin(self, *, addressed: bool) -> None:
        # Speech under an echo, or too faint to be sure of, began well before it was noticed.
        voices = [voiced for _, voiced in self._recent]
        unnoticed = sum(1 for _ in takewhile(bool, reversed(voices)))
        frames = [samples for samples, _ in self._recent][-PRE_ROLL_FRAMES - unnoticed :]
        own_words = self._own_words() if self._interrupting else ""
        endpointer = Endpointer(self._settings.listen)
        endpointer.voiced = unnoticed
        self._utterance = _Utterance(frames, endpointer, addressed, own_words=own_words)
        self._utterance.interrupts = self._interrupting
        self._chime_in = 0
        if addressed:
            self._tell(Talking())

    def _begin_at_phrase(self, hit: WakeHit) -> None:
        """The hit comes late, so go back: a question in the same breath has already begun."""
        self._wake()
        recent = list(self._recent)
        frames = [samples for samples, _ in recent[-frames_in(hit.began_ago + 0.05) :]]
        utterance = _Utterance(frames, Endpointer(self._settings.listen), True, spotted=True)
        self._utterance = utterance
        for _, voiced in recent[-max(1, frames_in(hit.ended_ago - PHRASE_MARGIN)) :]:
            utterance.endpointer.feed(voiced=voiced)
        if utterance.endpointer.paused:
            self._pause(utterance)
        elif utterance.endpointer.voiced >= QUESTION_FRAMES:
            self._tell(Talking())

    def _advance(self, utterance: _Utterance, voiced: bool) -> None:
        endpointer = utterance.endpointer
        step = endpointer.feed(voiced=voiced)
        confirms_question = utterance.spotted and voiced and endpointer.voiced == QUESTION_FRAMES
        if step is Step.PAUSED:
            self._pause(utterance)
        elif step is Step.RESUMED or confirms_question:
            utterance.draft = None
            if utterance.addressed:
                self._tell(Talking())
        elif endpointer.paused:
            self._end_if_due(utterance)
        elif self._interrupting and endpointer.frames == PEEK_FRAMES:
            self._request(utterance)

    def _pause(self, utterance: _Utterance) -> None:
        if utterance.spotted and utterance.endpointer.voiced < QUESTION_FRAMES:
            self._await_question(utterance)
            return
        now = trio.current_time()
        utterance.times = [now - utterance.endpointer.silence * FRAME_SECONDS, now]
        utterance.pauses += 1
        self._request(utterance)
        if utterance.addressed:
            self._tell(Paused())

    def _await_question(self, utterance: _Utterance) -> None:
        self._close(utterance)
        self._chime_in = max(1, CHIME_FRAMES - utterance.endpointer.silence)

    def _close(self, utterance: _Utterance) -> None:
        self._utterance = None
        while len(self._recent) > utterance.endpointer.silence + 1:
            self._recent.popleft()  # or its last word would open the next utterance

    def _request(self, utterance: _Utterance) -> None:
        self._wanted = utterance
        self._work.set()

    async def _transcribe(self, utterance: _Utterance) -> Heard:
        audio = np.concatenate(utterance.frames)
        if self._transcriber is None:
            long_enough = utterance.spotted or utterance.endpointer.voiced >= WORD_FRAMES
            return Heard("draft", "", long_enough, audio=audio)
        try:
            with trio.fail_after(STT_SECONDS):
                raw = await self._transcriber.transcribe(audio)
        except Exception as error:  # noqa: BLE001 - a plugged-in model's error may quote the user
            failure = error if isinstance(error, SttError) else SttError("failed", _STT_BROKE)
            return Heard("draft", "", False, audio=audio, error=failure)
        return Heard("draft", words.clean(raw, self._settings.locale), audio=audio)

    def _consider(self, utterance: _Utterance, heard: Heard) -> None:
        if self._transcriber and not heard.error:
            seconds = utterance.endpointer.voiced * FRAME_SECONDS
            invented = not (utterance.spotted or words.could_be_said(heard.text, seconds))
            if invented or words.is_echo(heard.text, utterance.own_words):
                heard = evolve(heard, text="")
            question = self._phrases.after(heard.text, spotted=utterance.spotted)
            if question is not None and (utterance.interrupts or not utterance.addressed):
                if self._phrases.within(f"{utterance.own_words} {self._own_words()}"):
                    question = None
                else:
                    utterance.addressed, utterance.interrupts = True, False
                    self._wake()
            text = heard.text if question is None else question
            if not text and utterance.addressed and (utterance.spotted or question is not None):
                if heard.stage == "draft":
                    self._await_question(utterance)
                return
            # A cough before the question should not end the wait for it.
            whole = words.completeness(text) if text or utterance.interrupts else 0
            meaningful = words.has_words(text, least=2 if utterance.interrupts else 1)
            heard = evolve(heard, text=text, meaningful=meaningful, completeness=whole)
        if heard.stage == "draft":
            heard = utterance.draft = evolve(heard, times=(*utterance.times, trio.current_time()))
        if utterance.addressed:
            self._tell(heard)
        self._end_if_due(utterance)

    def _end_if_due(self, utterance: _Utterance) -> None:
        draft = utterance.draft
        if draft and utterance.endpointer.ended(draft.completeness if utterance.addressed else 1):
            self._close(utterance)
            if utterance.addressed:
                self._silence_in = 0
                self._tell(evolve(draft, stage="final"))
            elif draft.error:
                self._tell(evolve(draft, stage="partial"))

"""Turns microphone frames into cues and requests for transcription. It does no I/O.

It owns utterances, so they outlive a turn that they interrupt. It counts frames, never seconds,
so files and simulations can run faster than real time.
"""

from collections import deque
from itertools import takewhile

import numpy as np
from attrs import Factory, define, evolve, field, frozen

from voice_pet.config.settings import Settings
from voice_pet.errors import PetError
from voice_pet.listen import joining, words
from voice_pet.listen.cues import (
    Attention,
    Called,
    Cue,
    Heard,
    Paused,
    Settled,
    Silence,
    Talking,
    Woke,
)
from voice_pet.listen.endpointer import Endpointer, Onset, Step, frames_in
from voice_pet.listen.phrases import WakePhrases
from voice_pet.listen.ports import SpeechDetector, WakeHit, WakeSpotter
from voice_pet.listen.wake import WakeGate
from voice_pet.sound import FRAME_SECONDS, Frame, Samples

PRE_ROLL_FRAMES = frames_in(0.5)
RECENT_FRAMES = frames_in(4.0)
PEEK_FRAMES = frames_in(1.0)  # an interruption is transcribed this early, even with no pause in it
CHIME_FRAMES = frames_in(0.3)  # a comma after the phrase should not earn a chime
RESUME_FRAMES = frames_in(2.1)  # speech this soon after a question is the rest of it
QUIET_FRAMES = frames_in(1.0)
LATE_FRAMES = frames_in(0.6)  # how much later speech may be noticed under the pet's own
PHRASE_MARGIN = 0.15
QUESTION_FRAMES = 4  # less speech than this after the phrase is the phrase's own tail
GAP_FRAMES = 3  # a shorter silence may be the one before a p or a t, in the question's first word
WORD_FRAMES = frames_in(0.25)  # this much voice may be words, even with no transcript to show it


@define(eq=False)
class _Utterance:
    frames: list[Samples]
    endpointer: Endpointer
    addressed: bool  # False while it is only being searched for the wake phrase
    spotted: bool = False  # it starts with the phrase, says the keyword model
    only_phrase: bool = False  # and no question has followed it yet
    own_words: str = ""  # what the pet was saying when it began
    interrupts: bool = False
    woken: bool = False
    follows: Heard | None = None  # the question that it may be the rest of
    pauses: int = 0
    draft: Heard | None = None
    times: list[float] = Factory(list)

    @property
    def voiced_seconds(self) -> float:
        return self.endpointer.voiced * FRAME_SECONDS

    @property
    def fresh_interruption(self) -> bool:
        return self.interrupts and self.addressed and self.endpointer.frames < PRE_ROLL_FRAMES


@frozen(eq=False)
class Request:
    """Audio to transcribe. The text goes back to `Listener.transcribed`."""

    audio: Samples = field(repr=False)
    woken: bool  # the user called the pet, so this audio may go to a speech service
    utterance: _Utterance = field(repr=False)
    pause: int | None  # which of its pauses this ends at; None if it is still going on
    rest: Heard | None = None  # set when the audio is two parts joined, to the second's words


class Listener:
    def __init__(
        self, settings: Settings, detector: SpeechDetector, spotter: WakeSpotter | None
    ) -> None:
        self._settings = settings
        self._detector = detector
        self._gate = WakeGate(spotter) if spotter else None
        self._phrases = WakePhrases(settings.wake.phrases)
        self._onset = Onset()
        self._recent: deque[tuple[Samples, bool]] = deque(maxlen=RECENT_FRAMES)
        self._utterance: _Utterance | None = None
        self._question: Heard | None = None  # the latest, for as long as it may be resumed
        self._silence_in = self._chime_in = self._settled_in = self._only_echo_for = 0
        self._unvoiced_for = self._echo_for = 0
        self._unknown_room = False
        self._out: list[Cue | Request] = []

    @property
    def quiet(self) -> bool:
        """Nobody has spoken for a second."""
        return self._unvoiced_for > QUIET_FRAMES

    def expect(self, seconds: float) -> None:
        """Report `Silence` if no speech begins within `seconds`."""
        self._silence_in = frames_in(seconds) + 1

    def drop(self) -> None:
        """Forget whatever was being said."""
        self._utterance = self._question = None
        self._silence_in = self._chime_in = 0
        self._recent.clear()

    def wants(self, request: Request) -> bool:
        return request.utterance is self._utterance

    def feed(
        self, frame: Frame, attention: Attention, own_words: str, now: float
    ) -> list[Cue | Request]:
        """`own_words` is what the microphone may now be hearing of the pet."""
        self._out = []
        sure = self._detector.is_surely_speech(frame.latest) if attention.interrupting else None
        voiced = self._detector.is_speech(frame.samples) or bool(sure and not frame.echo)
        self._recent.append((frame.samples, voiced))
        self._unknown_room = frame.unknown_room
        self._unvoiced_for = 0 if voiced else self._unvoiced_for + 1
        self._only_echo_for = self._only_echo_for + 1 if frame.only_echo else 0
        expected = attention.resumable
        began = self._onset.feed(voiced=voiced, echo=frame.echo, sure=sure, expected=expected)
        hit = self._gate.feed(frame.samples, voiced=voiced) if self._gate else None
        if attention.takes != "speech":
            self._silence_in = self._chime_in = 0
            if self._utterance and (self._utterance.addressed or attention.takes == "off"):
                self._utterance = None
        utterance = self._utterance
        if attention.takes == "off":
            pass
        elif hit and not self._is_own(hit, own_words):
            self._begin_at_phrase(hit, now)
        elif frame.retracts and utterance and utterance.fresh_interruption:
            self._utterance = None
            self._out.append(Silence())
        elif began and attention.takes == "speech" and not (utterance and utterance.addressed):
            self._begin(attention, own_words, addressed=True)
        elif utterance:
            utterance.frames.append(frame.samples)
            self._advance(utterance, voiced, now)
        elif voiced and not self._gate and (attention.takes == "wake" or _under_echo(frame)):
            # Echo may be transcribed here, because only the phrase can come of it.
            self._begin(attention, own_words, addressed=False)
        else:
            self._count_down()
        self._settle(voiced, echo=frame.echo)
        return self._out

    def transcribed(
        self, request: Request, result: str | PetError | None, own_words: str, now: float
    ) -> list[Cue | Request]:
        """`result` is None when there is no local STT, as in Realtime mode."""
        self._out, utterance = [], request.utterance
        if not self.wants(request):
            return []
        heard = self._read(request, result, own_words)
        if heard is None:
            return self._out
        first = utterance.follows
        if request.pause != utterance.pauses or not utterance.endpointer.paused:
            heard = evolve(heard, stage="partial")
        elif not request.rest and first and _may_be_rest(first, heard, utterance):
            # Heard alone, the end of a sentence is often misheard, so both are heard again.
            audio = joining.join_audio(first.audio, request.audio)
            self._out.append(evolve(request, audio=audio, rest=heard))
            heard = evolve(heard, stage="partial")
        else:
            times = (*utterance.times, now)
            whole = heard.whole and evolve(heard.whole, times=times)
            heard = utterance.draft = evolve(heard, times=times, whole=whole)
        if utterance.addressed:
            self._out.append(heard)
        self._end_if_due(utterance)
        return self._out

    def _is_own(self, hit: WakeHit, own_words: str) -> bool:
        """The pet said the phrase, or what is left of its echo sounded like it."""
        all_echo = self._only_echo_for >= frames_in((hit.began_ago + hit.ended_ago) / 2)
        return all_echo or self._phrases.within(own_words)

    def _wake(self) -> None:
        self.expect(self._settings.wake.wait_seconds)
        self._question = None
        self._out.append(Woke())

    def _count_down(self) -> None:
        if self._chime_in == 1:
            self._out.append(Called())
        if self._silence_in == 1:
            self._out.append(Silence())
        self._chime_in = max(0, self._chime_in - 1)
        self._silence_in = max(0, self._silence_in - 1)

    def _settle(self, voiced: bool, *, echo: bool) -> None:
        self._settled_in -= 1
        # A voice over the pet's clears `frame.echo` before the VAD notices it, so look back.
        self._echo_for = LATE_FRAMES if echo else max(0, self._echo_for - 1)
        due = self._settled_in <= (-LATE_FRAMES if self._echo_for else 0)
        resumed = self._utterance is not None and self._utterance.follows is not None
        if self._question and due and not (voiced or resumed):
            self._question = None
            self._out.append(Settled())

    def _begin(self, attention: Attention, own_words: str, *, addressed: bool) -> None:
        # Speech under an echo, or too faint to be sure of, began well before it was noticed.
        unnoticed = sum(1 for _ in takewhile(bool, (v for _, v in reversed(self._recent))))
        frames = [samples for samples, _ in self._recent][-PRE_ROLL_FRAMES - unnoticed :]
        endpointer = Endpointer(self._settings.listen)
        endpointer.voiced = unnoticed
        self._utterance = _Utterance(
            frames,
            endpointer,
            addressed,
            own_words=own_words if attention.interrupting else "",
            interrupts=attention.interrupting,
            woken=addressed and attention.woken,
            follows=self._question if addressed and attention.resumable else None,
        )
        self._chime_in = 0
        if addressed:
            self._out.append(Talking())

    def _begin_at_phrase(self, hit: WakeHit, now: float) -> None:
        """The hit comes late, so go back: a question in the same breath has already begun."""
        self._wake()
        recent = list(self._recent)
        frames = [samples for samples, _ in recent[-frames_in(hit.began_ago + 0.05) :]]
        endpointer = Endpointer(self._settings.listen)
        self._utterance = utterance = _Utterance(frames, endpointer, True, True, woken=True)
        for _, voiced in recent[-max(1, frames_in(hit.ended_ago - PHRASE_MARGIN)) :]:
            endpointer.feed(voiced=voiced)
        utterance.only_phrase = endpointer.voiced < QUESTION_FRAMES
        if utterance.only_phrase:
            self._await_question_after_gap(utterance)
        elif endpointer.paused:
            self._pause(utterance, now)
        else:
            self._out.append(Talking())

    def _advance(self, utterance: _Utterance, voiced: bool, now: float) -> None:
        endpointer = utterance.endpointer
        step = endpointer.feed(voiced=voiced)
        if utterance.only_phrase and (endpointer.paused or endpointer.voiced < QUESTION_FRAMES):
            self._await_question_after_gap(utterance)
        elif utterance.only_phrase:
            utterance.only_phrase = False
            self._out.append(Talking())
        elif step is Step.PAUSED:
            self._pause(utterance, now)
        elif step is Step.RESUMED:
            utterance.draft = None
            if utterance.addressed:
                self._out.append(Talking())
        elif endpointer.paused:
            self._end_if_due(utterance)
        elif utterance.interrupts and endpointer.frames == PEEK_FRAMES:
            self._out.append(Request(np.concatenate(utterance.frames), False, utterance, None))

    def _pause(self, utterance: _Utterance, now: float) -> None:
        utterance.times = [now - utterance.endpointer.silence * FRAME_SECONDS, now]
        utterance.pauses += 1
        audio = np.concatenate(utterance.frames)
        self._out.append(Request(audio, utterance.woken, utterance, utterance.pauses))
        if utterance.addressed:
            self._out.append(Paused())

    def _await_question_after_gap(self, utterance: _Utterance) -> None:
        if self._unvoiced_for >= GAP_FRAMES:
            self._await_question(utterance)

    def _await_question(self, utterance: _Utterance) -> None:
        self._close(utterance)
        self._chime_in = max(1, CHIME_FRAMES - utterance.endpointer.silence)

    def _close(self, utterance: _Utterance) -> None:
        self._utterance = None
        while len(self._recent) > utterance.endpointer.silence + 1:
            self._recent.popleft()  # or its last word would open the next utterance

    def _read(self, request: Request, result: str | PetError | None, own: str) -> Heard | None:
        """What a transcript amounts to. None if it is the wake phrase and nothing more."""
        utterance, audio = request.utterance, request.audio
        if request.rest and utterance.follows:
            return self._join(utterance, utterance.follows, request.rest, result, audio)
        if result is None:
            long_enough = utterance.spotted or utterance.endpointer.voiced >= WORD_FRAMES
            return Heard("draft", "", long_enough, words.LIKELY, audio)
        if isinstance(result, PetError):
            return Heard("draft", "", False, words.LIKELY, audio, error=result)
        text = words.clean(result, self._settings.locale)
        invented = not (utterance.spotted or words.could_be_said(text, utterance.voiced_seconds))
        if invented or words.is_echo(text, utterance.own_words):
            text = ""
        question = self._phrases.after(text, spotted=utterance.spotted)
        if question is not None and (utterance.interrupts or not utterance.addressed):
            if self._phrases.within(f"{utterance.own_words} {own}"):
                question = None
            else:
                self._wake_by_transcript(utterance, asked=bool(question))
        text = self._phrases.without_tail(text if question is None else question)
        if not text and utterance.addressed and (utterance.spotted or question is not None):
            if request.pause == utterance.pauses and utterance.endpointer.paused:
                self._await_question(utterance)
            return None
        # A cough before the question should not end the wait for it.
        whole = words.completeness(text) if text else words.LIKELY * utterance.interrupts
        ends_question = utterance.follows and (not utterance.own_words or words.is_number(text))
        least = 2 if utterance.interrupts and not ends_question else 1
        nods = utterance.follows is not None and words.is_nod(text)
        return Heard("draft", text, words.has_words(text, least) and not nods, whole, audio)

    def _wake_by_transcript(self, utterance: _Utterance, *, asked: bool) -> None:
        utterance.addressed = utterance.woken = True
        utterance.interrupts, utterance.follows = False, None
        self._wake()
        if asked:
            self._out += [Talking(), Paused()] if utterance.endpointer.paused else [Talking()]

    def _join(
        self, utterance: _Utterance, first: Heard, rest: Heard, raw: object, audio: Samples
    ) -> Heard:
        both = words.clean(raw, self._settings.locale) if isinstance(raw, str) else ""
        if not rest.meaningful:
            added = joining.added_words(first.text, both, utterance.own_words, self._phrases)
            added = words.clean(added, self._settings.locale)
            if not (added and words.could_be_said(added, utterance.voiced_seconds)):
                return rest
            rest = evolve(rest, text=added, meaningful=True)
        return joining.join(first, rest, both, audio, self._phrases)

    def _end_if_due(self, utterance: _Utterance) -> None:
        draft, endpointer = utterance.draft, utterance.endpointer
        completeness = draft.completeness if draft and utterance.addressed else words.LIKELY
        if not (draft and endpointer.ended(completeness)):
            return
        # The first reply in a room could not be interrupted by the rest of the question.
        doubtful = self._unknown_room and draft.text and completeness < words.LIKELY
        if doubtful and endpointer.silence < RESUME_FRAMES and not endpointer.full:
            return
        self._close(utterance)
        if utterance.addressed:
            self._silence_in = 0
            self._out.append(evolve(draft, stage="final"))
            if draft.meaningful or not utterance.follows:
                self._question = draft.whole or draft
                self._settled_in = 0 if endpointer.full else RESUME_FRAMES - endpointer.silence
        elif draft.error:
            self._out.append(evolve(draft, stage="partial"))


def _under_echo(frame: Frame) -> bool:
    return frame.echo and not frame.only_echo


def _may_be_rest(first: Heard, heard: Heard, utterance: _Utterance) -> bool:
    """Alone, two or three words that end a sentence may be heard as "thanks", or as nothing."""
    unfinished = first.completeness < words.FINISHED
    doubtful = unfinished and utterance.endpointer.voiced >= WORD_FRAMES and not heard.error
    return (heard.meaningful or doubtful) and not words.is_stop(heard.text)

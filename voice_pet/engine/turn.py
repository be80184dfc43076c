"""One turn, top to bottom: question, reply, speech, history.

A turn may start on a draft transcript. Until `confirm`, it makes no sound and leaves no trace.
"""

from collections.abc import Iterable
from itertools import accumulate, pairwise

import trio
from attrs import frozen

from voice_pet.config.settings import Settings
from voice_pet.dialogue.history import History
from voice_pet.engine.floor import Floor
from voice_pet.engine.piece import Part, Speech
from voice_pet.engine.ports import Backend, Delivery, Notifications
from voice_pet.engine.status import Status
from voice_pet.errors import InternalError, PetError, ServiceError
from voice_pet.events import Reply, Timing, Transcript
from voice_pet.listen.cues import Heard
from voice_pet.listen.phrases import WakePhrases
from voice_pet.listen.words import clean, is_stop
from voice_pet.locales import Text
from voice_pet.notify.policies import join_tail, replacement_text
from voice_pet.sound import Sound
from voice_pet.speak.clauses import Clause, ClauseSplitter
from voice_pet.speak.clips import soft_tone

_STAGES = ("silence", "stt", "llm", "tts", "confirm", "playback")
_WORKING = Text("稍等一下。", "One moment.")
_UNSPEAKABLE = Text("这个回答没法读出来，请看屏幕。", "I can't read that out. It is on the screen.")


@frozen
class Stages:
    """What every turn works with."""

    settings: Settings
    backend: Backend
    history: History
    notifications: Notifications
    floor: Floor
    status: Status


class Turn:
    def __init__(self, stages: Stages, heard: Heard) -> None:
        self.question, self.audio = heard.text, heard.audio
        self.earlier = stages.history.before(heard.text)
        self.expects_answer = self.was_stop = False
        self.done = trio.Event()
        self._stages = stages
        self._heard = heard
        self._locale = stages.settings.locale
        self._scope = trio.CancelScope()
        self._confirmed = trio.Event()
        self._splitter = ClauseSplitter(self._locale)
        self._reply = Speech("normal")
        self._progress = Speech.of("progress", _WORKING(self._locale), self._locale)
        self._slow = trio.Event()
        self._related: set[str] = set()
        self._written: list[str] = []
        self._written_whole = self._shown = False

    @property
    def completed(self) -> bool:
        return self._reply.outcome == "completed"

    @property
    def sounding_reminder(self) -> Delivery | None:
        return self._reply.sounding_reminder

    async def run(self) -> None:
        try:
            with self._scope:
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(self._speak)
                    nursery.start_soon(self._fill_the_wait)
                    error = await self._think()
                if error:
                    await self._apologise(error)
        finally:
            self._remember()
            self.done.set()

    def confirm(self) -> None:
        self._stages.history.add_user(self.question)
        if self.question:
            self._stages.status.bus.emit(Transcript(self.question))
        self._stages.status.enter("thinking")
        self._reply.mark("confirm")
        self._confirmed.set()

    def cancel(self) -> None:
        self._show_reply()
        self._reply.stop("cancelled")
        self._scope.cancel()

    async def _think(self) -> PetError | None:
        error: PetError | None = None
        try:
            await self._stages.backend.answer(self)
            self._add(self._splitter.finish())
            if any(self._written) and not any(p.spoken or p.sound for p in self._reply.parts):
                self._reply.add_text(_UNSPEAKABLE(self._locale), self._locale)
        except PetError as failure:
            error = failure
        except Exception as fault:  # noqa: BLE001 - its message or traceback may quote the user
            error = InternalError.of(fault)
        self._progress.stop("preempted")
        self._slow.set()
        await self.confirmed()
        self._show_reply()
        if error:
            self._stages.status.report(error)
            self._reply.wind_up()
        else:
            self._append_tail()
            self._reply.end()
        return error

    def _append_tail(self) -> None:
        reply = self._reply
        # After a question of the pet's, a yes to the reminder would pass for a yes to that.
        appendable = (self._written_whole or not reply.started) and not self.expects_answer
        if appendable and not (reply.outcome or reply.error or reply.ready_made):
            reply.delivery = self._stages.notifications.prepare_tail(self._related)
        if reply.delivery:
            said = reply.text(self._locale)
            joined = join_tail(said, reply.delivery.text, self._locale)
            reply.mode = "tail"
            reply.add_tail(joined.removeprefix(said.rstrip()), self._locale)

    async def _speak(self) -> None:
        await self._stages.floor.speak(self._reply, gate=self._confirmed)

    async def _fill_the_wait(self) -> None:
        await self._slow.wait()
        if self._progress.outcome is None and self._stages.floor.voice:
            await self._stages.floor.speak(self._progress)
            if not self._reply.started:
                self._stages.status.enter("thinking")

    async def _apologise(self, error: PetError) -> None:
        floor = self._stages.floor
        if isinstance(error, ServiceError) and self._stages.settings.voice_notifications.enabled:
            text = replacement_text(error.kind, self._locale)
            await floor.speak(Speech.of("replacement", text, self._locale))
        else:
            await floor.beep(soft_tone())

    def _remember(self) -> None:
        if not self._confirmed.is_set():
            return
        reply = self._reply
        self._stages.history.add_assistant(reply.remembered())
        self._stages.backend.settle(self, None if self.completed else reply.played_seconds)
        if self._heard.times and reply.times.keys() >= set(_STAGES[2:]):
            # Stages overlap, so each is charged only the time by which it outlasted the others.
            ends = accumulate([*self._heard.times, *map(reply.times.__getitem__, _STAGES[2:])], max)
            shares = [round((end - start) * 1000) for start, end in pairwise(ends)]
            timing = Timing(sum(shares), dict(zip(_STAGES, shares, strict=True)))
            self._stages.status.bus.emit(timing)

    def _show_reply(self) -> None:
        if self._confirmed.is_set() and not self._shown and any(self._written):
            self._shown = True
            self._stages.status.bus.emit(Reply("".join(self._written)))

    def _add(self, clauses: Iterable[Clause]) -> None:
        for clause in clauses:
            self._progress.stop("preempted")
            self._reply.add(Part(clause.spoken, clause.written))

    # The turn as its backend sees it: `dialogue.exchange.Exchange`.

    notes: tuple[str, ...] = ()

    async def confirmed(self) -> None:
        await self._confirmed.wait()

    released = confirmed

    def write(self, delta: str) -> None:
        self._written.append(delta)
        self._add(self._splitter.feed(delta))

    def write_whole(self, text: str) -> None:
        self._written_whole = not self._reply.started
        self.write(text)

    def play(self, sound: Sound, transcript: str = "") -> None:
        self._progress.stop("preempted")
        self._written.append(transcript)
        self._reply.add(Part(transcript, transcript, sound))

    def transcribed(self, question: str) -> None:
        if not self.question:
            text = clean(question, self._locale)
            phrases = WakePhrases(self._stages.settings.wake.phrases)
            self.question = phrases.after(text) or text
            self._stages.status.bus.emit(Transcript(self.question))
            self._stages.history.correct_user(self.question)
            if is_stop(self.question):
                self.was_stop = True
                self.cancel()

    def working(self) -> None:
        self._slow.set()

    def relate(self, codes: Iterable[str]) -> None:
        self._related.update(codes)

    def expect_answer(self) -> None:
        self.expects_answer = True

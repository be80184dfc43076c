"""The loop: standby, a question, its answer, and whatever interrupts it."""

import math

import trio

from voice_pet.engine.announcer import Announcer
from voice_pet.engine.piece import Speech
from voice_pet.engine.ports import Voice
from voice_pet.engine.turn import Stages, Turn
from voice_pet.errors import PetError, SttEmptyError
from voice_pet.listen.cues import Called, Cue, Heard, Paused, Silence, Talking, Woke
from voice_pet.listen.listener import Attention, Listener
from voice_pet.listen.words import has_words, is_stop
from voice_pet.locales import Text
from voice_pet.speak.clips import chime, soft_tone

MAX_PAUSE_SECONDS = 1.9
MAX_DISCARDS = 2
MAX_INTERRUPTIONS = 2  # in a row without the wake phrase: it may be a television
MAX_FOLLOW_UPS = 5  # likewise
LATE_WORDS_SECONDS = 5.0  # how long a finished reply waits for the words that paused it
DEAF_SECONDS = 120.0  # the listener counts samples, so it cannot time out without a microphone

_EMPTY = Text("没有听清。", "I did not catch that.")


class Runtime:
    def __init__(self, stages: Stages, listener: Listener, barge_in: Attention) -> None:
        self.turn: Turn | None = None  # the confirmed turn under way
        self._stages = stages
        self._status, self._floor = stages.status, stages.floor
        self._listener = listener
        self._barge_in = barge_in
        self._announcer = Announcer(stages)
        self._aside: Speech | None = None
        self._interruptions = self._follow_ups = 0
        self._resume_at = math.inf
        self._waiting = trio.CancelScope()

    @property
    def listening(self) -> bool:
        """Everything heard so far has been dealt with. File input waits for this."""
        waiting = self._listener.cues.statistics().tasks_waiting_receive > 0
        return waiting and self.turn is None and not self._listener.transcribing

    async def run(self, *, once: bool = False) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._listener.run)
            asked = False
            while not (once and asked):
                asked = await self._converse(await self._stand_by(), once=once)
            self._status.enter("standby")
            nursery.cancel_scope.cancel()

    async def say_aside(self, speech: Speech, voice: Voice) -> None:
        """Speak in standby, outside any turn; a call preempts it."""
        self._aside = speech
        try:
            await self._floor.speak(speech, voice=voice)
        finally:
            if self._aside is speech and not self._announcer.speech:
                self._status.enter("standby")

    async def _stand_by(self) -> Cue:
        """Announce reminders until the user calls."""
        self._listener.attend("wake")
        self._status.enter("standby")
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._announce)
            while not _is_call(cue := await self._next_cue()):
                if self._announcer.speech and self._weigh(cue) and is_stop(_text(cue)):
                    self._announcer.dismiss()
                    self._resume()
                elif isinstance(cue, Heard) and cue.stage == "final":
                    self._resume()  # other talk in the room is not meant for the pet
                elif isinstance(cue, Heard) and cue.error and not self._announcer.speech:
                    self._status.report(cue.error)
            self._announcer.preempt()
            if self._aside:
                self._aside.stop("preempted")
                self._aside = None
            nursery.cancel_scope.cancel()
        self._resume()
        return cue or Silence()

    async def _announce(self) -> None:
        while True:
            delivery = await self._announcer.next_delivery()
            self._listener.attend(self._barge_in, interrupting=True)
            await self._announcer.announce(delivery)
            self._listener.attend("wake")
            self._resume()
            self._status.enter("standby")

    async def _converse(self, first: Cue, *, once: bool) -> bool:
        """Take turns until the user has nothing more to say. Returns whether they said anything."""
        cue: Cue | None = first
        asked, self._interruptions, self._follow_ups = False, 0, 0
        if once:
            self._status.last_error = None  # an earlier announcement's is not this turn's
        async with trio.open_nursery() as nursery:
            while True:
                heard, turn = await self._hear_question(nursery, cue)
                asked = asked or heard is not None
                if heard is None or turn is None:
                    break
                cue = await self._answer(turn)
                if once or (cue is None and not self._open_follow_up(turn)):
                    break
            self._listener.attend("wake")
        return asked

    async def _hear_question(
        self, nursery: trio.Nursery, cue: Cue | None
    ) -> tuple[Heard | None, Turn | None]:
        """Listen to the end of an utterance, starting its turn early on a promising draft."""
        turn: Turn | None = None
        discards, invited = 0, cue is not None
        while True:
            if turn and (isinstance(cue, Talking | Silence) or _is_call(cue)):
                turn.cancel()
                turn, discards = None, discards + 1
            match cue:
                case Woke():
                    self._listener.wake_unread = False
                    self._interruptions, self._follow_ups, invited = 0, 0, True
                    self._status.enter("wake")
                    self._stages.backend.warm()
                    nursery.start_soon(self._floor.warm)
                case Called():
                    self._status.enter("wake")
                    nursery.start_soon(self._floor.beep, chime())
                case Talking() | Heard(stage="partial"):
                    self._status.enter("recording")
                case Paused():
                    self._status.enter("transcribing")
                case Heard(stage="draft") if self._worth_starting(cue) and discards < MAX_DISCARDS:
                    turn = self._start(nursery, cue)
                case Heard(stage="final") if not (cue.text or cue.meaningful):
                    if invited or cue.error:
                        await self._miss(cue.error or SttEmptyError("empty", _EMPTY))
                    return cue, None
                case Heard(stage="final") if is_stop(cue.text):
                    self._obey_stop()
                    return cue, None
                case Heard(stage="final"):
                    return cue, turn or self._start(nursery, cue)
                case Silence():
                    return None, None
            cue = await self._next_cue(DEAF_SECONDS) or Silence()

    def _obey_stop(self) -> None:
        self._announcer.dismiss()
        self._stages.backend.withdraw()

    def _worth_starting(self, draft: Heard) -> bool:
        promising = draft.meaningful and draft.completeness > 0 and not is_stop(draft.text)
        return promising and self._stages.settings.listen.speculate

    def _start(self, nursery: trio.Nursery, heard: Heard) -> Turn:
        turn = Turn(self._stages, heard)
        nursery.start_soon(turn.run)
        return turn

    async def _miss(self, error: PetError) -> None:
        self._listener.attend("wake")
        self._status.report(error)
        await self._floor.beep(soft_tone())

    async def _answer(self, turn: Turn) -> Cue | None:
        """See a turn to its end. Returns the cue that interrupted it, if one did."""
        wary = self._barge_in == "speech" and self._interruptions >= MAX_INTERRUPTIONS
        self._listener.attend("wake" if wary else self._barge_in, interrupting=True)
        self.turn = turn
        turn.confirm()
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._rouse_after, turn.done)
            cue = await self._watch(turn)
            if cue:
                self._interruptions = 0 if _is_call(cue) else self._interruptions + 1
                turn.cancel()
                if not _is_call(cue):
                    self._status.enter("recording")
            elif not wary:
                self._interruptions = 0
        self._resume()
        if turn.was_stop:
            self._obey_stop()
        self._announcer.cut = turn.sounding_reminder if cue else None
        self.turn = None
        return cue

    async def _watch(self, turn: Turn) -> Cue | None:
        answer, patience = None, math.inf
        # Words that began as the reply ended still count, so a pause is always seen through.
        while not turn.done.is_set() or self._resume_at < math.inf:
            if turn.done.is_set() and patience == math.inf:
                patience = trio.current_time() + LATE_WORDS_SECONDS
            cue = await self._next_cue(patience - trio.current_time())
            if _is_call(cue) or self._weigh(cue):
                return cue
            if trio.current_time() >= patience:
                break
            if isinstance(cue, Heard) and cue.stage == "final" and has_words(cue.text):
                answer = cue, trio.current_time()  # too short to interrupt, such as 好
        recent = answer is not None and trio.current_time() < answer[1] + 1
        return answer[0] if answer and recent and turn.expects_answer and turn.completed else None

    def _weigh(self, cue: Cue | None) -> bool:
        """Pause for a voice, and resume if it came to nothing. True for real words."""
        if isinstance(cue, Talking) and self._resume_at == math.inf:
            self._floor.speaker.paused = True
            self._resume_at = trio.current_time() + MAX_PAUSE_SECONDS
        elif isinstance(cue, Heard) and cue.meaningful:
            return True
        elif isinstance(cue, Silence) or (isinstance(cue, Heard) and cue.stage == "final"):
            self._resume()
            if isinstance(cue, Heard) and cue.error:
                self._status.report(cue.error)
        return False

    def _resume(self) -> None:
        self._floor.speaker.paused = False
        self._resume_at = math.inf

    def _open_follow_up(self, turn: Turn) -> bool:
        settings = self._stages.settings
        seconds = settings.listen.follow_up_seconds * (self._interruptions < MAX_INTERRUPTIONS)
        if turn.expects_answer:
            seconds = max(seconds, settings.wake.wait_seconds)
        if not (seconds and turn.completed and self._follow_ups < MAX_FOLLOW_UPS):
            return False
        self._follow_ups += 1
        self._listener.expect(seconds)
        self._status.enter("wake")
        return True

    async def _rouse_after(self, event: trio.Event) -> None:
        await event.wait()
        self._waiting.cancel()

    async def _next_cue(self, seconds: float = math.inf) -> Cue | None:
        """The next cue; None when the time is up, a pause ran out or the turn ended."""
        paused_until = self._resume_at if self._floor.speaker.paused else math.inf
        deadline = min(paused_until, trio.current_time() + seconds)
        with trio.CancelScope(deadline=deadline) as self._waiting:
            return await self._listener.cues.receive()
        if trio.current_time() >= paused_until:
            # `_resume_at` stays set, so the rest of this wordless sound cannot pause it again.
            self._floor.speaker.paused = False
        return None


def _is_call(cue: Cue | None) -> bool:
    """A wake or a typed question: unmistakably the user."""
    return isinstance(cue, Woke) or (isinstance(cue, Heard) and cue.audio is None)


def _text(cue: Cue | None) -> str:
    return cue.text if isinstance(cue, Heard) else ""

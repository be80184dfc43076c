"""The states of the conversation, and everything that is derived from them."""

import math
from typing import TypeAlias

from attrs import frozen

from voice_pet.engine.ports import Ring
from voice_pet.events import State
from voice_pet.listen.cues import Attention, Heard, Takes

# A television must not keep the pet talking. Each interruption without the wake phrase spends
# two of these, and going on over the start of a reply spends one.
PATIENCE = 4


@frozen
class Rules:
    """The settings that the conversation depends on."""

    barge_in: Takes = "speech"
    speculate: bool = True
    wait_seconds: float = 6.0
    follow_up_seconds: float = 0.0
    listen_after_question: bool = False


@frozen
class Streak:
    """What carries over from turn to turn, until the pet is back in standby."""

    poked: bool = False  # so it listens even if muted
    patience: int = PATIENCE
    follow_ups: int = 0
    ring_id: str = ""  # the alarm that the user spoke over, which waits until they have finished


@frozen
class Talk:
    """Someone is speaking while the pet has the floor."""

    until: float  # when the pause gives up on a sound that has no words
    words: bool = False
    holding: bool = True  # the speaker is paused for it


@frozen
class Standby:
    pass


@frozen
class Aside:
    """A voice's sample, or the tone for a question not understood. Anything may cut it."""

    shown: State = "standby"


@frozen
class Announcing:
    sounding: bool = False
    talk: Talk | None = None
    over_at: float = math.inf  # once a reminder is said, it can be snoozed until this time


@frozen
class Ringing:
    ring: Ring
    round: int = 0
    sounding: bool = False
    talk: Talk | None = None
    next_round_at: float = math.inf


@frozen
class Hearing:
    streak: Streak
    since: float  # the listener's latest cue
    shown: State = "wake"
    invited: bool = True  # the user called, so hearing nothing is worth a tone
    drafting: bool = False  # a turn has started on a draft
    drafts: int = 0


@frozen
class Ending:
    """How a turn's reply ended."""

    at: float
    listen_seconds: float  # how long to wait for more without the wake phrase
    expects_answer: bool
    chime: bool


@frozen
class Answering:
    streak: Streak
    confirm_at: float = math.inf  # finite while the user may yet go on with the question
    sounding: bool = False
    promised: bool = False
    talk: Talk | None = None
    ending: Ending | None = None
    short_answer: tuple[Heard, float] | None = None  # too short to interrupt, such as 好

    @property
    def open(self) -> bool:
        return self.confirm_at < math.inf


Phase: TypeAlias = Standby | Aside | Announcing | Ringing | Hearing | Answering

DEAF_SECONDS = 120.0  # the listener counts samples, so it cannot time out without a microphone
LATE_WORDS_SECONDS = 5.0  # how long a finished reply waits for the words that paused it


@frozen
class Conversation:
    rules: Rules = Rules()
    muted: bool = False
    phase: Phase = Standby()

    @property
    def talk(self) -> Talk | None:
        return self.phase.talk if isinstance(self.phase, Announcing | Ringing | Answering) else None

    @property
    def paused(self) -> bool:
        return self.talk is not None and self.talk.holding

    @property
    def shown(self) -> State:
        match self.phase:
            case Aside(shown=shown) | Hearing(shown=shown):
                return shown
            case Answering(talk=Talk(words=True)) | Answering(talk=Talk(), ending=Ending()):
                return "recording"
            case Answering(ending=None, sounding=sounding):
                return "speaking" if sounding else "thinking"
            case Announcing(sounding=True) | Ringing(sounding=True):
                return "speaking"
        return "standby"

    @property
    def microphone_open(self) -> bool:
        match self.phase:
            case Hearing(streak=streak) | Answering(streak=streak, open=True):
                return streak.poked or not self.muted
        return not self.muted

    @property
    def attention(self) -> Attention:
        barge_in = self.rules.barge_in
        if not self.microphone_open:
            return Attention("off")
        match self.phase:
            case Hearing():
                return Attention("speech", woken=True)
            case Answering(streak=streak, open=open, sounding=sounding, talk=talk):
                if barge_in == "speech" and streak.patience <= 0:
                    barge_in = "wake"
                takes = "speech" if talk or (open and not sounding) else barge_in
                return Attention(takes, interrupting=True, woken=True, resumable=open)
            case Announcing(sounding=sounding, talk=talk) | Ringing(sounding=sounding, talk=talk):
                return Attention(barge_in if sounding and not talk else "speech", interrupting=True)
        return Attention("wake")

    @property
    def conversing(self) -> bool:
        return isinstance(self.phase, Hearing | Answering)

    @property
    def idle(self) -> bool:
        """Nobody is speaking or waiting for an answer, so the pet's parts may be swapped."""
        match self.phase:
            case Announcing(over_at=until, talk=None) | Ringing(next_round_at=until, talk=None):
                return until < math.inf
        return isinstance(self.phase, Standby)

    @property
    def may_announce(self) -> bool:
        return isinstance(self.phase, Aside) or (self.idle and not isinstance(self.phase, Ringing))

    @property
    def deadline(self) -> float:
        talk = self.talk
        if talk and talk.words:
            return talk.until + DEAF_SECONDS
        pause = talk.until if talk and talk.holding else math.inf
        match self.phase:
            case Hearing(since=since):
                return since + DEAF_SECONDS
            case Answering(confirm_at=confirm_at, ending=ending):
                late = ending.at + LATE_WORDS_SECONDS if ending and talk else math.inf
                return min(pause, confirm_at, late)
            case Announcing(over_at=over_at):
                return min(pause, over_at + (LATE_WORDS_SECONDS if talk else 0))
        return pause

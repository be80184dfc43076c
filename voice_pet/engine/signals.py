"""What the conversation is told (events), and what it has the driver do (actions).

The listener's cues are events too; they are in `listen/cues.py`.
"""

from typing import Literal, TypeAlias

from attrs import frozen

from voice_pet.engine.ports import Delivery, Ring
from voice_pet.engine.states import Rules
from voice_pet.errors import PetError
from voice_pet.listen.cues import Cue, Heard


@frozen
class Typed:
    question: Heard


@frozen
class Poked:
    """A click, Enter or a shortcut, which stands for the wake phrase."""


@frozen
class Stopped:
    """A stop button, which stands for the word."""


@frozen
class Muted:
    muted: bool


@frozen
class SpeechStarted:
    """The first sample of some speech was played."""

    promise: bool = False  # it is a skill's word that it will make a change


@frozen
class SpeechEnded:
    """An announcement, a round of ringing, an aside or a turn's "one moment" is over."""

    may_snooze: bool = False


@frozen
class TurnEnded:
    """The turn has said all that it will."""

    completed: bool
    expects_answer: bool = False  # a skill or a tool waits for the answer
    asks: bool = False  # the reply merely ends with a question mark


@frozen
class ReminderDue:
    delivery: Delivery


@frozen
class RingDue:
    """This alarm should be ringing, or none should. It is repeated for as long as one should."""

    ring: Ring | None


@frozen
class Preview:
    """The user wants to hear a sample of a voice."""


@frozen
class Forget:
    pass


@frozen
class RulesChanged:
    rules: Rules


@frozen
class Deadline:
    """The state's own `deadline` has come."""


Event: TypeAlias = (
    Cue | Typed | Poked | Stopped | Muted | SpeechStarted | SpeechEnded | TurnEnded
    | ReminderDue | RingDue | Preview | Forget | RulesChanged | Deadline
)  # fmt: skip


@frozen
class StartTurn:
    """Begin to work on the answer, unseen and unheard."""

    question: Heard


@frozen
class Release:
    """Show the turn's question, and let its reply sound."""

    replaces: bool = False


@frozen
class Confirm:
    """Let the turn act on the world."""


@frozen
class Cancel:
    """End the turn or other speech under way.

    A turn that is `taken_back` leaves no trace. One that is `paused` goes on writing in silence.
    """

    how: Literal["cancelled", "preempted", "taken_back"] = "cancelled"
    paused: bool = False


@frozen
class Announce:
    delivery: Delivery


@frozen
class Decline:
    """Hand a notification back unsaid."""

    delivery: Delivery


@frozen
class SoundRing:
    ring: Ring
    round: int


@frozen
class Dismiss:
    """The user said stop: to this alarm, to a reminder that they cut, and to any open question."""

    ring_id: str = ""


@frozen
class Listen:
    """Have the listener report `Silence` if nobody speaks within this time."""

    seconds: float


@frozen
class Report:
    error: PetError


# `finish` marks the end of a question, where `run(once=True)` stops.
Simple: TypeAlias = Literal[
    "warm", "chime", "soft_tone", "sample", "drop_speech", "forget", "finish"
]
Action: TypeAlias = (
    StartTurn | Release | Confirm | Cancel | Announce | Decline | SoundRing | Dismiss
    | Listen | Report | Simple
)  # fmt: skip

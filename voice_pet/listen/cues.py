"""What the listener tells the engine, and what the engine has it listen for."""

from typing import Literal, TypeAlias

from attrs import field, frozen

from voice_pet.errors import PetError
from voice_pet.sound import Samples

Takes: TypeAlias = Literal["speech", "wake", "off"]


@frozen
class Attention:
    takes: Takes  # any speech, only the wake phrase, or nothing
    interrupting: bool = False  # the pet has the floor, so a voice must be surely a voice
    woken: bool = False  # the user has called the pet
    resumable: bool = False  # speech now may be the rest of the last question


@frozen
class Woke:
    """The wake phrase."""


@frozen
class Called:
    """Nothing has followed the wake phrase yet."""


@frozen
class Talking:
    """The user began to speak, or went on after a pause, which voids the last draft."""


@frozen
class Paused:
    """Silence began, and transcription with it."""


@frozen(eq=False)
class Heard:
    """Words from part of an utterance, from all of it so far, or from the finished one."""

    stage: Literal["partial", "draft", "final"]
    text: str = field(repr=False)
    meaningful: bool = True  # more than a noise or a mere 嗯
    completeness: float = 1  # how much it sounds like a whole sentence, from 0 to 1
    audio: Samples | None = field(default=None, repr=False)  # None when typed
    error: PetError | None = None
    times: tuple[float, ...] = ()  # last word, start of STT and end of STT, on trio's clock
    whole: "Heard | None" = None  # if this may be the rest of a question: both parts as one
    joined: bool = False  # this is such a whole
    answers_ring: bool = False  # it asks to snooze or end an alarm, so it needs no wake phrase


@frozen
class Silence:
    """Nobody spoke in time, or the microphone was lost."""


@frozen
class Settled:
    """The silence after a question has lasted so long that the user has surely finished."""


Cue: TypeAlias = Woke | Called | Talking | Paused | Heard | Silence | Settled

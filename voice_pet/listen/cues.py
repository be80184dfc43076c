"""What the listener tells the engine."""

from typing import Literal, TypeAlias

from attrs import field, frozen

from voice_pet.errors import PetError
from voice_pet.sound import Samples


@frozen
class Woke:
    """The wake phrase, or its stand-in: Enter, or a click."""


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


@frozen
class Silence:
    """Nobody spoke in time, or the microphone was lost."""


Cue: TypeAlias = Woke | Called | Talking | Paused | Heard | Silence

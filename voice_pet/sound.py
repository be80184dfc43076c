"""The audio records that every stage shares."""

from typing import TypeAlias

import numpy as np
import soxr
from attrs import frozen
from numpy.typing import NDArray

Samples: TypeAlias = NDArray[np.float32]  # mono, -1 to 1

LISTEN_RATE = 16_000
FRAME_SAMPLES = 512  # Silero's window
FRAME_SECONDS = FRAME_SAMPLES / LISTEN_RATE


@frozen(eq=False)
class Sound:
    """Mono float32 samples and their rate in Hz."""

    samples: Samples
    rate: int

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate

    def at_rate(self, rate: int) -> "Sound":
        if rate == self.rate:
            return self
        return Sound(soxr.resample(self.samples, self.rate, rate), rate)


@frozen(eq=False)
class Frame:
    """`FRAME_SAMPLES` of microphone audio at `LISTEN_RATE`, after echo cancelling."""

    samples: Samples
    echo: bool = False  # any speech in it may be the pet's own, so it must not start an utterance
    only_echo: bool = False  # and the echo path accounts for all of it, so it must not even wake
    retracts: bool = False  # what passed for a voice in the frames just before was the pet's own
    unknown_room: bool = False  # the pet has yet to speak here, so at first it will be deaf
    ahead: Samples | None = None  # a guess at newer samples, which the echo filter still holds

    @property
    def latest(self) -> Samples:
        """A frame's length of the newest sound."""
        if self.ahead is None:
            return self.samples
        return np.concatenate([self.samples[len(self.ahead) :], self.ahead])


def level(samples: Samples) -> float:
    """Root mean square, 0 to 1."""
    return float(np.sqrt(samples @ samples / len(samples))) if len(samples) else 0.0

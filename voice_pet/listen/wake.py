"""Runs the keyword model only around speech, which keeps a quiet room cheap."""

from collections import deque

import numpy as np

from voice_pet.listen.endpointer import frames_in
from voice_pet.listen.ports import WakeHit, WakeSpotter
from voice_pet.sound import Samples

_LEAD_FRAMES = frames_in(1.0)
_HANG_FRAMES = frames_in(1.0)


class WakeGate:
    def __init__(self, spotter: WakeSpotter) -> None:
        self._spotter = spotter
        self._skipped: deque[Samples] = deque(maxlen=_LEAD_FRAMES)
        self._open_for = 0

    def feed(self, frame: Samples, *, voiced: bool) -> WakeHit | None:
        self._open_for = _HANG_FRAMES if voiced else max(0, self._open_for - 1)
        if not self._open_for:
            self._skipped.append(frame)
            return None
        if len(self._skipped) == _LEAD_FRAMES:
            self._spotter.restart()
        samples = np.concatenate([*self._skipped, frame])
        self._skipped.clear()
        return self._spotter.feed(samples)

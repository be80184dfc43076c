"""Takes the pet's own voice out of the microphone, and marks the frames where some may remain."""

from collections import deque

import numpy as np
import soxr

from voice_pet.audio.speaker import Speaker
from voice_pet.sound import FRAME_SAMPLES, FRAME_SECONDS, LISTEN_RATE, Frame, Samples, level

STEP_SAMPLES = LISTEN_RATE // 100  # WebRTC works on 10 ms
REACH_FRAMES = round(0.8 / FRAME_SECONDS)
SILENT = 1e-4
_EMPTY = np.zeros(0, np.float32)


class Framer:
    """Cuts audio that holds no echo, such as a file's, into frames."""

    echo_free = True

    def __init__(self) -> None:
        self._rest = _EMPTY

    def feed(self, block: Samples) -> list[Frame]:
        """The frames that a block of microphone audio completes. An empty block marks a gap."""
        samples = np.concatenate([self._rest, block])
        whole, self._rest = np.split(samples, [len(samples) - len(samples) % FRAME_SAMPLES])
        return [Frame(frame) for frame in whole.reshape(-1, FRAME_SAMPLES)]


class EchoFilter(Framer):
    def __init__(self, speaker: Speaker, enabled: bool) -> None:
        self._speaker = speaker
        self._canceller = None
        if enabled:
            try:
                from pywebrtc_audio import EchoCanceller

                self._canceller = EchoCanceller(LISTEN_RATE)
            except ImportError:
                pass
        self._near = self._far = self._clean = _EMPTY
        self._resampler: soxr.ResampleStream | None = None
        self._rate = 0
        self._levels = deque([0.0], maxlen=REACH_FRAMES)
        self._peak = 0.0
        self._learnt = 0
        self.echo_free = self.cancels = self._canceller is not None

    def feed(self, block: Samples) -> list[Frame]:
        """The frames that a block of microphone audio completes. An empty block marks a gap."""
        if not len(block):
            self._speaker.played.clear()
            self._far = _EMPTY
            return []
        while self._speaker.played:
            sound = self._speaker.played.popleft()
            if self._resampler is None or sound.rate != self._rate:
                self._rate = sound.rate
                self._resampler = soxr.ResampleStream(sound.rate, LISTEN_RATE, 1, quality="LQ")
            self._far = np.concatenate([self._far, self._resampler.resample_chunk(sound.samples)])
        near = np.concatenate([self._near, block])
        active = max(level(self._far), self._peak, *self._levels) > SILENT
        count = len(near) - len(near) % STEP_SAMPLES if active and self.cancels else len(near)
        near, self._near = near[:count], near[count:]
        far, self._far = self._far[:count], self._far[count:]
        self._peak = max(self._peak, level(far))
        if active and count and self._canceller:
            near = self._canceller.process(near, np.pad(far, (0, count - len(far))))
        self._clean = np.concatenate([self._clean, near])
        frames = []
        while len(self._clean) >= FRAME_SAMPLES:
            samples, self._clean = self._clean[:FRAME_SAMPLES], self._clean[FRAME_SAMPLES:]
            self._levels.append(self._peak)
            self._learnt += self._peak > SILENT
            loudest = max(self._levels)
            trusted = self.cancels and self._learnt > 40 and level(samples) > 0.05 * loudest
            frames.append(Frame(samples, echo=loudest > SILENT and not trusted))
        if frames:
            self._peak = 0.0
        return frames

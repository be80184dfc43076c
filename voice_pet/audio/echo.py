"""Takes the pet's own voice out of the microphone, and marks the frames where some may remain."""

from collections import deque
from typing import Any

import numpy as np
import soxr

from voice_pet.audio.echo_path import PARTITIONS, SILENT
from voice_pet.audio.speaker import Speaker
from voice_pet.audio.talk_over import TalkOver
from voice_pet.sound import FRAME_SAMPLES, FRAME_SECONDS, LISTEN_RATE, Frame, Samples

STEP_SAMPLES = LISTEN_RATE // 100  # WebRTC works on 10 ms
STALE_FRAMES = round(10 / FRAME_SECONDS)  # of silence, in which clocks drift and volumes change
MAX_LAG_SAMPLES = FRAME_SAMPLES // 2  # well under the shortest way from speaker to microphone
LAG_FRAMES = 16  # the least backlog in this many frames is lag, and the rest is jitter
_EMPTY = np.zeros(0, np.float32)


class Framer:
    """Cuts audio that holds no echo, such as a file's, into frames."""

    echo_free = True

    def __init__(self) -> None:
        self._rest = _EMPTY

    def feed(self, block: Samples) -> list[Frame]:
        """The frames that a block of microphone audio completes. An empty block marks a gap."""
        samples = np.concatenate([self._rest, block])
        whole = len(samples) - len(samples) % FRAME_SAMPLES
        self._rest = samples[whole:]
        return [Frame(frame) for frame in samples[:whole].reshape(-1, FRAME_SAMPLES)]


class EchoFilter(Framer):
    """It works only while the speaker's sound may be in the air, which keeps standby cheap."""

    def __init__(self, speaker: Speaker, enabled: bool) -> None:
        super().__init__()
        self._speaker = speaker
        self._canceller = _start_canceller() if enabled else None
        self.echo_free = self._canceller is not None
        self._talk_over = TalkOver()
        self._played = _EMPTY
        self._resampler: soxr.ResampleStream | None = None
        self._rate = 0
        self._quiet_frames = STALE_FRAMES
        self._closed_frames = 0
        self._backlogs = deque([0], maxlen=LAG_FRAMES)
        self._uncancelled = np.zeros((2, 0), np.float32)
        self._cancelled = np.zeros(STEP_SAMPLES, np.float32)

    def feed(self, block: Samples) -> list[Frame]:
        self._collect_played()
        if not len(block):
            self._played = _EMPTY
            self._talk_over = TalkOver()  # it may be other devices altogether
        return [self._filter(frame.samples) for frame in super().feed(block)]

    def _collect_played(self) -> None:
        while self._speaker.played:
            sound = self._speaker.played.popleft()
            if self._resampler is None or sound.rate != self._rate:
                self._rate = sound.rate
                self._resampler = soxr.ResampleStream(sound.rate, LISTEN_RATE, 1, quality="LQ")
            resampled = self._resampler.resample_chunk(sound.samples)
            self._played = np.concatenate([self._played, resampled])

    def _filter(self, heard: Samples) -> Frame:
        played, self._played = self._played[:FRAME_SAMPLES], self._played[FRAME_SAMPLES:]
        unknown = self.echo_free and not self._talk_over.path.known
        self._closed_frames = 0 if len(played) else self._closed_frames + 1
        if self._closed_frames == PARTITIONS:  # the next stream will have a delay of its own
            self._quiet_frames = max(self._quiet_frames, STALE_FRAMES - 1)
        elif self._closed_frames > PARTITIONS:
            return Frame(heard, unknown_room=unknown)
        sounding = played.any() and np.abs(played).max() > SILENT
        self._quiet_frames = 0 if sounding else self._quiet_frames + 1
        if self._quiet_frames == STALE_FRAMES:
            self._talk_over.path.rest()
        if 0 < len(played) < FRAME_SAMPLES and self._quiet_frames < STALE_FRAMES:
            # The speaker's block is late, and all that follows will be as much later here.
            self._talk_over.path.delay(len(played) - FRAME_SAMPLES)
        self._backlogs.append(len(self._played))
        if self._quiet_frames > PARTITIONS:
            if self._quiet_frames < STALE_FRAMES:
                self._talk_over.path.coast()
            self._drop_lag()
            return Frame(heard, unknown_room=unknown)
        if self._canceller is None:
            return Frame(heard, echo=True)
        played = np.pad(played, (0, FRAME_SAMPLES - len(played)))
        return self._talk_over.separate(heard, self._cancel(heard, played), played)

    def _drop_lag(self) -> None:
        """A fast speaker clock piles samples up, until the echo would come before its cause."""
        least = min(self._backlogs)
        steady = max(self._backlogs) - least < 4 * FRAME_SAMPLES  # not catching up after a stall
        if least > MAX_LAG_SAMPLES and steady and not self._played.any():
            lag = least - MAX_LAG_SAMPLES // 2
            self._played = self._played[lag:]
            self._backlogs.append(0)
            if self._quiet_frames < STALE_FRAMES:  # later drift was never followed
                self._talk_over.path.delay(lag)

    def _cancel(self, heard: Samples, played: Samples) -> Samples:
        assert self._canceller
        pending = np.hstack([self._uncancelled, [heard, played]])
        whole = pending.shape[1] // STEP_SAMPLES * STEP_SAMPLES
        (near, far), self._uncancelled = pending[:, :whole].copy(), pending[:, whole:]
        cancelled: Samples = np.concatenate([self._cancelled, self._canceller.process(near, far)])
        self._cancelled = cancelled[FRAME_SAMPLES:]
        return cancelled[:FRAME_SAMPLES]


def _start_canceller() -> Any:
    try:
        from pywebrtc_audio import EchoCanceller
    except ImportError:
        return None
    return EchoCanceller(LISTEN_RATE)

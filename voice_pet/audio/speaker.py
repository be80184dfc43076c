"""The one speaker stream: what is queued, what is paused, and what has really been played."""

import threading
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Protocol

import numpy as np
import soxr
import trio

from voice_pet.errors import PlaybackError
from voice_pet.locales import Text
from voice_pet.sound import Samples, Sound, level

POLL_SECONDS = 0.01
STALL_SECONDS = 2.0
PLAYED_BLOCKS = 800

_STALLED = Text(
    "扬声器没有响应。请检查它是否还连着。",
    "The speaker stopped taking sound. Check that it is still connected.",
)


class Output(Protocol):
    """A device, file or simulation that calls `Speaker.pull` for its samples."""

    @property
    def rate(self) -> int:
        """Valid once open."""

    @property
    def latency(self) -> float:
        """Seconds from `pull` to the air."""

    @property
    def warm_at(self) -> float:
        """The trio time from which a newly opened stream loses no sound."""

    async def open(self, speaker: "Speaker") -> None:
        """Start pulling, unless already doing so. Raises `PlaybackError`."""


class Track:
    """One owner's sound, from its first sample to its last."""

    def __init__(self, output: Output) -> None:
        self.rate = output.rate
        self.error: PlaybackError | None = None
        self.volume: float | None = None  # in percent, in place of the speaker's
        self._output = output
        self._blocks: deque[Samples] = deque()
        self._written = 0
        self._pulled = 0
        self._pulls = 0
        self._silenced = False
        self._resampler: soxr.ResampleStream | None = None
        self._source_rate = self.rate

    @property
    def started(self) -> bool:
        return self._pulled > 0

    @property
    def played_seconds(self) -> float:
        return self._pulled / self.rate

    def write(self, sound: Sound, *, continued: bool = False) -> None:
        """Queue sound. `continued` means that more of the same waveform may follow."""
        if sound.rate != self._source_rate:
            self.flush()
        if self._resampler is None and sound.rate != self.rate:
            self._resampler = soxr.ResampleStream(sound.rate, self.rate, 1)
        self._source_rate = sound.rate
        resampler = self._resampler
        self._queue(resampler.resample_chunk(sound.samples) if resampler else sound.samples)
        if not continued:
            self.flush()

    def silence(self) -> None:
        """Play no more of this track, from this instant."""
        self._silenced = True

    def displace(self) -> None:
        """Another track took over, so there is nothing left to wait for."""
        self._written = self._pulled

    async def wait_for_start(self) -> None:
        await self._wait_until_pulled(min(1, self._written))

    async def wait_for_room(self, seconds: float) -> None:
        """Wait until at most `seconds` of sound are queued."""
        await self._wait_until_pulled(self._written - int(seconds * self.rate))

    async def drain(self) -> None:
        """Wait until the last sample has left the speaker."""
        self.flush()
        await self._wait_until_pulled(self._written)
        await trio.sleep(self._output.latency)
        if self.error:
            raise self.error

    async def _wait_until_pulled(self, count: int) -> None:
        # Polling keeps the device's callback free of anything but copying.
        pulls, idle = self._pulls, 0.0
        while self._pulled < min(count, self._written) and not self.error:
            await trio.sleep(POLL_SECONDS)
            pulls, idle = self._pulls, idle + POLL_SECONDS if pulls == self._pulls else 0.0
            if idle > STALL_SECONDS:
                self.error = PlaybackError("stalled", _STALLED)
        if self.error:
            raise self.error

    def flush(self) -> None:
        if self._resampler is not None:
            self._queue(self._resampler.resample_chunk(np.zeros(0, np.float32), last=True))
            self._resampler = None

    def _queue(self, samples: Samples) -> None:
        self._written += len(samples)
        self._blocks.append(samples)

    def fill(self, out: Samples) -> None:
        """Move the next samples into `out`, which is empty while the speaker is paused."""
        self._pulls += 1
        at = 0
        while self._blocks and at < len(out) and not self._silenced:
            block = self._blocks.popleft()
            count = min(len(block), len(out) - at)
            out[at : at + count] = block[:count]
            if count < len(block):
                self._blocks.appendleft(block[count:])
            at += count
        self._pulled += at


class Speaker:
    def __init__(self, output: Output, volume: int = 100) -> None:
        self.output = output
        self.volume = volume  # percent
        self.paused = False
        # Every block handed to the output, silence included: the echo canceller's reference.
        self.played: deque[Sound] = deque(maxlen=PLAYED_BLOCKS)
        self._last = np.zeros(0, np.float32)
        self._track: Track | None = None
        self._lock = threading.Lock()

    @property
    def busy(self) -> bool:
        return self._track is not None

    @property
    def level(self) -> float:
        return level(self._last) if self.busy else 0.0

    async def open(self) -> None:
        await self.output.open(self)

    @asynccontextmanager
    async def track(self, *, lead_in: bool = True) -> AsyncIterator[Track]:
        """Own the speaker. Leaving the block drops whatever has not been played."""
        await self.open()
        if lead_in:
            await trio.sleep_until(self.output.warm_at)
        if self._track is not None:
            self._track.displace()
        track = self._track = Track(self.output)
        try:
            yield track
        finally:
            with self._lock:
                if self._track is track:
                    self._track = None

    def pull(self, count: int) -> Samples:
        """The next `count` samples. The output calls this, from any thread."""
        out = np.zeros(count, np.float32)
        with self._lock:
            if (track := self._track) is not None and track.error is None:
                track.fill(out[:0] if self.paused else out)
                out *= ((track.volume or self.volume) / 100) ** 2  # roughly even steps of loudness
        self._last = out
        self.played.append(Sound(out, self.output.rate))
        return out

    def fail(self, error: PlaybackError) -> None:
        """The output was lost: whatever is playing fails."""
        if self._track is not None:
            self._track.error = error

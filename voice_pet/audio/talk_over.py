"""Finds the user's voice under the pet's, and keeps it whole.

WebRTC's canceller alone mutes a user who is no louder than the echo, and in a reverberant room
lets bursts of echo through. So its verdict counts only where the echo path leaves room for doubt.
"""

import numpy as np

from voice_pet.audio.echo_path import EchoPath, blur, power
from voice_pet.sound import FRAME_SAMPLES, Frame, Samples

CERTAIN = 4.0  # a bin with this many times the expected echo holds something else
TALK_SHARE = 0.3  # of the expected echo: the certain bins' excess at which someone is talking
TALK_FRAMES = 3
PLAIN_SHARE = 200.0
HOLD_FRAMES = 6  # the VAD may need a few frames more
FLOOR = 0.03
HISS_POWER = 1e-6 * FRAME_SAMPLES / 2

_HOP = FRAME_SAMPLES // 2
_WINDOW = np.sqrt(np.hanning(FRAME_SAMPLES + 1)[:-1]).astype(np.float32)
_SPEECH_BINS = slice(3, 130)  # 100 to 4000 Hz


class TalkOver:
    def __init__(self) -> None:
        self.path = EchoPath()
        self._tails = np.zeros((4, _HOP), np.float32)
        self._overlap = np.zeros(_HOP, np.float32)
        self._ringing = np.zeros(_HOP + 1, np.float32)
        self._background = np.zeros(_HOP + 1, np.float32)
        self._run = self._hold = 0

    def separate(self, heard: Samples, cancelled: Samples, played: Samples) -> Frame:
        """One frame each of the microphone, of what WebRTC made of it, and of the speaker."""
        estimate = self.path.estimate(heard, played)
        spectra = self._analyse(heard - estimate.echo, estimate.echo, heard, cancelled)
        rest, echo, whole, webrtc = power(spectra).mean(axis=1)
        self._ringing = np.maximum(echo, 0.7 * self._ringing)
        expected = estimate.doubt + 0.05 * (blur(self._ringing, 3) + blur(self._ringing, 65))
        excess = np.maximum(0, np.minimum(rest, whole) - CERTAIN * expected)

        kept = np.maximum(excess, webrtc * (rest > expected))
        # Music with holes in the shape of the pet's voice would sound like speech: fill them.
        visible = 1 / (1 + CERTAIN * expected / (self._background + rest / 10 + 1e-9))
        change = kept - self._background
        self._background += 0.1 * change * np.where(change > 0, 1, visible)
        kept = np.maximum(kept, self._background if self.path.settled else webrtc)
        gain = np.clip(np.sqrt(kept / (rest + 1e-12)), FLOOR, 1)

        enough = TALK_SHARE * (expected + HISS_POWER)[_SPEECH_BINS].sum()
        unexplained = self.path.settled and excess[_SPEECH_BINS].sum() > enough
        self._run = self._run + 1 if unexplained else 0
        mistaken = TALK_FRAMES <= self._run <= TALK_FRAMES + HOLD_FRAMES and self.path.stale
        if mistaken:  # the volume changed, a busy computer slipped a block, or the laptop moved
            self.path.recheck()
            self._run = self._hold = 0
        # No slip or change of volume makes an echo this much louder, so there is no need to wait.
        plain = unexplained and excess[_SPEECH_BINS].sum() > PLAIN_SHARE / TALK_SHARE * enough
        talks = self._run >= TALK_FRAMES or (plain and not (self.path.faded or mistaken))
        self._hold = HOLD_FRAMES if talks else max(0, self._hold - 1)
        talking = self._hold > 0 and self.path.settled
        return Frame(
            self._synthesise(spectra[0] * gain),
            echo=not talking,
            only_echo=self.path.settled and not unexplained,
            retracts=mistaken,
            ahead=self._look_ahead(gain),
        )

    def _analyse(self, *signals: Samples) -> np.ndarray:
        """Two half-overlapping spectra of each signal."""
        joined = np.hstack([self._tails, signals])
        self._tails = joined[:, -_HOP:]
        return np.fft.rfft(np.stack([joined[:, :-_HOP], joined[:, _HOP:]], axis=1) * _WINDOW)

    def _synthesise(self, spectra: np.ndarray) -> Samples:
        first, second = np.fft.irfft(spectra) * _WINDOW
        samples = np.concatenate([self._overlap + first[:_HOP], first[_HOP:] + second[:_HOP]])
        self._overlap = second[_HOP:]
        return samples.astype(np.float32)

    def _look_ahead(self, gain: np.ndarray) -> Samples:
        """How the half frame that is still held would come out, if silence followed it."""
        spectrum = np.fft.rfft(self._tails[0] * _WINDOW[:_HOP], FRAME_SAMPLES)
        rising = (np.fft.irfft(spectrum * gain) * _WINDOW)[:_HOP]
        samples: Samples = (self._overlap + rising).astype(np.float32)
        return samples

"""A model of the way from speaker to microphone, which knows how wrong it may be.

It is a Kalman filter in the frequency domain, with one partition for each frame of delay.
"""

from collections import deque

import numpy as np
from attrs import frozen

from voice_pet.sound import FRAME_SAMPLES, FRAME_SECONDS, LISTEN_RATE, Samples

PARTITIONS = round(0.9 / FRAME_SECONDS)  # the longest delay, plus the room's reverberation
LEARNING_FRAMES = round(0.7 / FRAME_SECONDS)
RELEARNING_FRAMES = round(0.4 / FRAME_SECONDS)
YOUNG_FRAMES = round(1.5 / FRAME_SECONDS)
SEEKING_FRAMES = round(0.8 / FRAME_SECONDS)
RECHECK_FRAMES = round(0.25 / FRAME_SECONDS)
FOUND = 7.0  # standard deviations, at the delay where a known path's echo is found again
TONE_BINS, TONE_HZ = 15, 700  # a voice fills more of the spectrum, unless it hums lower
TONE_FRAMES = round(0.3 / FRAME_SECONDS)  # in which a tone's echo may still come
MOVED = 0.03  # the share of a path found again that is taken to have changed
AUDIBLE_PATH = 0.05  # of the prior's power; a fainter path is that of headphones
CHANGE = 0.002  # the share of the path that is expected to change in a frame
MAX_DRIFT = 300e-6 * FRAME_SAMPLES  # in samples a frame, between the two devices' clocks
SAME_SOUND = 10.0  # a person talking over the pet scores about 4, and a shifted echo 14
FAR_MORE = 30.0  # times the expected echo's power, which takes a sound from the room
MAX_GROWTH = 200.0  # the same, for a speaker turned up by 24 dB
FAR_LESS = 300.0  # a microphone this many times quieter than was allowed for means headphones
FADED = 0.1  # of the power of the loudest path known
SILENT = 1e-4

_BINS = FRAME_SAMPLES + 1
# 2 to 150 ms either way. Some unshifted echo is always left, even under a person's voice.
_SLIPS = np.r_[32:2400, -2400:-32]
_NEAR = np.r_[-2400:2400]
_PHASE = 1j * np.linspace(0, np.pi, _BINS, dtype=np.float32)
_WHOLE_PHASE = 1j * np.linspace(0, np.pi, PARTITIONS * FRAME_SAMPLES // 2 + 1, dtype=np.float32)
# Before anything is known: an echo may come at any delay up to 0.3 s, and then dies away.
_DELAYS = np.arange(PARTITIONS, dtype=np.float32)[:, None] * FRAME_SECONDS
_PRIOR = np.tile(0.05 * np.exp(-6 * np.maximum(0, _DELAYS - 0.3)), _BINS)


def power(spectrum: np.ndarray) -> np.ndarray:
    result: np.ndarray = spectrum.real**2 + spectrum.imag**2
    return result


def blur(values: np.ndarray, bins: int) -> np.ndarray:
    return np.convolve(values, np.full(bins, 1 / bins, np.float32), "same")


def _is_tone(window: Samples) -> bool:
    pitches = power(np.fft.rfft(window * np.hanning(len(window))))
    high = pitches.argmax() * LISTEN_RATE / len(window) > TONE_HZ
    return bool(high and (pitches > pitches.max() / 3000).sum() <= TONE_BINS)


def _response(weights: np.ndarray) -> np.ndarray:
    """The partitions as one impulse response."""
    return np.fft.irfft(weights)[:, :FRAME_SAMPLES].ravel()


@frozen(eq=False)
class Estimate:
    echo: Samples
    doubt: Samples  # the power, in each bin of a frame's spectrum, that `echo` may have missed


class EchoPath:
    def __init__(self) -> None:
        self._weights = np.zeros((PARTITIONS, _BINS), np.complex64)
        self._loudest = self._weights.copy()
        self._played = np.zeros_like(self._weights)
        self._distorted = np.zeros_like(_PRIOR)
        self._variance = _PRIOR.copy()
        self._unknown = np.ones_like(_PRIOR)  # the share of each weight still to be learnt
        self._error_power = np.zeros(_BINS, np.float32)
        self._last = np.zeros(FRAME_SAMPLES, np.float32)
        self._errors = deque([self._last], maxlen=3)
        self._drift = self._coasted = 0.0
        self._heard = 0.0  # the microphone's recent peak power
        # A tone's echo fits at many delays, and so does any voice with that pitch in it.
        self._tone_for = 0
        self._moments = np.zeros(3)
        self._learning, self._age = LEARNING_FRAMES, 0
        self._seeking = self._sounded = 0
        self._evidence = np.zeros(len(_NEAR))

    @property
    def settled(self) -> bool:
        return not (self._learning or self._seeking)

    @property
    def known(self) -> bool:
        return self._sounded >= LEARNING_FRAMES

    @property
    def faded(self) -> bool:
        return bool(power(self._weights).sum() < FADED * power(self._loudest).sum())

    @property
    def stale(self) -> bool:
        """A person's voice is unrelated to the estimate; what a stale estimate leaves is not."""
        if self._tone_for:
            return False
        both, errors, echoes = self._moments
        related = both**2 > 0.2 * errors * echoes and errors > 0.25 * echoes > 1e-3
        # The echo has grown. The model also fits a loud voice a little, hence the limit.
        if related and both > 0 and errors < MAX_GROWTH * echoes:
            return True
        # One that has shrunk or shifted cannot leave far more than was expected.
        if errors < FAR_MORE * echoes and (
            related or self._likeness(self._weights)[_SLIPS].max() > SAME_SOUND
        ):
            return True
        # A muted speaker taught it that there is no echo, and now the old one may be back.
        return bool(self.faded and self._likeness(self._loudest)[_NEAR].max() > SAME_SOUND)

    def _likeness(self, weights: np.ndarray) -> np.ndarray:
        """In standard deviations, how well the latest errors match a path's echo at each shift."""
        played = self._played_samples()
        size, errors = len(played), np.concatenate(self._errors)
        heard = np.fft.rfft(errors * np.hanning(len(errors)) ** 0.5, size)
        cross = heard * (np.fft.rfft(played) * np.fft.rfft(_response(weights))).conj()
        cross[size // 4 :] = 0  # above 4 kHz, a voice has little to compare
        by_shift = np.roll(np.fft.irfft(cross / (np.abs(cross) + 1e-12)), -len(errors))
        return by_shift / float(by_shift.std() + 1e-12)

    def _played_samples(self) -> np.ndarray:
        return np.fft.irfft(self._played[::-1])[:, FRAME_SAMPLES:].ravel()

    def rest(self) -> None:
        """After a silence the room is likely the same, but the echo's delay is not.

        Finding the old path at its new delay takes a few frames, even while the user speaks.
        Learning it again would take over a second, and would learn the user's voice too.
        """
        audible = power(self._weights).sum() > AUDIBLE_PATH * _PRIOR.sum()
        if audible and self._age >= LEARNING_FRAMES and not self._learning:
            under_way = int(power(self._weights).sum(axis=1).argmax())
            self._seeking, self._evidence = SEEKING_FRAMES + under_way, np.zeros(len(_NEAR))
            self._moments[:] = 0
        else:
            self.doubt()

    def recheck(self) -> None:
        """The path seems to have changed. It is looked for briefly before it is learnt again.

        What seemed a change may have been the user's voice, which must not be learnt as echo.
        """
        if self.faded:
            self.doubt()
        else:
            self.rest()
            self._seeking = min(self._seeking, RECHECK_FRAMES)

    def _seek(self) -> None:
        if not self._tone_for:
            self._evidence += self._likeness(self._weights)[_NEAR]
        self._seeking -= 1
        at = int(self._evidence[1:-1].argmax()) + 1
        before, peak, after = self._evidence[at - 1 : at + 2]
        if peak > FOUND * self._evidence.std() > 0:
            old = self._weights.copy()
            self.delay(_NEAR[at] + (after - before) / (2 * (2 * peak - before - after) + 1e-9))
            heard = np.concatenate(self._errors)
            spectrum = np.fft.rfft(self._played_samples()) * np.fft.rfft(_response(self._weights))
            echo = np.fft.irfft(spectrum)[-len(heard) :]
            if 0.6 < heard @ echo / (echo @ echo + 1e-9) < 1.4:  # the volume is the same too
                self._variance = np.maximum(self._variance, MOVED * power(self._weights))
                self._errors.extend(np.split((heard - echo).astype(np.float32), len(self._errors)))
                self._seeking = 0
                return
            self._weights = old
        if not self._seeking:
            self.doubt()

    def doubt(self) -> None:
        """The path may have changed: keep the estimate, but believe it no more than a guess."""
        known = power(self._weights)
        # Headphones are likely still headphones, so a quiet path keeps a modest prior.
        share = np.clip(8 * (known + self._variance).sum() / _PRIOR.sum(), 0.03, 1)
        self._variance = np.maximum(share * _PRIOR, known)
        self._learning, self._age = max(self._learning, RELEARNING_FRAMES), 0
        self._seeking = 0

    def delay(self, samples: float) -> None:
        """Move the whole path. Partitions that each moved alone would slowly diverge."""
        spectrum = np.fft.rfft(_response(self._weights)) * np.exp(-_WHOLE_PHASE * samples)
        partitions = np.fft.irfft(spectrum).reshape(PARTITIONS, -1)
        self._weights[:] = np.fft.rfft(partitions, 2 * FRAME_SAMPLES)

    def coast(self) -> None:
        """A frame has passed with nothing to learn from, but the clocks went on drifting."""
        self._coasted += self._drift

    def estimate(self, heard: Samples, played: Samples) -> Estimate:
        """The echo in one frame of the microphone, which then refines the model."""
        if self._coasted:
            self.delay(-self._coasted)
            self._coasted = 0.0
        window, self._last = np.concatenate([self._last, played]), played
        self._tone_for = TONE_FRAMES if _is_tone(window) else max(0, self._tone_for - 1)
        self._played = np.vstack([np.fft.rfft(window), self._played[:-1]])
        # A driven speaker adds roughly the cube of its signal, which no linear path explains.
        self._distorted = np.vstack([power(np.fft.rfft(window**3)), self._distorted[:-1]])
        spectrum = (self._played * self._weights).sum(axis=0)
        echo: Samples = np.fft.irfft(spectrum)[FRAME_SAMPLES:].astype(np.float32)
        if self._seeking:
            self._errors.append(heard)
            if np.abs(played).max() > SILENT:
                self._seek()
            unknown = np.maximum(_PRIOR, power(self._weights))
            return Estimate(np.zeros_like(echo), (power(self._played) * unknown).sum(0)[::2] / 4)
        self._errors.append(error := heard - echo)
        missed = self._learn(error, echo)
        self._moments += 0.5 * ([error @ echo, error @ error, echo @ echo] - self._moments)
        if np.abs(played).max() > SILENT:
            self._learning, self._age = max(0, self._learning - 1), self._age + 1
            self._sounded += 1
            if power(self._weights).sum() > power(self._loudest).sum():
                self._loudest = self._weights.copy()
        distortion = blur((self._distorted * power(self._weights)).sum(axis=0), 17)
        return Estimate(echo, (missed + distortion)[::2] / 4)

    def _learn(self, error: Samples, echo: Samples) -> np.ndarray:
        error_spectrum, echo_spectrum = np.fft.rfft(
            np.pad([error, echo], [(0, 0), (FRAME_SAMPLES, 0)])
        )
        self._error_power += 0.2 * (power(error_spectrum) - self._error_power)
        played = power(self._played)
        missed: np.ndarray = (played * self._variance).sum(axis=0)
        if self._age < YOUNG_FRAMES and missed.sum() < self._error_power.sum():
            self._allow_for_more(float(missed.sum()))
        self._heard = max(float(power(error_spectrum + echo_spectrum).sum()), 0.8 * self._heard)
        if self._age >= LEARNING_FRAMES and missed.sum() > FAR_LESS * self._heard:
            self._variance = np.minimum(self._variance, self._variance / 2 + _PRIOR / 100)
        # Without its neighbours and the mean, a bin between two harmonics would diverge.
        spread = np.maximum(missed, blur(missed, 5)) + 0.3 * missed.mean()
        gain = self._variance / (spread + 2 * self._error_power + 1e-9)
        self._weights += 2 * gain * self._played.conj() * error_spectrum
        # Needed even with no drift: it also trims the step to each partition's own taps.
        self.delay(-self._follow_drift(error_spectrum, echo_spectrum * _PHASE))
        learnt = gain * played / 2
        self._variance *= 1 - CHANGE - learnt
        if self._age < YOUNG_FRAMES:
            self._expect_as_loud_elsewhere(learnt)
        self._variance += CHANGE * (power(self._weights) + _PRIOR / 100)
        return missed

    def _expect_as_loud_elsewhere(self, learnt: np.ndarray) -> None:
        """Pitches not played yet will echo about as loudly as those that were."""
        self._unknown *= 1 - learnt
        known = ((1 - self._unknown) ** 2).sum(axis=1, keepdims=True)
        loudness = power(self._weights).sum(axis=1, keepdims=True) / (known + 10)
        self._variance = np.maximum(self._variance, loudness * self._unknown / 2)

    def _allow_for_more(self, missed: float) -> None:
        """More is heard than the prior allows for: a loud echo, unless it is a person."""
        both, errors, echoes = self._moments
        if both > 0 and both**2 > 0.01 * errors * echoes:
            self._variance *= min(3.0, 1.2 * float(self._error_power.sum()) / (missed + 1e-9))
            self._learning = max(self._learning, 4)

    def _follow_drift(self, error: np.ndarray, slope: np.ndarray) -> float:
        """An error that looks like the echo's slope is a shift in time. Returns it in samples."""
        trust = 1 / (self._error_power + 1e-9)
        shift = (trust * (error * slope.conj()).real).sum() / ((trust * power(slope)).sum() + 30)
        self._drift = float(np.clip(self._drift + 0.02 * shift, -MAX_DRIFT, MAX_DRIFT))
        return self._drift + 0.5 * float(shift)

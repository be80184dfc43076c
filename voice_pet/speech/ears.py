"""The two small models that run in the pet's own process, on one thread, frame by frame."""

from collections import deque
from collections.abc import Callable
from itertools import takewhile
from typing import Any

import numpy as np

from voice_pet.listen.ports import WakeHit
from voice_pet.sound import FRAME_SAMPLES, FRAME_SECONDS, LISTEN_RATE, Samples, level

# sherpa-onnx counts the VAD's samples in 32 bits, which overflows after 37 hours.
RESET_IN_SILENCE_FRAMES = round(600 / FRAME_SECONDS)
RESET_ANYWAY_FRAMES = round(3600 / FRAME_SECONDS)

STIR = 1.5  # times the noise floor's level
FLOOR_RISE = 1.002  # in a frame: the floor doubles in about ten seconds
ALERT_AFTER_SPEECH = round(2 / FRAME_SECONDS)
ALERT_AFTER_STIR = round(0.4 / FRAME_SECONDS)

# Silero takes three frames to let go of a word, but a sound that has died away is plainly over.
# In a room, the gap before a p or a t is seldom this deep for a whole frame.
FADED = 10 ** (-25 / 20)  # of the speech's recent peak
FADED_STEP = 128
PEAK_DECAY = 0.97  # in a frame

SUDDEN = 6.0  # times the level of the loudest frame in the calm before
CALM_FRAMES = round(0.5 / FRAME_SECONDS)
SUDDEN_FRAMES = 4  # by then the other streams have caught up
SUDDEN_STEP = 128

# The keyword model decodes chunks of eight 40 ms steps.
STEP_SECONDS = 0.04
CHUNK_STEPS = 8
CONFIRM_STEPS = 2  # blanks after the last token, before a hit is reported
SELF_RESET_STEPS = 40  # the stream resets itself, unannounced, no sooner than this
# A token is stamped after its sound has begun, and the last vowel outlasts its stamp.
ONSET_SECONDS = 0.15
RELEASE_SECONDS = 0.12
HISS = 1e-4  # the model hears words in the digital silence of a file or a noise gate
SOUNDLESS = 10 ** (-26 / 20)  # of the phrase's loudest frame
AROUND_A_STAMP = (-0.15, 0.25)  # in seconds
KEPT_FEEDS = round(6 / FRAME_SECONDS)  # a feed is a frame or more

# A second opinion on a hit, given the recent audio, the tokens, and their times in that audio.
Confirm = Callable[[Samples, list[str], list[float]], bool]


class SileroStream:
    def __init__(self, model: Any) -> None:
        self._model = model
        # Silero 5 and later also want the last 64 samples of the frame before.
        self._window = np.zeros(model.window_size(), np.float32)
        self._frames = 0
        self._floor = 1.0
        self._alert_for = 0
        self._peak = 0.0
        self._skipped: deque[Samples] = deque(maxlen=2)

    def is_speech(self, frame: Samples) -> bool:
        """A room that stays at its own noise floor is not worth an inference."""
        loudness = level(frame)
        self._floor = min(loudness, self._floor * FLOOR_RISE + 1e-7)
        stirred = loudness > STIR * self._floor
        self._alert_for = max(self._alert_for - 1, ALERT_AFTER_STIR if stirred else 0)
        if not self._alert_for:
            self._skipped.append(frame)
            return False
        while self._skipped:
            self._judge(self._skipped.popleft())
        if not self._judge(frame):
            self._peak = 0.0
            return False
        self._alert_for = ALERT_AFTER_SPEECH
        self._peak = max(loudness, self._peak * PEAK_DECAY)
        return max(map(level, frame.reshape(-1, FADED_STEP))) >= FADED * self._peak

    def _judge(self, frame: Samples) -> bool:
        self._window = np.concatenate([self._window[FRAME_SAMPLES:], frame])
        speech = bool(self._model.is_speech(self._window.tolist()))
        self._frames += 1
        if self._frames >= (RESET_ANYWAY_FRAMES if speech else RESET_IN_SILENCE_FRAMES):
            self._model.reset()
            self._frames = 0
        return speech


class SuddenSpeech:
    """Judges the first moments of a sound that breaks a calm.

    Silero needs several windows to change its mind. Started afresh, and shown windows that
    overlap, it gets them in half the time. It is not trusted so for longer, or amid other sound.
    """

    def __init__(self, model: Any) -> None:
        self._model = model
        self._size = model.window_size()
        self._previous: Samples = np.zeros(FRAME_SAMPLES, np.float32)
        self._levels = deque([1.0], maxlen=CALM_FRAMES)
        self._frames_left = 0

    def is_speech(self, frame: Samples) -> bool:
        audio, loudness = np.concatenate([self._previous, frame]), level(frame)
        if not self._frames_left and loudness > SUDDEN * max(self._levels):
            self._model.reset()
            self._frames_left = SUDDEN_FRAMES
        self._levels.append(level(self._previous))  # it comes late, as the sound may begin in it
        self._previous = frame
        if not self._frames_left:
            return False
        self._frames_left -= 1
        ends = range(FRAME_SAMPLES + SUDDEN_STEP, len(audio) + 1, SUDDEN_STEP)
        verdicts = [self._model.is_speech(audio[end - self._size : end].tolist()) for end in ends]
        return bool(verdicts[-1])


class SileroDetector:
    """sherpa-onnx hides the probability, so each threshold needs a stream of its own."""

    def __init__(self, ordinary: Any, strict: Any, sudden: Any) -> None:
        self._ordinary, self._strict_model = SileroStream(ordinary), strict
        self._sure = SileroStream(strict), SuddenSpeech(sudden)
        self._frames_since_strict = 0

    def is_speech(self, frame: Samples) -> bool:
        self._frames_since_strict += 1
        return self._ordinary.is_speech(frame)

    def is_surely_speech(self, frame: Samples) -> bool:
        if self._frames_since_strict > 1:  # it may have been left in the middle of a word
            self._strict_model.reset()
        self._frames_since_strict = 0
        verdicts = [stream.is_speech(frame) for stream in self._sure]  # both must hear every frame
        return any(verdicts)


class KeywordSpotter:
    def __init__(self, model: Any, confirm: Confirm | None = None) -> None:
        self._model = model
        self.confirm = confirm
        self.restart()

    def restart(self) -> None:
        self._stream = self._model.create_stream()
        self._random = np.random.default_rng(0)
        self._recent: deque[Samples] = deque(maxlen=KEPT_FEEDS)
        self._samples = 0
        self._steps = 0
        self._reset_step = 0

    def feed(self, samples: Samples) -> WakeHit | None:
        hissing = samples + self._random.normal(0, HISS, len(samples))
        self._stream.accept_waveform(LISTEN_RATE, hissing.tolist())
        self._recent.append(samples)
        self._samples += len(samples)
        hit = None
        while self._model.is_ready(self._stream):
            self._model.decode_stream(self._stream)
            self._steps += CHUNK_STEPS
            # A result can be read only once, and the wrapper's methods each give a part of it.
            result = self._model.keyword_spotter.get_result(self._stream)
            if result.timestamps:
                audio, times = self._place(result.timestamps)
                if silence := _imagined_samples(audio, times):
                    self.restart()
                    return self.feed(audio[silence:])
                if not self.confirm or self.confirm(audio, result.tokens, times):
                    now = len(audio) / LISTEN_RATE
                    ended_ago = max(0, now - times[-1] - RELEASE_SECONDS)
                    hit = WakeHit(now - times[0] + ONSET_SECONDS, ended_ago)
                self._model.reset_stream(self._stream)
                self._reset_step = self._steps
        return hit

    def _place(self, stamps: list[float]) -> tuple[Samples, list[float]]:
        """The recent audio, and the time of each token in it."""
        audio = np.concatenate(self._recent)
        shift = len(audio) / LISTEN_RATE - self._seconds_since(stamps[-1]) - stamps[-1]
        return audio, [stamp + shift for stamp in stamps]

    def _seconds_since(self, stamp: float) -> float:
        """Stamps count from the last reset, which may be one that the stream made itself."""
        lag = self._steps - self._reset_step - round(stamp / STEP_SECONDS)
        if lag > SELF_RESET_STEPS:
            # Resets fall between chunks, so the place within a chunk still holds.
            lag = (lag - CONFIRM_STEPS - 1) % CHUNK_STEPS + CONFIRM_STEPS + 1
        return self._samples / LISTEN_RATE - (self._steps - lag) * STEP_SECONDS


def _imagined_samples(audio: Samples, times: list[float]) -> int:
    """The model may place half of a phrase in the silence before the other half.

    Gives the length of the audio that holds such tokens, so that the rest can be heard again.
    """
    frames = audio[: len(audio) // FRAME_SAMPLES * FRAME_SAMPLES].reshape(-1, FRAME_SAMPLES)
    spans = [
        slice(*(max(0, round((t + d) / FRAME_SECONDS)) for d in AROUND_A_STAMP)) for t in times
    ]
    levels = [max(map(level, frames[span]), default=0.0) for span in spans]
    silent = len([*takewhile(lambda each: each < SOUNDLESS * max(levels), levels)])
    return spans[silent - 1].stop * FRAME_SAMPLES if silent else 0

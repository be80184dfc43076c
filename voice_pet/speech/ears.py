"""The two small models that run in the pet's own process, on one thread, frame by frame."""

from collections import deque
from typing import Any

import numpy as np

from voice_pet.listen.ports import WakeHit
from voice_pet.sound import FRAME_SAMPLES, FRAME_SECONDS, LISTEN_RATE, Samples, level

# sherpa-onnx counts the VAD's samples in 32 bits, which overflows after 37 hours.
RESET_IN_SILENCE_FRAMES = round(600 / FRAME_SECONDS)
RESET_ANYWAY_FRAMES = round(3600 / FRAME_SECONDS)

STIR = 1.5  # times the noise floor's level
FLOOR_RISE = 1.002  # in a frame: the floor doubles in about ten seconds
ALERT_FRAMES = round(2 / FRAME_SECONDS)

# The keyword model decodes chunks of eight 40 ms steps.
STEP_SECONDS = 0.04
CHUNK_STEPS = 8
CONFIRM_STEPS = 2  # blanks after the last token, before a hit is reported
SELF_RESET_STEPS = 40  # the stream resets itself, unannounced, no sooner than this
# A token is stamped after its sound has begun, and the last vowel outlasts its stamp.
ONSET_SECONDS = 0.15
RELEASE_SECONDS = 0.12


class SileroStream:
    def __init__(self, model: Any) -> None:
        self._model = model
        # Silero 5 and later also want the last 64 samples of the frame before.
        self._window = np.zeros(model.window_size(), np.float32)
        self._frames = 0
        self._floor = 1.0
        self._alert_for = 0
        self._skipped: deque[Samples] = deque(maxlen=2)

    def is_speech(self, frame: Samples) -> bool:
        """A room that stays at its own noise floor is not worth an inference."""
        loudness = level(frame)
        self._floor = min(loudness, self._floor * FLOOR_RISE + 1e-7)
        self._alert_for = ALERT_FRAMES if loudness > STIR * self._floor else self._alert_for - 1
        if self._alert_for <= 0:
            self._skipped.append(frame)
            return False
        while self._skipped:
            self._judge(self._skipped.popleft())
        if speech := self._judge(frame):
            self._alert_for = ALERT_FRAMES
        return speech

    def _judge(self, frame: Samples) -> bool:
        self._window = np.concatenate([self._window[FRAME_SAMPLES:], frame])
        speech = bool(self._model.is_speech(self._window.tolist()))
        self._frames += 1
        if self._frames >= (RESET_ANYWAY_FRAMES if speech else RESET_IN_SILENCE_FRAMES):
            self._model.reset()
            self._frames = 0
        return speech


class SileroDetector:
    """sherpa-onnx hides the probability, so each threshold needs a stream of its own."""

    def __init__(self, ordinary: Any, strict: Any) -> None:
        self.is_speech = SileroStream(ordinary).is_speech
        self.is_surely_speech = SileroStream(strict).is_speech


class KeywordSpotter:
    def __init__(self, model: Any) -> None:
        self._model = model
        self.restart()

    def restart(self) -> None:
        self._stream = self._model.create_stream()
        self._samples = 0
        self._steps = 0
        self._reset_step = 0

    def feed(self, samples: Samples) -> WakeHit | None:
        self._stream.accept_waveform(LISTEN_RATE, samples.tolist())
        self._samples += len(samples)
        hit = None
        while self._model.is_ready(self._stream):
            self._model.decode_stream(self._stream)
            self._steps += CHUNK_STEPS
            if stamps := self._model.timestamps(self._stream):
                hit = self._locate(stamps[0], stamps[-1])
                self._model.reset_stream(self._stream)
                self._reset_step = self._steps
        return hit

    def _locate(self, first: float, last: float) -> WakeHit:
        """Stamps count from the last reset, which may be one that the stream made itself."""
        lag = self._steps - self._reset_step - round(last / STEP_SECONDS)
        if lag > SELF_RESET_STEPS:
            # Resets fall between chunks, so the place within a chunk still holds.
            lag = (lag - CONFIRM_STEPS - 1) % CHUNK_STEPS + CONFIRM_STEPS + 1
        last_ago = self._samples / LISTEN_RATE - (self._steps - lag) * STEP_SECONDS
        return WakeHit(last_ago + last - first + ONSET_SECONDS, max(0, last_ago - RELEASE_SECONDS))

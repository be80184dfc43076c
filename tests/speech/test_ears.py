"""What surrounds Silero: when it is asked, and when its verdict is cut short."""

import numpy as np

from voice_pet.sound import FRAME_SAMPLES
from voice_pet.speech.ears import ALERT_AFTER_STIR, SileroStream


class Model:
    def __init__(self, verdict):
        self.verdict, self.calls = verdict, 0

    def window_size(self):
        return FRAME_SAMPLES + 64

    def is_speech(self, window):
        self.calls += 1
        return self.verdict


def verdicts(model, *stretches):
    """Each stretch is a level and a number of frames."""
    levels = np.concatenate([np.full(round(n * FRAME_SAMPLES), x) for x, n in stretches])
    audio = (levels * np.random.default_rng(0).normal(size=len(levels))).astype(np.float32)
    stream = SileroStream(model)
    return [stream.is_speech(frame) for frame in audio.reshape(-1, FRAME_SAMPLES)]


def test_speech_ends_once_it_has_died_away_but_not_in_the_gap_before_a_consonant():
    heard = verdicts(Model(True), (1e-3, 1), (0.1, 3), (1e-3, 1), (0.1, 3.4), (1e-3, 2.6))
    assert heard == [False] + [True] * 8 + [False] * 2


def test_a_quiet_room_costs_no_inference_and_a_click_costs_few():
    model = Model(False)
    verdicts(model, (1e-3, 200), (0.1, 1), (1e-3, 200))
    assert 0 < model.calls <= ALERT_AFTER_STIR + 2 < 16

"""What surrounds Silero: when it is asked, and when its verdict is cut short."""

import numpy as np

from voice_pet.sound import FRAME_SAMPLES
from voice_pet.speech.ears import (
    ALERT_AFTER_STIR,
    SUDDEN_FRAMES,
    SileroDetector,
    SileroStream,
    SuddenSpeech,
)


class Model:
    def __init__(self, verdict):
        self.verdict, self.calls = verdict, 0

    def window_size(self):
        return FRAME_SAMPLES + 64

    def reset(self):
        self.calls = 0

    def is_speech(self, window):
        assert len(window) == self.window_size()
        self.calls += 1
        return self.verdict


def verdicts(model, *stretches, judge=SileroStream):
    """Each stretch is a level and a number of frames."""
    levels = np.concatenate([np.full(round(n * FRAME_SAMPLES), x) for x, n in stretches])
    audio = (levels * np.random.default_rng(0).normal(size=len(levels))).astype(np.float32)
    stream = judge(model)
    return [stream.is_speech(frame) for frame in audio.reshape(-1, FRAME_SAMPLES)]


def test_speech_ends_once_it_has_died_away_but_not_in_the_gap_before_a_consonant():
    heard = verdicts(Model(True), (1e-3, 1), (0.1, 3), (1e-3, 0.75), (0.1, 3.5), (1e-3, 2.75))
    assert heard == [False] + [True] * 8 + [False] * 2


def test_speech_ends_with_the_first_frame_that_is_quiet_throughout():
    assert verdicts(Model(True), (1e-3, 1), (0.1, 3), (1e-3, 1)) == [False, True, True, True, False]


def test_a_sound_that_breaks_a_calm_is_judged_afresh_for_its_first_frames_only():
    model = Model(True)
    heard = verdicts(model, (1e-3, 20), (0.1, 10), (1e-3, 20), (0.1, 10), judge=SuddenSpeech)
    first_frames = [True] * SUDDEN_FRAMES + [False] * (10 - SUDDEN_FRAMES)
    assert heard == ([False] * 20 + first_frames) * 2
    assert model.calls == 4 * SUDDEN_FRAMES


def test_the_strict_model_starts_afresh_after_frames_that_it_did_not_hear():
    detector = SileroDetector(Model(True), strict := Model(True), Model(True))
    loud = np.full(FRAME_SAMPLES, 0.1, np.float32)
    for frame in loud / 100, loud, loud, loud:
        detector.is_surely_speech(frame), detector.is_speech(frame)
    assert strict.calls > 1
    detector.is_speech(loud)
    detector.is_surely_speech(loud)
    assert strict.calls == 1


def test_a_beat_amid_other_sound_is_not_judged_in_haste():
    beats = [(0.1, 2), (1e-3, 10)] * 5
    assert not any(verdicts(Model(True), *beats, judge=SuddenSpeech))


def test_a_quiet_room_costs_no_inference_and_a_click_costs_few():
    model = Model(False)
    verdicts(model, (1e-3, 200), (0.1, 1), (1e-3, 200))
    assert 0 < model.calls <= ALERT_AFTER_STIR + 2 < 16

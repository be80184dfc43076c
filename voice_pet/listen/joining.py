"""Makes one question of two parts that a pause had split."""

import re
from difflib import SequenceMatcher

import numpy as np

from voice_pet.listen.endpointer import MAX_SECONDS
from voice_pet.listen.phrases import WakePhrases, syllables
from voice_pet.sound import LISTEN_RATE, Samples

_ENOUGH = 0.8  # of the two parts' syllables; with fewer, STT has skipped some of the audio
_LAST_MARKS = re.compile(r"[\s。.…，,！!]+$")


def join_audio(first: Samples | None, rest: Samples) -> Samples:
    """Two parts too long for one hearing give the second alone, and their texts are glued."""
    if first is None or len(first) + len(rest) > (MAX_SECONDS - 1) * LISTEN_RATE:
        return rest
    return np.concatenate([first, rest])


def join_text(first: str, rest: str, both: str, phrases: WakePhrases) -> str:
    """`both` is the transcript of the two parts heard together, which is better if it is whole."""
    start = _LAST_MARKS.sub("", first)
    glued = start + (" " if start[-1:].isascii() and start else "") + rest
    expected = syllables(glued)

    def likeness(text: str) -> float:
        return SequenceMatcher(None, syllables(text), expected, autojunk=False).ratio()

    # The first part's audio may or may not begin with the wake phrase.
    heard = max(phrases.after(both, spotted=True) or both, both, key=likeness)
    return heard if _ENOUGH <= len(syllables(heard)) / max(1, len(expected)) <= 1.3 else glued

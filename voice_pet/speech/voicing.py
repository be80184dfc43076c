"""What neural and system voices have in common."""

import re
from typing import Protocol

import numpy as np

from voice_pet.locales import Text
from voice_pet.sound import Sound

SILENCE_BELOW_PEAK = 0.01
LEAD_SECONDS = 0.002  # keeps the onset of a soft consonant
TAIL_SECONDS = 0.25  # the pause between clauses

GREETING = Text("你好。", "Hello.")
UNKNOWN_VOICE = Text(
    "没有名为 {name} 的声音。请清空 tts.voice，或改为：{names}",
    "There is no voice named {name}. Clear tts.voice, or use one of: {names}",
)

# How a voice with no English lexicon says the letters.
LETTER_NAMES = dict(
    re.findall(
        r"(\w)(\w+)",
        "A诶 B必 C西 D弟 E伊 F艾弗 G记 H艾曲 I爱 J杰 K开 L艾勒 M艾姆 N恩 O欧 P批 Q克由 R阿尔 "
        "S艾斯 T踢 U优 V威 W达不溜 X艾克斯 Y歪 Z贼",
    )
)

_ACRONYM = re.compile(r"(?<![A-Za-z])[A-Z]{2,5}(?![A-Za-z])")


class AdjustableVoice(Protocol):
    speed: float  # read for each clause

    async def synthesize(self, text: str) -> Sound: ...


def spell_acronyms(text: str) -> str:
    """UPS is three letters; a lexicon would read it as the plural of "up"."""
    return _ACRONYM.sub(lambda match: " ".join(match[0]), text)


def trim_silence(sound: Sound) -> Sound:
    """Silence before the first word is pure delay. A sound that is all silence becomes empty."""
    size = np.abs(sound.samples)
    loud = np.flatnonzero(size > SILENCE_BELOW_PEAK * size.max(initial=0))
    if not len(loud):
        return Sound(sound.samples[:0], sound.rate)
    start = max(0, loud[0] - round(LEAD_SECONDS * sound.rate))
    return Sound(sound.samples[start : loud[-1] + round(TAIL_SECONDS * sound.rate)], sound.rate)

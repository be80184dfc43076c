"""The pet's own volume. It is never silent, or a reminder would count as heard."""

from typing import Protocol

from voice_pet.locales import Text
from voice_pet.skills.reminding.grammar import Volume

LOWEST, HIGHEST, STEP = 10, 100, 15

_NOW = Text("现在音量是{level}。", "The volume is now {level}.")
_AT_HIGHEST = Text("已经是最大音量了。", "That is already as loud as I go.")
_AT_LOWEST = Text("已经是最小音量了。", "That is already as quiet as I go.")


class Loudness(Protocol):
    volume: int


def set_level(speaker: Loudness, level: int) -> None:
    speaker.volume = max(LOWEST, min(HIGHEST, level))


def change(speaker: Loudness, request: Volume) -> Text:
    before = speaker.volume
    set_level(speaker, before + STEP * request.step if request.level is None else request.level)
    if request.step and speaker.volume == before:
        return _AT_HIGHEST if request.step > 0 else _AT_LOWEST
    return _NOW.format(level=speaker.volume)

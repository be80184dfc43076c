"""Checks that need more than one value's type and range.

A save or a live edit that breaks a rule is refused. At start-up it is only a warning, because
earlier versions stored such values and the pet must still start with them.
"""

import re
from collections.abc import Iterator
from itertools import combinations

from voice_pet.config.declare import SettingError
from voice_pet.config.readers import SEPARATORS
from voice_pet.config.settings import Settings, value_of
from voice_pet.locales import Text

_LIFETIMES = "voice_notifications.expiration.code_ttl_seconds"
_LEVELS = ("voice_notifications.storage.{}_free_mb", "voice_notifications.battery.{}_percent")

_OUT_OF_ORDER = Text(
    "{worse} 应低于 {milder}，否则后者永远不会播报。0 表示关闭这一档。",
    "{worse} must be below {milder}, or that one would never be announced. 0 turns a level off.",
)
_RUN_TOGETHER = Text(
    "wake.phrases 中有一个太短，和别的连在了一起。每个唤醒词至少要两个音节，四个更好。",
    "One of wake.phrases is too short to stand apart from the others. "
    "Each needs two syllables at least, and four work better.",
)
_BAD_CODE = Text(
    "{key} 的每一行都要有代码：只含字母、数字、下划线、点和连字符，如 build。",
    "Each row of {key} needs a code of letters, digits, _, . and - alone, such as build.",
)


def broken_rules(settings: Settings) -> Iterator[SettingError]:
    if any(re.search(rf"\w.*{SEPARATORS}.*\w", phrase) for phrase in settings.wake.phrases):
        yield SettingError("wake_phrase", _RUN_TOGETHER, "wake.phrases")
    for pattern in _LEVELS:
        keys = [pattern.format(level) for level in ("warning", "critical", "emergency")]
        for milder, worse in combinations(keys, 2):
            if 0 < value_of(settings, milder) <= value_of(settings, worse):
                message = _OUT_OF_ORDER.format(worse=worse, milder=milder)
                yield SettingError("out_of_order", message, worse, milder)
    if not all(re.fullmatch(r"[\w.-]{1,64}", code) for code in value_of(settings, _LIFETIMES)):
        yield SettingError("invalid_setting", _BAD_CODE.format(key=_LIFETIMES), _LIFETIMES)

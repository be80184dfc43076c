"""Checks raw values against the settings records, naming each mistake and its remedy.

A message never repeats a value: it could be a key that was typed in the wrong place.
"""

import difflib
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, get_args, get_origin

import attrs
import cattrs

from voice_pet.config.settings import Settings
from voice_pet.errors import ConfigError
from voice_pet.locales import Text

_UNKNOWN = Text(
    "没有 {key} 这项设置。最接近的是 {nearest}。",
    "There is no setting {key}. The nearest is {nearest}.",
)
_INVALID = Text("设置 {key} 应为{expected}。", "The setting {key} must be {expected}.")
_TABLE = Text("一个表，如 [{key}]", "a table, as in [{key}]")
_ONE_OF = Text("以下之一：{choices}", "one of: {choices}")
_RANGE = Text(" {low} 到 {high} 之间的数", "between {low} and {high}")
_UNESCAPED = Text(
    "不含转义字符的文本：请把 Windows 路径写在单引号 ' 里",
    "free of escapes: put Windows paths in single quotes '",
)
_LIST = Text('文本的列表，如 ["a", "b"]', 'a list of texts, as in ["a", "b"]')
_EXPECTED = {
    str: Text("带引号的文本", "text in quotes"),
    bool: Text(" true 或 false", "true or false"),
    int: Text("整数", "a whole number"),
    float: Text("不小于 0 的数", "a number, 0 or more"),
}
_BOOLEANS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "0"), False
)


def structure(kind: Any, value: object, key: str = "") -> Any:
    """`value` as a `kind`. Text is accepted for any plain value, as variables have no other."""
    origin = get_origin(kind)
    if attrs.has(kind) or origin is Mapping:
        if not isinstance(value, Mapping):
            raise _invalid(key, _TABLE.format(key=key))
        if origin is None:
            return _record(kind, value, f"{key}." if key else "")
        return {name: structure(get_args(kind)[1], v, f"{key}.{name}") for name, v in value.items()}
    if origin is Literal:
        choices = {choice.lower(): choice for choice in get_args(kind)}
        if choice := choices.get(str(value).strip().lower().replace("_", "-")):
            return choice
        raise _invalid(key, _ONE_OF.format(choices=", ".join(choices.values())))
    if origin is tuple:
        if isinstance(value, str):
            return tuple(filter(None, map(str.strip, re.split("[,，、]", value))))
        if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
            return tuple(map(str, value))
        raise _invalid(key, _LIST)
    try:
        return _plain(kind, value)
    except (KeyError, ValueError):
        raise _invalid(key, _EXPECTED[kind]) from None


def unknown(key: str, valid: Iterable[str]) -> ConfigError:
    by_lower = {name.lower(): name for name in valid}
    # A right name in the wrong section is likelier than a similar name in this one.
    last = key.lower().rpartition(".")[2]
    moved = [name for name in by_lower if name.rpartition(".")[2] == last]
    [nearest] = difflib.get_close_matches(key.lower(), moved or list(by_lower), n=1, cutoff=0)
    return ConfigError("unknown_setting", _UNKNOWN.format(key=key, nearest=by_lower[nearest]))


def _record(kind: Any, table: Mapping[str, object], prefix: str) -> Any:
    fields = attrs.fields_dict(kind)
    values = {}
    for name, raw in table.items():
        key = prefix + name
        if name not in fields:
            raise unknown(key, [*_names(kind, prefix), *_names(Settings, "")])
        value = structure(fields[name].type, raw, key)
        low, high = fields[name].metadata.get("range", (None, None))
        if low is not None and not low <= value <= high:
            raise _invalid(key, _RANGE.format(low=low, high=high))
        if fields[name].metadata.get("path") and re.search("[\0-\x1f]", value):
            raise _invalid(key, _UNESCAPED)  # "D:\tts\new" holds a tab and a newline
        # Entries added to a table leave its default entries in place.
        values[name] = getattr(kind(), name) | value if isinstance(value, dict) else value
    return kind(**values)


def _plain(kind: type, value: object) -> object:
    if kind is bool:
        return _BOOLEANS[str(value).strip().lower()]
    if kind is str and not isinstance(value, str):
        raise ValueError
    result: Any = cattrs.structure(str(value).strip(), kind)
    if kind is float and not result >= 0:
        raise ValueError
    return result


def _names(kind: type, prefix: str) -> Iterator[str]:
    for field in attrs.fields(kind):
        yield prefix + field.name
        if attrs.has(field.type):
            yield from _names(field.type, f"{prefix}{field.name}.")


def _invalid(key: str, expected: Text) -> ConfigError:
    return ConfigError("invalid_setting", _INVALID.format(key=key, expected=expected))

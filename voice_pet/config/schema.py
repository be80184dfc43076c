"""Turns raw values into the settings records with cattrs, naming each mistake and its remedy.

Text is accepted for any plain value, since variables and the page's fields have no other type.
A message never repeats a value: it could be a key that was typed in the wrong place.
"""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, get_args, get_origin

import attrs
import cattrs
from cattrs.cols import mapping_structure_factory
from cattrs.gen import make_dict_structure_fn

from voice_pet.config.declare import Declaration, Expected, SettingError, walk
from voice_pet.config.settings import Settings
from voice_pet.locales import Text

Hook = Callable[[Any, Any], Any]

_UNKNOWN = Text(
    "没有 {key} 这项设置。最接近的是 {nearest}。",
    "There is no setting {key}. The nearest is {nearest}.",
)
_INVALID = Text("设置 {key} 应为{expected}。", "The setting {key} must be {expected}.")
_TABLE = Text("一个表", "a table")
_NO_REPEATS = Text("名称互不重复的表", "a table in which no name is repeated")
_ONE_OF = Text("以下之一：{choices}", "one of: {choices}")
_RANGE = Text(" {low} 到 {high} 之间的数", "between {low} and {high}")
_NUMBER_IN = Text(" {low} 到 {high} 之间的数", "a number between {low} and {high}")
_WHOLE_IN = Text(" {low} 到 {high} 之间的整数", "a whole number between {low} and {high}")
_NUMBER = Text("不小于 0 的数", "a number, 0 or more")
_LIST = Text('文本的列表，如 ["a", "b"]', 'a list of texts, as in ["a", "b"]')
_TEXT = Text("带引号的文本", "text in quotes")
_FLAG = Text(" true 或 false", "true or false")
_FLAGS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "0"), False
)

_converter = cattrs.Converter(forbid_extra_keys=True, omit_if_default=True)


def structure(tree: Mapping[str, object]) -> Settings:
    """Raises `SettingError` for the first mistake."""
    try:
        return _converter.structure(tree, Settings)
    except cattrs.BaseValidationError as errors:
        mistake = _first_mistake(errors, "")
    raise mistake  # outside the handler, so that no traceback holds a value


def unstructure(value: object) -> Any:
    """A value as TOML can hold it. A record leaves out its defaults."""
    return _converter.unstructure(value)


def unknown(key: str, valid: Iterable[str]) -> SettingError:
    by_lower = {name.lower(): name for name in valid}
    # A right name in the wrong section is likelier than a similar name in this one.
    last = key.lower().rpartition(".")[2]
    moved = [name for name in by_lower if name.rpartition(".")[2] == last]
    [nearest] = difflib.get_close_matches(key.lower(), moved or list(by_lower), n=1, cutoff=0)
    message = _UNKNOWN.format(key=key, nearest=by_lower[nearest])
    return SettingError("unknown_setting", message, key)


def _invalid(name: str, expected: Text, key: str = "") -> SettingError:
    message = _INVALID.format(key=name, expected=expected)
    return SettingError("invalid_setting", message, key or name)


def _first_mistake(error: Exception, prefix: str) -> SettingError:
    if isinstance(error, cattrs.ForbiddenExtraKeysError):
        entries = [*walk(error.cl, prefix), *walk(Settings)]
        return unknown(prefix + min(error.extra_fields), [entry.key for entry in entries])
    if isinstance(error, cattrs.ClassValidationError):
        in_fields, of_record = error.group_exceptions()
        if of_record:
            return _first_mistake(of_record[0], prefix)
        return _first_mistake(in_fields[0][0], f"{prefix}{in_fields[0][1].name}.")
    if isinstance(error, cattrs.IterableValidationError):
        inner, note = error.group_exceptions()[0][0]
        if isinstance(inner, Expected):  # a row of a table: the table is the setting
            return _invalid(f"{prefix}{note.index}", inner.what, prefix.removesuffix("."))
        return _first_mistake(inner, f"{prefix}{note.index}.")
    if isinstance(error, Expected):
        return _invalid(prefix.removesuffix("."), error.what)
    raise error


def _of(origin: object) -> Callable[[object], bool]:
    return lambda kind: get_origin(kind) is origin


@_converter.register_structure_hook_factory(attrs.has)
def _record(record: Any) -> Hook:
    fields: dict[str, Any] = {
        field.name: cattrs.override(struct_hook=_field(field)) for field in attrs.fields(record)
    }
    build = make_dict_structure_fn(record, _converter, **fields)
    return lambda value, kind: build(_as_table(value), kind)


def _field(field: "attrs.Attribute[Any]") -> Hook:
    declared: Declaration = field.metadata[Declaration]

    def read(raw: object, kind: Any) -> object:
        if declared.range:
            return _number_within(raw, kind, *declared.range)
        value = _converter.structure(raw, kind)
        if isinstance(value, dict):  # entries added to a table leave its default entries in place
            value = field.default.factory() | value  # type: ignore[union-attr]
        return declared.read(value) if declared.read else value

    return read


@_converter.register_structure_hook_factory(_of(Mapping))
def _table(table: Any) -> Hook:
    build: Hook = mapping_structure_factory(table, _converter)
    return lambda value, kind: build(_as_table(value), kind)


def _as_table(value: object) -> Mapping[str, object]:
    """The page sends a table's rows as pairs, because an object would hide a repeated name."""
    if isinstance(value, Mapping):
        return value
    if not (value and isinstance(value, list) and all(map(_is_row, value))):
        raise Expected(_TABLE)
    if len(table := dict(value)) < len(value):
        raise Expected(_NO_REPEATS)
    return table


def _is_row(row: object) -> bool:
    return isinstance(row, list) and len(row) == 2 and isinstance(row[0], str)


def _choice(value: object, kind: Any) -> str:
    choices: dict[str, str] = {choice.lower(): choice for choice in get_args(kind)}
    if choice := choices.get(str(value).strip().lower().replace("_", "-")):
        return choice
    raise Expected(_ONE_OF.format(choices=", ".join(choices.values())))


def _texts(value: object, _kind: object) -> tuple[str, ...]:
    if isinstance(value, str):
        return tuple(filter(None, map(str.strip, re.split("[,，、]", value))))
    if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        return tuple(map(str, value))
    raise Expected(_LIST)


def _text(value: object, _kind: object) -> str:
    if not isinstance(value, str):
        raise Expected(_TEXT)
    return value.strip()


def _flag(value: object, _kind: object) -> bool:
    if (flag := _FLAGS.get(str(value).strip().lower())) is None:
        raise Expected(_FLAG)
    return flag


def _number(value: object, _kind: object = float) -> float:
    """A comma marks thousands in 5,000, and is a decimal point in 1,5."""
    text = unicodedata.normalize("NFKC", str(value)).strip().replace("。", ".")
    if re.fullmatch(r"[1-9]\d{0,2}([, ]\d{3})+(\.\d+)?", text):
        text = re.sub("[, ]", "", text)
    try:
        if (number := float(text.replace(",", "."))) >= 0:
            return number
    except ValueError:
        pass
    raise Expected(_NUMBER)


def _number_within(value: object, kind: type, low: float, high: float) -> object:
    wanted = (_WHOLE_IN if kind is int else _NUMBER_IN).format(low=low, high=high)
    try:
        number = _number(value)
    except Expected:
        raise Expected(wanted) from None
    if not low <= number <= high:
        raise Expected(_RANGE.format(low=low, high=high))
    if kind(number) != number:
        raise Expected(wanted)
    return kind(number)


_converter.register_structure_hook_func(_of(Literal), _choice)
_converter.register_structure_hook_func(_of(tuple), _texts)
_converter.register_structure_hook(str, _text)
_converter.register_structure_hook(bool, _flag)
_converter.register_structure_hook(float, _number)

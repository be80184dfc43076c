"""Saves changes to the settings: values in `agent.toml`, and API keys in `.env`."""

import hashlib
import json
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import attrs

from voice_pet.config.declare import SettingError
from voice_pet.config.load import (
    PREFIX,
    build_settings,
    read_document,
    read_variables,
    settle,
    variable_name,
)
from voice_pet.config.paths import Paths
from voice_pet.config.rewrite import Edit, bytes_of, edited_env, edited_toml, in_style_of, put
from voice_pet.config.schema import unstructure
from voice_pet.config.settings import DESTINATIONS, SETTINGS, Settings, value_of
from voice_pet.errors import ConfigError
from voice_pet.files import replacing
from voice_pet.locales import Text

_EDITED = Text(
    "设置文件刚被别处改过，所以没有保存。请重新载入后再改。",
    "The settings were edited elsewhere meanwhile, so nothing was saved. Reload them first.",
)
_KEY_AGAIN = Text(
    "服务地址变了，已保存的密钥不会发往新地址。请重新输入 {key}，或清除它。",
    "The service has changed, and a stored key is never sent to a new one. "
    "Enter {key} again, or remove it.",
)
_OUTRANKED = Text(
    "{key} 由环境变量或 .env 中的 {variable} 决定。请在那里修改或删除它。",
    "{key} is decided by {variable}, in the environment or a .env file. Change or remove it there.",
)
_BAD_KEY = Text(
    "{key} 只能包含英文字母、数字和符号，不能有空格或引号。请重新复制。",
    "{key} may hold only ASCII letters, digits and symbols, without spaces or quotes. "
    "Copy it again.",
)
_BUILT_IN = Text(
    "{key} 中的 {name} 是内置的，不能删除。可以改它的秒数；0 为永不过期。",
    "The row {name} of {key} is built in, and can't be removed. Change its seconds; 0 is never.",
)
_BAD_VARIABLE = Text(
    "变量名只能含字母、数字和下划线，且不能以 VOICE_PET_ 开头；值只能有一行。",
    "A variable's name takes letters, digits and _ alone, and must not start with VOICE_PET_. "
    "Its value is one line.",
)
_BAD_TEXT = Text("{key} 含有无法保存的字符。", "{key} holds a character that cannot be saved.")


def save_settings(
    paths: Paths,
    changes: Mapping[str, object],
    *,
    variables: Mapping[str, str | None] | None = None,
    expected_revision: str | None = None,
) -> None:
    """Save dotted keys in `agent.toml`, and API keys and `variables` in `.env`: all, or none.

    None takes a setting or a variable out of its file, and an empty key removes the stored one.
    """
    revision = settings_revision(paths)
    if expected_revision not in (None, revision):
        raise ConfigError("edited_meanwhile", _EDITED)
    _, toml = _draft(paths, changes)
    texts = {}
    # The key goes first: were the power to fail in between, the old key meets no new address.
    keys = {variable_name(k): _clean_key(k, changes[k]) for k in DESTINATIONS if k in changes}
    if secrets := _checked_variables(variables or {}) | keys:
        texts[paths.env_file] = edited_env(paths.env_file, secrets)
    texts[paths.config_file] = toml
    # A running pet takes a file that has become empty for a failed write, so a line end stays.
    texts = {path: text or ("\n" if bytes_of(path) else "") for path, text in texts.items()}
    files = {path: in_style_of(path, text) for path, text in texts.items()}
    changed = {path: data for path, data in files.items() if data != bytes_of(path)}
    with replacing(changed, private={paths.env_file}):
        if settings_revision(paths) != revision:
            raise ConfigError("edited_meanwhile", _EDITED)


def draft_settings(
    paths: Paths, changes: Mapping[str, object], overrides: Mapping[str, object] | None = None
) -> Settings:
    """The settings as they would load after `save_settings`, which refuses the same changes."""
    return _draft(paths, changes, overrides)[0]


def settings_revision(paths: Paths) -> str:
    """Changes whenever either file does. It tells nothing of a key."""
    digest = hashlib.sha256(bytes_of(paths.config_file))
    if os.path.exists(paths.env_file):  # noqa: PTH110 - never raises; loading names the fault
        status = paths.env_file.stat()
        digest.update(f"{status.st_ino} {status.st_mtime_ns} {status.st_size}".encode())
    return digest.hexdigest()[:16]


def outranking_variables(paths: Paths) -> dict[str, str]:
    """The variables that beat whatever is saved."""
    keys = set(map(variable_name, DESTINATIONS))
    outside = read_variables(attrs.evolve(paths, env_file=Path(os.devnull)))
    return {name: v for name, v in read_variables(paths).items() if name not in keys} | outside


def _draft(
    paths: Paths, changes: Mapping[str, object], overrides: Mapping[str, object] | None = None
) -> tuple[Settings, str]:
    tree = read_document(paths.config_file).unwrap()  # names the fault in a broken file
    variables, outranking = read_variables(paths), outranking_variables(paths)
    wanted = build_settings({}, {}, {key: v for key, v in changes.items() if v is not None})
    before = _before(tree, variables, changes)
    edits: list[Edit] = []
    for key, given in changes.items():
        value = None if given is None else unstructure(value_of(wanted, key))
        if key in DESTINATIONS:
            variables[variable_name(key)] = _clean_key(key, given)
            value = None
        elif re.search(r"[\ud800-\udfff]", json.dumps(value, ensure_ascii=False)):
            raise SettingError("invalid_setting", _BAD_TEXT.format(key=key), key)
        elif key in SETTINGS and isinstance(value, Mapping):
            _check_rows(key, dict(given))  # type: ignore[call-overload]
        edits.append((key.split("."), value))
    for path, value in edits:
        put(tree, path, value, dict)
    text = edited_toml(paths.config_file, edits, tree)
    variables = {name: value for name, value in (variables | outranking).items() if value}
    _check_keys(changes, before, wanted, build_settings(tree, variables))
    return settle(paths, tree, variables, overrides), text


def _before(
    tree: Mapping[str, Any], variables: Mapping[str, str], changes: Mapping[str, object]
) -> Settings:
    """The stored settings. A bad value among them may be the very one that is being mended."""
    guarded = {key for secret, places in DESTINATIONS.items() for key in (secret, *places)}
    mended = {key: SETTINGS[key].default for key in changes.keys() & SETTINGS.keys() - guarded}
    return build_settings(tree, variables, mended)


def _check_rows(key: str, table: Mapping[str, object]) -> None:
    for name in SETTINGS[key].default.keys() - table.keys():
        raise SettingError("invalid_setting", _BUILT_IN.format(key=key, name=name), key)


def _check_keys(
    changes: Mapping[str, object], before: Settings, wanted: Settings, after: Settings
) -> None:
    for secret, places in DESTINATIONS.items():
        moved = [k for k in places if k in changes and _place(wanted, k) != _place(before, k)]
        # Half of a move would send one service's key to the other.
        for key in moved:
            if _place(after, key) != _place(wanted, key):
                raise outranked(key)
        if secret in changes and value_of(after, secret) != _clean_key(secret, changes[secret]):
            raise outranked(secret)
        if moved and secret not in changes and value_of(after, secret):
            raise SettingError("key_needed", _KEY_AGAIN.format(key=secret), secret)


def _place(settings: Settings, key: str) -> str:
    return str(value_of(settings, key)).rstrip("/")


def outranked(key: str) -> SettingError:
    return SettingError("outranked", _OUTRANKED.format(key=key, variable=variable_name(key)), key)


def _checked_variables(variables: Mapping[str, str | None]) -> dict[str, str | None]:
    for name, value in variables.items():
        named = re.fullmatch(r"[A-Za-z_]\w*", name) and not name.upper().startswith(PREFIX)
        if not (named and (value or "").isprintable()):
            raise ConfigError("invalid_setting", _BAD_VARIABLE)
    return dict(variables)


def _clean_key(key: str, value: object) -> str:
    text = str(value or "").strip().strip("\"'“”‘’")
    if not re.fullmatch(r"[!-~]*", text) or re.search(r"[\"'\\]", text):
        raise SettingError("invalid_setting", _BAD_KEY.format(key=key), key)
    return text

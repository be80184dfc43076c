"""Changes settings in the user's own files, leaving the rest of each file as it was."""

import codecs
import hashlib
import io
import os
import re
import tomllib
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import reduce
from pathlib import Path
from typing import Any

import attrs
import tomlkit
from dotenv.parser import parse_stream
from tomlkit.exceptions import TOMLKitError

from voice_pet.config.load import (
    MAX_FILE_BYTES,
    build_settings,
    read_document,
    read_variables,
    variable_name,
)
from voice_pet.config.paths import Paths
from voice_pet.config.settings import Settings
from voice_pet.errors import ConfigError
from voice_pet.files import replacing
from voice_pet.locales import Text

Edit = tuple[list[str], object]

# Each key, and the settings that decide where it is sent.
DESTINATIONS = {
    "llm.api_key": ("llm.service", "llm.base_url"),
    "realtime.api_key": ("realtime.url",),
    "stt.service.api_key": ("stt.service.base_url",),
    "tts.service.api_key": ("tts.service.base_url",),
}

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
_BAD_TEXT = Text("{key} 含有无法保存的字符。", "{key} holds a character that cannot be saved.")
_LAYOUT = Text(
    "无法在不打乱 {path} 的前提下保存。请直接编辑该文件。",
    "This cannot be saved without disturbing the rest of {path}. Edit that file instead.",
)


def save_settings(
    paths: Paths, changes: Mapping[str, object], *, expected_revision: str | None = None
) -> None:
    """Save dotted keys in `agent.toml`, and API keys in `.env`: all of them, or none.

    None takes a setting out of the file, and an empty key removes the stored one.
    """
    revision = settings_revision(paths)
    if expected_revision not in (None, revision):
        raise ConfigError("edited_meanwhile", _EDITED)
    _, toml = _draft(paths, changes)
    texts = {}
    # The key goes first: were the power to fail in between, the old key meets no new address.
    if keys := {variable_name(k): _clean_key(k, changes[k]) for k in DESTINATIONS if k in changes}:
        texts[paths.env_file] = _with_variables(_text_of(paths.env_file), keys)
    texts[paths.config_file] = toml
    files = {path: _in_style_of(path, text) for path, text in texts.items()}
    changed = {path: data for path, data in files.items() if data != _bytes_of(path)}
    with replacing(changed, private={paths.env_file}):
        if settings_revision(paths) != revision:
            raise ConfigError("edited_meanwhile", _EDITED)


def draft_settings(paths: Paths, changes: Mapping[str, object]) -> Settings:
    """The settings as they would load after `save_settings`, which refuses the same changes."""
    return _draft(paths, changes)[0]


def settings_revision(paths: Paths) -> str:
    """Changes whenever either file does. It tells nothing of a key."""
    digest = hashlib.sha256(_bytes_of(paths.config_file))
    if os.path.exists(paths.env_file):  # noqa: PTH110 - never raises; loading names the fault
        status = paths.env_file.stat()
        digest.update(f"{status.st_ino} {status.st_mtime_ns} {status.st_size}".encode())
    return digest.hexdigest()[:16]


def outranking_variables(paths: Paths) -> dict[str, str]:
    """The variables that beat whatever is saved."""
    keys = set(map(variable_name, DESTINATIONS))
    outside = read_variables(attrs.evolve(paths, env_file=Path(os.devnull)))
    return {name: v for name, v in read_variables(paths).items() if name not in keys} | outside


def value_of(settings: Settings, key: str) -> Any:
    return reduce(_member, key.split("."), settings)


def _draft(paths: Paths, changes: Mapping[str, object]) -> tuple[Settings, str]:
    tree = read_document(paths.config_file).unwrap()  # names the fault in a broken file
    variables, outranking = read_variables(paths), outranking_variables(paths)
    before = build_settings(tree, variables)
    given = {key: value for key, value in changes.items() if value is not None}
    wanted = build_settings({}, {}, given)
    edits: list[Edit] = []
    for key in changes:
        value = value_of(wanted, key) if key in given else None
        if key in DESTINATIONS:
            variables[variable_name(key)] = _clean_key(key, changes[key])
            value = None
        elif not _is_text(value):
            raise ConfigError("invalid_setting", _BAD_TEXT.format(key=key))
        if isinstance(value, Mapping):  # entry by entry, to keep the comments between them
            names = [*value_of(before, key), *value]
            edits += [([*key.split("."), name], value.get(name)) for name in names]
        else:
            edits.append((key.split("."), list(value) if isinstance(value, tuple) else value))
    for path, value in edits:
        _put(tree, path, value, dict)
    text = _edited(paths.config_file, edits, tree)
    after = build_settings(tree, {name: v for name, v in (variables | outranking).items() if v})
    _check_keys(changes, before, wanted, after)
    return after, text


def _check_keys(
    changes: Mapping[str, object], before: Settings, wanted: Settings, after: Settings
) -> None:
    for secret, places in DESTINATIONS.items():
        moved = [k for k in places if k in changes and _place(wanted, k) != _place(before, k)]
        # Half of a move would send one service's key to the other.
        for key in moved:
            if _place(after, key) != _place(wanted, key):
                raise _outranked(key)
        if secret in changes and value_of(after, secret) != _clean_key(secret, changes[secret]):
            raise _outranked(secret)
        if moved and secret not in changes and value_of(after, secret):
            raise ConfigError("key_needed", _KEY_AGAIN.format(key=secret))


def _place(settings: Settings, key: str) -> str:
    return str(value_of(settings, key)).rstrip("/")


def _outranked(key: str) -> ConfigError:
    return ConfigError("outranked", _OUTRANKED.format(key=key, variable=variable_name(key)))


def _clean_key(key: str, value: object) -> str:
    text = str(value or "").strip().strip("\"'“”‘’")
    if not re.fullmatch(r"[!-~]*", text) or re.search(r"[\"'\\]", text):
        raise ConfigError("invalid_setting", _BAD_KEY.format(key=key))
    return text


def _member(record: Any, name: str) -> Any:
    return record.get(name) if isinstance(record, Mapping) else getattr(record, name)


def _is_text(value: object) -> bool:
    parts = value if isinstance(value, tuple | Mapping) else [value]
    return not any(re.search(r"[\ud800-\udfff]", str(part)) for part in parts)


def _edited(file: Path, edits: list[Edit], tree: Mapping[str, Any]) -> str:
    """The file's new text, checked to mean `tree` and nothing else."""
    # Under a dotted key a [header] would capture the lines below it, and only inline will do.
    for new_table in (dict, tomlkit.inline_table):
        document = tomlkit.parse(_text_of(file))
        with suppress(TOMLKitError, tomllib.TOMLDecodeError):
            for path, value in edits:
                _put(document, path, value, new_table)
            if _pruned(tomllib.loads(text := document.as_string())) == _pruned(tree):
                return text
    raise ConfigError("layout", _LAYOUT.format(path=file))


def _put(table: Any, path: list[str], value: object, new_table: Callable[[], Any]) -> None:
    name, *rest = path
    if rest and name in table:
        _put(table[name], rest, value, new_table)
    elif value is None:
        table.pop(name, None)
    elif rest:
        _put(branch := new_table(), rest, value, new_table)
        table[name] = branch
    elif table.get(name) != value:
        table[name] = int(value) if isinstance(value, float) and value.is_integer() else value


def _pruned(value: object) -> object:
    """Without empty tables, and with line ends inside texts made alike."""
    if isinstance(value, Mapping):
        return {name: item for name, v in value.items() if (item := _pruned(v)) != {}}
    return value.replace("\r\n", "\n") if isinstance(value, str) else value


def _with_variables(text: str, values: Mapping[str, str]) -> str:
    lines = {name: f"{name}='{value}'" if value else f"{name}=" for name, value in values.items()}
    parts, missing = [], {name for name, value in values.items() if value}
    for binding in parse_stream(io.StringIO(text, newline="")):
        part, name = binding.original.string, (binding.key or "").upper()
        if name in lines:
            part = re.sub(
                r"""(?s)^(\s*(?:export\s+)?)[^=]+=(?:[ \t]*(?:'.*?'|".*?"|[^\s#]\S*))?""",
                lambda match, line=lines[name]: match[1] + line,  # type: ignore[misc]
                part,
                count=1,
            )
            missing.discard(name)
        parts.append(part)
    if missing and text and not text.endswith("\n"):
        parts.append("\n")
    return "".join(parts + [lines[name] + "\n" for name in sorted(missing)])


def _bytes_of(path: Path) -> bytes:
    """Empty for a file that is missing or unreadable; loading the settings tells which."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError:
        return b""


def _text_of(path: Path) -> str:
    return _bytes_of(path).decode("utf-8-sig")


def _in_style_of(path: Path, text: str) -> bytes:
    """Encode as the file was: Notepad's has a byte order mark and CRLF."""
    old = _bytes_of(path)
    if 0 < old.count(b"\n") == old.count(b"\r\n"):
        text = re.sub(r"\r?\n", "\r\n", text)
    return text.encode("utf-8-sig" if old.startswith(codecs.BOM_UTF8) else "utf-8")

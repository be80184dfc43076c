"""A versioned JSON file of the user's records, which loses none of them in silence."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

from attrs import frozen

from voice_pet.files import WriteError, replacing
from voice_pet.locales import Text

Record = TypeVar("Record")

_KEPT = Text("原文件保留为 {path}。", "The file is kept as {path}.")
_LEFT_ALONE = Text("{path} 没有被改动。", "{path} is left as it is.")
_FAILED = Text("{path}：{cause}。", "{path}: {cause}.")


@frozen
class Fault:
    kind: Literal["damaged", "newer", "unreadable", "not_saved"]
    detail: Text  # names the file, so it is for a screen rather than for speech


class RecordsFile(Generic[Record]):
    """The file holds `{"version": N, key: [records]}`, and each record's first key is "id".

    `read` makes a record from its JSON and the file's version, or raises `ValueError`.
    Nothing here raises: after a `load` or a `save`, `fault` says what went wrong.
    """

    def __init__(
        self, path: Path, key: str, version: int, read: Callable[[Any, int], Record]
    ) -> None:
        self.fault: Fault | None = None
        self.outdated = False  # it is of an earlier version, which the next save replaces
        self._path, self._key, self._version, self._read = path, key, version, read
        self._hands_off = False  # a file that could not be understood is never overwritten
        self._to_keep: tuple[str, bytes] | None = None

    def load(self) -> list[Record]:
        try:
            content = self._path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as error:
            self._hands_off, self.fault = True, self._failure("unreadable", error)
            return []
        version, found, whole = self._parse(content)
        if version > self._version:
            self._hands_off, self.fault = True, Fault("newer", _LEFT_ALONE.format(path=self._path))
            return []
        records = []
        for each in found:
            with suppress(ValueError):
                records.append(self._read(each, version))
        if not whole or len(records) < len(found):
            self._to_keep, kept = ("damaged", content), self._path
            with suppress(
                OSError, WriteError
            ):  # each save tries again, before it replaces the file
                kept = self._keep_copy()
            self.fault = Fault("damaged", _KEPT.format(path=kept))
        elif version < self._version:
            self._to_keep, self.outdated = (f"v{version}", content), True
        return records

    def save(self, records: Sequence[str]) -> bool:
        """Each record is given as JSON text. The file is removed with the last one."""
        if self._hands_off:
            return False
        lines = ",\n".join(records)
        text = f'{{"version": {self._version}, "{self._key}": [\n{lines}\n]}}\n'
        try:
            self._keep_copy()
            if records:
                _write(self._path, text.encode())
            else:
                self._path.unlink(missing_ok=True)
        except (OSError, WriteError) as error:
            self.fault = self._failure("not_saved", error)
            return False
        self.fault, self.outdated = None, False
        return True

    def _parse(self, content: bytes) -> tuple[int, list[Any], bool]:
        """The version, the records' JSON, and whether the file was well formed."""
        with suppress(ValueError, RecursionError):
            match json.loads(content):
                case {"version": int(version), self._key: list(found)} if version > 0:
                    return version, found, True
        text = content.decode(errors="surrogateescape")
        stated = re.search(r'"version"\s*:\s*([1-9][0-9]{0,8})', text)
        return int(stated[1]) if stated else self._version, list(_salvage(text)), False

    def _keep_copy(self) -> Path:
        """Copy what the next save would destroy, unless an equal copy is already there."""
        if self._to_keep is None:
            return self._path
        suffix, content = self._to_keep
        names = (self._path.with_name(f"{self._path.name}.{suffix}-{n}") for n in count(1))
        copy = next(name for name in names if not name.exists() or name.read_bytes() == content)
        _write(copy, content)
        self._to_keep = None
        return copy

    def _failure(
        self, kind: Literal["unreadable", "not_saved"], error: OSError | WriteError
    ) -> Fault:
        cause = error.cause if isinstance(error, WriteError) else error.strerror
        return Fault(kind, _FAILED.format(path=self._path, cause=cause))


def _write(path: Path, content: bytes) -> None:
    with replacing({path: content}, private={path}):
        pass


def _salvage(text: str) -> Iterator[Any]:
    """The records that are still whole in a file that is no longer JSON."""
    for start in re.finditer(r'\{\s*"id"\s*:\s*"', text):
        with suppress(ValueError, RecursionError):
            yield json.JSONDecoder().raw_decode(text, start.start())[0]

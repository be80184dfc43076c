"""The notes file. It is replaced whole or not at all, and is never overwritten unread."""

import json
from collections.abc import Iterable
from datetime import datetime
from itertools import count
from pathlib import Path

import cattrs
from attrs import field, frozen, validators
from cattrs.preconf.json import make_converter

from voice_pet.errors import ConfigError, InputError
from voice_pet.events import EventBus, Notice
from voice_pet.files import write_private
from voice_pet.locales import Text

VERSION = 1

# The errors are said aloud, so they name no path. The notices beside them do.
_DAMAGED = Text(
    "笔记文件已损坏，已原样保留为 {aside}。现在从空白的笔记重新开始。",
    "The notes file is damaged, and is kept as {aside}. Notes now start afresh.",
)
_NEWER = Text(
    "笔记文件来自更新的版本，我不会读取或改动它。请升级程序。",
    "The notes file is from a newer version, so I won't read or change it. Please upgrade.",
)
_UNREADABLE = Text(
    "我读不了笔记文件，请检查它的权限。", "I can't read the notes file. Check its permissions."
)
_UNSAVED = Text(
    "没能保存，笔记没有改动。请检查磁盘是否已满或只读。",
    "I couldn't save that, so nothing changed. Check whether the disk is full or read-only.",
)
_AT = Text("{message}（{path}）", "{message} ({path})")


def _printable(_record: object, _field: object, text: str) -> None:
    if not text.isprintable():
        raise ValueError("a note is one line of text")


@frozen
class Note:
    """A loose note, or with `list` an item on the list of that name."""

    id: str = field(validator=validators.matches_re(r"\w{1,32}"))
    text: str = field(repr=False, validator=_printable)
    list: str = field(repr=False, validator=_printable)
    created: datetime


_converter = make_converter()


class NotesFile:
    def __init__(self, path: Path, bus: EventBus) -> None:
        self.was_damaged = False
        self._path, self._bus = path, bus
        self._trouble = ""

    def load(self) -> list[Note]:
        """Raises `InputError` if the file must be left alone. A damaged one is set aside."""
        try:
            try:
                return self._parse(self._path.read_bytes())
            except (ValueError, RecursionError, cattrs.BaseValidationError):
                names = (self._path.with_name(f"{self._path.name}.damaged-{n}") for n in count(1))
                aside = self._path.rename(next(name for name in names if not name.exists()))
                self.was_damaged = True
                self._bus.emit(Notice("notes_damaged", _DAMAGED.format(aside=aside)))
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError:
            raise self._refusal("notes_unreadable", _UNREADABLE) from None
        return []

    def save(self, notes: Iterable[Note]) -> None:
        """Raises `InputError`, and then the file is as it was."""
        records = _converter.unstructure(list(notes), list[Note])
        try:
            if records:
                self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                content = {"version": VERSION, "notes": records}
                write_private(self._path, json.dumps(content, ensure_ascii=False, indent=1))
            else:
                self._path.unlink(missing_ok=True)
        except (ConfigError, OSError):
            raise self._refusal("notes_not_saved", _UNSAVED) from None
        self._trouble = ""

    def _parse(self, content: bytes) -> list[Note]:
        match json.loads(content):
            case {"version": int(version)} if version > VERSION:
                raise self._refusal("notes_newer", _NEWER)
            case {"version": version, "notes": list(records)} if version == VERSION:
                notes = _converter.structure(records, list[Note])
                if len({note.id for note in notes}) == len(notes):
                    return notes
        raise ValueError("not a notes file")

    def _refusal(self, reason: str, message: Text) -> InputError:
        if reason != self._trouble:
            self._bus.emit(Notice(reason, _AT.format(message=message, path=self._path)))
        self._trouble = reason
        return InputError(reason, message)

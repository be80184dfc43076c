"""The reminders file: the only thing that the pet stores of what it is told."""

import errno
import json
import os
from collections.abc import Iterable
from datetime import datetime, time, timedelta
from itertools import count
from pathlib import Path
from typing import Literal

import cattrs
from attrs import field, frozen, validators
from cattrs.preconf.json import make_converter

from voice_pet.events import EventBus, Notice
from voice_pet.locales import Text

VERSION = 1
MAX_LABEL_CHARS = 100

_DAMAGED = Text(
    "提醒文件已损坏或来自更新的版本，已原样保留为 {aside}。其中的提醒不会响，请重新设置。",
    "The reminders file is damaged or from a newer version, and is kept as {aside}. "
    "Its reminders will not ring: set them again.",
)
_UNREADABLE = Text(
    "无法读取或移开 {path}：{cause}。其中的提醒不会响，新的提醒只保留到本次退出。",
    "Cannot read or move {path}: {cause}. Its reminders will not ring, "
    "and new ones last only until the pet exits.",
)
_UNSAVED = Text(
    "无法保存 {path}：{cause}。提醒照常会响，但重启后这次改动会丢失。",
    "Cannot save {path}: {cause}. Reminders still ring, but a restart would lose this change.",
)
_FULL = Text("磁盘已满", "the disk is full")
_CAUSES = {
    errno.ENOSPC: _FULL,
    errno.EDQUOT: _FULL,
    errno.EROFS: Text("磁盘是只读的", "the disk is read-only"),
    errno.EACCES: Text("没有权限", "permission is denied"),
}


@frozen
class Repeat:
    """On these weekdays (Monday is 0), at this local time."""

    days: tuple[int, ...] = field(
        validator=[validators.min_len(1), validators.deep_iterable(validators.in_(range(7)))]
    )
    hour: int = field(validator=validators.in_(range(24)))
    minute: int = field(validator=validators.in_(range(60)))

    def after(self, moment: datetime) -> datetime:
        dates = (moment.astimezone().date() + timedelta(days) for days in count())
        at = time(self.hour, self.minute)
        times = (datetime.combine(d, at).astimezone() for d in dates if d.weekday() in self.days)
        return next(due for due in times if due > moment)


def _local(moment: datetime) -> datetime:
    return moment.astimezone()


def _check_label(_record: object, _field: object, label: str) -> None:
    if len(label) > MAX_LABEL_CHARS or not label.isprintable():
        raise ValueError("a label is one short line of text")


@frozen
class Reminder:
    id: str = field(validator=validators.matches_re(r"\w{1,32}"))
    due: datetime = field(converter=_local)
    label: str = field(repr=False, validator=_check_label)
    repeat: Repeat | None = None
    seconds: int = field(default=0, validator=validators.ge(0))  # a timer's length, or 0
    state: Literal["scheduled", "due", "missed"] = "scheduled"


_converter = make_converter()
_converter.register_unstructure_hook(
    Reminder,
    cattrs.gen.make_dict_unstructure_fn(
        Reminder, _converter, _cattrs_omit_if_default=True, state=cattrs.override(omit=True)
    ),
)


class ReminderFile:
    """Its faults are notices: reminders go on in memory."""

    def __init__(self, path: Path, bus: EventBus) -> None:
        self._path, self._bus = path, bus
        self._hands_off = False  # a file that could not be read is never overwritten

    def load(self) -> list[Reminder]:
        try:
            try:
                return _parse(self._path.read_bytes())
            except (ValueError, RecursionError, cattrs.BaseValidationError):
                names = (self._path.with_name(f"{self._path.name}.damaged-{n}") for n in count(1))
                aside = self._path.rename(next(name for name in names if not name.exists()))
                self._bus.emit(Notice("reminders_damaged", _DAMAGED.format(aside=aside)))
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            self._hands_off = True
            self._report("reminders_unreadable", _UNREADABLE, error)
        return []

    def save(self, reminders: Iterable[Reminder]) -> bool:
        if self._hands_off:
            return False
        records = _converter.unstructure(list(reminders), list[Reminder])
        text = json.dumps({"version": VERSION, "reminders": records}, ensure_ascii=False, indent=1)
        draft = self._path.with_name(f"{self._path.name}.new")
        try:
            if not records:
                self._path.unlink(missing_ok=True)
                return True
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            try:
                with open(draft, "w", encoding="utf-8", opener=_private) as file:
                    file.write(text)
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(self._path)
            finally:
                draft.unlink(missing_ok=True)
        except OSError as error:
            self._report("reminders_not_saved", _UNSAVED, error)
            return False
        return True

    def _report(self, reason: str, message: Text, error: OSError) -> None:
        cause = _CAUSES.get(error.errno or 0, error.strerror)
        self._bus.emit(Notice(reason, message.format(path=self._path, cause=cause)))


def _parse(content: bytes) -> list[Reminder]:
    match json.loads(content):
        case {"version": version, "reminders": list(records)} if version == VERSION:
            return _converter.structure(records, list[Reminder])
    raise ValueError("not a reminders file of this version")


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)

"""Writes to a terminal, a pipe or nothing at all. It imports little, so that it starts at once."""

import io
import json
import os
import re
import sys
from collections.abc import Mapping

import attrs
import click

from voice_pet.locales import Locale, Text

INTERRUPTED = 130

# Escapes, direction overrides and line breaks: a model's text must not steer the terminal.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_START_UP_STAGES = ("config", "input", "models", "audio")


@attrs.define
class Terminal:
    as_json: bool = False
    locale: Locale | None = None  # unknown while the settings cannot be read
    _line_open: bool = False

    def say(self, text: Text) -> str:
        if not _can_show("待机"):
            return text.en
        return text(self.locale) if self.locale else f"{text.zh}\n{text.en}"

    def tell(self, record: Mapping[str, object] | None, text: Text) -> None:
        """One result of a command, in whichever form was asked for."""
        if not self.as_json:
            self.print(self.say(text))
        elif record:
            print_json(record)

    def fail(self, stage: str, code: str, reason: str, message: Text) -> None:
        if not self.as_json:
            self.print(f"[{stage}] {code} ({reason}): {self.say(message)}", "red", err=True)
            return
        record = {"event": "error", "stage": stage, "code": code, "reason": reason}
        print_json(record | {"message": message(self.locale or "en-US")})
        if stage in _START_UP_STAGES:
            self.print(self.say(message), "red", err=True)

    def print(self, text: str, colour: str | None = None, *, err: bool = False) -> None:
        if self._line_open:
            click.echo()
            self._line_open = False
        for line in text.split("\n"):
            click.secho(_CONTROLS.sub(" ", line), fg=colour, err=err)


def print_json(record: Mapping[str, object]) -> None:
    utf8 = sys.stdout.encoding.lower().replace("-", "") == "utf8"
    line = json.dumps(record, ensure_ascii=not utf8, separators=(",", ":"))
    click.echo(_CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", line))


def prepare_streams() -> None:
    """A windowed program on Windows has no standard streams, and a service may close them."""
    for descriptor, name in enumerate(("stdin", "stdout", "stderr")):
        stream = getattr(sys, name)
        if stream is None:
            # Left free, the descriptor would go to the next file, and stray output with it.
            point_at_nothing(descriptor)
            mode = "w" if descriptor else "r"
            setattr(sys, name, os.fdopen(descriptor, mode, encoding="utf-8", closefd=False))
        elif descriptor and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # not every console is UTF-8


def point_at_nothing(descriptor: int) -> None:
    nothing = os.open(os.devnull, os.O_RDWR)
    if nothing != descriptor:
        os.dup2(nothing, descriptor)
        os.close(nothing)
    os.set_inheritable(descriptor, True)


def _can_show(text: str) -> bool:
    return b"?" not in text.encode(sys.stdout.encoding, "replace")

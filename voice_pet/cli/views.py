"""Shows events, as JSON lines for programs or as a few calm lines for people."""

import json
import re
import sys
from collections.abc import Mapping

import attrs
import click

from voice_pet.events import (
    Event,
    Failure,
    Notice,
    Reply,
    Spoken,
    State,
    StateChanged,
    Timing,
    Transcript,
)
from voice_pet.locales import Locale, Text

_STATES: Mapping[State, Text] = {
    "standby": Text("待机", "Standby"),
    "wake": Text("已唤醒", "Awake"),
    "recording": Text("录音中", "Recording"),
    "transcribing": Text("识别中", "Transcribing"),
    "thinking": Text("思考中", "Thinking"),
    "speaking": Text("播报中", "Speaking"),
}
_BACK = Text("回到待机", "Back to standby")
_YOU, _PET, _ASIDE = Text("你：", "You: "), Text("答：", "Pet: "), Text("提示：", "Said: ")
_CUT = Text("（已打断）", "(interrupted)")
_CLIP = Text("（播放了备用提示音）", "(played the fallback clip)")
_TIMING = Text("{total} 毫秒后出声：{stages}", "First sound after {total} ms: {stages}")
# Escapes, direction overrides and line breaks: a model's text must not steer the terminal.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


@attrs.define
class View:
    as_json: bool = False
    show_text: bool = False
    timings: bool = False
    locale: Locale | None = None  # unknown while the settings cannot be read
    _shown: set[State] = attrs.Factory(set)  # in this turn
    _started: bool = False
    _line_open: bool = False

    def say(self, text: Text) -> str:
        if not _can_show("待机"):
            return text.en
        return text(self.locale) if self.locale else f"{text.zh}\n{text.en}"

    def tell(self, record: Mapping[str, object] | None, text: Text) -> None:
        """One result of a command, in whichever form was asked for."""
        if not self.as_json:
            self._print(self.say(text))
        elif record:
            _print_json(record)

    def show(self, event: Event) -> None:
        if self.as_json:
            _print_json(self._record(event))
            if isinstance(event, Failure) and event.stage in ("config", "input", "models", "audio"):
                self._print(self.say(event.message), "red", err=True)
            return
        match event:
            case StateChanged(state):
                self._enter(state)
            case Transcript(text):
                self._words(_YOU, text)
                self._shown -= {"thinking", "speaking"}
            case Reply(text):
                self._words(_PET, text)
            case Spoken("fallback_clip", _, _):
                self._print(self.say(_CLIP), "yellow")
            case Spoken("notification" | "replacement", _, text):
                self._words(_ASIDE, text)
            case Spoken("normal" | "tail", "cancelled", _):
                self._print(self.say(_CUT), "bright_black")
                self._shown.clear()
            case Timing(total, stages) if self.timings:
                shares = " + ".join(f"{stage} {ms}" for stage, ms in stages.items())
                self._print(self.say(_TIMING.format(total=total, stages=shares)), "bright_black")
            case Failure(stage, code, reason, message):
                self._print(f"[{stage}] {code} ({reason}): {self.say(message)}", "red", err=True)
            case Notice(_, message):
                self._print(self.say(message), "yellow", err=True)

    def _record(self, event: Event) -> dict[str, object]:
        record = {"event": event.name, **attrs.asdict(event, recurse=False)}
        if isinstance(event, Failure | Notice):
            record["message"] = event.message(self.locale or "en-US")
        if not self.show_text:
            record.pop("text", None)
        return record

    def _enter(self, state: State) -> None:
        if state == "standby":
            self._print(self.say(_BACK if self._started else _STATES[state]), "bright_black")
            self._shown.clear()
            self._started = True
        elif state not in self._shown:  # a pause in mid-sentence goes back and forth
            self._shown.add(state)
            name = self.say(_STATES[state])
            if sys.stdout.isatty():
                click.secho(f" > {name}" if self._line_open else name, fg="cyan", nl=False)
                self._line_open = True
            else:
                self._print(name)

    def _words(self, who: Text, text: str) -> None:
        if self.show_text or sys.stdout.isatty():
            self._print(f"  {self.say(who)}{' '.join(text.split())}")

    def _print(self, text: str, colour: str | None = None, *, err: bool = False) -> None:
        if self._line_open:
            click.echo()
            self._line_open = False
        for line in text.split("\n"):
            click.secho(_CONTROLS.sub(" ", line), fg=colour, err=err)


def _print_json(record: Mapping[str, object]) -> None:
    utf8 = sys.stdout.encoding.lower().replace("-", "") == "utf8"
    line = json.dumps(record, ensure_ascii=not utf8, separators=(",", ":"))
    click.echo(_CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", line))


def _can_show(text: str) -> bool:
    return b"?" not in text.encode(sys.stdout.encoding, "replace")

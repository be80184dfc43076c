"""What is published, what says it aloud, and what comes back to the publisher."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Literal, get_args

from attrs import field, fields_dict, frozen

from voice_pet.errors import ConfigError, InputError
from voice_pet.locales import Locale, Text

Severity = Literal["warning", "critical", "emergency"]
Change = Literal["opened", "renewed", "raised", "lowered", "resolved", "not_active"]

SEVERITIES: tuple[Severity, ...] = get_args(Severity)
REMINDER_CODE = "reminder"  # the user's own timers and reminders; no program may publish it
SAY_CODE = "say"  # texts given whole, as by `voice-pet say`
MAX_KEY_CHARS = 128
MAX_PARAMS = 16
MAX_PARAM_CHARS = 200
MAX_TEXT_CHARS = 500

_NAME = re.compile(r"[\w.-]{1,64}")
_NAME_RULE = Text(
    " 1 到 64 个字母、数字、点、下划线或连字符",
    "1 to 64 letters, digits, dots, underscores or hyphens",
)
_MUST = Text("通知的 {field} 应为{rule}。", "A notification's {field} must be {rule}.")
_RULES = {
    "code": _NAME_RULE,
    "key": Text(
        f" <code>:<scope> 的形式，如 storage:device，最多 {MAX_KEY_CHARS} 个字",
        f"<code>:<scope>, as in storage:device, of at most {MAX_KEY_CHARS} characters",
    ),
    "severity": Text(" warning、critical 或 emergency", "warning, critical or emergency"),
    "state": Text(" active 或 resolved", "active or resolved"),
    "each": Text(" true 或 false", "true or false"),
    "params": Text(
        f"最多 {MAX_PARAMS} 对名称和文本，每段文本只占一行，最多 {MAX_PARAM_CHARS} 个字",
        f"at most {MAX_PARAMS} names, each with one line of text "
        f"of at most {MAX_PARAM_CHARS} characters",
    ),
}
_SHAPE = Text(
    "通知应为一个 JSON 对象：必须有 code 和 key，此外只能有 severity、state、params 和 each。",
    "A notification is a JSON object with a code and a key, "
    "and otherwise only severity, state, params and each.",
)
_BAD_POLICY_CODE = Text(
    "通知文案的代码应为{rule}，且不能是 reminder。",
    "A notification policy's code must be {rule}, and not 'reminder'.",
).format(rule=_NAME_RULE)
_BAD_POLICY = Text(
    "通知文案 {code} 应按级别（warning、critical、emergency）和语言（zh-CN、en-US）"
    "给出 1 到 {limit} 个字的文本。",
    "The notification policy {code} must give texts of 1 to {limit} characters by severity "
    "(warning, critical, emergency) and locale (zh-CN, en-US).",
)


@frozen
class NotificationEvent:
    """A condition holds, or is over. Publishing an active one again is a heartbeat.

    With `each`, it is something that happened instead, and is said every time it is published.
    """

    code: str
    key: str
    severity: Severity = "warning"
    state: Literal["active", "resolved"] = "active"
    params: Mapping[str, str] = field(factory=dict, repr=False)
    each: bool = False

    def __attrs_post_init__(self) -> None:
        valid = {
            "code": _is_name(self.code),
            "key": _is_line(self.key, MAX_KEY_CHARS)
            and self.key.partition(":")[0] == self.code
            and self.key.partition(":")[2].strip(),
            "severity": self.severity in SEVERITIES,
            "state": self.state in ("active", "resolved"),
            "each": isinstance(self.each, bool),
            "params": isinstance(self.params, Mapping)
            and len(self.params) <= MAX_PARAMS
            and all(_is_name(k) and _is_line(v, MAX_PARAM_CHARS) for k, v in self.params.items()),
        }
        for name, holds in valid.items():
            if not holds:
                raise InputError(f"bad_{name}", _MUST.format(field=name, rule=_RULES[name]))


def parse_event(json_object: object) -> NotificationEvent:
    known = fields_dict(NotificationEvent).keys()
    if not (isinstance(json_object, dict) and {"code", "key"} <= json_object.keys() <= known):
        raise InputError("bad_event", _SHAPE)
    return NotificationEvent(**json_object)


@frozen
class Policy:
    """What is said for a code: `texts[severity][locale]`, where `{name}` takes a param."""

    code: str
    texts: Mapping[str, Mapping[str, str]]

    def __attrs_post_init__(self) -> None:
        if not _is_name(self.code) or self.code == REMINDER_CODE:
            raise ConfigError("bad_policy", _BAD_POLICY_CODE)
        if not self.texts or not all(
            severity in SEVERITIES
            and isinstance(texts, Mapping)
            and texts
            and all(name in get_args(Locale) and _is_text(text) for name, text in texts.items())
            for severity, texts in self.texts.items()
        ):
            message = _BAD_POLICY.format(code=self.code, limit=MAX_TEXT_CHARS)
            raise ConfigError("bad_policy", message)


@frozen
class Published:
    """What an event did. `dropped` is the key that gave way to `max_pending`, perhaps its own."""

    key: str
    change: Change
    pending: bool
    dropped: str | None = None


@frozen
class Notification:
    """An open cycle, as it is listed."""

    key: str
    code: str
    severity: Severity
    status: Literal["pending", "in_flight", "delivered"]
    text: str = field(repr=False)
    cycle: int
    age_seconds: float


def _is_name(value: object) -> bool:
    return isinstance(value, str) and _NAME.fullmatch(value) is not None


def _is_line(value: object, limit: int) -> bool:
    """Control characters would reach a terminal; a lone surrogate cannot be encoded."""
    if not isinstance(value, str) or len(value) > limit:
        return False
    return not any(unicodedata.category(char) in ("Cc", "Cs") for char in value)


def _is_text(value: object) -> bool:
    return isinstance(value, str) and 0 < len(value.strip()) <= MAX_TEXT_CHARS

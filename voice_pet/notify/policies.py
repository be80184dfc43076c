"""The words of notifications, tails and replacements."""

import re
from collections.abc import Mapping

from voice_pet.errors import FailureKind, InputError
from voice_pet.locales import Locale, Text
from voice_pet.notify.records import SEVERITIES, NotificationEvent, Policy

# Each fits the default tail, and needs no params.
_BUILT_IN = {
    "storage": (
        Text("存储空间不多了，有空清理一下。", "Storage is getting low."),
        Text("存储空间严重不足，请尽快清理。", "Storage is very low. Please free some."),
        Text("存储空间即将用完，请立即清理。", "Storage is almost full. Free some now."),
    ),
    "battery": (
        Text("电量不多了，记得充电。", "The battery is getting low."),
        Text("电量很低，请尽快充电。", "The battery is very low. Plug in soon."),
        Text("电量即将耗尽，请立即充电。", "The battery is almost out. Plug in now."),
    ),
}
_REPLACEMENTS: dict[FailureKind, Text] = {
    "network": Text(
        "网络连接有问题，请检查网络后再试。",
        "I can't reach the network. Please check the connection and try again.",
    ),
    "quota": Text(
        "模型服务的额度用完了，请检查账户余额。",
        "The model service is out of credit. Please check your account.",
    ),
    "unavailable": Text(
        "模型服务暂时不可用，请稍后再试。",
        "The model service is not available right now. Please try again later.",
    ),
}
_NO_POLICY = Text(
    "通知 {code} 没有 {severity} 级别的 {locale} 文案。请在 agent.toml 的 "
    '[voice_notifications.policies.{table}.{severity}] 下写 {locale} = "…" 并重启，'
    "或在 Python 中注册 Policy。",
    "The notification {code} has no {locale} text for {severity}. In agent.toml, write "
    '{locale} = "…" under [voice_notifications.policies.{table}.{severity}] and restart, '
    "or register a Policy in Python.",
)
_NO_PARAM = Text(
    "通知 {code} 的文案需要参数 {name}，如 --param {name}=…。",
    "The text of the notification {code} needs the param {name}, as in --param {name}=….",
)
_FIELD = re.compile(r"\{([\w.-]+)\}")
_CLOSERS = "\"'”’」』）)】*_"


class Policies:
    """The texts of one locale. A later policy replaces only those texts that it gives."""

    def __init__(
        self, locale: Locale, configured: Mapping[str, Mapping[str, Mapping[str, str]]]
    ) -> None:
        self._locale = locale
        self._texts: dict[tuple[str, str], str] = {
            (code, severity): text(locale)
            for code, texts in _BUILT_IN.items()
            for severity, text in zip(SEVERITIES, texts, strict=True)
        }
        for code, table in configured.items():
            self.register(Policy(code, table))

    def register(self, policy: Policy) -> None:
        for severity, texts in policy.texts.items():
            if self._locale in texts:
                self._texts[policy.code, severity] = " ".join(texts[self._locale].split())

    def render(self, event: NotificationEvent) -> str:
        """A severity without a text of its own borrows the nearest lower one's."""
        at_or_below = SEVERITIES[SEVERITIES.index(event.severity) :: -1]
        template = next(filter(None, (self._texts.get((event.code, s)) for s in at_or_below)), "")
        if not template:
            table = event.code if re.fullmatch(r"[\w-]+", event.code, re.A) else f'"{event.code}"'
            message = _NO_POLICY.format(
                code=event.code, table=table, severity=event.severity, locale=self._locale
            )
            raise InputError("no_policy", message)
        for name in _FIELD.findall(template):
            if name not in event.params:
                raise InputError("missing_param", _NO_PARAM.format(code=event.code, name=name))
        return _FIELD.sub(lambda field: event.params[field[1]], template)


def join_tail(reply: str, tail: str, locale: Locale) -> str:
    """The reply, ended as a sentence, and then the tail."""
    reply = reply.rstrip()
    if not reply:
        return tail
    stop = (
        ""
        if reply.rstrip(_CLOSERS).endswith(tuple("。！？….!?，,；;：:"))
        else Text("。", ".")(locale)
    )
    return reply + stop + Text("", " ")(locale) + tail


def replacement_text(kind: FailureKind, locale: Locale) -> str:
    return _REPLACEMENTS[kind](locale)

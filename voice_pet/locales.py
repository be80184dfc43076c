"""The two locales. Each `Text` is defined beside the code that says it."""

from typing import Literal

from attrs import frozen

Locale = Literal["zh-CN", "en-US"]


@frozen
class Text:
    """One message in both languages."""

    zh: str
    en: str

    def __call__(self, locale: Locale) -> str:
        return self.zh if locale == "zh-CN" else self.en

    def format(self, **values: object) -> "Text":
        """Fill `{name}` fields; a value that is itself a `Text` follows the language."""
        zh = {name: v.zh if isinstance(v, Text) else v for name, v in values.items()}
        en = {name: v.en if isinstance(v, Text) else v for name, v in values.items()}
        return Text(self.zh.format(**zh), self.en.format(**en))

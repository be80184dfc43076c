"""Turns one clause's prose into plain words: no markup, emoji, digits or symbols."""

import html
import re
import unicodedata

from voice_pet.locales import Locale
from voice_pet.speak.numbers import spell_chinese, spell_english

_HAN = re.compile("[〇㐀-鿿\U00020000-\U0003134f]")
_ENGLISH_WORDS = re.compile(r"[A-Za-z]{2,} [a-z]{2,}")
_MARKUP = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"</?(?:br|p|b|i|u|em|strong|code|span|div|sub|sup|li|ul|ol|a)(?: [^<>]*)?/?>", " "),
        (r"^\s*(?:[-+*>#]+\s+)+(?:\[[ xX]\])?", ""),  # bullets, quotes and headings
        (r"\[\^?\d+\]", ""),  # footnotes
        (r"(?<=\d) ?\* ?(?=\d)", "×"),
        (r"\*+|~~+|[\ufe0f\u20e3]", ""),
        (r"^\s*(\d+)[.)](?=\s+\S|[^\d\s.])", r"\1, "),  # a list item's number
        (r"\\(?:times|cdot)", "×"),
        (r"\\frac\{(\w+)\}\{(\w+)\}", r"\1/\2"),
        (r"\\[a-z]+(?=\{)", ""),
        (r"^\s*\||\|\s*$", ""),
        (r"\s*(?:\||—+|→|->)\s*", ", "),
    ]
]
_PAUSES = ",.!?;:，。！？；：、"
# NFKC folds full-width letters and unit signs; these would lose their meaning or their pause.
_FOLDED = re.compile(f"[^{_PAUSES}²³]+")
_LONE_MARKS = re.compile(r"(?<![A-Za-z])['-]|['-](?![A-Za-z])")
_PAUSE_RUN = re.compile(f" ?([{_PAUSES}])(?: ?[{_PAUSES}])*")
_SPACE_IN_CHINESE = re.compile(r"(?<=[^\x00-\u2fff]) | (?=[^\x00-\u2fff])")


def is_han(char: str) -> bool:
    return _HAN.match(char) is not None


def read_aloud(prose: str, locale: Locale) -> str:
    """What a voice should be given for `prose`, or "" if it holds no word."""
    text = html.unescape(prose).replace("’", "'").replace("…", "。" if locale == "zh-CN" else ".")
    text = _FOLDED.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    for pattern, replacement in _MARKUP:
        text = pattern.sub(replacement, text)
    chinese = _HAN.search(text) or (locale == "zh-CN" and not _ENGLISH_WORDS.search(text))
    text = spell_chinese(text) if chinese else spell_english(text)
    text = "".join(char if _is_sayable(char) else " " for char in text)
    text = " ".join(_LONE_MARKS.sub(" ", text).split())
    text = _SPACE_IN_CHINESE.sub("", _PAUSE_RUN.sub(r"\1", text))
    return text.lstrip(_PAUSES + " ") if any(map(str.isalnum, text)) else ""


def _is_sayable(char: str) -> bool:
    return char.isalpha() or char in _PAUSES or char in "'-〇"

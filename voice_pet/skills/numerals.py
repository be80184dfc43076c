"""Exact numbers, from digits or from Chinese or English words, and back again."""

import re
from decimal import Decimal, localcontext
from fractions import Fraction

_DIGITS = "零一二三四五六七八九"
_SMALL = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
).split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
_SCALES = {"trillion": 10**12, "billion": 10**9, "million": 10**6, "thousand": 1000, "hundred": 100}
_ZH_SCALES = {"亿": 10**8, "万": 10**4, "千": 1000, "百": 100, "十": 10}
_WORD = "|".join(sorted([*_SMALL, *_TENS, *_SCALES], key=len, reverse=True))
_PLAIN = re.compile(r"[0-9]{1,30}(?:\.[0-9]{1,30})?|\.[0-9]{1,30}")

# These fit whatever looks like a number. `number` says whether it is one.
ZH_WHOLE = "[0-9零一二两三四五六七八九十百千万亿]+"
ZH = r"[0-9.零一二两三四五六七八九十百千万亿]+(?:点[0-9零一二三四五六七八九]+[万亿]?)?"
EN = (
    rf"(?:[0-9.]+|(?:{_WORD}|a(?= (?:{'|'.join(_SCALES)})))\b)"
    rf"(?: (?:(?:and|point) )?(?:{_WORD})\b)*(?: and a half)?"
)


def number(text: str) -> Fraction | None:
    """None unless it is one well-formed number: 七八 is "seven or eight", not 78."""
    if _PLAIN.fullmatch(text):
        return Fraction(text)
    try:
        return _english(text.split()) if text.isascii() else _chinese(text.replace("两", "二"))
    except ValueError:
        return None


def whole(text: str) -> int | None:
    value = number(text)
    return int(value) if value is not None and value.denominator == 1 else None


def digit_by_digit(text: str) -> int:
    """A year as it is said: 二零二六, or 2026."""
    return int(text.translate(str.maketrans(_DIGITS, "0123456789")))


def say_number(value: Fraction, places: int = 6) -> tuple[str, bool]:
    """Its decimal digits, and whether they are exact. A small value keeps `places` figures."""
    with localcontext(prec=120):
        decimal = Decimal(value.numerator) / value.denominator
        if Fraction(round(decimal, max(places, 12))) != value:
            decimal = round(decimal, places - min(0, decimal.adjusted() + 1))
        return f"{decimal.normalize():f}", Fraction(decimal) == value


def _chinese(text: str) -> Fraction:
    if _PLAIN.fullmatch(text):
        return Fraction(text)
    if len(text) == 1 and text in _DIGITS:
        return Fraction(_DIGITS.index(text))
    if pointed := re.fullmatch(f"([^点]+)点([0-9{_DIGITS}]+)([万亿]?)", text):
        before = _chinese(pointed[1])
        if before.denominator != 1 or (pointed[3] and re.search("[万亿]", pointed[1])):
            raise ValueError
        after = Fraction(digit_by_digit(pointed[2]), 10 ** len(pointed[2]))
        return (before + after) * _ZH_SCALES.get(pointed[3], 1)
    for name, scale in _ZH_SCALES.items():
        before_it, found, rest = text.partition(name)
        if not found:
            continue
        count = _chinese(before_it) if before_it or name != "十" else Fraction(1)
        lower = _chinese(rest.removeprefix("零")) if rest else Fraction(0)
        if len(rest) == 1 and rest != "十":  # 一百五 is 150, and 3万5 is 35000
            lower *= scale // 10
        if not count or lower >= scale or (scale < 10**4 and count >= 10):
            raise ValueError
        return count * scale + lower
    raise ValueError


def _english(words: list[str]) -> Fraction:
    if words[-3:] == ["and", "a", "half"] and words[-4:-3] not in [[name] for name in _SCALES]:
        return _english(words[:-3]) + Fraction(1, 2)
    if "point" in words:
        scale = _SCALES.get(words[-1], 1)
        at = words.index("point")
        digits = "".join(
            str(_SMALL[:10].index(w)) for w in words[at + 1 : len(words) - (scale > 1)]
        )
        return (_english(words[:at]) + Fraction(int(digits), 10 ** len(digits))) * scale
    for name, scale in _SCALES.items():
        if name in words:
            count, rest = words[: words.index(name)], words[words.index(name) + 1 :]
            lower = _english(rest[rest[0] == "and" :]) if rest else Fraction(0)
            if lower >= scale:
                raise ValueError
            return (1 if count in ([], ["a"]) else _english(count)) * scale + lower
    match words:
        case [word] if _PLAIN.fullmatch(word):
            return Fraction(word)
        case [word] if word in _SMALL:
            return Fraction(_SMALL.index(word))
        case [tens]:
            return Fraction(20 + 10 * _TENS.index(tens))
        case [tens, ones]:
            return Fraction(20 + 10 * _TENS.index(tens) + 1 + _SMALL[1:10].index(ones))
    raise ValueError

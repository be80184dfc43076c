"""Digits as Chinese and English words. Neural voices skip whatever their lexicon lacks."""

import re

MAX_QUANTITY_DIGITS = 15  # anything longer is a code, read digit by digit

_ZH_DIGITS = "零一二三四五六七八九"
_EN_SMALL = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
).split()
_EN_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
_EN_SCALES = {
    10**12: "trillion",
    10**9: "billion",
    10**6: "million",
    1000: "thousand",
    100: "hundred",
}
_EN_ORDINALS = {"one": "first", "two": "second", "three": "third", "five": "fifth"}
_EN_ORDINALS |= {"eight": "eighth", "nine": "ninth", "twelve": "twelfth"}


def zh_digits(text: str) -> str:
    return "".join(_ZH_DIGITS[int(char)] for char in text if char.isdecimal())


def zh_code(text: str) -> str:
    """A phone, room or train number, in which 1 is 幺 so that it is not heard as 7."""
    return zh_digits(text).replace("一", "幺")


def zh_number(text: str) -> str:
    whole, _, decimals = text.partition(".")
    said = zh_digits(whole) if _is_code(whole) else _zh_integer(int(whole))
    said = re.sub("^二百", "两百", re.sub("^一十", "十", said))
    return f"{said}点{zh_digits(decimals)}" if decimals else said


def en_digits(text: str) -> str:
    return " ".join(["", *(_EN_SMALL[int(char)] for char in text if char.isdecimal()), ""])


def en_number(text: str) -> str:
    whole, _, decimals = text.partition(".")
    said = en_digits(whole) if _is_code(whole) else _en_integer(int(whole))
    return f" {said} point {en_digits(decimals)} " if decimals else f" {said} "


def en_ordinal(digits: str) -> str:
    head, _, last = _en_integer(int(digits)).rpartition(" ")
    return f"{head} {_EN_ORDINALS.get(last) or re.sub('y$', 'ie', last) + 'th'}"


def en_pair(first: str, second: str, round_word: str) -> str:
    """A time or a year: ten oh five, nineteen hundred."""
    rest = _en_integer(int(second))
    rest = round_word if second == "00" else f"oh {rest}" if second[0] == "0" else rest
    return f" {_en_integer(int(first))} {rest} "


def en_year(digits: str) -> str:
    return en_number(digits) if digits[1:3] == "00" else en_pair(digits[:2], digits[2:], "hundred")


def _is_code(digits: str) -> bool:
    return len(digits) > MAX_QUANTITY_DIGITS or (len(digits) > 1 and digits[0] == "0")


def _zh_integer(number: int) -> str:
    for size, name in ((10**8, "亿"), (10**4, "万"), (1000, "千"), (100, "百"), (10, "十")):
        if number >= size:
            head, rest = divmod(number, size)
            count = "两" if head == 2 and size >= 1000 else _zh_integer(head)
            gap = "零" if rest < size // 10 else ""
            return count + name + (gap + _zh_integer(rest) if rest else "")
    return _ZH_DIGITS[number]


def _en_integer(number: int) -> str:
    if number < 20:
        return _EN_SMALL[number]
    size = next((size for size in _EN_SCALES if number >= size), 10)
    head, rest = divmod(number, size)
    said = _EN_TENS[head - 2] if size == 10 else f"{_en_integer(head)} {_EN_SCALES[size]}"
    return f"{said} {_en_integer(rest)}" if rest else said

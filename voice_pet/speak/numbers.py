"""Numbers, units and signs as words. Neural voices skip whatever their lexicon lacks."""

import re
from collections.abc import Callable
from typing import TypeAlias

_Rule: TypeAlias = tuple[str, str | Callable[[re.Match[str]], str]]

MAX_QUANTITY_DIGITS = 12  # anything longer is a code, read digit by digit

_NUMBER = r"\d+(?:\.\d+)?"
_UNITS = {  # symbol: Chinese, English singular, English plural
    "°C": ("摄氏度", "degree Celsius", "degrees Celsius"),
    "°F": ("华氏度", "degree Fahrenheit", "degrees Fahrenheit"),
    "°": ("度", "degree", "degrees"),
    "km/h": ("公里每小时", "kilometer per hour", "kilometers per hour"),
    "m/s": ("米每秒", "meter per second", "meters per second"),
    "mph": ("英里每小时", "mile per hour", "miles per hour"),
    "km²": ("平方公里", "square kilometer", "square kilometers"),
    "m²": ("平方米", "square meter", "square meters"),
    "m2": ("平方米", "square meter", "square meters"),
    "m³": ("立方米", "cubic meter", "cubic meters"),
    "kWh": ("千瓦时", "kilowatt hour", "kilowatt hours"),
    "mAh": ("毫安时", "milliamp hour", "milliamp hours"),
    "GB": ("GB", "gigabyte", "gigabytes"),
    "MB": ("MB", "megabyte", "megabytes"),
    "TB": ("TB", "terabyte", "terabytes"),
} | {
    symbol: (chinese, english, english + "s")
    for symbol, chinese, english in map(
        str.split,
        "km 公里 kilometer,cm 厘米 centimeter,mm 毫米 millimeter,m 米 meter,kg 千克 kilogram,"  # noqa: SIM905
        "mg 毫克 milligram,g 克 gram,ml 毫升 milliliter,mL 毫升 milliliter,L 升 liter,"
        "ms 毫秒 millisecond,min 分钟 minute,h 小时 hour,kW 千瓦 kilowatt,W 瓦 watt,V 伏 volt,"
        "kcal 千卡 kilocalorie,hPa 百帕 hectopascal,dB 分贝 decibel".split(","),
    )
}
_MONEY = {
    "$": ("美元", "dollar", "dollars"),
    "¥": ("元", "yuan", "yuan"),
    "€": ("欧元", "euro", "euros"),
    "£": ("英镑", "pound", "pounds"),
}
_SIGNS = {
    "+": ("加", "plus"),
    "×": ("乘", "times"),
    "÷": ("除以", "divided by"),
    "=": ("等于", "equals"),
    "≈": ("约等于", "is about"),
    "≥": ("大于等于", "is at least"),
    "≤": ("小于等于", "is at most"),
    "±": ("正负", "plus or minus"),
    "&": ("和", "and"),
    "@": ("艾特", "at"),
    "²": ("的平方", "squared"),
    "³": ("的立方", "cubed"),
    "√": ("根号", "the square root of"),
    "π": ("派", "pi"),
}
_WITH_UNIT = rf"({_NUMBER}) ?({'|'.join(sorted(_UNITS, key=len, reverse=True))})(?![A-Za-z])"
_SIGN = f"[{''.join(_SIGNS)}]"
_DATE = r"(?<!\d)(\d{4})[-/](0?[1-9]|1[0-2])[-/]([0-3]?\d)(?!\d)"
_TIME = r"(?<!\d)([01]?\d|2[0-4])[:：]([0-5]\d)(?::([0-5]\d))?(?!\d)"
_PHONE = r"(?<![\d.])(?:1[3-9]\d{9}|0\d{2,3}-\d{7,8}|\d{3}-\d{3,4}-\d{4})(?!\d)"
_THOUSANDS = r"(?<=\d),(?=\d{3}(?!\d))"
_NEGATIVE = r"(?<![A-Za-z\d%°])[-−](?=\d)"
_SUBTRACTION = r"(?<=\d) ?[-−] ?(?=[\d.]+ ?(?:=|等于))|(?<=\d) ?− ?(?=\d)"
_RANGE = r"(?<=[\d%°C度点分日号月年])(?: ?[~〜–] ?|-| - )(?=-?\d)"
_DOTTED = r"\d+(?:\.\d+){2,}"  # versions and addresses

_ZH_DIGITS = "零一二三四五六七八九"
_ZH_COUNTED = (
    "个|只|位|件|条|次|天|周|年(?!级)|岁|倍|本|张|杯|种|台|名|人|点|小时|分钟|秒|公里|米|千|万|亿"
)
_EN_SMALL = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
).split()
_EN_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
_EN_SCALES = {10**9: "billion", 10**6: "million", 1000: "thousand", 100: "hundred"}
_EN_ORDINALS = {"one": "first", "two": "second", "three": "third", "five": "fifth"}
_EN_ORDINALS |= {"eight": "eighth", "nine": "ninth", "twelve": "twelfth"}
_EN_MONTHS = (  # noqa: SIM905
    "January February March April May June July August September October November December"
).split()


def _is_code(digits: str) -> bool:
    return len(digits) > MAX_QUANTITY_DIGITS or (len(digits) > 1 and digits[0] == "0")


def _zh_digits(text: str) -> str:
    return "".join(_ZH_DIGITS[int(char)] for char in text if char.isdecimal())


def _zh_integer(number: int) -> str:
    for size, name in ((10**8, "亿"), (10**4, "万"), (1000, "千"), (100, "百"), (10, "十")):
        if number >= size:
            head, rest = divmod(number, size)
            count = "两" if head == 2 and size >= 1000 else _zh_integer(head)
            gap = "零" if rest < size // 10 else ""
            return count + name + (gap + _zh_integer(rest) if rest else "")
    return _ZH_DIGITS[number]


def _zh_number(text: str) -> str:
    whole, _, decimals = text.partition(".")
    said = _zh_digits(whole) if _is_code(whole) else re.sub("^一十", "十", _zh_integer(int(whole)))
    return f"{said}点{_zh_digits(decimals)}" if decimals else said


def _zh_time(match: re.Match[str]) -> str:
    hour, minute, second = match.groups("00")
    said = f"{int(hour)}点" + (f"{minute}分" if minute != "00" else "")
    return said + (f"{second}秒" if second != "00" else "")


def _en_digits(text: str) -> str:
    return " ".join(_EN_SMALL[int(char)] for char in text if char.isdecimal())


def _en_integer(number: int) -> str:
    if number < 20:
        return _EN_SMALL[number]
    size = next((size for size in _EN_SCALES if number >= size), 10)
    head, rest = divmod(number, size)
    said = _EN_TENS[head - 2] if size == 10 else f"{_en_integer(head)} {_EN_SCALES[size]}"
    return f"{said} {_en_integer(rest)}" if rest else said


def _en_number(text: str) -> str:
    whole, _, decimals = text.partition(".")
    said = _en_digits(whole) if _is_code(whole) else _en_integer(int(whole))
    return f" {said} point {_en_digits(decimals)} " if decimals else f" {said} "


def _en_ordinal(digits: str) -> str:
    head, _, last = _en_integer(int(digits)).rpartition(" ")
    return f"{head} {_EN_ORDINALS.get(last) or re.sub('y$', 'ie', last) + 'th'}"


def _en_pair(first: str, second: str, round_word: str) -> str:
    """A time or a year: ten oh five, nineteen hundred."""
    rest = round_word if second == "00" else re.sub("^0", "oh ", second)
    return f"{int(first)} {rest}"


def _en_counted(number: str, names: tuple[str, str, str]) -> str:
    return f"{number} {names[1] if number == '1' else names[2]} "


_CHINESE: list[_Rule] = [
    (_THOUSANDS, ""),
    (_DATE, lambda m: f"{m[1]}年{int(m[2])}月{int(m[3])}日"),
    (_PHONE, lambda m: _zh_digits(m[0])),
    (r"(?:(?<=拨打)|(?<=电话)|(?<=验证码)|(?<=尾号))[是为 ]?(\d{3,})", lambda m: _zh_digits(m[1])),
    (r"(?<![\d.])(?:1\d|20)\d\d(?= ?(?:[-~到至]\d{4})?年)", lambda m: _zh_digits(m[0])),
    (_TIME, _zh_time),
    (r"(?<=\d)[:：](?=\d)", "比"),
    (_SUBTRACTION, "减"),
    (_RANGE, "到"),
    (rf"{_NEGATIVE}(?=[\d.]+(?:到-?[\d.]+)? ?(?:°|度|摄氏度))", "零下"),
    (_NEGATIVE, "负"),
    (_DOTTED, lambda m: m[0].replace(".", "點")),  # kept apart from 点, which makes 2 into 两
    (rf"({_NUMBER}(?:到{_NUMBER})?) ?%", r"百分之\1"),
    (rf"([$¥€£])({_NUMBER}[万亿]?)元?", lambda m: m[2] + _MONEY[m[1]][0]),
    (_WITH_UNIT, lambda m: m[1] + _UNITS[m[2]][0]),
    (r"(\d+)/(\d+)", r"\2分之\1"),
    (r"/(?=小时|分钟|[秒天月年人斤升次])", "每"),
    (r"(?<=\d) ?< ?(?=\d)", "小于"),
    (r"(?<=\d) ?> ?(?=\d)", "大于"),
    (_SIGN, lambda m: _SIGNS[m[0]][0]),
    (rf"(?<![\d.第])(?<!第 )2(?= ?(?:{_ZH_COUNTED}))", "两"),
    (r"(?<!\d)0(\d)(?=[月日号点])", r"\1"),
    (_NUMBER, lambda m: _zh_number(m[0])),
    ("點", "点"),
]
_ENGLISH: list[_Rule] = [
    (_DATE, lambda m: f"{_EN_MONTHS[int(m[2]) - 1]} {_en_ordinal(m[3])}, {m[1]}"),
    (_PHONE, lambda m: _en_digits(m[0])),
    (_TIME, lambda m: _en_pair(m[1], m[2], "o'clock")),
    (r"(?<![\d.$])(19|20(?!0))(\d\d)(?!\d|\.\d)", lambda m: _en_pair(m[1], m[2], "hundred")),
    (_THOUSANDS, ""),
    (r"(?<!\d)(\d{1,6})(?:st|nd|rd|th)\b", lambda m: _en_ordinal(m[1])),
    (_SUBTRACTION, " minus "),
    (_RANGE + r"|(?<=\d):(?=\d)", " to "),
    (_NEGATIVE, " minus "),
    (_DOTTED, lambda m: m[0].replace(".", " point ")),
    (rf"([$¥€£])({_NUMBER}(?: [mb]illion)?)", lambda m: _en_counted(m[2], _MONEY[m[1]])),
    (_WITH_UNIT, lambda m: _en_counted(m[1], _UNITS[m[2]])),
    (r"(?<=\d) ?%", " percent "),
    (r"(?<=\d)/(?=\d)", " over "),
    (r"(?<=\d) ?< ?(?=\d)", " is less than "),
    (r"(?<=\d) ?> ?(?=\d)", " is more than "),
    (_SIGN, lambda m: f" {_SIGNS[m[0]][1]} "),
    (_NUMBER, lambda m: _en_number(m[0])),
]


def _apply(rules: list[_Rule], text: str) -> str:
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text)
    return text


def spell_chinese(text: str) -> str:
    return _apply(_CHINESE, text)


def spell_english(text: str) -> str:
    return _apply(_ENGLISH, text)

"""English in a standard spelling: every word is in lower case and ends in one space."""

import re
import unicodedata

from voice_pet.skills.reminding.grammar import Words

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: value for value, word in enumerate(_SMALL.split())}
_VALUES |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
_DIGIT = "|".join(_SMALL.split()[1:10])
NUMBER = (
    rf"(?:[0-9]{{1,9}} |(?:a|one) hundred |(?:{_TENS.replace(' ', '|')}) (?:(?:{_DIGIT}) )?"
    rf"|(?:{_SMALL.replace(' ', '|')}) )"
)
_ORDINAL_WORDS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_ORDINALS = {word: value for value, word in enumerate(_ORDINAL_WORDS.split(), 1)} | {
    "thirtieth": 30
}
ORDINAL = rf"(?:[0-9]{{1,2}} (?:st|nd|rd|th) |(?:twenty |thirty )?(?:{'|'.join(_ORDINALS)}) )"
_WORD = re.compile(
    r"[0-9]+(?:[.:][0-9]+)?|[^\W\d_]+(?:['’][a-zA-Z]+)?|&"
    r"|(?<=[0-9]),(?= [0-9:]+(?: ?[ap]m)?,? (?:and|[0-9]))"  # "at 8, 12 and 6" is not 8:12
    r"|(?<=day) ?[-–] ?(?=[A-Za-z]+day)|(?<=Mon|mon)[-–]"
)
_SPELT_OUT = {"&": "and", ",": "and", "-": "to", "–": "to", "dont": "don't", "whats": "what's"}
_UNIT_LETTERS = {"h": "hours", "m": "minutes", "s": "seconds"}  # right after a digit, as in 1h30m


def spell(source: str) -> Words:
    chars: list[str] = []
    places: list[int] = []
    plain = "".join(unicodedata.normalize("NFKC", char)[0] for char in source)
    for word in _WORD.finditer(plain):
        spelt = "".join(char.lower()[0] for char in word[0].strip().replace("’", "'"))
        if plain[: word.start()][-1:].isdigit():
            spelt = _UNIT_LETTERS.get(spelt, spelt)
        spelt = _SPELT_OUT.get(spelt, spelt) + " "
        chars += spelt
        places += [min(word.start() + at, word.end() - 1) for at in range(len(spelt))]
    return Words("".join(chars), source, places)


def number(text: str) -> int:
    """Of text that fits `NUMBER` or `ORDINAL`."""
    if "hundred" in text:
        return 100
    values = _VALUES | _ORDINALS
    return sum(int(word) if word.isdigit() else values.get(word, 0) for word in text.split())

"""Sums. The answer reads the sum back, so that a misheard number is noticed."""

import re
from fractions import Fraction

from voice_pet.locales import Text
from voice_pet.skills.everyday import EverydaySkill, Job, Said, job, sentences
from voice_pet.skills.formula import Formula, read_formula
from voice_pet.skills.numerals import say_number
from voice_pet.skills.sentence import Forms, Sentence, group

_EXACT = Text("{sum}等于{result}。", "{sum} is {result}.")
_ROUGH = Text("{sum}约等于{result}。", "{sum} is about {result}.")

_ASKED = Forms(
    "(?P<before>(?:计算|算)(?:一下|下|一?算)?)?(?P<sum>.+?)(?:的?结果|一共|总共)?"
    "(?P<after>(?:等于|[是得=为有])(?:多少|几|什么)?|多少钱?|是多少钱)?",
    "(?P<before>(?:what is|what does|how much is|calculate|compute|work out) )?(?P<sum>.+?)"
    "(?P<after> (?:equals?|is|=|make)(?: what)?)?",
)
_VERBS = [
    (re.compile(said), written)
    for said, written in (
        ("add (.+) (?:and|to) (.+)", r"\1 plus \2"),
        ("the sum of (.+) and (.+)", r"\1 plus \2"),
        ("subtract (.+) from (.+)", r"\2 minus \1"),
        ("multiply (.+) (?:by|and) (.+)", r"\1 times \2"),
        ("divide (.+) by (.+)", r"\1 divided by \2"),
    )
]
_GOES_ON = re.compile(
    r"(?:然后)?再?(?P<zh>[加减乘除].+)|(?:then )?(?P<en>(?:plus|minus|times|divided) .+)"
)


class Arithmetic(EverydaySkill):
    """Its topic is the last result, which 再乘以二 goes on from."""

    def understand(self, sentence: Sentence) -> Job | None:
        for said in _ASKED.all(sentence.text):
            text = said["sum"]
            if isinstance(self.topic, Fraction) and (more := _GOES_ON.fullmatch(text)):
                formula = read_formula(more["zh"] or more["en"], start=self.topic)
            else:
                for verb, written in _VERBS:
                    text = match.expand(written) if (match := verb.fullmatch(text)) else text
                formula = read_formula(text)
            if formula is None:
                continue
            operators = set(formula.operators) - {"", "negative", "%", "("}
            # 2026-12-27, 1/2 and 三分之一 are sums only when a result is asked for.
            asked = group(said, "before") or group(said, "after")
            plain = operators <= {"fraction"} or re.fullmatch("[0-9. /-]+", text)
            if operators and (asked or not plain):
                return job(work_out, formula)
        return None


def work_out(formula: Formula) -> Said:
    value, exact = formula.value()
    digits, whole = say_number(value if exact else Fraction(f"{float(value):.7g}"))
    result = Text(digits.replace("-", "负"), digits.replace("-", "negative "))
    said = (_EXACT if exact and whole else _ROUGH).format(sum=formula.said(), result=result)
    return Said(sentences(said), topic=value if exact else None)

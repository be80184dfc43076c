"""Common unit conversions. This file knows the units' names, and pint knows their sizes."""

import threading
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any

from attrs import frozen

from voice_pet.locales import Text
from voice_pet.skills.everyday import EverydaySkill, Job, in_thread
from voice_pet.skills.numerals import EN, ZH, ZH_WHOLE, digit_by_digit, number, say_number
from voice_pet.skills.sentence import Forms, Sentence, group

_EXACT = Text("{amount}等于{result}。", "{amount} is {result}.")
_ROUGH = Text("{amount}约等于{result}。", "{amount} is about {result}.")

# For each kind: pint's name, the Chinese names, and the English singular, plural and others.
_TABLE = {
    "length": """
        kilometer|公里,千米|kilometer,kilometers,kilometre,kilometres,km
        meter|米,公尺|meter,meters,metre,metres,m
        decimeter|分米|decimeter,decimeters
        centimeter|厘米,公分|centimeter,centimeters,centimetre,centimetres,cm
        millimeter|毫米|millimeter,millimeters,millimetre,millimetres,mm
        mile|英里|mile,miles,mi
        yard|码|yard,yards,yd
        foot|英尺|foot,feet,ft
        inch|英寸|inch,inches
        nautical_mile|海里|nautical mile,nautical miles
        light_year|光年|light year,light years
        li|里,华里,里地|li,li
        chi|尺,市尺|chi,chi
        cun|市寸,寸|cun,cun
    """,
    "mass": """
        metric_ton|吨|metric ton,metric tons,tonne,tonnes
        kilogram|公斤,千克|kilogram,kilograms,kilo,kilos,kg
        gram|克|gram,grams,g
        milligram|毫克|milligram,milligrams,mg
        pound|磅|pound,pounds,lb,lbs
        ounce|盎司|ounce,ounces,oz
        stone|英石|stone,stone,stones
        carat|克拉|carat,carats
        jin|斤,市斤|jin,jin
        liang|两|liang,liang
    """,
    "volume": """
        meter**3|立方米,立方|cubic meter,cubic meters,cubic metres
        liter|升,公升|liter,liters,litre,litres,l
        milliliter|毫升|milliliter,milliliters,millilitre,millilitres,ml,cc
        gallon|美制加仑,加仑|US gallon,US gallons,gallon,gallons
        imperial_gallon|英制加仑|imperial gallon,imperial gallons,uk gallon,uk gallons
        quart|美制夸脱,夸脱|US quart,US quarts,quart,quarts
        pint|美制品脱,品脱|US pint,US pints,pint,pints
        cup|美制杯|US cup,US cups,cup,cups
        fluid_ounce|液量盎司,盎司|fluid ounce,fluid ounces,fl oz,ounce,ounces,oz
        tablespoon|汤匙|tablespoon,tablespoons,tbsp
        teaspoon|茶匙|teaspoon,teaspoons,tsp
    """,
    "area": """
        kilometer**2|平方公里,平方千米|square kilometer,square kilometers,square kilometres
        meter**2|平方米,平米,平方,平|square meter,square meters,square metre,square metres
        centimeter**2|平方厘米|square centimeter,square centimeters
        foot**2|平方英尺|square foot,square feet
        mile**2|平方英里|square mile,square miles
        hectare|公顷|hectare,hectares
        acre|英亩|acre,acres
        chinese_mu|亩,亩地|mu,mu
    """,
    "temperature": """
        degC|摄氏度,度,摄氏|degree Celsius,degrees Celsius,celsius,centigrade,degrees c,c,degrees
        degF|华氏度,华氏,f|degree Fahrenheit,degrees Fahrenheit,fahrenheit,degrees f,f,degrees
        kelvin|开尔文|kelvin,kelvins
    """,
    "speed": """
        kph|公里每小时,千米每小时|kilometer per hour,kilometers per hour,kph,km / h,km/h
        mph|英里每小时|mile per hour,miles per hour,miles an hour,mph
        meter/second|米每秒|meter per second,meters per second,m / s
        knot|节|knot,knots
    """,
    "time": """
        week|周,星期,个星期|week,weeks
        day|天|day,days
        hour|小时,个小时|hour,hours
        minute|分钟|minute,minutes
        second|秒,秒钟|second,seconds
    """,
    "energy": """
        kilocalorie|千卡,大卡|kilocalorie,kilocalories,kcal
        kilojoule|千焦|kilojoule,kilojoules,kj
    """,
}
_CHINESE_UNITS = (
    "jin = 500 gram",
    "liang = jin / 10",
    "li = 500 meter",
    "chi = meter / 3",
    "cun = chi / 10",
    "chinese_mu = hectare / 15",
)


@frozen
class Unit:
    kind: str
    name: str  # pint's
    chinese: str
    singular: str
    plural: str

    def said(self, digits: str) -> Text:
        minus = "零下" if self.kind == "temperature" else "负"
        english = self.singular if digits == "1" else self.plural
        return Text(
            f"{digits.replace('-', minus)}{self.chinese}",
            f"{digits.replace('-', 'minus ')} {english}",
        )


def _by_name() -> dict[str, list[Unit]]:
    units: dict[str, list[Unit]] = {}
    for kind, lines in _TABLE.items():
        for line in lines.strip().splitlines():
            name, chinese, english = (part.split(",") for part in line.strip().split("|"))
            unit = Unit(kind, name[0], chinese[0], english[0], english[1])
            for each in {*chinese, *english}:
                units.setdefault(each.lower(), []).append(unit)
    return units


_UNITS = _by_name()
_IS = "(?:大概|大约|约)?(?:等于|相当于|就?是|[合有=]|折合|(?:换算|转换|[换转折])[成为]?是?)"
_AMOUNT = "(?P<amount>.+?)"
_EN_TO = "(?:° )?(?P<to>[a-z /]+?)"
_CONVERT = Forms(
    f"(?:算一?下|换算一?下)?把?{_AMOUNT}{_IS}?(?:多少|几)(?P<to>[^0-9]+)",
    f"(?:算一?下|换算一?下)?把?{_AMOUNT}{_IS}(?P<to>[^0-9]+?)(?:(?:是|等于)?多少度?)?",
    f"(?:多少|几)(?P<to>[^0-9]+?)(?:是|等于){_AMOUNT}",
    f"(?:(?:what is|what are|how much is|convert|change) )?(?P<amount>.+) "
    f"(?:in|to|into|as) {_EN_TO}",
    f"how many {_EN_TO} (?:(?:are |is )?(?:there )?in|is|are|make|equals?|to) {_AMOUNT}",
    f"{_AMOUNT} (?:is|equals?) how many {_EN_TO}",
)
_QUANTITY = Forms(
    # 两 is both "two" and a unit, and 千 begins 千克, so the number is read at its shortest too.
    *(
        f"(?P<scale>[华摄]氏)?(?P<minus>零下|负|-)?(?P<count>{count}|半)(?P<unit>[^0-9.]+?)(?P<half>半)?"
        for count in (ZH, f"{ZH_WHOLE}(?=两|千[米克卡焦])")
    ),
    rf"(?P<minus>minus |negative |- )?(?P<count>{EN}|half an?|an?) (?:° )?(?P<unit>[a-z /]+)",
)
_IN_TWO_UNITS = Forms(
    "(?P<count>[一两二12])(?P<unit>米)(?P<tenths>[0-9零一二三四五六七八九]{1,2})",
    f"(?P<count>{ZH_WHOLE})(?P<unit>斤)(?P<tenths>[1-9一二三四五六七八九])两",
    f"(?P<count>{ZH_WHOLE})(?P<unit>英尺)(?P<inches>{ZH})(?:英寸|寸)?",
    f"(?P<count>{EN}) (?P<unit>feet|foot|ft) (?:and )?(?P<inches>{EN})(?: inch(?:es)?| in)?",
)
_SMALL = {"半": Fraction(1, 2), "half a": Fraction(1, 2), "half an": Fraction(1, 2)}
_SMALL |= {"a": Fraction(1), "an": Fraction(1)}
_loading = threading.Lock()


class Units(EverydaySkill):
    def understand(self, sentence: Sentence) -> Job | None:
        text = sentence.text.replace("°", "") if sentence.chinese else sentence.text
        for said in _CONVERT.all(text):
            for amount, unit in _quantities(said["amount"]):
                # An ounce is a mass or a volume, and a degree is of either scale, to suit.
                for source, target in product(_UNITS.get(unit, ()), _UNITS.get(said["to"], ())):
                    if source.kind == target.kind and source != target:
                        return in_thread(_convert, amount, source, target)
        return None


def _quantities(text: str) -> Iterator[tuple[Fraction, str]]:
    """Each way to read the text as an amount and the name of a unit."""
    for said in _QUANTITY.all(text):
        if (amount := _SMALL.get(said["count"]) or number(said["count"])) is not None:
            amount += Fraction(bool(group(said, "half")), 2)
            yield -amount if said["minus"] else amount, group(said, "scale") + said["unit"]
    for said in _IN_TWO_UNITS.all(text):
        tenths, count = group(said, "tenths"), number(said["count"])
        part = Fraction(digit_by_digit(tenths)) if tenths else number(said["inches"])
        if count and part is not None and tenths:  # 一米八五
            yield count + part / 10 ** len(tenths), said["unit"]
        elif count and part is not None:
            yield count * 12 + part, "inch"


def _convert(amount: Fraction, source: Unit, target: Unit) -> Text:
    with _loading:
        value = _registry().Quantity(amount, source.name).to(target.name).magnitude
    digits, exact = say_number(Fraction(value), places=2)
    if not exact or len(digits.partition(".")[2]) > 4:
        rounded = round(Fraction(value), 2) if abs(value) >= 1 else Fraction(f"{float(value):.3g}")
        digits, exact = say_number(rounded)[0], rounded == value
    said = source.said(say_number(amount)[0])
    return (_EXACT if exact else _ROUGH).format(amount=said, result=target.said(digits))


@cache
def _registry() -> Any:
    import pint

    registry: Any = pint.UnitRegistry(non_int_type=Fraction, on_redefinition="ignore")
    for definition in _CHINESE_UNITS:
        registry.define(definition)
    return registry

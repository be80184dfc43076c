"""The weather as a skill. It asks nothing of any service until the user has named a home city."""

from collections.abc import Sequence
from datetime import UTC, timedelta
from functools import partial

import trio
from attrs import field, frozen

from voice_pet.errors import InputError
from voice_pet.locales import Text
from voice_pet.skills.context import Context
from voice_pet.skills.everyday import EverydaySkill, Job, Outcome, Said, job, listed
from voice_pet.skills.sentence import Forms, Sentence, group, pattern
from voice_pet.skills.weather.locating import bare, is_in, locate
from voice_pet.skills.weather.questions import Question, is_place, read_follow_up, read_question
from voice_pet.skills.weather.service import Location, OpenMeteo
from voice_pet.skills.weather.wording import Report

DEADLINE_SECONDS = 6.0

_SLOW = Text(
    "天气服务没有及时回答，请过一会儿再问。",
    "The weather service didn't answer in time. Please ask again later.",
)
_OFFLINE = Text("现在是离线模式，查不了天气。", "I'm offline, so I can't get the weather.")
_NO_HOME = Text(
    "天气还没有开启。告诉我你住在哪个城市就可以了。",
    "The weather is off until you tell me which city you live in.",
)
_UNKNOWN = Text("我没找到叫{name}的地方。", "I can't find a place called {name}.")
_WHICH = Text("是{places}？", "Do you mean {places}?")
_HOME = Text(
    "好的，以后按{name}查天气。数据来自 Open-Meteo。",
    "OK, I'll give the weather for {name}. The data is from Open-Meteo.",
)
_OFF = Text(
    "好的，天气已关闭，城市也删掉了。", "OK, the weather is off, and your city is forgotten."
)
_HOME_IS = Text("我按{name}查天气。", "I give the weather for {name}.")

_CITY = "(?:我的|我所在的|默认|天气的?|常住|所在)*城市"
_SET_HOME = Forms(
    f"(?:[把将]|设置)?{_CITY}(?:设置|设定|[设改换定])?[为成到](?P<name>.+)",
    "(?:我的|我所在的)城市是(?P<name>.+)",
    "以后(?:按|查|报)(?P<name>.+?)(?:的|查|报)天气",
    "我(?:现在|目前)?(?:家?住在?|家在|搬到了?|搬家到了?)(?P<told>.+?)了?",
    "(?:set|change) (?:my |the )?(?:home |default |weather )?(?:city|location|town) "
    "(?:to|as) (?P<name>.+)",
    "my (?:home )?(?:city|town) is (?P<name>.+)",
    "i (?:now )?(?:live in|(?:have )?moved to) (?P<told>.+?)(?: now)?",
)
_TURN_OFF = pattern(
    f"(?:关闭|关掉|停用)天气(?:功能|查询|预报)?|(?:删除|删掉|忘掉|清除){_CITY}",
    "(?:turn off|disable) (?:the )?weather|(?:forget|clear|remove) my (?:home )?(?:city|location)",
)
_ASK_HOME = pattern(f"{_CITY}是(?:哪里?|哪个|什么)", "what is my (?:home )?city")
_CHOICE = Forms(
    "是?(?:第(?P<order>[一二三123])个|(?P<order_word>前面|后面|最后)一?的?(?:那个|个)?)",
    "(?:the )?(?P<order>first|second|third|last)(?: one)?",
    "是?在?(?P<region>[^ ]+?)的?(?:那个)?",
    "(?:the one )?(?:in )?(?P<region>.+)",
)
_ORDER = {"一": 0, "1": 0, "first": 0, "前面": 0, "二": 1, "2": 1, "second": 1}
_ORDER |= {"三": 2, "3": 2, "third": 2, "后面": -1, "最后": -1, "last": -1}


@frozen
class _Choosing:
    places: Sequence[Location] = field(repr=False)
    question: Question | None  # None while the home city is being named


class Weather(EverydaySkill):
    """Its topic is the last `Question`, or the choice between places that it has asked for."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._service = OpenMeteo(lambda: context.settings.weather, context.clock)

    def understand(self, sentence: Sentence) -> Job | None:
        text, home = sentence.text, self.context.settings.weather.city
        for said in [] if sentence.asks and not sentence.lead else _SET_HOME.all(text):
            told = bool(group(said, "told"))
            name = sentence.original(said, "told" if told else "name")
            # "I live in" is also followed by "a flat" and "fear", so a name needs its capital.
            proper = not told or (name.isascii() and name.istitle())
            if is_place(group(said, "told") or said["name"], any_name=proper):
                # Nothing may be sent until it is sure that the user has named their city.
                return Job(partial(self.set_home, name), early=False)
        if not home:
            return None
        if _TURN_OFF.fullmatch(text):
            return job(lambda: Said(_OFF, change=self.context.saving({"weather.city": ""})))
        if _ASK_HOME.fullmatch(text):
            return job(lambda: _HOME_IS.format(name=home))
        question = read_question(sentence)
        if question is None and isinstance(self.topic, Question):
            question = read_follow_up(sentence, self.topic)
        return job(self.tell, question) if question else None

    def answer(self, sentence: Sentence) -> Job | None:
        if not isinstance(asked := self.topic, _Choosing):
            return None
        for said in _CHOICE.all(sentence.text):
            if order := group(said, "order") or group(said, "order_word"):
                chosen = list(asked.places[_ORDER[order] :][:1])
            else:
                region = said["region"].replace(bare(asked.places[0].name), "").strip(" 的市")
                chosen = [place for place in asked.places if is_in(place, region)]
            if len(chosen) == 1 and asked.question:
                return job(self.tell, asked.question, chosen[0])
            if len(chosen) == 1:
                return job(self._home_at, chosen[0])
        return None

    async def tell(self, question: Question, chosen: Location | None = None) -> Outcome:
        if not (home := self.context.settings.weather.city):
            raise InputError("no_home", _NO_HOME)
        self._check_online()
        with trio.move_on_after(DEADLINE_SECONDS):
            # The home city's name alone means the home city, whichever namesake that is.
            at_home = bare(question.place) in ("", bare(home.partition(",")[0]))
            name = home if at_home else question.place
            places = [chosen] if chosen else await locate(self._service, name)
            if len(places) != 1:
                return _ask_which(name, places, question)
            forecast = await self._service.forecast(places[0])
            today = (self.context.clock().astimezone(UTC) + forecast.utc_offset).date()
            first = await trio.to_thread.run_sync(question.days.first.seen_from, today)
            count = 7 - first.weekday() if question.days.to_sunday else question.days.count
            days = [day for n in range(count) if (day := first + timedelta(n)) >= today]
            report = Report(forecast, places[0].name.removesuffix("市"), today)
            keep = (
                self._home_at(chosen).change
                if chosen and at_home and self.context.can_save
                else None
            )
            asked = Question(
                places[0].full_name if chosen else question.place, question.days, question.concern
            )
            return Said(report.tell(days, question.concern), asked, keep)
        return _SLOW

    async def set_home(self, name: str) -> Outcome:
        self._check_online()
        with trio.move_on_after(DEADLINE_SECONDS):
            places = await locate(self._service, name)
            return self._home_at(places[0]) if len(places) == 1 else _ask_which(name, places, None)
        return _SLOW

    def _home_at(self, place: Location) -> Said:
        save = self.context.saving({"weather.city": place.full_name})
        return Said(_HOME.format(name=_spoken(place)), change=save)

    def _check_online(self) -> None:
        if self.context.offline:
            raise InputError("offline", _OFFLINE)


def _ask_which(name: str, places: Sequence[Location], question: Question | None) -> Outcome:
    if not places:
        return _UNKNOWN.format(name=name.title())
    choices = listed([_spoken(place) for place in places], last=Text("，还是", ", or "))
    return Said(_WHICH.format(places=choices), _Choosing(places, question), asks=True)


def _spoken(place: Location) -> Text:
    region = next(iter(place.regions), place.name)
    if bare(region) == bare(place.name):
        return Text(place.name, place.name)
    return Text(f"{region}的{place.name}", f"{place.name} in {region}")

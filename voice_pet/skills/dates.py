"""Questions about days: which date, how far off, the lunar date, and whether it is a workday."""

from collections.abc import Callable
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from voice_pet.locales import Text
from voice_pet.reminders.calendars import is_holiday, is_workday, knows_workdays
from voice_pet.reminders.wording import say_date, say_weekday
from voice_pet.skills.almanac import festivals_on, say_lunar, say_lunar_year
from voice_pet.skills.days import Day, read_day
from voice_pet.skills.everyday import (
    EverydaySkill,
    Job,
    Said,
    counted,
    in_thread,
    job,
    listed,
    sentences,
)
from voice_pet.skills.numerals import digit_by_digit
from voice_pet.skills.sentence import Forms, Sentence, group, pattern

Answer = Callable[[Day, date], Text]

_THAT_DAY = Text("那天", "that")
_IS = Text("{name}是{what}。", "{name} {verb} {what}.")
_UNTIL = Text("离{name}还有{days}天，那天是{date}。", "{name} is {span} away, on {date}.")
_UNTIL_DATE = Text("离{date}还有{days}天。", "{date} is {span} away.")
_SINCE = Text("{date}已经过去{days}天了。", "{date} was {span} ago.")
_TODAY = Text("就是今天。", "That is today.")
_WORK = Text("{name}要上班，是工作日。", "{name} is a workday in China.")
_MADE_UP = Text("{name}要上班，是调休补班。", "{name} is a make-up workday in China.")
_WEEKEND = Text("{name}不用上班，是周末。", "{name} is a day off: it's the weekend.")
_HOLIDAY = Text("{name}不用上班，是法定节假日。", "{name} is a day off: a public holiday in China.")
_UNDECREED = Text(
    "不过我还没有{year}年的调休安排，可能有变。",
    "But I don't have China's make-up days for {year}, so that may change.",
)
_WEEKDAY_ONLY = Text(
    "{name}是{weekday}。", "{name} is a {weekday}. I don't know your public holidays."
)
_BREAK = Text(
    "{name}从{first}放到{last}，共{days}天。", "In China, {name} is {span} off, {first} to {last}."
)
_NO_BREAK = Text("{name}没有法定假期。", "China has no public holiday for {name}.")
_NEXT_BREAK = Text("下一个假期", "the next holiday")
_NO_FESTIVAL = Text("不是我知道的节日。", "It is no festival that I know of.")
_YEAR = Text("{year}年是农历{lunar}。", "{year} is {lunar}, from Chinese New Year on.")
_WEEK = Text("这周是{year}年的第{week}周。", "This is week {week} of {year}.")

_EN_IS = "(?:is|was|will|does|did)"
_EN_ON = "(?: be| fall)?(?: on)?"
_ZH_WHICH = "(?:几月)?(?:几|多少)[号日]|哪一?天|(?:星期|周|礼拜)几"
_DATE = Forms(
    f"(?P<day>.*?)的?(?:日期)?[是在]?(?:阳历|公历)?的?(?:{_ZH_WHICH}){{1,2}}了?",
    "(?P<day>.+?)(?:的日期(?:是(?:什么|多少))?|是什么日期)",
    "what (?:day(?: of the week)?|date) (?:is it|it is|are we on)(?: (?:right )?now| (?P<day>.+))?",
    "what (?:day(?: of the week)?|date) (?:was it|will it be) (?:on )?(?P<day>.+)",
    f"what (?:day(?: of the week)?|date) {_EN_IS} (?P<day>.+?){_EN_ON}",
    "(?:what (?:is|was|will be) )?the date(?: (?:of |on |for )?(?P<day>.+))?",
    "(?:what (?:is|was) )?(?P<day>.+?)'s date",
)
_WHEN = Forms(
    "(?P<day>.+?)[是在]?什么时候", "什么时候是?(?P<day>.+)", "when (?:is|was) (?P<day>.+)"
)
_LUNAR = Forms(
    "(?P<day>.*?)[是的]?[农阴]历的?是?(?:(?:几月)?(?:几号|几日|初几|多少号?)|哪一?天|什么日子|日期)了?",
    "[农阴]历(?P<day>.+?)是?(?:几月)?(?:几号|初几|多少)",
    "(?P<day>.+?)是?(?:几月)?初几",
    "what is (?:the|(?P<day>.+?)'s) (?:chinese )?lunar date",
    "what is the (?:chinese )?lunar date (?:of |on |for )?(?P<day>.+)",
    "what (?:day |date )?is (?:it )?(?P<day>.*?) ?(?:in|on) the (?:lunar|chinese) calendar",
)
_HOW_LONG = "(?:几天|多少天|多久|多长时间)"
_UNTIL_FORMS = Forms(
    f"(?:现在|今天)?(?:距离|[离距到])?(?P<day>.+?)还?(?:有|剩下?|差){_HOW_LONG}了?",
    f"还(?:有|剩下?|差|要){_HOW_LONG}[就才]?[到是]?(?P<day>.+?)了?",
    f"还(?:有|剩下?|差|要){_HOW_LONG}[就才]?过(?P<day>.+?)了?",
    "how (?:many (?:more )?days|long|much longer)(?: (?:is it|are there|are left|left|to go))*"
    " (?:until|till|til|to|before) (?P<day>.+)",
    "how (?:far(?: away| off)?|many days away) is (?P<day>.+)|days (?:until|till) (?P<also>.+)",
)
_SINCE_FORMS = Forms(
    f"从?(?P<day>.+?)(?:到(?:现在|今天)(?:已经)?(?:有|过了|过去了?)?|(?:已经)?过去了?){_HOW_LONG}了?",
    "how (?:many days|long)(?: (?:has it been|have passed|is it))? since (?P<day>.+)",
    "how (?:many days|long) ago was (?P<day>.+)",
)
_WORK_FORMS = Forms(
    "我?(?P<day>.+?)我?还?(?:(?:需?要|用|得|不用|需不需要|要不要|用不用|是不是)?(?:上班|放假|调休|补班)[吗么]?"
    "|上不上班|放不放假|是(?:不是)?(?:工作日|休息日|节假日|假期)吗?|上班还是(?:休息|放假)|休息吗)",
    "is (?P<day>.+?) an? (?:work ?day|working day|business day|day off|(?:public )?holiday)",
    "do i (?:have to |need to |have )?(?:go to )?work (?:on )?(?P<day>.+)",
)
_QUESTION = pattern(r".*(?:[吗么]|还是|(.)不\1).*", "(?:is|do) .*")
_BREAK_FORMS = Forms(
    "(?P<day>.+?)(?:假期|放假)?(?:[放休有]假?(?:几|多少)天假?|怎么放假?|(?:什么时候|哪天|几号)(?:开始)?放假|放假安排)",
    "how many days off (?:are there |do we get )?for (?P<day>.+)",
)
_NEXT_BREAK_ASKED = pattern(
    "(?:下一?[个次]|最近的)(?:法定)?(?:假期|节假日|放假)[是在]?(?:什么时候|哪天|几号)",
    "when is the next (?:public )?holiday in china",
)
_UNTIL_BREAK = pattern(f"还[有要]{_HOW_LONG}才?放假|离(?:放假|下一?个假期)还有{_HOW_LONG}")
_YEAR_LEFT = pattern(
    f"今年还(?:有|剩下?){_HOW_LONG}", "how many days are (?:there )?left (?:in )?(?:the|this) year"
)
_WEEKEND_WORK = Forms(
    "(?:(?P<week>[这本下])个?)?周末(?:[要用]?(?:上班|补班|调休)吗|要不要上班|上不上班)"
)
_FESTIVAL = Forms(
    "(?P<day>.+?)是?(?:什么|啥)(?:节日?|日子)", "what (?:holiday|festival) is (?:it )?(?P<day>.+)"
)
_YEAR_FORMS = Forms(
    "(?:(?P<years>[前去今明后])年|(?P<year>[0-9零一二三四五六七八九]{4})年|现在)的?是?"
    "(?:农历)?(?:什么年|哪一?年|属什么的?|什么生肖年?|生肖是什么|几几年)",
    "what is (?:the |this year's )(?:chinese )?zodiac(?: animal| year)?"
    "(?: this year| for (?P<year>[0-9]{4}))?",
)
_TODAY_IN_PART = pattern(
    "(?:现在|这个?月)是?几月份?了?", "what (?:year|month) is (?:it|this)(?: now)?"
)
_WEEK_ASKED = pattern(
    "(?:这周|本周|现在|今天)是?今年的?第几周", "what week(?: of the year| number) is (?:it|this)"
)
_FOLLOW_UP = Forms("(?P<day>[^ ]+)", "(?:what about |how about )?(?P<day>.+)")
_YEARS = {"前": -2, "去": -1, "明": 1, "后": 2}


class Dates(EverydaySkill):
    """Its topic is the kind of question, which 后天呢 asks again of another day."""

    def understand(self, sentence: Sentence) -> Job | None:
        text, today = sentence.text, self.context.now.date()
        in_china = sentence.chinese or self.context.settings.locale == "zh-CN"
        kinds: list[tuple[Forms, Answer]] = [
            (_DATE, _date),
            (_LUNAR, _lunar),
            (_WHEN, _date),
            (_UNTIL_FORMS, _distance),
            (_SINCE_FORMS, _since),
            (_BREAK_FORMS, _break),
            (_FESTIVAL, _festival),
        ]
        asks = sentence.asks or _QUESTION.fullmatch(text)
        if asks and "周末" not in text:  # 明天要上班 alone tells, and does not ask
            kinds.append((_WORK_FORMS, _work if in_china else _weekday_only))
        for forms, answer in kinds:
            for said in forms.all(text):
                named = group(said, "day") or group(said, "also")
                if named in ("", "现在") and answer in (_date, _lunar) and len(text) > 3:
                    named = "今天"
                day = read_day(named)
                # 明天什么时候 asks for an hour, so only a festival is asked about in that way.
                if day and (day.festival or forms not in (_BREAK_FORMS, _WHEN) or "农历" in named):
                    return self._job(answer, day)
        if year := _YEAR_FORMS.first(text):
            written, shift = group(year, "year"), _YEARS.get(group(year, "years"), 0)
            return in_thread(_year, digit_by_digit(written) if written else today.year + shift)
        if _TODAY_IN_PART.fullmatch(text):
            return self._job(_date, Day(lambda today: today, Text("今天", "today")))
        if _WEEK_ASKED.fullmatch(text):
            week = today.isocalendar()
            return job(lambda: _WEEK.format(year=week.year, week=week.week))
        if _NEXT_BREAK_ASKED.fullmatch(text):
            return self._job(_break, Day(_next_break, _NEXT_BREAK))
        if _UNTIL_BREAK.fullmatch(text):
            return self._job(_distance, Day(_next_break, _NEXT_BREAK, festival=True))
        if _YEAR_LEFT.fullmatch(text):
            return self._job(_distance, Day(lambda today: date(today.year, 12, 31)))
        if weekend := _WEEKEND_WORK.first(text):
            days = [read_day(f"{weekend['week'] or '这'}周{day}") for day in "六日"]
            return in_thread(lambda: sentences(*(_work(day, today) for day in days if day)))
        follow = _FOLLOW_UP.first(text) if sentence.goes_on else None
        if callable(self.topic) and follow and (day := read_day(follow["day"])):
            return self._job(self.topic, day)
        return None

    def describe(self, day: Day) -> Job:
        """All that is known of a day, for an LLM to choose from."""
        today = self.context.now.date()
        work = _work if self.context.settings.locale == "zh-CN" else _weekday_only
        answers = [_date, _distance, _lunar, work, *[_break] * day.festival]
        return in_thread(lambda: sentences(*(each(day, today) for each in answers)))

    def _job(self, answer: Answer, day: Day) -> Job:
        today = self.context.now.date()
        # The commonest question of all needs no library, and so no thread.
        run = job if answer is _date and day.name and not day.festival else in_thread
        return run(lambda: Said(sentences(answer(day, today)), answer))


def _named(day: Day, found: date, today: date) -> Text:
    return day.name or say_date(found, year=found.year != today.year)


def _is(name: Text, what: Text, found: date, today: date) -> Text:
    return _IS.format(name=name, what=what, verb="was" if found < today else "is")


def _date(day: Day, today: date) -> Text:
    found = day.seen_from(today)
    said = say_date(found, year=found == today or found.year != today.year)
    return _is(day.name or _THAT_DAY, said, found, today)


def _lunar(day: Day, today: date) -> Text:
    found = day.seen_from(today)
    return _is(_named(day, found, today), say_lunar(found), found, today)


def _distance(day: Day, today: date) -> Text:
    found = day.seen_from(today)
    days = abs((found - today).days)
    words = _SINCE if found < today else _UNTIL if day.festival else _UNTIL_DATE
    said = say_date(found, year=found.year != today.year)
    return (words if days else _TODAY).format(
        name=day.name, date=said, days="两" if days == 2 else days, span=counted(days, "day")
    )


def _since(day: Day, today: date) -> Text:
    if day.year_given:
        return _distance(day, today)
    # A lunar year can be thirteen months long, so the last such day is looked for from before that.
    found = day.seen_from(today - relativedelta(months=14))
    while (later := day.seen_from(found + timedelta(1))) <= today:
        found = later
    return _distance(Day(lambda _: found), today)


def _work(day: Day, today: date) -> Text:
    found = day.seen_from(today)
    if is_workday(found):
        words = _WORK if found.weekday() < 5 else _MADE_UP
    else:
        words = _HOLIDAY if is_holiday(found) else _WEEKEND
    said = words.format(name=_named(day, found, today))
    return sentences(said, _caveat(found))


def _weekday_only(day: Day, today: date) -> Text:
    found = day.seen_from(today)
    return _WEEKDAY_ONLY.format(name=day.name or _THAT_DAY, weekday=say_weekday(found.weekday()))


def _break(day: Day, today: date) -> Text:
    first = last = day.seen_from(today)
    name = _named(day, first, today)
    if not is_holiday(first):
        return _NO_BREAK.format(name=name)
    while not is_workday(first - timedelta(1)):
        first -= timedelta(1)
    while not is_workday(last + timedelta(1)):
        last += timedelta(1)
    days = (last - first).days + 1
    ends = {"first": say_date(first, year=False), "last": say_date(last, year=False)}
    said = _BREAK.format(name=name, days=days, span=counted(days, "day"), **ends)
    return sentences(said, _caveat(last))


def _next_break(today: date) -> date:
    days = (today + timedelta(ahead) for ahead in range(1, 366))
    return next(day for day in days if is_holiday(day) and not is_holiday(day - timedelta(1)))


def _caveat(day: date) -> Text | None:
    return None if knows_workdays(day.year) else _UNDECREED.format(year=day.year)


def _festival(day: Day, today: date) -> Text:
    found = day.seen_from(today)
    if festivals := festivals_on(found):
        return _is(_named(day, found, today), listed(festivals), found, today)
    return sentences(_date(day, today), _NO_FESTIVAL)


def _year(year: int) -> Text:
    Day(lambda _: date(max(year, 1), 1, 1)).seen_from(date.min)  # refuses a year out of range
    return _YEAR.format(year=year, lunar=say_lunar_year(year))

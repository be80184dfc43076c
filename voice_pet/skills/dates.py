"""Questions about days: which date, how far off, the lunar date, and whether it is a workday."""

from datetime import date

from voice_pet.locales import Text
from voice_pet.skills.date_answers import (
    NEXT_BREAK,
    Answer,
    next_break,
    tell_between,
    tell_break,
    tell_date,
    tell_distance,
    tell_festival,
    tell_lunar,
    tell_since,
    tell_weekday_only,
    tell_work,
    tell_year,
)
from voice_pet.skills.days import Day, read_day
from voice_pet.skills.everyday import (
    EverydaySkill,
    Job,
    Said,
    in_thread,
    job,
    sentences,
)
from voice_pet.skills.numerals import digit_by_digit
from voice_pet.skills.sentence import Forms, Sentence, group, pattern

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
    "我?(?P<day>.+?)我?还?(?:(?:是不是)?(?:需?要|用|得|不用|需不需要|要不要|用不用)?"
    "(?:上班|放假|调休|补班)[吗么]?"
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
_BETWEEN_FORMS = Forms(
    "从?(?P<first>.+?)[到至和](?P<last>.+?)(?:之间)?(?:一共)?(?:有|是|差|相差|隔)?(?:多少|几)天",
    "how many days (?:are there |is it )?(?:between|from) (?P<first>.+?) (?:and|to) (?P<last>.+)",
)
_UNTIL_BREAK = pattern(f"还[有要]{_HOW_LONG}才?放假|离(?:放假|下一?个假期)还有{_HOW_LONG}")
_YEAR_LEFT = pattern(
    f"今年还(?:有|剩下?){_HOW_LONG}", "how many days are (?:there )?left (?:in )?(?:the|this) year"
)
_WEEKEND_WORK = Forms(
    "(?:(?P<week>[这本下])个?)?周末(?:[要用]?(?:上班|补班|调休)吗|要不要上班|上不上班)"
)
_FESTIVAL = Forms(
    "(?P<day>.+?)是?(?:什么|啥)(?:节日?|节气|日子)",
    "what (?:holiday|festival) is (?:it )?(?P<day>.+)",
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
    "(?:这周|本周|现在|今天)是?(?:今年的?)?第几周",
    "what week(?: of the year| number) is (?:it|this)",
)
_FOLLOW_UP = Forms("(?P<day>[^ ]+)", "(?:what about |how about )?(?P<day>.+)")
_YEARS = {"前": -2, "去": -1, "明": 1, "后": 2}


class Dates(EverydaySkill):
    """Its topic is the kind of question, which 后天呢 asks again of another day."""

    def understand(self, sentence: Sentence) -> Job | None:
        text, today = sentence.text, self.context.now.date()
        in_china = sentence.chinese or self.context.settings.locale == "zh-CN"
        kinds: list[tuple[Forms, Answer]] = [
            (_DATE, tell_date),
            (_LUNAR, tell_lunar),
            (_WHEN, tell_date),
            (_UNTIL_FORMS, tell_distance),
            (_SINCE_FORMS, tell_since),
            (_BREAK_FORMS, tell_break),
            (_FESTIVAL, tell_festival),
        ]
        asks = sentence.asks or _QUESTION.fullmatch(text)
        if asks and "周末" not in text:  # 明天要上班 alone tells, and does not ask
            kinds.append((_WORK_FORMS, tell_work if in_china else tell_weekday_only))
        for forms, answer in kinds:
            for said in forms.all(text):
                named = group(said, "day") or group(said, "also")
                if named in ("", "现在") and answer in (tell_date, tell_lunar) and len(text) > 3:
                    named = "今天"
                day = read_day(named)
                # 明天什么时候 asks for an hour, so only a festival is asked about in that way.
                if day and (day.festival or forms not in (_BREAK_FORMS, _WHEN) or "农历" in named):
                    return self._job(answer, day)
        if year := _YEAR_FORMS.first(text):
            written, shift = group(year, "year"), _YEARS.get(group(year, "years"), 0)
            return in_thread(tell_year, digit_by_digit(written) if written else today.year + shift)
        if _TODAY_IN_PART.fullmatch(text):
            return self._job(tell_date, Day(lambda today: today, Text("今天", "today")))
        if _WEEK_ASKED.fullmatch(text):
            week = today.isocalendar()
            return job(lambda: _WEEK.format(year=week.year, week=week.week))
        if _NEXT_BREAK_ASKED.fullmatch(text):
            return self._job(tell_break, Day(next_break, NEXT_BREAK))
        for between in _BETWEEN_FORMS.all(text):
            if (first := read_day(between["first"])) and (last := read_day(between["last"])):
                return in_thread(tell_between, first, last, today)
        if _UNTIL_BREAK.fullmatch(text):
            return self._job(tell_distance, Day(next_break, NEXT_BREAK, festival=True))
        if _YEAR_LEFT.fullmatch(text):
            return self._job(tell_distance, Day(lambda today: date(today.year, 12, 31)))
        if weekend := _WEEKEND_WORK.first(text):
            days = [read_day(f"{weekend['week'] or '这'}周{day}") for day in "六日"]
            return in_thread(lambda: sentences(*(tell_work(day, today) for day in days if day)))
        follow = _FOLLOW_UP.first(text) if sentence.goes_on else None
        if callable(self.topic) and follow and (day := read_day(follow["day"])):
            return self._job(self.topic, day)
        return None

    def describe(self, day: Day) -> Job:
        """All that is known of a day, for an LLM to choose from."""
        today = self.context.now.date()
        work = tell_work if self.context.settings.locale == "zh-CN" else tell_weekday_only
        answers = [tell_date, tell_distance, tell_lunar, work, *[tell_break] * day.festival]
        return in_thread(lambda: sentences(*(each(day, today) for each in answers)))

    def _job(self, answer: Answer, day: Day) -> Job:
        today = self.context.now.date()
        # The commonest question of all needs no library, and so no thread.
        run = job if answer is tell_date and day.name and not day.festival else in_thread
        return run(lambda: Said(sentences(answer(day, today)), answer))

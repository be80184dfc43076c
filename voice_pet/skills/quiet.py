"""Do not disturb, and the daily quiet hours."""

import re
from datetime import datetime, time, timedelta
from functools import partial

from voice_pet.locales import Text
from voice_pet.notify.quiet import checked_length
from voice_pet.reminders.wording import say_clock, say_moment
from voice_pet.skills.everyday import EverydaySkill, Job, Said, job, sentences
from voice_pet.skills.sentence import Forms, Sentence, group, pattern
from voice_pet.skills.spans import seconds_of, times_of

DEFAULT_SECONDS = 3600
MORNING = time(7)

_BEGUN = Text("好的，{until}之前不打扰你。", "OK, I won't disturb you until {until}.")
_MEANING = Text(
    "闹钟和倒计时照常响，提醒和通知之后再告诉你。",
    "Alarms and timers will still ring. Reminders and notifications will wait.",
)
_ENDED = Text("好的，免打扰已关闭。", "OK, do not disturb is off.")
_IS_ON = Text("免打扰开着，到{until}。", "Do not disturb is on until {until}.")
_IS_OFF = Text("现在没有开免打扰。", "Do not disturb is off.")
_HOURS = Text("好的，每天{start}到{end}不打扰你。", "OK, quiet hours are from {start} to {end}.")
_NO_HOURS = Text("好的，每天的免打扰时段已取消。", "OK, there are no more quiet hours.")

_MODE = "(?:免打扰|勿扰|请?勿打扰)(?:模式)?"
_LEAVE = "你?都?先?请?(?:别|不要|不许)[再来]*(?:打扰|打搅|吵|烦)我?了?"
_ON = "(?:开启|打开|进入|设置|开始|开|设)?(?:一下|个)?"
_BUSY = "(?:我[要在去]?(?:开个?会|睡觉|睡一会儿?|午睡|休息|工作|学习|上课|打电话|忙)了?|开会中)?"
_EN_MODE = "(?:do not disturb|dnd|d n d|quiet mode)(?: mode)?"
_EN_LEAVE = (
    "(?:do not (?:disturb|bother|interrupt) me|no (?:notifications|interruptions)"
    "|i do not want to be (?:disturbed|bothered)"
    "|(?:mute|pause|silence|hold|snooze) (?:all |my |the )*notifications)"
)
_EN_ON = f"(?:(?:turn on|switch on|enable|start|set|activate) |turn )?{_EN_MODE}(?: on)?"
_BEGIN = Forms(
    f"{_BUSY}(?:接下来的?|未来|这)?(?P<when>.*?)(?:之内|以内|内)?(?:{_LEAVE}|{_ON}{_MODE})",
    f"{_BUSY}(?:{_LEAVE}|{_ON}{_MODE}|把{_MODE}(?:打开|开启|开))(?P<when>.*)",
    f"{_ON}(?P<when>.+?)的?{_MODE}",
    "(?:保持|让我)?安静(?P<when>.+)",
    f"(?:{_EN_LEAVE}|{_EN_ON})(?: (?P<when>.+))?",
    "(?:be quiet|stay quiet|keep quiet|leave me alone) (?P<when>.+)",
    f"(?P<when>(?:for|until) .+?) {_EN_LEAVE}",
)
# With no length of time, these only mean "stop talking".
_HUSH = re.compile("安静|吵|烦|^(?:be|stay|keep|leave) ")
_UNTIL = Forms(
    "(?:一?直?到|在)?(?P<day>今天?|明天?)?(?P<clock>.+?)(?:之前|以前|前|为止)",
    "一?直?到(?P<day>今天?|明天?)?(?P<clock>.+)",
    "(?:until|till|til|before) (?:(?P<day>tomorrow) (?:at )?)?(?P<clock>.+?)",
    "(?:until|till|til|before) (?P<clock>.+?) (?P<day>today|tomorrow)",
)
_FOR = Forms("(?:for )?(?:the next )?(?P<length>.+)")
_A_WHILE = pattern("|现在|暂时|一会儿?|一下|now|for now|for a (?:while|bit)")
_TODAY = pattern("今天|today|for (?:the rest of )?(?:the day|today)")
_TONIGHT = pattern(
    "今晚|今天晚上|到明天?早[上晨]?|明天?早[上晨]?之?前|到明天",
    "(?:for )?tonight|(?:until|till) (?:tomorrow|(?:the |tomorrow )?morning)",
)
_PARTS_OF_DAY = dict.fromkeys(("上午", "this morning"), range(5, 12))
_PARTS_OF_DAY |= dict.fromkeys(("下午", "this afternoon"), range(12, 18))
_OFF = "(?:关闭|关掉|取消|退出|结束|解除|停止|关)"
_END = pattern(
    f"{_OFF}(?:一下)?{_MODE}|把?{_MODE}给?{_OFF}了?|你?(?:现在)?(?:可以)?打扰我了|恢复通知|不用{_MODE}了",
    f"(?:turn off|switch off|disable|end|stop|cancel|exit) {_EN_MODE}|(?:turn )?{_EN_MODE} off",
    "you can (?:disturb|bother|interrupt) me(?: now| again)*|(?:resume|unmute) notifications",
)
_ASK = pattern(
    f"(?:现在)?(?:是|开着|开了){_MODE}了?吗|(?:现在)?{_MODE}还?(?:开着吗|开了吗|到几点|到什么时候|还[有剩]多久|什么时候结束)",
    f"is {_EN_MODE} (?:still )?(?:on|off)|when does {_EN_MODE} end",
)
_DAILY = Forms(
    f"(?:以后)?每天?从?(?P<start>.+?)[到至](?:第二天|次日)?(?P<end>.+?)(?:之间)?(?:{_LEAVE}|{_ON}{_MODE})",
    "[把将]?(?:设置)?(?:免打扰|勿扰|安静)(?:时段|时间)(?:设置?|改|调)?[为成到是]?(?:每天)?从?"
    "(?P<start>.+?)[到至](?:第二天|次日)?(?P<end>.+)",
    "(?:set )?(?:my |the )?quiet hours (?:to |from |are |for )*"
    "(?P<start>.+?) (?:to|until) (?P<end>.+)",
    f"(?:{_EN_LEAVE}|{_EN_ON}) (?:from|between) (?P<start>.+?) (?:to|until|and) (?P<end>.+?)"
    " every (?:day|night)",
)
_NO_DAILY = pattern(
    f"(?:{_OFF}|删除)(?:(?:免打扰|勿扰|安静)(?:时段|时间)|每天的?{_MODE})",
    "(?:turn off|disable|cancel|remove|clear) (?:my |the )?quiet hours",
)


class Quiet(EverydaySkill):
    def understand(self, sentence: Sentence) -> Job | None:
        text = sentence.text
        if _ASK.fullmatch(text):
            return job(self.state)
        if _END.fullmatch(text):
            return job(self.end)
        if _NO_DAILY.fullmatch(text):
            return job(self.set_hours, None)
        if daily := _DAILY.first(text):
            starts, ends = times_of(daily["start"]), times_of(daily["end"])
            if len(starts) == 1 and ends and starts != ends:
                end = min(ends, key=lambda end: (end <= starts[0], end))  # the first to come
                return job(self.set_hours, (starts[0], end))
            return None
        for begin in _BEGIN.all(text):
            if _HUSH.search(text) and _A_WHILE.fullmatch(begin["when"]):
                continue
            bedtime = "睡觉" in text and not 5 <= self.context.now.hour < 20
            if seconds := self._seconds(group(begin, "when") or "今晚" * bedtime):
                return job(self.begin, seconds)
        if self.topic and (seconds := self._amended(text)):
            return job(self.begin, seconds)
        return None

    def begin(self, seconds: float) -> Said:
        center = self.context.center
        until = self.context.now + timedelta(seconds=checked_length(seconds))
        said = _BEGUN.format(until=self._say(center.hours_end(until) or until))
        return Said(sentences(said, _MEANING), True, partial(center.do_not_disturb, seconds))

    def end(self) -> Said:
        center = self.context.center
        words = _ENDED if center.quiet_until else _IS_OFF
        return Said(words, change=partial(center.do_not_disturb, None))

    def state(self) -> Text:
        until = self.context.center.quiet_until
        return _IS_ON.format(until=self._say(until)) if until else _IS_OFF

    def set_hours(self, hours: tuple[time, time] | None) -> Said:
        written = f"{hours[0]:%H:%M}-{hours[1]:%H:%M}" if hours else ""
        save = self.context.saving({"voice_notifications.quiet_hours": written})
        if not hours:
            return Said(_NO_HOURS, change=save)
        start, end = (say_clock(each.hour, each.minute) for each in hours)
        return Said(sentences(_HOURS.format(start=start, end=end), _MEANING), change=save)

    def _say(self, until: datetime) -> Text:
        now = self.context.now
        # To the nearest minute, since "until three" was turned into seconds a moment ago.
        until = (until + timedelta(seconds=30)).astimezone()
        if until.date() == now.date():
            return say_clock(until.hour, until.minute)
        said = say_moment(until, now)
        return Text(said.zh, said.en.removeprefix("on "))

    def _amended(self, text: str) -> float | None:
        when = text.removeprefix("改成").removeprefix("改").removeprefix("make it ")
        return self._seconds(when) if when != text and when else None

    def _seconds(self, when: str) -> float | None:
        now = self.context.now
        if _A_WHILE.fullmatch(when):
            return DEFAULT_SECONDS
        if _TODAY.fullmatch(when):
            return _seconds_until([time(0)], now)
        if _TONIGHT.fullmatch(when):
            return _seconds_until([MORNING], now + timedelta(hours=3)) + 3 * 3600
        if now.hour in (hours := _PARTS_OF_DAY.get(when.removeprefix("今天"), range(0))):
            return _seconds_until([time(hours.stop)], now)
        if length := _FOR.first(when):
            said = length["length"]
            if seconds := seconds_of("an hour" if said == "hour" else said):
                return seconds
        for until in _UNTIL.all(when):
            if times := times_of(until["clock"]):
                day = group(until, "day")
                if not day.startswith(("明", "tomorrow")):
                    wait = _seconds_until(times, now)
                    return None if day and wait > _seconds_until([time(0)], now) else wait
                end = datetime.combine(now.date() + timedelta(1), times[0]).astimezone()
                return (end - now).total_seconds()
        return None


def _seconds_until(times: list[time], now: datetime) -> float:
    """Until the next of these times of day."""
    days = (now.date(), now.date() + timedelta(1))
    moments = (datetime.combine(day, each).astimezone() for day in days for each in times)
    return (min(moment for moment in moments if moment > now) - now).total_seconds()

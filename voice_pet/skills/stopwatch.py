"""One stopwatch. It goes by the wall clock, so it counts the time that the computer sleeps."""

from datetime import datetime, timedelta

from voice_pet.locales import Text
from voice_pet.reminders.wording import say_duration
from voice_pet.skills.context import Context
from voice_pet.skills.everyday import EverydaySkill, Job, Outcome, Said, job
from voice_pet.skills.sentence import Sentence, pattern

_STARTED = Text("秒表开始计时。", "The stopwatch is running.")
_ALREADY = Text(
    "秒表已经走了{time}。要从头计时，请说“重新开始秒表”。",
    "The stopwatch is already at {time}. To begin again, say 'restart the stopwatch'.",
)
_RUNNING = Text("秒表已经走了{time}。", "The stopwatch is at {time}.")
_PAUSED = Text("秒表停在{time}。", "The stopwatch is stopped at {time}.")
_RESUMED = Text("秒表从{time}继续。", "The stopwatch goes on from {time}.")
_RESET = Text("秒表已清零。", "The stopwatch is reset.")
_NONE = Text("秒表还没有开始。", "The stopwatch hasn't been started.")
_ZERO = Text("不到1秒", "under a second")

_ZH = "(?:一下|一?个)?(?:秒表|正计时)(?:计时)?"
_EN = "(?:the |my |a )?stop ?watch"
_START = pattern(
    f"(?:开始|启动|打开|开启|开|来|用){_ZH}|把?{_ZH}(?:开始|启动|打开)(?:计时)?|开始计时|计时开始",
    f"(?:start|begin|run|open) {_EN}|{_EN} start|start timing(?: me)?",
)
_RESTART = pattern(f"(?:重新(?:开始|启动)|重启){_ZH}|{_ZH}重新(?:开始|计时)", f"restart {_EN}")
_HALT = "(?:暂停|停止|停掉|停下|结束|关闭|关掉|停|关)"
_STOP = pattern(f"{_HALT}{_ZH}|把?{_ZH}{_HALT}(?:了|一下)?", f"(?:stop|pause|end|turn off) {_EN}")
_STOP_BARE = pattern(f"{_HALT}计时|计时{_HALT}", "stop timing(?: me)?")
_RESUME = pattern(f"(?:继续|恢复){_ZH}|{_ZH}继续", f"(?:resume|continue|unpause) {_EN}")
_CLEAR = pattern(
    f"(?:重置|清零|清空|取消){_ZH}|把?{_ZH}(?:重置|清零|归零|复位|取消)",
    f"(?:reset|clear|cancel) {_EN}",
)
_LONG = "(?:多久|多[长少]时间|几分钟|多少秒|几秒)了?"
_READ = pattern(
    f"(?:现在)?{_ZH}(?:现在|已经)*(?:[走跑过计]了|到|是)?(?:{_LONG}|多少了?)|(?:看一?[下看]|查看){_ZH}",
    f"(?:check|read|what is on|how (?:long|much time)(?: is)? on) {_EN}(?: at| time)?",
    "what is (?:the|my) stop ?watch(?: at| time)?",
    f"how long has {_EN} been (?:running|going|on)|what does {_EN} say|{_EN} (?:time|status)",
)
_READ_BARE = pattern(
    f"(?:现在|已经)*(?:过了|过去了?|用了|计时了?|计了){_LONG}|(?:现在|已经)*多久了",
    "how long has it been|how much time has (?:passed|elapsed)",
)


class Stopwatch(EverydaySkill):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._banked: timedelta | None = None  # up to the last stop; None until it is started
        self._since: datetime | None = None

    def understand(self, sentence: Sentence) -> Job | None:
        text, running = sentence.text, self._since is not None
        if _READ.fullmatch(text) or (running and _READ_BARE.fullmatch(text)):
            return job(self.read)
        if _STOP.fullmatch(text) or (running and _STOP_BARE.fullmatch(text)):
            return job(self.stop)
        commands = {_START: self.start, _RESTART: self._restart}
        commands |= {_RESUME: self.resume, _CLEAR: self.reset}
        return next((job(do) for words, do in commands.items() if words.fullmatch(text)), None)

    def start(self) -> Outcome:
        return _ALREADY.format(time=self._time()) if self._since else self._restart()

    def stop(self) -> Outcome:
        if not self._since:
            return self.read()
        return self._becoming(_PAUSED.format(time=self._time()), self._elapsed(), None)

    def resume(self) -> Outcome:
        if self._since or self._banked is None:
            return self.read()
        words = _RESUMED.format(time=self._time())
        return self._becoming(words, self._banked, self.context.clock())

    def reset(self) -> Outcome:
        return self._becoming(_RESET, None, None)

    def read(self) -> Outcome:
        if self._banked is None:
            return _NONE
        return (_RUNNING if self._since else _PAUSED).format(time=self._time())

    def _restart(self) -> Outcome:
        return self._becoming(_STARTED, timedelta(), self.context.clock())

    def _becoming(self, words: Text, banked: timedelta | None, since: datetime | None) -> Said:
        def change() -> None:
            self._banked, self._since = banked, since

        return Said(words, change=change)

    def _elapsed(self) -> timedelta:
        running = self.context.clock() - self._since if self._since else timedelta()
        return (self._banked or timedelta()) + max(running, timedelta())

    def _time(self) -> Text:
        seconds = int(self._elapsed().total_seconds())
        return say_duration(seconds) if seconds else _ZERO

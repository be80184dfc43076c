"""How the pet speaks: how fast, in which voice, and saying something again."""

import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from attrs import evolve

from voice_pet.config.settings import Settings
from voice_pet.errors import InputError
from voice_pet.locales import Text
from voice_pet.skills.context import Context
from voice_pet.skills.everyday import EverydaySkill, Job, Said, job
from voice_pet.skills.numerals import EN, ZH, number
from voice_pet.skills.sentence import Forms, Sentence, group, pattern
from voice_pet.skills.volume import STEP, Volume

SLOWEST, FASTEST, SPEED_STEP = 0.5, 2.0, 0.15

_SLOWER = Text("好的，我说慢一点。", "OK, I'll speak more slowly.")
_FASTER = Text("好的，我说快一点。", "OK, I'll speak faster.")
_NORMAL = Text("好的，恢复正常语速。", "OK, back to my normal speed.")
_SPEED = Text("好的，现在是{speed}倍语速。", "OK, my speed is now {speed}.")
_SLOWEST = Text("已经是最慢了。", "That is already as slow as I go.")
_FASTEST = Text("已经是最快了。", "That is already as fast as I go.")
_CHANGED = Text("好的，从下一句开始换声音。", "OK, you'll hear the new voice from my next answer.")
_ONLY_VOICE = Text(
    "现在没有别的声音可换，可以到设置页面里添加。",
    "I have no other voice to change to. You can add one in the settings.",
)
_NO_SUCH_VOICE = Text(
    "我找不到这样的声音。可以说“换个声音”，一个一个试。",
    "I can't find such a voice. Say 'change your voice' to try them in turn.",
)
_SAME_VOICE = Text("现在就是这个声音。", "That is the voice I'm using.")
_SERVICE_VOICE = Text(
    "实时模式的声音由服务决定，请到设置页面里改。",
    "In Realtime mode the service makes my voice. Change it in the settings.",
)
_NOTHING_SAID = Text("我刚才还没有说什么。", "I haven't said anything yet.")
_AGAIN = Text("好的。", "OK.")

_BIT = "(?:一?点点?儿?|一?些|一下)"
_SPEAK = "(?:[把将]?你?的?(?:语速|说话的?速度)|你?(?:说话|讲话|[说讲读念]))[得的]?"
_EN_BIT = "(?:(?:a (?:little|bit|little bit)|even) )?"


def _pace(this: str, other: str, comparative: str, verb: str, complaint: str) -> re.Pattern[str]:
    return pattern(
        rf"再?{_SPEAK}(?:再|稍微|能不能|可以)*[调放加变]?{this}{_BIT}?|再{this}{_BIT}|{this}{_BIT}[说讲]话?",
        rf"{_SPEAK}(?:太|有点儿?){other}了?(?:{this}{_BIT})?|[调放加]{this}{_BIT}?语速|(?:别|不要)[说讲]得?(?:[那这]么|太){other}",
        f"{_SPEAK}(?:别|不要)[那这]么{other}",
        rf"(?:(?:speak|talk|go) )?{_EN_BIT}(?:{comparative})",
        rf"{verb}(?: a (?:little|bit|little bit))?",
        rf"you (?:are )?(?:speak|talk)(?:ing)? too (?:{complaint})",
    )


_SLOW = _pace("慢", "快", "slower|more slowly|slowly", "slow down", "fast|quickly")
_SLOW_TOO = pattern(f"慢{_BIT}|慢慢[说讲]")  # 快点 alone means "hurry up", so it has no twin
_FAST = _pace("快", "慢", "faster|more quickly", "speed up", "slow|slowly")
_FAST_AGAIN = pattern(f"快{_BIT}")
_NORMAL_SPEED = pattern(
    "(?:恢复|用|回到|[换调改]回)?(?:正常|默认|原来)的?(?:语速|速度)(?:说话?)?|恢复语速",
    "把?语速(?:恢复|[调改]回|[调改][到成])(?:正常|默认|原来)?的?",
    "(?:(?:speak|talk) at |(?:go )?back to )?(?:your |a )?(?:normal|regular|default) speed",
    "(?:speak|talk) normally|reset (?:your|the) (?:speaking )?speed",
)
_SPEED_TO = Forms(
    rf"把?语速(?:调|设置?|改)?[到成为]?(?P<speed>{ZH})倍速?|把?语速(?:调|设置?|改)[到成为](?P<bare>{ZH})",
    rf"set (?:your (?:speaking )?|the (?:speaking|speech) )(?:speed|rate) "
    rf"to (?P<speed>{EN})(?: x)?",
)
_CHANGE = Forms(
    "再?(?:给你)?(?:换|切换|更换|改)[成到]?(?:一?[个种]|一?下)?(?:别的|其他的?|新的?|你的|好听的)?(?:声音|音色|嗓音)(?:试试|说话)?",
    "把?你?的?(?:声音|音色)换(?:一?[个种]|一?下|掉)",
    "(?:换|切换|改|用)[成到用]?(?:一?[个种])?(?P<sex>[男女])(?:声|生|[生人性孩]?的?声音)(?:说话)?",
    "(?:[换改]回|恢复)(?P<back>原来|之前|刚才|默认|以前)的?(?:那个)?(?:声音|音色)",
    "(?:change|switch) (?:your |the )?voices?",
    "(?:use|try|switch to|change to) (?:another|a different|a new) voice",
    "(?:use|switch to|change to) an? (?P<sex>male|female|man's|woman's) voice",
    "(?:use|(?:go|switch|change) back to) (?:your|the) (?P<back>old|previous|default) voice",
)
_CHANGE_AGAIN = pattern("再?换一?个|下一个", "(?:try )?another(?: one)?|(?:the )?next(?: one)?")
_MANNER = f"(?:(?:说|再)?(?:(?P<{{0}}slow>慢){_BIT}|(?P<{{0}}loud>大声{_BIT}?|大{_BIT}声)))?"
_REPEAT = Forms(
    f"(?:我?没听清楚?|什么|(?P<rushed>太快了))?请?你?{_MANNER.format('')}[地的]?(?:把?刚才(?:的话|那句话?|的)?)?"
    f"(?:再[说讲念读]|再?重复|重新?[说讲])[一1]?[遍次下](?:刚才的话)?{_MANNER.format('then_')}",
    "重复|我?(?:刚才)?没听[清到见]楚?(?:你刚才说的话?)?|你?(?:刚才|刚刚)你?说[的了]?是?(?:什么|啥)了?|你?说(?:什么|啥)",
    "(?:say (?:that |it )?(?:again|one more time)|repeat(?: that| it| yourself)?(?: again)?)"
    f"(?: but)?(?: {_EN_BIT}(?:(?P<slow>slower|(?:more )?slowly)|(?P<loud>louder)))?",
    f"say (?:that|it) {_EN_BIT}(?:(?P<slow>slower|(?:more )?slowly)|(?P<loud>louder))",
    "what did you (?:just )?say|come again|pardon(?: me)?|i did not (?:catch|hear) (?:that|you)",
)


class Voice(EverydaySkill):
    def __init__(
        self,
        context: Context,
        volume: Volume,
        list_voices: Callable[[Settings], Awaitable[list[str]]],
    ) -> None:
        super().__init__(context)
        self._volume, self._list_voices = volume, list_voices
        self._voice_before = ""

    def understand(self, sentence: Sentence) -> Job | None:
        text = sentence.text
        if again := _REPEAT.first(text):
            slow, loud = (group(again, n) or group(again, f"then_{n}") for n in ("slow", "loud"))
            slow = slow or group(again, "rushed")
            if slow or loud:  # this very answer needs the change, so it waits
                return Job(partial(self._repeat_differently, bool(slow), bool(loud)), early=False)
            return job(self._repeat)
        if _SLOW.fullmatch(text) or _SLOW_TOO.fullmatch(text):
            return job(self.step_speed, -SPEED_STEP)
        if _FAST.fullmatch(text) or (self.topic == "speed" and _FAST_AGAIN.fullmatch(text)):
            return job(self.step_speed, SPEED_STEP)
        if _NORMAL_SPEED.fullmatch(text):
            return job(self.set_speed, 1.0)
        if (to := _SPEED_TO.first(text)) and (speed := number(to["speed"] or to["bare"])):
            return job(self.set_speed, float(speed))
        if change := _CHANGE.first(text):
            if back := group(change, "back"):
                return job(self._use, "" if back in ("默认", "default") else self._voice_before)
            sex = group(change, "sex")
            return job(self.next_voice, sex and ("m" if sex[0] in "男m" else "f"))
        if self.topic == "voice" and _CHANGE_AGAIN.fullmatch(text):
            return job(self.next_voice)
        return None

    def settle(self) -> None:
        super().settle()
        self.context.center.last_announcement = ""

    def step_speed(self, by: float) -> Said:
        speed = self.context.settings.tts.speed
        if speed == (FASTEST if by > 0 else SLOWEST):
            return Said(_FASTEST if by > 0 else _SLOWEST, "speed")
        return evolve(self.set_speed(speed + by), text=_FASTER if by > 0 else _SLOWER)

    def set_speed(self, speed: float) -> Said:
        self._check_own_voice()
        speed = round(max(SLOWEST, min(FASTEST, speed)), 2)
        save = self.context.saving({"tts.speed": speed})

        async def change() -> None:
            await save()
            if self.context.pet:
                self.context.pet.set_speed(speed)  # saved settings wait for this turn to end

        return Said(_NORMAL if speed == 1 else _SPEED.format(speed=f"{speed:g}"), "speed", change)

    async def next_voice(self, sex: str = "") -> Said:
        """Only Kokoro's names tell the sex of a voice: zf_xiaoni is female."""
        self._check_own_voice()
        names = await self._list_voices(self.context.settings)
        lowered, current = [name.lower() for name in names], self.context.settings.tts.voice
        at = lowered.index(current.lower()) if current.lower() in lowered else 0
        others = names[at + 1 :] + names[:at]
        if not others:
            return Said(_ONLY_VOICE)
        if not (fitting := [name for name in others if not sex or re.match(f"[a-z]{sex}_", name)]):
            return Said(_NO_SUCH_VOICE)
        return self._use(fitting[0])

    def _use(self, name: str) -> Said:
        before = self.context.settings.tts.voice
        if name == before:
            return Said(_SAME_VOICE)
        save = self.context.saving({"tts.voice": name})

        async def change() -> None:
            await save()
            self._voice_before = before

        return Said(_CHANGED, "voice", change)

    def _check_own_voice(self) -> None:
        if self.context.settings.input_mode == "realtime":
            raise InputError("service_voice", _SERVICE_VOICE)

    async def _repeat_differently(self, slower: bool, louder: bool) -> Said:
        with suppress(InputError):  # the words matter more than a setting that cannot be saved
            if slower:
                await self.step_speed(-SPEED_STEP).keep_promise()
            if louder:
                await self._volume.step(STEP, alarm=False).keep_promise()
        return self._repeat()

    def _repeat(self) -> Said:
        center = self.context.center
        if center.last_was_private:
            return Said(_AGAIN, change=center.announce_again)
        last = center.last_announcement or self.context.history.last_reply()
        return Said(Text(last, last) if last else _NOTHING_SAID, repeats=True)

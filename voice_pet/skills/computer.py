"""This computer's battery and free disk space."""

import shutil

import psutil

from voice_pet.locales import Text
from voice_pet.notify.producers import watched_folder
from voice_pet.reminders.wording import say_duration
from voice_pet.skills.everyday import EverydaySkill, Job, in_thread, sentences
from voice_pet.skills.sentence import Sentence, pattern

_LEVEL = Text("电量还有{percent}%。", "The battery is at {percent}%.")
_PLUGGED = Text("正接着电源。", "It's plugged in.")
_UNPLUGGED = Text("没有接电源。", "It isn't plugged in.")
_LASTS = Text("大约还能用{time}。", "It should last about {time}.")
_NO_BATTERY = Text(
    "这台电脑没有电池，或者我读不到。", "This computer has no battery that I can read."
)
_FREE = Text("磁盘还剩{free}GB，一共{total}GB。", "The disk has {free} GB free, of {total} GB.")
_NO_DISK = Text("我读不到磁盘的剩余空间。", "I can't read the disk's free space.")

_MINE = (
    "(?:看一?[下看]|查一?下|查看)?(?:现在|当前|目前)?(?:我的?|这台|你的?)?"
    "(?:电脑|笔记本(?:电脑)?)?的?(?:现在)?"
)
_EN_MINE = "(?:the |my |your |this )?(?:(?:computer|laptop)(?:'s)? )?"
_BATTERY = pattern(
    f"{_MINE}(?:(?:剩余|电池)?电量|电池)(?:还?(?:[有是]|剩下?)?(?:多少电?|百分之(?:多少|几))了?|怎么样|还?够不够|还?够用?吗)?",
    f"{_MINE}(?:还?(?:有|剩下?)多少电量?了?|还有电吗|(?:电池|电)还能[用撑]多久|在充电吗|充满电?了[吗没])",
    f"(?:(?:what is|how is|check) )?{_EN_MINE}battery"
    "(?: (?:level|status|percentage|life|at|doing))?",
    "how much (?:battery|charge)(?: life)?(?: (?:is|do i have|have i got|do you have))?(?: left)?",
    f"is {_EN_MINE}(?:battery|laptop|computer) (?:charging|plugged in|charged|low)",
    f"how long will {_EN_MINE}battery last",
)
_DISK = pattern(
    f"{_MINE}(?:(?:磁盘|硬盘|存储)(?:空间)?还?(?:有|剩下?)多[少大](?:空间)?|还?(?:有|剩下?)多少(?:磁盘|硬盘|存储)空间)",
    "how much (?:free )?(?:disk space|storage(?: space)?)(?: (?:is|do i have))?(?: left| free)?",
)


class Computer(EverydaySkill):
    def understand(self, sentence: Sentence) -> Job | None:
        if sentence.text != "电池" and _BATTERY.fullmatch(sentence.text):
            return in_thread(battery)
        return in_thread(self.disk) if _DISK.fullmatch(sentence.text) else None

    def disk(self) -> Text:
        """Call it in a thread: a network disk can block for minutes."""
        try:
            folder = watched_folder(self.context.settings.voice_notifications.storage)
            usage = shutil.disk_usage(folder)
        except (OSError, RuntimeError, ValueError):
            return _NO_DISK
        return _FREE.format(free=round(usage.free / 1e9, 1), total=round(usage.total / 1e9))


def battery() -> Text:
    try:
        state = psutil.sensors_battery()
    except OSError:
        state = None
    if state is None:
        return _NO_BATTERY
    minutes = 0 if state.power_plugged else int(state.secsleft) // 60  # negative if unknown
    return sentences(
        _LEVEL.format(percent=round(state.percent)),
        {True: _PLUGGED, False: _UNPLUGGED, None: None}[state.power_plugged],
        _LASTS.format(time=say_duration(minutes * 60)) if minutes > 0 else None,
    )

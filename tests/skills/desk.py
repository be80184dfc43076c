"""The skills alone, on a wall clock that a test can set."""

from datetime import datetime, timedelta

import trio
from trio.lowlevel import in_trio_run

from voice_pet.config.load import build_settings
from voice_pet.dialogue.history import History
from voice_pet.events import EventBus
from voice_pet.notify.center import NotificationCenter
from voice_pet.skills import Reminders, Skills

WEDNESDAY = "2030-05-15 10:00"


class Desk:
    def __init__(self, toml=None, *, now=WEDNESDAY, path=None):
        self.now = datetime.fromisoformat(now).astimezone()
        self.volume = 70
        self.settings, self.bus = build_settings(toml or {}, {}), EventBus()
        self.history = History(self.settings.history)
        self.center = NotificationCenter(self.settings, self.bus)
        self.reminders = Reminders(self.settings, self.center, self.bus, path, lambda: self.now)
        self.skills = Skills(self.settings, self.history, self, self.reminders)
        self.asked_back = False

    def say(self, text):
        """The skill's answer, or None for a question that goes to the LLM."""
        action = self.skills.match(text)
        self.history.add_user(text)
        answer = action and (action.perform() if in_trio_run() else trio.run(action))
        self.asked_back = bool(answer and answer.expects_answer)
        self.history.add_assistant(answer.text if answer else "模型的回答。")
        self.skills.settle()
        return answer and answer.text

    def wait(self, **span):
        self.now += timedelta(**span)

    @property
    def set(self):
        """Each reminder as "+seconds label" or "month-day hour:minute [weekdays] label"."""
        lines = []
        for reminder in self.reminders.pending():
            when = f"+{reminder.seconds}" if reminder.seconds else f"{reminder.due:%m-%d %H:%M}"
            days = "".join(map(str, reminder.repeat.days)) if reminder.repeat else ""
            lines.append(" ".join(filter(None, [when, days and f"[{days}]", reminder.label])))
        return lines

"""Timers, alarms and reminders as a skill. It remembers what it has just asked back."""

import re
from collections.abc import Callable
from datetime import timedelta
from functools import partial

from attrs import evolve

from voice_pet.dialogue.history import History
from voice_pet.locales import Locale, Text
from voice_pet.reminders.keeper import Reminders
from voice_pet.skills.answers import Action, SkillAnswer
from voice_pet.skills.reminding import chinese, english, timers
from voice_pet.skills.reminding.builtin_tools import as_call, reminder_tools
from voice_pet.skills.reminding.grammar import (
    Cancel,
    ListReminders,
    Request,
    SetReminder,
    TimeLeft,
    Which,
)

ANSWER_WITHIN = timedelta(seconds=60)


class ReminderSkill:
    def __init__(
        self,
        reminders: Reminders,
        history: History,
        locale: Locale,
        others: Callable[[str], Action | None],
    ) -> None:
        self.tools = reminder_tools(reminders)
        self.locale, self._history, self._reminders = locale, history, reminders
        self._asking: SetReminder | Cancel | None = None  # in the exchange under way
        self._open: SetReminder | Cancel | None = None  # in the one before
        self._asked_at = reminders.clock()

    def match(self, question: str) -> Action | None:
        request = self._as_answer(question) or understand(question)
        match request:
            case SetReminder() | Cancel():
                return Action(partial(self._perform, request))
            case TimeLeft(which):
                talk = which == Which() and self._history.last_reply()
                if self._reminders.pending() or not talk:
                    return self._saying(timers.time_left(self._reminders, which))
            case ListReminders():
                return self._saying(timers.listing(self._reminders))
        return None

    def settle(self) -> None:
        self._open, self._asking = self._asking, None
        self._asked_at = self._reminders.clock()

    def forget(self) -> None:
        self._asking = None
        self.settle()

    def _saying(self, text: Text) -> Action:
        return Action(lambda: SkillAnswer(text(self.locale)), read_only=True)

    def _as_answer(self, text: str) -> Request | None:
        asked, language = self._open, chinese if _is_chinese(text) else english
        if abs(self._reminders.clock() - self._asked_at) > ANSWER_WITHIN:
            return None
        if isinstance(asked, Cancel) and understand(text) is None:
            which = language.which_answer(text)
            which = evolve(which, kind=which.kind or asked.which.kind)
            if which.scope == "all":  # of those that were just listed
                which = evolve(asked.which, scope="all")
            answers = which != Which(asked.which.kind)
            if day := asked.which.when:
                which = evolve(which, when=day.amended(which.when) if which.when else day)
            if answers and timers.choose(self._reminders, which):
                return Cancel(which)
        if isinstance(asked, SetReminder) and (answer := language.time_answer(text, asked.kind)):
            # 提醒我 alone may be answered with 三点开会, but 明天天气怎么样 answers nothing.
            labels = asked.kind == "reminder" and not asked.label and answer.when.complete
            if answer.when.parts and (labels or not answer.label):
                when = asked.when.amended(answer.when)
                return SetReminder(asked.kind, when, asked.label or answer.label)
        return None

    def _perform(self, request: SetReminder | Cancel) -> SkillAnswer:
        if isinstance(request, Cancel):
            done = timers.cancel(self._reminders, request)
        else:
            done = timers.set_reminder(self._reminders, request)
        if done.added:
            # Were the confirmation cut off, the model would take the request as still to be done.
            self._history.add_tool_result(*as_call(done.added, self._reminders.clock()))
        self._asking = done.open
        return SkillAnswer(done.text(self.locale), expects_answer=done.open is not None)


def understand(question: str) -> Request | None:
    """Either language, whatever the locale. A label may be in the other one."""
    first, second = (chinese, english) if _is_chinese(question) else (english, chinese)
    request: Request | None = first.understand(question) or second.understand(question)
    return request


def _is_chinese(text: str) -> bool:
    return re.search("[\u3400-\u9fff]", text) is not None

"""Offers a question to each skill in turn."""

from collections.abc import Callable, Sequence

from voice_pet.skills.answers import Action, Skill
from voice_pet.tools.tool import Tool

MAX_QUESTION_CHARS = 200  # anything longer is for the LLM


class Skills:
    """`skills` gives them in order of precedence; `offline_reply` is said when none can answer."""

    def __init__(
        self, skills: Callable[[], Sequence[Skill]], offline_reply: Callable[[], str]
    ) -> None:
        self._skills = skills
        self.offline_reply = offline_reply

    @property
    def tools(self) -> list[Tool]:
        return [tool for skill in self._skills() for tool in skill.tools]

    def match(self, question: str) -> Action | None:
        """Has no side effect, since the user may not have finished."""
        if len(question) > MAX_QUESTION_CHARS:
            return None
        return next(filter(None, (skill.match(question) for skill in self._skills())), None)

    def settle(self) -> None:
        for skill in self._skills():
            skill.settle()

    def forget(self) -> None:
        for skill in self._skills():
            skill.forget()

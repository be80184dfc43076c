"""Offers a question to each skill in turn."""

from collections.abc import Callable, Sequence
from functools import partial

from attrs import evolve

from voice_pet.skills.answers import Action, Skill, SkillAnswer
from voice_pet.tools.tool import Tool

MAX_QUESTION_CHARS = 200  # anything longer is for the LLM


class Skills:
    """`skills` are in order of precedence. `tools` are any that several of them share."""

    def __init__(
        self, skills: Sequence[Skill], tools: Sequence[Tool], offline_reply: Callable[[], str]
    ) -> None:
        self.tools = [*(tool for skill in skills for tool in skill.tools), *tools]
        self.offline_reply = offline_reply
        self._skills = skills
        self._answer: SkillAnswer | None = None  # to the latest question
        self._asked = False  # the exchange before this one ended with a skill's question

    def match(self, question: str) -> Action | None:
        """Changes nothing that the user could notice, since they may not have finished."""
        self._answer = None
        action = self.find(question)
        return action and Action(partial(self._perform, action), action.read_only)

    def find(self, question: str) -> Action | None:
        """The bare match, for a skill that has found a second command in its sentence."""
        if len(question) > MAX_QUESTION_CHARS:
            return None
        return next(filter(None, (skill.match(question) for skill in self._skills)), None)

    def settle(self) -> None:
        answer, self._answer = self._answer, None
        if not (answer and answer.repeats):
            self._asked = answer is not None and answer.expects_answer
            for skill in self._skills:
                skill.settle()

    def forget(self) -> None:
        self._answer, self._asked = None, False
        for skill in self._skills:
            skill.forget()

    async def _perform(self, action: Action) -> SkillAnswer:
        answer = await action()
        self._answer = evolve(answer, expects_answer=self._asked) if answer.repeats else answer
        return self._answer

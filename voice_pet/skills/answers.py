"""What a skill gives back."""

from collections.abc import Callable

import trio
from attrs import field, frozen


@frozen
class SkillAnswer:
    text: str = field(repr=False)
    expects_answer: bool = False
    related_codes: tuple[str, ...] = ()


@frozen
class Action:
    """A matched request, not yet carried out. Unless `read_only`, await it only once confirmed."""

    perform: Callable[[], SkillAnswer]
    read_only: bool = False

    async def __call__(self) -> SkillAnswer:
        await trio.lowlevel.checkpoint()
        return self.perform()

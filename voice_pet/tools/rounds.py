"""The one loop between a model and its tools, for chat and Realtime alike."""

from collections.abc import Sequence
from typing import Protocol

from voice_pet.dialogue.exchange import Exchange
from voice_pet.dialogue.messages import ToolCall
from voice_pet.tools.toolbox import Toolbox


class Model(Protocol):
    """A model in the middle of one exchange."""

    async def respond(self, *, may_call: bool) -> Sequence[ToolCall]:
        """Pass its next words to the user, and return the calls that it made."""

    def add_result(self, call: ToolCall, result: str) -> None:
        """Tell it the result of one of those calls."""

    def add_agreed(self, call: ToolCall, result: str) -> None:
        """Tell it of a call from the last exchange, which has now run because the user said yes."""

    async def ask(self, question: str) -> bool:
        """Say `question` to the user. Returns whether exactly those words were said."""


async def converse(model: Model, toolbox: Toolbox, exchange: Exchange) -> bool:
    """Let the model answer, with tools. Returns False if it would not stop calling them."""
    if agreed := await toolbox.resume(exchange):
        model.add_agreed(*agreed)
    for _ in range(toolbox.max_rounds):
        if not (calls := await model.respond(may_call=True)):
            return True
        for call in calls:
            model.add_result(call, await toolbox.call(call, exchange))
        if question := toolbox.question(exchange):
            if not await model.ask(question):
                toolbox.withdraw()  # A yes to other words is no yes to this call.
            return True
    return not await model.respond(may_call=False)

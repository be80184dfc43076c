"""Answers a question in text: by a built-in skill if one takes it, otherwise by the LLM."""

from collections.abc import Awaitable, Callable
from contextlib import aclosing

import httpx
import trio

from voice_pet.chat.client import ChatClient
from voice_pet.chat.failures import ChatFailure
from voice_pet.chat.services import resolve_service
from voice_pet.config.settings import Settings
from voice_pet.dialogue.exchange import Exchange
from voice_pet.dialogue.history import History
from voice_pet.dialogue.messages import Message, ToolCall
from voice_pet.dialogue.prompt import system_prompt
from voice_pet.events import EventBus, Notice
from voice_pet.locales import Text
from voice_pet.skills import SkillAnswer, Skills
from voice_pet.tools.toolbox import Toolbox

_OFFLINE = Text(
    "现在是离线模式，我只能报时间和日期、定闹钟和提醒、调音量。",
    "I'm offline, so I can only tell the time and date, set timers and reminders, "
    "and change the volume.",
)
_NO_TOOLS = Text(
    "这个模型不接受工具，之后只用它对话。内置技能不受影响。",
    "This model does not accept tools, so it will only converse. Built-in skills still work.",
)


class ChatBackend:
    """Unless `offline`, constructing it raises `ConfigError` for unusable LLM settings."""

    def __init__(
        self,
        settings: Settings,
        history: History,
        toolbox: Toolbox,
        skills: Skills,
        offline: bool = False,
        *,
        bus: EventBus | None = None,
        transport: httpx.AsyncBaseTransport | None = None,
    ) -> None:
        self._settings = settings
        self._history = history
        self._toolbox = toolbox
        self._skills = skills
        self._bus = bus
        self._woken = trio.Event()
        self._client = None
        if not offline:
            self._client = ChatClient(resolve_service(settings.llm), settings.llm, transport)

    async def run(self) -> None:
        if self._client is None:
            await trio.sleep_forever()
        async with aclosing(self._client) as client:
            while True:
                await self._woken.wait()
                await client.warm()
                self._woken = trio.Event()

    def warm(self) -> None:
        self._toolbox.withdraw()
        self._woken.set()

    def settle(self, exchange: Exchange, heard_seconds: float | None) -> None:
        self._toolbox.settle(exchange, heard_seconds)
        self._skills.settle()

    def withdraw(self) -> None:
        self._skills.forget()
        self._toolbox.withdraw()

    forget = withdraw  # all else that it knows is the history

    async def answer(self, exchange: Exchange) -> None:
        agreed = await self._toolbox.resume(exchange)
        if not agreed and (skill := self._skills.match(exchange.question)):
            await _use_skill(skill, exchange)
        elif self._client is None:
            exchange.write_whole(_OFFLINE(self._settings.locale))
        else:
            try:
                await self._converse(self._client, exchange, agreed)
            except ChatFailure as failure:
                if failure.cause == "filtered":  # so would be every request that carried it
                    await exchange.confirmed()
                    self._history.clear()
                raise failure.error(self._client.endpoint.host) from None

    async def _converse(
        self, client: ChatClient, exchange: Exchange, agreed: tuple[ToolCall, str] | None
    ) -> None:
        messages = [
            Message("system", system_prompt(self._settings)),
            *exchange.earlier,
            Message("user", exchange.question),
        ]
        if agreed:
            messages += [Message("assistant", "", (agreed[0],)), _result(*agreed)]
        write = exchange.write if self._settings.llm.stream else exchange.write_whole
        for rounds_left in range(self._settings.tools.max_rounds, -1, -1):
            untried = client.takes_tools is None
            reply = await client.reply(messages, self._toolbox.tools if rounds_left else (), write)
            if self._bus and untried and client.takes_tools is False:
                self._bus.emit(Notice("tools_refused", _NO_TOOLS))
            if not (reply.tool_calls and rounds_left):
                break
            if reply.content:
                write("\n")  # ends the clause, so that it is said while the tools run
            messages.append(reply)
            for call in reply.tool_calls:
                messages.append(_result(call, await self._toolbox.call(call, exchange)))
            if question := self._toolbox.question(exchange):
                exchange.write_whole(question)
                return
        if not reply.content:
            raise ChatFailure("empty")


async def _use_skill(skill: Callable[[], Awaitable[SkillAnswer]], exchange: Exchange) -> None:
    if not getattr(skill, "read_only", False):
        await exchange.confirmed()
    answer = await skill()
    exchange.relate(answer.related_codes)
    if answer.expects_answer:
        exchange.expect_answer()
    exchange.write_whole(answer.text)


def _result(call: ToolCall, result: str) -> Message:
    return Message("tool", result, tool_call_id=call.id)

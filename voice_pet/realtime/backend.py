"""Answers and reminders from a speech-to-speech service."""

import math
from collections.abc import Callable

import trio
from attrs import Factory, define

from voice_pet.config.settings import Settings
from voice_pet.dialogue.exchange import Exchange
from voice_pet.dialogue.messages import Message
from voice_pet.dialogue.prompt import system_prompt
from voice_pet.errors import RealtimeError
from voice_pet.events import EventBus, Notice
from voice_pet.locales import Text
from voice_pet.realtime import dialects, failures
from voice_pet.realtime.dialects import Json
from voice_pet.realtime.endpoint import Endpoint
from voice_pet.realtime.response import STALL_SECONDS, TAG, Response
from voice_pet.realtime.session import Session
from voice_pet.sound import Sound
from voice_pet.tools.toolbox import Toolbox

TRANSCRIPT_SECONDS = 3.0

_RECONNECTING = Text(
    "Realtime 会话中断了，正在重新连接。", "The Realtime session broke; reopening it."
)


@define(eq=False)
class _Attempt:
    """One exchange in one session."""

    exchange: Exchange
    session: Session
    committed: bool = False
    acted: bool = False  # it ran a tool, so it cannot be tried again
    responses: list[Response] = Factory(list)
    transcribed: trio.Event = Factory(trio.Event)

    @property
    def spoke(self) -> bool:
        return any(item.relayed for r in self.responses for item in r.items.values())

    @property
    def repeatable(self) -> bool:
        began = any(response.items for response in self.responses)
        return self.session.opened and not (began or self.acted)

    def hear(self, question: str) -> None:
        self.transcribed.set()
        if question.strip():
            self.exchange.transcribed(question)

    async def wait_for_transcript(self) -> None:
        if not self.exchange.question:
            with trio.move_on_after(TRANSCRIPT_SECONDS):
                await self.transcribed.wait()

    async def wait_until_taken(self) -> None:
        """Without manual turns, a question joins the conversation only once it is transcribed."""
        try:
            with trio.move_on_after(STALL_SECONDS):
                await self.transcribed.wait()
                return
            raise self.session.error or failures.STALLED.error()
        finally:
            if not self.transcribed.is_set():
                self.session.retire()  # it might run this question together with the next


class RealtimeBackend:
    """An `engine.ports.SpeakingBackend`. It connects only after a wake or a typed question."""

    def __init__(self, settings: Settings, toolbox: Toolbox, bus: EventBus) -> None:
        self.sessions_ended = 0
        self._endpoint = Endpoint.of(settings.realtime)
        self._dialect = self._endpoint.dialect
        self._settings = settings
        self._toolbox = toolbox
        self._bus = bus
        self._session: Session | None = None
        self._attempt: _Attempt | None = None  # the newest that was committed
        self._start, self._to_start = trio.open_memory_channel[Session](math.inf)

    async def run(self) -> None:
        async with trio.open_nursery() as nursery:
            async for session in self._to_start:
                nursery.start_soon(self._keep, session)

    def warm(self) -> None:
        self._toolbox.withdraw()
        self._open().touch()

    async def answer(self, exchange: Exchange) -> None:
        attempt = _Attempt(exchange, self._open())
        try:
            await self._try(attempt)
        except RealtimeError as error:
            if not (failures.is_lost_session(error) and attempt.repeatable):
                raise
            self._bus.emit(Notice("realtime_reconnecting", _RECONNECTING))
            await self._try(_Attempt(exchange, self._open()))

    def settle(self, exchange: Exchange, heard_seconds: float | None) -> None:
        self._toolbox.settle(exchange, heard_seconds)
        attempt, self._attempt = self._attempt, None
        if attempt is None:
            return
        session = attempt.session
        if heard_seconds is not None and self._dialect.edits_items:
            session.cut_back(attempt.responses, heard_seconds)
        elif heard_seconds is not None:
            session.retire()  # the next session is told only what was heard
        session.touch()
        session.release(attempt)

    def withdraw(self) -> None:
        self._toolbox.withdraw()

    def forget(self) -> None:
        self._toolbox.withdraw()
        if self._session:
            self._session.drop_transcript()
            self._session.retire()

    @property
    def can_announce(self) -> bool:
        return self._dialect.out_of_band and self._session is not None and self._session.idle

    async def announce(self, text: str, tag: str, play: Callable[[Sound], None]) -> None:
        session = self._session
        if session is None:
            raise failures.DROPPED.error()
        options = dialects.read_out_options(self._dialect, text, self._settings.locale)
        response = session.respond(options | {"conversation": "none", "metadata": {TAG: tag}})
        session.hold(response)
        try:
            await _follow(session, response, lambda sound, _: play(sound))
        finally:
            session.release(response)

    async def _keep(self, session: Session) -> None:
        await session.run()
        self.sessions_ended += session.opened

    def _open(self) -> Session:
        if not (self._session and self._session.usable):
            idle_seconds = self._settings.realtime.idle_seconds
            self._session = Session(self._endpoint, self._session_settings(""), idle_seconds)
            self._start.send_nowait(self._session)
        return self._session

    def _session_settings(self, history_note: str) -> Json:
        instructions = system_prompt(self._settings) + history_note
        voice = self._settings.realtime.voice
        return dialects.session_settings(self._dialect, instructions, self._toolbox.tools, voice)

    async def _try(self, attempt: _Attempt) -> None:
        session, exchange = attempt.session, attempt.exchange
        session.hold(attempt)
        try:
            await session.wait_until_open()
            if exchange.audio is not None and self._dialect.manual_turns:
                session.upload(attempt, exchange.audio)
            await exchange.confirmed()
            self._ask(attempt)
            if exchange.audio is not None and not self._dialect.manual_turns:
                await attempt.wait_until_taken()
            await self._resume_held_call(attempt)
            await self._reply(attempt)
        finally:
            if not attempt.committed:  # otherwise the session is held until `settle`
                session.release(attempt)

    def _ask(self, attempt: _Attempt) -> None:
        session, exchange = attempt.session, attempt.exchange
        attempt.committed, self._attempt = True, attempt
        if not session.has_history:
            session.has_history = True
            if self._dialect.edits_items:
                session.add_items(dialects.history_items(exchange.earlier))
            else:
                session.history_note = dialects.history_note(
                    exchange.earlier, self._settings.locale
                )
        session.configure(self._session_settings(session.history_note))  # time and tools change
        if exchange.audio is None:
            session.drop_transcript()
            session.add_items(dialects.history_items([Message("user", exchange.question)]))
        else:
            if not self._dialect.manual_turns:  # not earlier, as it could not be taken back
                session.upload(attempt, exchange.audio)
            session.commit(attempt.hear)

    async def _resume_held_call(self, attempt: _Attempt) -> None:
        if not self._toolbox.awaiting_yes:
            return
        await attempt.wait_for_transcript()
        if resumed := await self._toolbox.resume(attempt.exchange):
            attempt.acted = True
            attempt.session.add_items(dialects.resumed_items(self._dialect, *resumed))

    async def _reply(self, attempt: _Attempt) -> None:
        for rounds_left in range(self._settings.tools.max_rounds, -1, -1):
            no_tools = self._dialect.out_of_band and not rounds_left
            response = await self._respond(attempt, {"tool_choice": "none"} if no_tools else {})
            if not response.calls:
                if not attempt.spoke:
                    raise failures.EMPTY.error()
                return
            if rounds_left:
                await self._run_calls(attempt, response)
            if question := self._toolbox.question(attempt.exchange):
                await self._ask_for_yes(attempt, question)
                return
        raise failures.ENDLESS_TOOLS.error()

    async def _run_calls(self, attempt: _Attempt, response: Response) -> None:
        await attempt.wait_for_transcript()  # it may be "stop"
        attempt.acted = True
        for call in list(response.calls.values()):
            result = await self._toolbox.call(call, attempt.exchange)
            del response.calls[call.id]
            attempt.session.add_items([dialects.result_item(call.id, result)])

    async def _ask_for_yes(self, attempt: _Attempt, question: str) -> None:
        options = dialects.read_out_options(self._dialect, question, self._settings.locale)
        response = await self._respond(attempt, options)
        if _letters(response.transcript) != _letters(question):
            self._toolbox.withdraw()  # a yes to other words is no yes to this call

    async def _respond(self, attempt: _Attempt, options: Json) -> Response:
        await trio.lowlevel.checkpoint_if_cancelled()
        response = attempt.session.respond(options)
        attempt.responses.append(response)
        await _follow(attempt.session, response, attempt.exchange.play)
        return response


async def _follow(session: Session, response: Response, play: Callable[[Sound, str], None]) -> None:
    """Relay a response. Returns only if it completed, and never leaves it running."""
    try:
        await response.relay(play)
    except RealtimeError as stalled:
        session.end(stalled)
        raise
    finally:
        if not response.done.is_set():
            session.cancel(response)
    if response.info.status != "completed":
        raise session.error or failures.of_response(response.info)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))

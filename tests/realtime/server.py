"""A strict Realtime service, which plays scripted replies and faults.

Every client event must fit the `openai` package's own types, with no unknown field, and must be
legal in the session's state. Anything else is a violation, which fails the test.

Tests on the virtual clock reach it in memory. With a socket, the clock could jump past a deadline
while the bytes are still in the kernel.
"""

import base64
import json
from contextlib import suppress
from functools import partial
from itertools import count
from socket import AF_INET
from unittest.mock import Mock, patch

import numpy as np
import trio
import trio.testing
from attrs import Factory, define
from openai.types.realtime import RealtimeClientEvent, RealtimeServerEvent
from pydantic import TypeAdapter, ValidationError
from websockets.exceptions import ConnectionClosed
from websockets.trio.client import connect
from websockets.trio.server import serve

CLIENT_EVENT = TypeAdapter(RealtimeClientEvent)
SERVER_EVENT = TypeAdapter(RealtimeServerEvent)
RATE = 24_000
DELTA_MS = 50

# What `OmniRealtimeConversation` sends, in dashscope 2.0.2. It passes on instructions and tools.
QWEN_EVENTS = {
    "session.update": {"session"},
    "input_audio_buffer.append": {"audio"},
    "input_audio_buffer.commit": set(),
    "input_audio_buffer.clear": set(),
    "conversation.item.create": {"item"},
    "response.create": {"response"},
    "response.cancel": set(),
}
QWEN_SESSION = {
    *("modalities", "voice", "input_audio_format", "output_audio_format"),
    *("input_audio_transcription", "turn_detection", "instructions", "tools"),
    "audio",  # in place of the voice and the formats, for Qwen3.8
}


@define
class Reply:
    text: str = "好的。"
    ms: int = 400
    calls: tuple = ()  # (name, arguments)
    status: str = "completed"
    error_code: str | None = None
    then: str = "done"  # or "wait" for a cancel, "ignore" even that, or "drop" the connection
    late_ms: int = 150  # audio that trails a cancel
    created_after: float = 0.0
    before: tuple = ()  # raw messages, sent ahead of the audio
    metadata: dict | None = None  # in place of the request's
    refuse: str | None = None  # an error code, in place of any response
    samples: np.ndarray | None = None  # in place of `ms` of a tone


def error_event(code, event_id=None):
    error = {"type": "invalid_request_error", "code": code, "message": "SECRET detail"}
    return json.dumps({"type": "error", "event_id": "e", "error": error | {"event_id": event_id}})


class _MemoryListener(trio.abc.Listener):
    def __init__(self):
        self.socket = Mock(family=AF_INET, getsockname=lambda: ("memory", 0))  # the library logs it
        self.arrive, self._arrivals = trio.open_memory_channel(0)

    async def accept(self):
        return await self._arrivals.receive()

    async def aclose(self):
        await self._arrivals.aclose()


@define
class Service:
    qwen: bool = False
    replies: list = Factory(list)
    transcripts: list = Factory(list)  # of the questions; None for one that never comes
    transcript_after: float = 0.0
    reject: tuple | None = None  # the handshake's status and body
    greeting: str | None = None  # a raw message in place of session.updated; "" for none
    greet_after: float = 0.0
    down: bool = False  # it refuses connections
    vad_only: bool = False  # like speech-to-speech 1.1.0, where only silence ends a turn
    sessions: list = Factory(list)
    requests: list = Factory(list)
    violations: list = Factory(list)
    url: str = ""
    port: int = 0

    async def serve(self, task_status):
        async with trio.open_nursery() as nursery:
            options = {"host": "127.0.0.1", "process_request": self._admit}
            server = await nursery.start(partial(serve, self._handle, 0, **options))
            self.port = server.listeners[0].socket.getsockname()[1]
            self.url = f"ws://127.0.0.1:{self.port}/v1/realtime"
            task_status.started()

    async def serve_in_memory(self, task_status):
        listener = _MemoryListener()

        async def dial(_):
            if self.down:
                raise ConnectionRefusedError
            ours, theirs = trio.testing.memory_stream_pair()
            await listener.arrive.send(theirs)
            return ours

        self.url = "ws://127.0.0.1:9/v1/realtime"
        with patch.object(connect, "open_tcp_stream", dial):
            options = {"listeners": [listener], "process_request": self._admit}
            await serve(self._handle, **options, task_status=task_status)

    def sent(self, kind):
        return [e for session in self.sessions for e in session.events if e["type"] == kind]

    def _admit(self, connection, request):
        self.requests.append(request)
        return connection.respond(*self.reject) if self.reject else None

    async def _handle(self, socket):
        self.sessions.append(session := Session(self, socket))
        try:
            async with trio.open_nursery() as session.nursery:
                with suppress(ConnectionClosed):
                    async for message in socket:
                        await session.handle(json.loads(message))
                session.nursery.cancel_scope.cancel()
        except Exception as fault:  # noqa: BLE001 - the server would only log it
            self.violations.append(fault)
        finally:
            session.closed = True


class Session:
    def __init__(self, service, socket):
        self.service, self.socket = service, socket
        self.events, self.settings, self.questions = [], {}, []
        self.items = {}  # the conversation
        self.buffer, self.closed = b"", False
        self.transcribing = False
        self.active, self.cancelled = None, trio.Event()
        self._ids = count(1)

    @property
    def conversation(self):
        return [item.get("role", item["type"]) for item in self.items.values()]

    async def handle(self, event):
        self.events.append(event)
        try:
            self._validate(event)
            await getattr(self, "_" + event["type"].replace(".", "_"))(event)
        except (AssertionError, ValidationError) as violation:
            self.service.violations.append((event["type"], str(violation)))

    async def drop(self):
        await self.socket.stream.aclose()

    async def send_raw(self, message):
        with suppress(ConnectionClosed):
            await self.socket.send(message)

    async def _send(self, kind, **fields):
        event = {"type": kind, "event_id": self._id("event"), **fields}
        SERVER_EVENT.validate_python(event)
        if self.service.qwen:
            event["type"] = kind.replace("output_audio", "audio")
        await self.send_raw(json.dumps(event))

    def _id(self, kind):
        return f"{kind}_{next(self._ids)}"

    def _validate(self, event):
        if not self.service.qwen:
            CLIENT_EVENT.validate_python(event, strict=True, extra="forbid")
            return
        assert event.keys() - {"type", "event_id"} == QWEN_EVENTS.get(event["type"])
        assert event.get("session", {}).keys() <= QWEN_SESSION
        assert all("function" in tool for tool in event.get("session", {}).get("tools", []))
        assert event.get("response", {}).keys() <= {"instructions", "modalities"}
        assert event.get("item", {}).get("role") != "assistant"

    async def _session_update(self, event):
        spoke = "assistant" in self.conversation
        assert not (spoke and "voice" in json.dumps(event["session"].get("audio", {})))
        await trio.sleep(0 if self.settings else self.service.greet_after)
        self.settings |= event["session"]
        if self.service.greeting is None:
            await self._send("session.updated", session={"type": "realtime"})
        elif self.service.greeting:
            await self.send_raw(self.service.greeting)

    async def _input_audio_buffer_append(self, event):
        listening = self.settings if self.service.qwen else self.settings["audio"]["input"]
        detection = listening.get("turn_detection", "on")
        if self.service.vad_only:
            assert detection["create_response"] is detection["interrupt_response"] is False
        else:
            assert detection is None
        self.buffer += base64.b64decode(event["audio"], validate=True)

    async def _input_audio_buffer_clear(self, event):
        assert not self.service.vad_only, "an unknown event"
        self.buffer = b""

    async def _input_audio_buffer_commit(self, event):
        seconds = len(self.buffer) / 2 / (16_000 if self.service.qwen else RATE)
        assert seconds >= 0.1
        if self.service.vad_only:
            silent_ms = self.settings["audio"]["input"]["turn_detection"]["silence_duration_ms"]
            assert not any(self.buffer[-2 * silent_ms * RATE // 1000 :]), "the turn never ends"
            self.transcribing = True
        self.questions.append((seconds, self.buffer))
        self.buffer, item_id = b"", self._id("item")
        self.items[item_id] = {"type": "message", "role": "user"}
        await self._send("input_audio_buffer.committed", item_id=item_id)
        text = self.service.transcripts.pop(0) if self.service.transcripts else "你好"
        if text is not None:
            self.nursery.start_soon(self._transcribe, item_id, text, self.service.transcript_after)

    async def _transcribe(self, item_id, text, delay):
        await trio.sleep(delay)
        self.transcribing = False
        await self._send(
            "conversation.item.input_audio_transcription.completed",
            **{"item_id": item_id, "content_index": 0, "transcript": text},
            usage={"type": "duration", "seconds": 1},
        )

    async def _conversation_item_create(self, event):
        item = event["item"]
        if item["type"] == "function_call_output":
            assert item["call_id"] in self._open_calls()
        self.items[self._id("item")] = item

    async def _conversation_item_delete(self, event):
        assert self.active is None and self.items.pop(event["item_id"], None)

    async def _conversation_item_truncate(self, event):
        item = self.items.get(event["item_id"], {})
        assert self.active is None, "before response.done, the unheard transcript would stay"
        assert 0 < event["audio_end_ms"] <= item.get("ms", 0)
        item["ms"] = event["audio_end_ms"]

    async def _response_cancel(self, event):
        if self.active is None:
            await self.send_raw(error_event("response_cancel_not_active"))
            return
        assert self.service.qwen or event.get("response_id") == self.active
        self.cancelled.set()

    async def _response_create(self, event):
        assert self.active is None, "a response is already active"
        assert not self._open_calls(), "a call has no result"
        assert not self.transcribing, "the question is not in the conversation yet"
        reply = self.service.replies.pop(0) if self.service.replies else Reply()
        if reply.refuse:
            await self.send_raw(error_event(reply.refuse, event["event_id"]))
            return
        self.active, self.cancelled = self._id("resp"), trio.Event()
        self.nursery.start_soon(self._respond, reply, event.get("response", {}))

    def _open_calls(self):
        def ids(kind):
            return {item["call_id"] for item in self.items.values() if item["type"] == kind}

        return ids("function_call") - ids("function_call_output")

    async def _respond(self, reply, options):
        await trio.sleep(reply.created_after)
        info = {"id": self.active, "metadata": reply.metadata or options.get("metadata")}
        await self._send("response.created", response=info | {"status": "in_progress"})
        for message in reply.before:
            await self.send_raw(message)
        items = {} if options.get("conversation") == "none" else self.items
        place = {"response_id": self.active, "item_id": self._id("item"), "output_index": 0}
        item = {"type": "message", "role": "assistant", "ms": 0}
        if reply.text:
            items[place["item_id"]] = item
            kind = "response.output_audio_transcript.delta"
            await self._send(kind, delta=reply.text, content_index=0, **place)
            await self._speak(
                item, _tone(reply.ms) if reply.samples is None else reply.samples, place
            )
        for name, arguments in reply.calls:
            call = {"call_id": self._id("call"), "name": name, "arguments": json.dumps(arguments)}
            items[self._id("item")] = {"type": "function_call", **call}
            await self._send("response.function_call_arguments.done", **call, **place)
        if reply.then == "drop":
            await self.drop()
        if reply.then in ("drop", "ignore"):
            return
        if reply.then == "wait":
            await self.cancelled.wait()
            await self._speak(item, _tone(reply.late_ms if reply.text else 0), place)
        info["status"] = "cancelled" if self.cancelled.is_set() else reply.status
        if reply.error_code:
            info["status_details"] = {"type": "failed", "error": {"code": reply.error_code}}
        self.active = None
        await self._send("response.done", response=info)

    async def _speak(self, item, samples, place):
        step = RATE * DELTA_MS // 1000
        for start in range(0, len(samples), step):
            pcm = (samples[start : start + step] * 32767).astype("<i2")
            item["ms"] += len(pcm) * 1000 / RATE
            delta = base64.b64encode(pcm.tobytes()).decode()
            await self._send("response.output_audio.delta", delta=delta, content_index=0, **place)


def _tone(ms):
    return 0.2 * np.sin(2 * np.pi * 440 * np.arange(RATE * ms // 1000) / RATE)

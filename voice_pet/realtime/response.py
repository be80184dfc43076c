"""One response: what the service has made of it, and how much of that the user heard."""

import math
from collections.abc import Callable, Iterable, Iterator

import numpy as np
import trio
from attrs import define

from voice_pet.dialogue.messages import ToolCall
from voice_pet.realtime import wire
from voice_pet.realtime.dialects import OUTPUT_RATE, Json
from voice_pet.realtime.failures import STALLED, TOO_LONG
from voice_pet.sound import Sound

TAG = "reminder"  # the metadata key that ties a response to its delivery
STALL_SECONDS = 15.0
MAX_RESPONSE_SECONDS = 600
MAX_RESPONSE_CHARS = 50_000  # transcript and tool calls

_NO_SOUND = Sound(np.zeros(0, np.float32), OUTPUT_RATE)


@define
class Item:
    """An assistant message, measured in samples."""

    id: str
    made: int = 0
    relayed: int = 0  # less than `made` when audio arrived after a barge-in


class Response:
    def __init__(self, request_id: str, reminder: str | None) -> None:
        self.request_id = request_id
        self.reminder = reminder
        self.info = wire.ResponseInfo()
        self.items: dict[str, Item] = {}
        self.calls: dict[str, ToolCall] = {}
        self.created = trio.Event()
        self.done = trio.Event()
        self.transcript = ""
        self._decoder = wire.AudioDecoder()
        self._samples = self._chars = 0
        # The limits above bound this queue.
        self._send, self._pieces = trio.open_memory_channel[tuple[Item, Sound, str]](math.inf)

    def accept(self, event: wire.ServerEvent) -> None:
        """Take in a server event, if it is about this response."""
        if not self.created.is_set():
            tag = (event.response.metadata or {}).get(TAG)
            if event.type == "response.created" and tag == self.reminder:
                self.info = event.response
                self.created.set()
        elif (event.response_id or event.response.id) == self.info.id and not self.done.is_set():
            if event.type == wire.AUDIO:
                self._add(event.item_id, self._decoder.feed(event.delta), "")
            elif event.type == wire.TRANSCRIPT:
                self._add(event.item_id, _NO_SOUND, event.delta)
            elif event.type == wire.CALL:
                self.calls[event.call_id] = ToolCall(event.call_id, event.name, event.arguments)
                self._count(0, len(event.call_id + event.name + event.arguments))
            elif event.type == "response.done":
                self.finish(event.response)

    def finish(self, info: wire.ResponseInfo) -> None:
        self.info = info
        self.created.set()
        self.done.set()
        self._send.close()

    async def relay(self, play: Callable[[Sound, str], None]) -> None:
        """Pass on sound and words as they come, until the response is over."""
        with trio.move_on_after(STALL_SECONDS) as stall:
            async for item, sound, words in self._pieces:
                stall.relative_deadline = STALL_SECONDS
                item.relayed += len(sound.samples)
                play(sound, words)
        if stall.cancelled_caught:
            raise STALLED.error()

    def _add(self, item_id: str, sound: Sound, words: str) -> None:
        if len(sound.samples) or words:
            self._count(len(sound.samples), len(words))
            item = self.items.setdefault(item_id, Item(item_id))
            self.transcript += words
            item.made += len(sound.samples)
            self._send.send_nowait((item, sound, words))

    def _count(self, samples: int, chars: int) -> None:
        self._samples += samples
        self._chars += chars
        if self._samples > MAX_RESPONSE_SECONDS * OUTPUT_RATE or self._chars > MAX_RESPONSE_CHARS:
            raise TOO_LONG.error()


def cuts(items: Iterable[Item], heard_seconds: float) -> Iterator[Json]:
    """The events that leave only what was heard of `items`, which played one after another."""
    left = round(heard_seconds * OUTPUT_RATE)
    for item in items:
        heard = min(left, item.relayed)
        left -= heard
        end_ms = heard * 1000 // OUTPUT_RATE
        if not end_ms:
            yield {"type": "conversation.item.delete", "item_id": item.id}
        elif heard < item.made:
            yield {
                "type": "conversation.item.truncate",
                "item_id": item.id,
                "content_index": 0,
                "audio_end_ms": end_ms,
            }

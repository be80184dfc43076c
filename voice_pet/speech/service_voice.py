"""Speaks through `/audio/speech` as the sound arrives, with the local voice behind it."""

import math
import struct
from collections.abc import AsyncGenerator
from contextlib import aclosing

import numpy as np
import trio
from attrs import define

from voice_pet.errors import PetError, TtsError
from voice_pet.locales import Text
from voice_pet.sound import Sound
from voice_pet.speech.service import Service, ServiceFault
from voice_pet.speech.voicing import AdjustableVoice

ROUTE = "/audio/speech"
DEFAULT_VOICE = "alloy"
PATIENCE_SECONDS = 4.0
PIECE_SECONDS = 0.2  # so that the first sound has some behind it when the network stutters
MAX_SECONDS = 180
MAX_HEADER_BYTES = 65_536

_NO_LOCAL_VOICE = Text(
    "语音服务不可用，本机也没有声音。请运行 voice-pet setup。",
    "The speech service failed, and there is no local voice. Run voice-pet setup.",
)
_SAMPLE_TYPES = {(1, 16): ("<i2", 2**15), (1, 32): ("<i4", 2**31), (3, 32): ("<f4", 1)}
_EXTENSIBLE = 0xFFFE


class WavStream:
    """Decodes a WAV file as it arrives. WAV is asked for because bare PCM does not state its rate.

    A service that streams can't know the length when it writes the header, so it gives a huge
    one or zero.
    """

    def __init__(self) -> None:
        self.seconds = 0.0
        self._held = bytearray()
        self._rate = 0  # until the header is whole
        self._channels, self._type, self._scale = 1, "<i2", 1
        self._bytes_left = math.inf

    def feed(self, block: bytes, *, last: bool = False) -> Sound | None:
        self._held += block
        if not self._rate and not self._read_header():
            if last or len(self._held) > MAX_HEADER_BYTES:
                raise ServiceFault("malformed")
            return None
        width = self._channels * np.dtype(self._type).itemsize
        self._held = self._held[: int(min(len(self._held), self._bytes_left))]
        count = len(self._held) // width
        if count < (1 if last else PIECE_SECONDS * self._rate):
            return None
        data, self._held = self._held[: count * width], self._held[count * width :]
        self._bytes_left -= len(data)
        self.seconds += count / self._rate
        if self.seconds > MAX_SECONDS:
            raise ServiceFault("malformed")
        samples = np.nan_to_num(np.frombuffer(data, self._type)).reshape(-1, self._channels)
        mono = np.clip(samples.mean(axis=1) / self._scale, -1, 1)
        return Sound(mono.astype(np.float32), self._rate)

    def _read_header(self) -> bool:
        held, at, layout = self._held, 12, b""
        if len(held) >= at and held[:4] + held[8:12] != b"RIFFWAVE":
            raise ServiceFault("malformed")
        while at + 8 <= len(held):
            name, size = struct.unpack_from("<4sI", held, at)
            at += 8
            if name == b"data":
                self._read_layout(layout)
                self._held, self._bytes_left = held[at:], size or math.inf
                return True
            if name == b"fmt ":
                layout = bytes(held[at : at + size])
            at += size + size % 2
        return False

    def _read_layout(self, layout: bytes) -> None:
        tag, channels, rate, bits, subtype = struct.unpack_from(
            "<HHI6xH8xH", layout.ljust(26, b"\0")
        )
        kind = _SAMPLE_TYPES.get((subtype if tag == _EXTENSIBLE else tag, bits))
        if not kind or channels not in (1, 2) or not 8000 <= rate <= 192_000:
            raise ServiceFault("malformed")
        self._channels, self._rate, (self._type, self._scale) = channels, rate, kind


@define
class ServiceVoice:
    service: Service
    local: AdjustableVoice | None
    voice: str
    speed: float
    nursery: trio.Nursery  # requests run here, since a generator may hold no cancel scope

    async def synthesize(self, text: str) -> Sound:
        pieces = []
        async with aclosing(self._from_service(text)) as stream:
            async for piece in stream:
                if piece is None:
                    return await self._locally(text)
                pieces.append(piece)
        return Sound(np.concatenate([piece.samples for piece in pieces]), pieces[0].rate)

    async def stream(self, text: str) -> AsyncGenerator[Sound, None]:
        """If the service breaks off, the local voice says the clause again: no word is lost."""
        async with aclosing(self._from_service(text)) as stream:
            async for piece in stream:
                yield piece or await self._locally(text)

    async def _locally(self, text: str) -> Sound:
        if self.local is None:
            raise TtsError("speech_service", _NO_LOCAL_VOICE)
        self.local.speed = self.speed
        return await self.local.synthesize(text)

    async def _from_service(self, text: str) -> AsyncGenerator[Sound | None, None]:
        """Ends with None if the service failed."""
        if self.service.resting and self.local:
            yield None
            return
        send, receive = trio.open_memory_channel[Sound | None](math.inf)
        scope = trio.CancelScope()
        self.nursery.start_soon(self._request, text, send, scope)
        try:
            async for piece in receive:
                yield piece
        finally:
            scope.cancel()

    async def _request(
        self, text: str, send: trio.MemorySendChannel[Sound | None], scope: trio.CancelScope
    ) -> None:
        wav = WavStream()

        def take(block: bytes, *, last: bool = False) -> None:
            if piece := wav.feed(block, last=last):
                send.send_nowait(piece)

        request = {
            "model": self.service.model,
            "input": text,
            "voice": self.voice.strip() or DEFAULT_VOICE,
            "response_format": "wav",
            **({} if self.speed == 1 else {"speed": self.speed}),
        }
        with send, scope:
            try:
                await self.service.post(take, PATIENCE_SECONDS, json=request)
                take(b"", last=True)
                if not wav.seconds:
                    raise ServiceFault("malformed")
            except (ServiceFault, PetError) as fault:
                self.service.failed(
                    fault.cause if isinstance(fault, ServiceFault) else "unreachable"
                )
                send.send_nowait(None)
            else:
                self.service.worked()

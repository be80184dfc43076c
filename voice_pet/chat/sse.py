"""Server-sent events: bytes in, each event's data out, however the bytes were cut."""

import codecs

from voice_pet.chat.failures import ChatFailure

MAX_EVENT_BYTES = 1_000_000


class SseDecoder:
    """Works on bytes, because text splitters also cut at U+2028, which JSON may hold raw."""

    def __init__(self) -> None:
        self._line = bytearray()
        self._data = bytearray()
        self._after_cr = False

    def feed(self, chunk: bytes) -> list[str]:
        events = []
        for piece in chunk.splitlines(keepends=True):
            second_half_of_crlf = self._after_cr and piece == b"\n"
            self._after_cr = piece.endswith(b"\r")
            self._line += piece.rstrip(b"\r\n")
            if len(self._line) + len(self._data) > MAX_EVENT_BYTES:
                raise ChatFailure("oversized")
            if piece.endswith((b"\r", b"\n")) and not second_half_of_crlf:
                events += self._end_line()
        return events

    def finish(self) -> list[str]:
        """Some servers end without the last blank line."""
        return self._end_line() + self._end_line()

    def _end_line(self) -> list[str]:
        line, self._line = self._line.removeprefix(codecs.BOM_UTF8), bytearray()
        if line.startswith(b"data:"):
            self._data += line[5:].removeprefix(b" ") + b"\n"
        if line:
            return []
        data, self._data = self._data[:-1], bytearray()
        return [data.decode(errors="replace")] if data.strip() else []

"""Serves an ASGI application over h11, one request on each connection.

A connection that ends with its answer holds no slot afterwards, and every write can be cancelled,
so a tab that stopped reading cannot hold up the exit. Hypercorn's public API gives neither.
"""

from contextlib import suppress
from http import HTTPStatus
from urllib.parse import unquote

import h11
import trio
from starlette.types import ASGIApp, Message, Scope

MAX_CONNECTIONS = 100  # well under macOS's 256 open files, which the models and devices share
HEAD_SECONDS = 5.0
LINGER_SECONDS = 1.0
OUT_OF_FILES_SECONDS = 0.1


async def serve_connections(app: ASGIApp, listener: trio.SocketListener) -> None:
    """Connections beyond the limit wait in the system's queue, so none is ever reset."""
    slots = trio.Semaphore(MAX_CONNECTIONS)

    async def serve(stream: trio.SocketStream) -> None:
        try:
            # Whatever goes wrong on one connection, the pet goes on.
            with stream.socket, suppress(Exception):
                await _Connection(stream).answer(app)
        finally:
            slots.release()

    async with trio.open_nursery() as nursery:
        while True:
            await slots.acquire()
            try:
                nursery.start_soon(serve, await listener.accept())
            except OSError:
                slots.release()
                await trio.sleep(OUT_OF_FILES_SECONDS)


class _Connection:
    def __init__(self, stream: trio.SocketStream) -> None:
        self._stream = stream
        self._http = h11.Connection(h11.SERVER)
        self._head_only = False

    async def answer(self, app: ASGIApp) -> None:
        try:
            with trio.fail_after(HEAD_SECONDS):
                request = await self._next_event()
        except h11.RemoteProtocolError as error:
            await self._send({"type": "http.response.start", "status": error.error_status_hint})
            await self._send({"type": "http.response.body"})
        else:
            if not isinstance(request, h11.Request):
                return
            self._head_only = request.method == b"HEAD"
            await app(_scope(request), self._receive, self._send)
        await self._linger()

    async def _next_event(self) -> object:
        while (event := self._http.next_event()) is h11.NEED_DATA:
            self._http.receive_data(await self._stream.receive_some())
        return event

    async def _receive(self) -> Message:
        if self._http.they_are_waiting_for_100_continue:
            await self._write(h11.InformationalResponse(status_code=100, headers=[]))
        with suppress(h11.RemoteProtocolError, trio.BrokenResourceError):
            if self._http.their_state is h11.SEND_BODY:
                part = await self._next_event()
                body = bytes(part.data) if isinstance(part, h11.Data) else b""
                return {"type": "http.request", "body": body, "more_body": bool(body)}
            await self._drain()
        return {"type": "http.disconnect"}

    async def _send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            status = HTTPStatus(message["status"])
            headers = [*message.get("headers", ()), (b"connection", b"close")]
            await self._write(
                h11.Response(status_code=status, headers=headers, reason=status.phrase)
            )
            return
        if message.get("body") and not self._head_only:
            await self._write(h11.Data(message["body"]))
        if not message.get("more_body"):
            await self._write(h11.EndOfMessage())

    async def _write(self, event: h11.Event) -> None:
        await self._stream.send_all(self._http.send(event) or b"")

    async def _linger(self) -> None:
        """Closing with a request half read sends a reset, which can destroy the answer."""
        while self._http.their_state is h11.SEND_BODY:
            if self._http.next_event() is h11.NEED_DATA:
                break
        if self._http.their_state in (h11.SEND_BODY, h11.ERROR):
            await self._stream.send_eof()
            with trio.move_on_after(LINGER_SECONDS):
                await self._drain()

    async def _drain(self) -> None:
        async for _ in self._stream:
            pass


def _scope(request: h11.Request) -> Scope:
    path, _, query = request.target.partition(b"?")
    return {
        "type": "http",
        "asgi": {"version": "3.0", "spec_version": "2.3"},
        "http_version": request.http_version.decode(),
        "method": request.method.decode(),
        "path": unquote(path),
        "query_string": query,
        "headers": list(request.headers),
    }

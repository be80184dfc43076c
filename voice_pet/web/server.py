"""Runs the page and the HTTP API on loopback, beside the pet."""

import errno
import logging
import os
import socket
import webbrowser
from contextlib import ExitStack, suppress
from typing import Any

import trio
from hypercorn.config import Config
from hypercorn.trio.tcp_server import TCPServer
from hypercorn.trio.worker_context import WorkerContext
from hypercorn.typing import ConnectionState
from hypercorn.utils import wrap_app

from voice_pet.app.pet import Pet
from voice_pet.config.paths import Paths
from voice_pet.config.settings import Settings
from voice_pet.errors import ConfigError
from voice_pet.events import EventBus, Notice
from voice_pet.locales import Text
from voice_pet.web.access import HOST, Access, port_file
from voice_pet.web.conversation import Conversation
from voice_pet.web.routes import build_app

MAX_CONNECTIONS = 100  # well under macOS's 256 open files, which the models and devices share

_OFF = Text(
    "{cause}页面和 voice-pet notify 暂不可用，其余照常。",
    "{cause} The page and voice-pet notify are off; all else goes on.",
)
_PORT_IN_USE = Text(
    "端口 {port} 已被占用。请另设 web.port（0 表示任选一个空闲端口）。",
    "Port {port} is in use. Choose another web.port (0 picks a free one).",
)
_NO_PORT = Text(
    "无法监听端口 {port}（{cause}）。请另设 web.port。",
    "Cannot listen on port {port} ({cause}). Choose another web.port.",
)
_NO_BROWSER = Text(
    "没能打开浏览器。请自行打开页面的地址。", "No browser opened. Open the page's address yourself."
)


async def serve(
    pet: Pet,
    settings: Settings,
    paths: Paths,
    *,
    open_browser: bool = False,
    task_status: trio.TaskStatus[str | None] = trio.TASK_STATUS_IGNORED,
) -> None:
    """Serve until cancelled. Starts with the page's address, or with None if there is no page."""
    if not settings.web.enabled:
        task_status.started(None)
        return
    with ExitStack() as stack:
        try:
            listening = stack.enter_context(
                trio.socket.from_stdlib_socket(_bind(settings.web.port))
            )
            access = Access(paths, listening.getsockname()[1])
        except ConfigError as error:
            pet.bus.emit(Notice("web_unavailable", _OFF.format(cause=error.message)))
            task_status.started(None)
            return
        stack.callback(_withdraw, paths)
        conversation = Conversation()
        app = build_app(pet, settings, paths, access, conversation)
        async with trio.open_nursery() as nursery:
            nursery.start_soon(conversation.follow, stack.enter_context(pet.bus.subscribe()))
            if open_browser:
                nursery.start_soon(_open_browser, access.one_time_address(), pet.bus)
            task_status.started(access.address)
            await trio.serve_listeners(_Connections(app).serve, [trio.SocketListener(listening)])


def _bind(port: int) -> socket.socket:
    try:
        # Unlike Hypercorn's own, this neither shares a port on Windows nor leaks to a worker.
        return socket.create_server((HOST, port))
    except OSError as error:
        text = _PORT_IN_USE if error.errno == errno.EADDRINUSE else _NO_PORT
        cause = os.strerror(error.errno or 0)
        raise ConfigError("port", text.format(port=port, cause=cause)) from None


def _withdraw(paths: Paths) -> None:
    with suppress(OSError):
        port_file(paths).unlink()


class _Connections:
    """Hypercorn's trio worker, a connection at a time.

    Its `serve` shields writes from cancellation, so a stalled tab would hold up Ctrl-C for ever.
    """

    def __init__(self, app: Any) -> None:
        self._config = Config()
        self._config.include_server_header = False
        self._config.errorlog = logging.Logger("unheard")  # its tracebacks could quote a request
        self._config.errorlog.addHandler(logging.NullHandler())
        self._app = wrap_app(app, 0, "asgi")
        self._context = WorkerContext(None)
        self._room = trio.Semaphore(MAX_CONNECTIONS)

    async def serve(self, stream: Any) -> None:
        with stream.socket:
            if not self._room.value:
                return
            async with self._room, trio.open_nursery() as nursery:
                nursery.start_soon(self._converse, stream, nursery.cancel_scope)
                try:
                    await trio.sleep_forever()
                finally:
                    stream.socket.close()

    async def _converse(self, stream: Any, scope: trio.CancelScope) -> None:
        # Whatever goes wrong on one connection, the pet goes on.
        with suppress(Exception):
            await TCPServer(
                self._app, self._config, self._context, ConnectionState({}), stream
            ).run()
        scope.cancel()


async def _open_browser(address: str, bus: EventBus) -> None:
    if not await trio.to_thread.run_sync(webbrowser.open, address, abandon_on_cancel=True):
        bus.emit(Notice("no_browser", _NO_BROWSER))

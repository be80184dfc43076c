"""Offers the allowed tools of MCP servers, and restarts a server that dies or hangs."""

import math
import re
import shutil
from collections.abc import Mapping
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

import trio
from attrs import evolve

from voice_pet.config.settings import McpServerSettings, Settings
from voice_pet.errors import ConfigError
from voice_pet.events import EventBus, Notice
from voice_pet.locales import Text
from voice_pet.tools.tool import MAX_NAME_CHARS, NOT_IN_NAMES, Tool, ToolError
from voice_pet.tools.toolbox import Toolbox

if TYPE_CHECKING:
    from voice_pet.tools.mcp_link import Link, Offer

START_SECONDS = 60.0  # npx and uvx may first have to download the server
PROBE_SECONDS = 3.0
FIRST_BACKOFF_SECONDS = 1.0
MAX_BACKOFF_SECONDS = 60.0

_NO_EXTRA = Text(
    'MCP 服务器需要额外的依赖。请运行 pip install "mcp>=2.4,<3"，或安装 voice-pet[mcp]。',
    'MCP servers need an extra. Run pip install "mcp>=2.4,<3", or install voice-pet[mcp].',
)
_INVALID = Text("[mcp.servers.{name}]：{cause}", "[mcp.servers.{name}]: {cause}")
_BAD_NAME = Text(
    "名称只能用英文字母、数字、下划线和连字符。",
    "the name may hold only ASCII letters, digits, underscores and hyphens.",
)
_ONE_WAY = Text("command 和 url 必须且只能设置一个。", "set either command or url, not both.")
_BAD_URL = Text("url 应以 http:// 或 https:// 开头。", "url must begin with http:// or https://.")
_NO_LIST = Text("请在 tools 中列出允许使用的工具。", "list the tools that it may use in tools.")
_STRAY_TRUST = Text("trusted 中的工具也要列在 tools 中。", "every trusted tool must be in tools.")
_NO_VARIABLE = Text(
    "token_env 或 env 所指的变量没有设置。请把它写进 .env。",
    "a variable that token_env or env names is not set. Put it in .env.",
)
_NO_COMMAND = Text("找不到 command 所指的程序。", "its command was not found.")
_NO_ANSWER = Text(
    "它没有应答。请单独运行它查看原因，并检查地址和令牌。",
    "it did not answer. Run it by itself to see why, and check the address and token.",
)
_DOWN = Text(
    "MCP 服务器 {name} 不可用，将继续重试：{cause}",
    "The MCP server {name} is not available, and will be tried again: {cause}",
)
_RESTARTING = Text(
    "MCP 服务器 {name} 已退出或没有响应，正在重启。",
    "The MCP server {name} died or hung, and is being restarted.",
)
_BACK = Text("MCP 服务器 {name} 已恢复。", "The MCP server {name} is back.")
_MISSING = Text(
    "MCP 服务器 {name} 没有这些工具：{missing}。它有：{offered}。",
    "The MCP server {name} lacks these tools: {missing}. It has: {offered}.",
)
_TAKEN = Text(
    "工具名 {tool} 已被占用，已跳过。请给这个 MCP 服务器换个名称。",
    "The tool name {tool} is taken, so it is left out. Give its MCP server another name.",
)


class McpServers:
    """Constructing it raises `ConfigError`; a server that is merely down is a notice."""

    def __init__(
        self, settings: Settings, toolbox: Toolbox, bus: EventBus, variables: Mapping[str, str]
    ) -> None:
        configs = settings.mcp.servers if settings.tools.enabled else {}
        self._servers = [
            _Server(name, config, variables, toolbox, bus, settings.tools.timeout_seconds)
            for name, config in configs.items()
        ]

    async def run(self) -> None:
        async with trio.open_nursery() as nursery:
            for server in self._servers:
                nursery.start_soon(server.run)


class _Server:
    def __init__(
        self,
        name: str,
        config: McpServerSettings,
        variables: Mapping[str, str],
        toolbox: Toolbox,
        bus: EventBus,
        call_seconds: float,
    ) -> None:
        config, token = _checked(name, config, variables)
        if find_spec("mcp") is None:
            raise ConfigError("no_mcp_extra", _NO_EXTRA)
        from voice_pet.tools.mcp_link import open_link  # slow, so it is done before any sound

        self._open = partial(open_link, config, token)
        self._name, self._config, self._toolbox, self._bus = name, config, toolbox, bus
        self._call_seconds = call_seconds
        self._offered: list[str] = []
        self._link: Link | None = None
        self._settled = trio.Event()  # the latest attempt to connect is over
        self._doubt = trio.Event()
        self._down = False

    async def run(self) -> None:
        backoff = FIRST_BACKOFF_SECONDS
        while True:
            if await self._serve():
                self._bus.emit(Notice("mcp_restarting", _RESTARTING.format(name=self._name)))
                backoff = FIRST_BACKOFF_SECONDS
            else:
                self._give_up()
                backoff = min(2 * backoff, MAX_BACKOFF_SECONDS)
            await trio.sleep(backoff)

    async def _serve(self) -> bool:
        """One connection, until it is lost. Returns whether it ever worked."""
        worked = False
        try:
            with trio.move_on_after(START_SECONDS) as scope:
                async with self._open() as link:
                    self._offer(await link.offers())
                    worked, self._link = True, link
                    self._settled.set()
                    while self._link:
                        scope.deadline = math.inf
                        await self._doubt.wait()
                        self._doubt = trio.Event()
                        if self._link:
                            scope.relative_deadline = PROBE_SECONDS
                            await link.offers()
        except Exception:  # noqa: BLE001 - whatever a server does to the SDK, it is down
            pass
        self._drop(self._link)
        return worked

    def _drop(self, link: "Link | None") -> None:
        if link and link is self._link:
            self._link, self._settled = None, trio.Event()

    def _give_up(self) -> None:
        self._offer_nothing()
        self._settled.set()
        if not self._down:
            command = self._config.command
            cause = _NO_COMMAND if command and not shutil.which(command) else _NO_ANSWER
            self._bus.emit(Notice("mcp_down", _DOWN.format(name=self._name, cause=cause)))
        self._down = True

    def _offer_nothing(self) -> None:
        while self._offered:
            self._toolbox.remove(self._offered.pop())

    def _offer(self, offers: Mapping[str, "Offer"]) -> None:
        self._offer_nothing()
        if self._down:
            self._bus.emit(Notice("mcp_back", _BACK.format(name=self._name)))
        self._down = False
        if missing := [name for name in self._config.tools if name not in offers]:
            offered = ", ".join(NOT_IN_NAMES.sub("_", name) for name in offers)[:500]
            message = _MISSING.format(name=self._name, missing=", ".join(missing), offered=offered)
            self._bus.emit(Notice("mcp_tool_missing", message))
        for remote in filter(offers.__contains__, dict.fromkeys(self._config.tools)):
            offer = offers[remote]
            name = NOT_IN_NAMES.sub("_", f"{self._name}_{remote}")[:MAX_NAME_CHARS]
            if name in {tool.name for tool in self._toolbox.tools}:
                self._bus.emit(Notice("mcp_tool_taken", _TAKEN.format(tool=name)))
                continue
            safe = offer.read_only or remote in self._config.trusted
            run = partial(self._call, remote)
            self._toolbox.add(Tool(name, offer.description, offer.parameters, run, not safe))
            self._offered.append(name)

    async def _call(self, remote: str, arguments: Mapping[str, Any]) -> str:
        # Just inside the toolbox's limit, to tell a hang from an interruption.
        with trio.move_on_after(0.98 * self._call_seconds):
            await self._settled.wait()
            if (link := self._link) is None:
                raise ToolError("the tool's server is not available.")
            try:
                return await link.call(remote, arguments)
            except ConnectionError:
                pass
            except trio.Cancelled:
                self._doubt.set()  # an interrupted call may hide a hang: see that it still answers
                raise
        self._drop(self._link)
        self._doubt.set()
        raise ToolError("the tool's server died or hung. The tool may or may not have acted.")


def _checked(
    name: str, config: McpServerSettings, variables: Mapping[str, str]
) -> tuple[McpServerSettings, str]:
    """The settings with each `${NAME}` in `env` filled in, and the bearer token."""
    reference = re.compile(r"\$\{(\w+)\}")
    wanted = [*reference.findall(" ".join(config.env.values())), *filter(None, [config.token_env])]
    faults = (
        (not name or NOT_IN_NAMES.search(name), _BAD_NAME),
        (bool(config.command) == bool(config.url), _ONE_WAY),
        (config.url and not re.match(r"(?i)https?://[^/\s]", config.url), _BAD_URL),
        (not config.tools, _NO_LIST),
        (set(config.trusted) - set(config.tools), _STRAY_TRUST),
        (set(wanted) - variables.keys(), _NO_VARIABLE),
    )
    for found, cause in faults:
        if found:
            raise ConfigError("bad_mcp_server", _INVALID.format(name=name, cause=cause))
    env = {key: reference.sub(lambda m: variables[m[1]], text) for key, text in config.env.items()}
    return evolve(config, env=env), variables.get(config.token_env, "").strip()

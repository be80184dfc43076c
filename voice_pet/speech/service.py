"""The way to an OpenAI-compatible speech service, and when to do without it."""

import contextlib
import json
import math
from collections.abc import Callable
from typing import Any

import httpx
import trio

from voice_pet.config.settings import SttServiceSettings, TtsServiceSettings
from voice_pet.errors import ConfigError
from voice_pet.events import EventBus, Notice
from voice_pet.locales import Text
from voice_pet.net import proxy as network
from voice_pet.net.connection import LINK_ERRORS, read_body
from voice_pet.net.failures import Cause, classify, link_cause

REST_SECONDS = 60.0  # after a failure, so that each clause does not wait for it again
MAX_ERROR_BYTES = 20_000

_BAD_ADDRESS = Text(
    "{key}.base_url 不是有效的地址。请写成 https://主机/v1，不要带用户名或密码。",
    "{key}.base_url is not a usable address. Write https://host/v1, with no user or password.",
)
_NO_MODEL = Text("设置了 {key}.base_url，还需要 {key}.model。", "{key}.base_url needs {key}.model.")
_BAD_KEY = Text(
    "{key}.api_key 含有空格或非英文字符。请重新复制。",
    "{key}.api_key holds a space or a character that no key has. Copy it again.",
)
_FAILED = Text(
    "语音服务 {host} 出错：{cause}。暂用本机模型。",
    "The speech service at {host} failed: {cause}. The local model is used for now.",
)
_CAUSES: dict[Cause, Text] = {
    "unreachable": Text("连不上", "it can't be reached"),
    "proxy": Text("代理不通", "the proxy does not reach it"),
    "certificate": Text("证书不可信", "its certificate is not trusted"),
    "silent": Text("没有及时响应", "it did not answer in time"),
    "truncated": Text("响应中断", "its answer broke off"),
    "no_money": Text("余额不足", "the account is out of credit"),
    "bad_key": Text("{key}.api_key 被拒绝", "it refused {key}.api_key"),
    "unknown_model": Text("没有 {key}.model 这个模型", "it does not know {key}.model"),
    "not_an_api": Text("{key}.base_url 下没有这个接口", "{key}.base_url has no such route"),
    "rate_limit": Text("请求太频繁", "it limits the rate of requests"),
    "busy": Text("服务繁忙", "it is busy"),
    "malformed": Text("响应的格式不对", "its answer is not in the expected format"),
}
_REFUSED = Text("请求被拒绝，请检查 {key}", "it refused the request; check {key}")

ServiceSettings = SttServiceSettings | TtsServiceSettings


class ServiceFault(Exception):
    def __init__(self, cause: Cause) -> None:
        super().__init__(cause)
        self.cause = cause


def check_service(key: str, settings: ServiceSettings) -> None:
    """Raises `ConfigError` if the service is turned on and could never work."""
    if not settings.base_url:
        return
    try:
        url = httpx.URL(settings.base_url.strip())
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host or url.userinfo:
        raise ConfigError("speech_service", _BAD_ADDRESS.format(key=key))
    if not settings.model.strip():
        raise ConfigError("speech_service", _NO_MODEL.format(key=key))
    if not all("!" <= char <= "~" for char in settings.api_key.strip()):
        raise ConfigError("speech_service", _BAD_KEY.format(key=key))


class Service:
    """One route of a service. `key` is the section of the settings that names it."""

    def __init__(self, key: str, route: str, settings: ServiceSettings, bus: EventBus) -> None:
        check_service(key, settings)
        base = httpx.URL(settings.base_url.strip())
        self.host = base.netloc.decode()
        self.model = settings.model.strip()
        self._url = base.copy_with(path=base.path.rstrip("/").removesuffix(route) + route)
        self._key, self._bus = key, bus
        self._proxy = network.proxy_for(str(base))
        secret = settings.api_key.strip()
        self._client = httpx.AsyncClient(
            transport=network.open_transport(self._proxy),
            headers={"Authorization": f"Bearer {secret}"} if secret else {},
            timeout=None,
        )
        self._rests_until = -math.inf
        self._last_cause: Cause | None = None

    @property
    def resting(self) -> bool:
        return trio.current_time() < self._rests_until

    async def run(self) -> None:
        """Holds the connections, and closes them when it is cancelled."""
        try:
            await trio.sleep_forever()
        finally:
            with trio.move_on_after(1, shield=True):
                await self._client.aclose()

    async def post(self, take: Callable[[bytes], None], patience: float, **request: Any) -> None:
        """Gives `take` each block of the answer. Raises `ServiceFault`.

        `patience` is the longest wait for each block, the first included.
        """
        answered = False

        def on_block(block: bytes) -> None:
            waiting.relative_deadline = patience
            take(block)

        with trio.move_on_after(patience) as waiting:
            try:
                async with self._client.stream("POST", self._url, **request) as response:
                    answered = True
                    if not response.is_success:
                        raise ServiceFault(await _refusal(response))
                    await read_body(response, on_block)
            except LINK_ERRORS as error:
                cause = "truncated" if answered else link_cause(error, proxied=bool(self._proxy))
                raise ServiceFault(cause) from None
            return
        raise ServiceFault("silent")

    def worked(self) -> None:
        self._last_cause = None

    def failed(self, cause: Cause) -> None:
        """Rests the service, and tells the user, though not the same thing twice running."""
        self._rests_until = trio.current_time() + REST_SECONDS
        if cause != self._last_cause:
            self._last_cause = cause
            words = _CAUSES.get(cause, _REFUSED).format(key=self._key)
            self._bus.emit(Notice("speech_service", _FAILED.format(host=self.host, cause=words)))


async def _refusal(response: httpx.Response) -> Cause:
    body = bytearray()

    def keep(block: bytes) -> None:
        body.extend(block)
        if len(body) > MAX_ERROR_BYTES:
            raise ValueError

    parsed = None
    with contextlib.suppress(ValueError, RecursionError):
        await read_body(response, keep)
        parsed = json.loads(body)
    return classify("", response.status_code, parsed)

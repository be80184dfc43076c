"""The way to a service: its address, the proxy on the way, and what a broken link means."""

import errno
import ipaddress
import re
import ssl
from collections.abc import Callable, Iterator, Mapping
from typing import Any
from urllib.request import getproxies, proxy_bypass

import httpx
import socksio
import trio
from attrs import field, frozen

from voice_pet.errors import ConfigError, InternalError
from voice_pet.locales import Text
from voice_pet.think.failures import ChatFailure

CONNECT_SECONDS = 5.0
KEEP_ALIVE_SECONDS = 60.0  # from the wake phrase to the end of the longest question
LINK_ERRORS = (httpx.RequestError, socksio.SOCKSError, ssl.SSLError)  # httpx maps only the first

_BAD_PROXY = Text(
    "代理地址无法使用。请把 HTTPS_PROXY、HTTP_PROXY 或 ALL_PROXY 写成 http://主机:端口 "
    "或 socks5://主机:端口。",
    "The proxy address cannot be used. Write HTTPS_PROXY, HTTP_PROXY or ALL_PROXY as "
    "http://host:port or socks5://host:port.",
)
_BAD_CERTIFICATES = Text(
    "无法读取根证书。请检查 SSL_CERT_FILE。",
    "The root certificates cannot be read. Check SSL_CERT_FILE.",
)
_EXHAUSTED = Text(
    "这台电脑的文件句柄或内存用完了。请关掉一些程序。",
    "This computer has run out of file handles or memory. Close some programs.",
)


@frozen
class Endpoint:
    service: str  # a preset's name, or ""
    base_url: str = field(repr=False)
    model: str
    api_key: str = field(repr=False)
    thinking_off: Mapping[str, Any]

    @property
    def host(self) -> str:
        return httpx.URL(self.base_url).netloc.decode()

    def url(self, path: str) -> httpx.URL:
        base = httpx.URL(self.base_url)
        return base.copy_with(path=f"{base.path.rstrip('/')}/{path}")


def is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified  # servers print 0.0.0.0 as their address


def proxy_for(address: str) -> str | None:
    """Only this address's proxy is read: httpx would fail on any odd proxy variable at all."""
    url, proxies = httpx.URL(address), getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if not proxy or is_loopback(url.host) or proxy_bypass(url.netloc.decode()):
        return None
    # Desktop proxy switches write socks://, which means SOCKS5.
    return re.sub("^socks://", "socks5://", proxy if "://" in proxy else f"http://{proxy}")


def open_transport(proxy: str | None) -> httpx.AsyncBaseTransport:
    limits = httpx.Limits(max_connections=8, keepalive_expiry=KEEP_ALIVE_SECONDS)
    try:
        return httpx.AsyncHTTPTransport(proxy=proxy, limits=limits)
    except (ValueError, httpx.InvalidURL):
        raise ConfigError("bad_proxy", _BAD_PROXY) from None
    except OSError:
        raise ConfigError("bad_certificates", _BAD_CERTIFICATES) from None


async def read_body(response: httpx.Response, take: Callable[[bytes], None]) -> None:
    chunks = response.aiter_bytes()
    try:
        async for chunk in chunks:
            take(chunk)
    finally:
        # When `take` raises, only a cancellation unwinds all of httpx's nested generators.
        with trio.move_on_after(0):
            async for _ in chunks:
                pass


def link_failure(error: BaseException, *, proxied: bool) -> ChatFailure | InternalError:
    """What it means that no response came."""
    for cause in _causes(error):
        if isinstance(cause, ssl.SSLCertVerificationError):
            return ChatFailure("certificate")
        if getattr(cause, "errno", None) in (errno.EMFILE, errno.ENFILE, errno.ENOMEM):
            return InternalError("resources", _EXHAUSTED)
    return ChatFailure("proxy" if proxied else "unreachable")


def _causes(error: BaseException) -> Iterator[BaseException]:
    yield error
    if isinstance(error, BaseExceptionGroup):
        for member in error.exceptions:
            yield from _causes(member)
    elif earlier := error.__cause__ or error.__context__:
        yield from _causes(earlier)

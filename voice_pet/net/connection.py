"""The way to a service: its address, and what a broken link means."""

import errno
import ssl
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import httpx
import socksio
import trio
from attrs import field, frozen

from voice_pet.chat.failures import ChatFailure
from voice_pet.errors import InternalError
from voice_pet.locales import Text

CONNECT_SECONDS = 5.0
LINK_ERRORS = (httpx.RequestError, socksio.SOCKSError, ssl.SSLError)  # httpx maps only the first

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

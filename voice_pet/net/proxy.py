"""The one rule for proxies, for the LLM, Realtime, MCP servers and downloads."""

import ipaddress
import re
from urllib.request import getproxies, proxy_bypass

import httpx

from voice_pet.errors import ConfigError
from voice_pet.locales import Text

KEEP_ALIVE_SECONDS = 60.0  # from the wake phrase to the end of the longest question

BAD_PROXY = Text(
    "代理地址无法使用。请把 HTTPS_PROXY、HTTP_PROXY 或 ALL_PROXY 写成 http://主机:端口 "
    "或 socks5://主机:端口。",
    "The proxy address cannot be used. Write HTTPS_PROXY, HTTP_PROXY or ALL_PROXY as "
    "http://host:port or socks5://host:port.",
)
BAD_CERTIFICATES = Text(
    "无法读取根证书。请检查 SSL_CERT_FILE。",
    "The root certificates cannot be read. Check SSL_CERT_FILE.",
)


def is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified  # servers print 0.0.0.0 as their address


def proxy_for(address: str) -> str | None:
    """Only this address's proxy is read: httpx would fail on any odd proxy variable at all."""
    url, proxies = httpx.URL(address), getproxies()
    proxy = proxies.get(url.scheme.replace("ws", "http")) or proxies.get("all")
    if not proxy or is_loopback(url.host) or proxy_bypass(url.netloc.decode()):
        return None
    # Desktop switches write socks:// for SOCKS5. The "h" has the proxy resolve the name: where a
    # proxy is needed, the local answer is often wrong.
    return re.sub("(?i)^socks5?://", "socks5h://", proxy if "://" in proxy else f"http://{proxy}")


def open_transport(proxy: str | None) -> httpx.AsyncBaseTransport:
    limits = httpx.Limits(max_connections=8, keepalive_expiry=KEEP_ALIVE_SECONDS)
    try:
        return httpx.AsyncHTTPTransport(proxy=proxy, limits=limits)
    except (ValueError, httpx.InvalidURL):
        raise ConfigError("bad_proxy", BAD_PROXY) from None
    except OSError:
        raise ConfigError("bad_certificates", BAD_CERTIFICATES) from None

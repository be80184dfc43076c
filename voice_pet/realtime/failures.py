"""What went wrong with a session, in our own words: a service's may quote the user or the key."""

import ssl

from attrs import frozen
from websockets.exceptions import ConnectionClosed, InvalidHandshake, InvalidStatus, ProxyError
from websockets.frames import CloseCode

from voice_pet.errors import FailureKind, RealtimeError
from voice_pet.locales import Text
from voice_pet.realtime.wire import Problem, ResponseInfo


@frozen
class Cause:
    kind: FailureKind
    message: Text

    def error(self) -> RealtimeError:
        return RealtimeError(self.kind, self.message)


def _cause(kind: FailureKind, zh: str, en: str) -> Cause:
    return Cause(kind, Text(zh, en))


UNREACHABLE = _cause(
    "network",
    "连不上 Realtime 服务。请检查网络、代理和 realtime.url。",
    "The Realtime service can't be reached. Check the network, the proxy and realtime.url.",
)
PROXY = _cause(
    "network",
    "代理没有接通 Realtime 服务。请检查 HTTPS_PROXY 或 ALL_PROXY。",
    "The proxy did not connect to the Realtime service. Check HTTPS_PROXY or ALL_PROXY.",
)
UNTRUSTED = _cause(
    "network",
    "无法与 Realtime 服务建立加密连接。请检查 realtime.url、系统时间和 SSL_CERT_FILE。",
    "No secure connection to the Realtime service. Check realtime.url, the clock and "
    "SSL_CERT_FILE.",
)
NO_ANSWER = _cause(
    "network",
    "Realtime 服务没有及时响应。请检查网络和代理。",
    "The Realtime service did not answer in time. Check the network and the proxy.",
)
DROPPED = _cause(
    "network",
    "Realtime 会话中断了。请再问一次。",
    "The Realtime session broke off. Ask again.",
)
STALLED = _cause(
    "network",
    "Realtime 服务的回答停住了。请再问一次。",
    "The Realtime service's reply stalled. Ask again.",
)
NO_QUOTA = _cause(
    "quota",
    "Realtime 账户的额度用完了。请查看账单。",
    "The Realtime account has no quota left. Check its billing.",
)
BAD_KEY = _cause(
    "unavailable",
    "Realtime 服务拒绝了密钥。请检查 VOICE_PET_REALTIME_API_KEY。",
    "The Realtime service rejected the key. Check VOICE_PET_REALTIME_API_KEY.",
)
BUSY = _cause(
    "unavailable",
    "Realtime 服务繁忙或出错。请稍后再试。",
    "The Realtime service is busy or failing. Try again later.",
)
REFUSED = _cause(
    "unavailable",
    "Realtime 服务拒绝了请求。请检查 realtime 的 url、model、voice 和 dialect。",
    "The Realtime service refused the request. Check realtime's url, model, voice and dialect.",
)
GARBLED = _cause(
    "unavailable",
    "对方说的不是 Realtime 协议。请检查 realtime.url。",
    "The other end does not speak the Realtime protocol. Check realtime.url.",
)
CUT_SHORT = _cause(
    "unavailable",
    "Realtime 服务没有说完回答。请换个问法。",
    "The Realtime service did not finish its reply. Try other words.",
)
EMPTY = _cause(
    "unavailable",
    "Realtime 服务的回答没有声音。请再问一次。",
    "The Realtime service's reply had no sound. Ask again.",
)
ENDLESS_TOOLS = _cause(
    "unavailable",
    "模型不停地调用工具。请换个问法，或调高 tools.max_rounds。",
    "The model kept calling tools. Try other words, or raise tools.max_rounds.",
)
TOO_LONG = _cause(
    "unavailable",
    "Realtime 服务的回答超过了 10 分钟或 50,000 字的上限。请让它说短一些。",
    "The Realtime reply passed the limit of 10 minutes or 50,000 characters. Ask for less.",
)
TOO_BIG = _cause(
    "unavailable",
    "Realtime 服务的一条消息超过了 4 MiB 的上限。请检查 realtime.url。",
    "A message from the Realtime service passed the limit of 4 MiB. Check realtime.url.",
)

# Parts of error codes, in lower case, after which a session is of no more use.
_FINAL = {
    NO_QUOTA: (
        *("insufficient_quota", "billing_hard_limit", "credit_balance", "spend_limit"),
        *("usage_limit", "arrearage", "freetieronly", "billoverdue"),
    ),
    BAD_KEY: ("invalid_api_key", "invalidapikey", "account_deactivated"),
    DROPPED: ("session_expired",),
}
_BUSY = ("rate_limit", "limit_requests", "throttling", "server_error", "session_limit")
_HARMLESS = (
    "conversation_already_has_active_response",
    "response_cancel_not_active",
    "response_cancel_not_found",
    "input_audio_buffer_commit_empty",
)
_STATUSES = {401: BAD_KEY, 402: NO_QUOTA, 403: BAD_KEY, 429: BUSY}


def is_harmless(problem: Problem) -> bool:
    return problem.code in _HARMLESS


def is_final(problem: Problem) -> bool:
    return _named_in(f"{problem.code} {problem.type}") in _FINAL


def is_lost_session(error: RealtimeError) -> bool:
    """It expired or was dropped, so a new one may well work."""
    return error.message == DROPPED.message


def of_problem(problem: Problem) -> RealtimeError:
    # A harmless error that refuses a request shows that the two sides are out of step.
    otherwise = DROPPED if is_harmless(problem) else REFUSED
    return (_named_in(f"{problem.code} {problem.type}") or otherwise).error()


def of_response(response: ResponseInfo) -> RealtimeError:
    problem = response.status_details and response.status_details.error
    return of_problem(problem) if problem else CUT_SHORT.error()


def of_connection(error: Exception) -> RealtimeError:
    match error:
        case InvalidStatus(response=response):
            by_status = BUSY if response.status_code >= 500 else REFUSED
            cause = _named_in(response.body.decode(errors="replace"))
            cause = cause or _STATUSES.get(response.status_code, by_status)
        case ConnectionClosed(sent=sent) if sent and sent.code == CloseCode.MESSAGE_TOO_BIG:
            cause = TOO_BIG
        case ConnectionClosed(rcvd=received):
            cause = _named_in(received.reason if received else "") or DROPPED
        case ProxyError():
            cause = PROXY
        case InvalidHandshake():
            cause = UNREACHABLE if isinstance(error.__cause__, EOFError) else GARBLED
        case _:
            cause = UNTRUSTED if isinstance(error.__cause__, ssl.SSLError) else UNREACHABLE
    return cause.error()


def _named_in(text: str) -> Cause | None:
    text = text.lower()
    causes = (*_FINAL.items(), (BUSY, _BUSY))
    return next((cause for cause, codes in causes if any(code in text for code in codes)), None)

"""What the user is told when a session fails. `net.failures` reads the service's own errors."""

import ssl

from attrs import asdict, frozen
from websockets.exceptions import ConnectionClosed, InvalidHandshake, InvalidStatus, ProxyError
from websockets.frames import CloseCode

from voice_pet.errors import FailureKind, InternalError, PetError, RealtimeError
from voice_pet.locales import Text
from voice_pet.net import failures as causes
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
FORBIDDEN = _cause(
    "unavailable",
    "Realtime 服务拒绝访问。请在它的控制台检查模型权限、实名认证和地区限制。",
    "The Realtime service denied access. Check model permissions, identity verification and "
    "region limits in its console.",
)
FILTERED = _cause(
    "unavailable",
    "Realtime 服务的内容审核拦下了这段对话。请换个问法。",
    "The Realtime service's content filter stopped this conversation. Try other words.",
)

# How each of the classifier's causes is told in this mode. Any other is `REFUSED`.
_TOLD: dict[causes.Cause, Cause] = {
    "unreachable": UNREACHABLE,
    "proxy": PROXY,
    "certificate": UNTRUSTED,
    "truncated": DROPPED,
    "no_money": NO_QUOTA,
    "bad_key": BAD_KEY,
    "forbidden": FORBIDDEN,
    "not_enabled": FORBIDDEN,
    "rate_limit": BUSY,
    "busy": BUSY,
    "filtered": FILTERED,
}
_FINAL = (NO_QUOTA, BAD_KEY, DROPPED)  # after these, a session is of no more use
_HARMLESS = (
    "conversation_already_has_active_response",
    "response_cancel_not_active",
    "response_cancel_not_found",
    "input_audio_buffer_commit_empty",
)


def is_harmless(problem: Problem) -> bool:
    return problem.code in _HARMLESS


def is_final(problem: Problem, service: str) -> bool:
    return _meaning(service, asdict(problem)) in _FINAL


def is_lost_session(error: RealtimeError) -> bool:
    """It expired or was dropped, so a new one may well work."""
    return error.message == DROPPED.message


def of_problem(problem: Problem, service: str) -> RealtimeError:
    # A harmless error that refuses a request shows that the two sides are out of step.
    return (DROPPED if is_harmless(problem) else _meaning(service, asdict(problem))).error()


def of_response(response: ResponseInfo, service: str) -> RealtimeError:
    problem = response.status_details and response.status_details.error
    return of_problem(problem, service) if problem else CUT_SHORT.error()


def of_connection(error: Exception, service: str) -> PetError:
    match error:
        case InvalidStatus(response=response):
            # The whole body counts as the message, so the classifier finds its words in any shape.
            body = {"message": response.body.decode(errors="replace")}
            cause = _meaning(service, body, response.status_code)
        case ConnectionClosed(sent=sent) if sent and sent.code == CloseCode.MESSAGE_TOO_BIG:
            cause = TOO_BIG
        case ConnectionClosed(rcvd=received):
            named = _meaning(service, {"message": received.reason if received else ""})
            cause = DROPPED if named == REFUSED else named
        case ProxyError():
            cause = PROXY
        case InvalidHandshake():
            cause = UNREACHABLE if isinstance(error.__cause__, EOFError) else GARBLED
        case _ if isinstance(error.__cause__, ssl.SSLError):
            cause = UNTRUSTED
        case _:
            try:
                cause = _TOLD[causes.link_cause(error, proxied=False)]
            except InternalError as fault:
                return fault
    return cause.error()


def _meaning(service: str, body: object, status: int = 400) -> Cause:
    """An error event has no status. Unless its words say more, it is a refusal, as a 400 is."""
    return _TOLD.get(causes.classify(service, status, body), REFUSED)

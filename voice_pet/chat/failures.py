"""Why a chat request failed. A service's own words are matched here and go no further."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Literal

from voice_pet.errors import FailureKind, LlmError
from voice_pet.locales import Text

Cause = Literal[
    "unreachable", "proxy", "certificate", "silent", "stalled", "truncated",
    "no_money", "bad_key", "forbidden", "unknown_model", "not_an_api", "rate_limit", "busy",
    "queued", "too_slow", "too_long", "filtered", "tools_refused", "fields_refused", "rejected",
    "malformed", "oversized", "empty",
]  # fmt: skip

_KINDS: dict[Cause, FailureKind] = {
    "unreachable": "network",
    "proxy": "network",
    "certificate": "network",
    "silent": "network",
    "stalled": "network",
    "truncated": "network",
    "no_money": "quota",
}
_PASSING: set[Cause] = {"unreachable", "proxy", "truncated", "rate_limit", "busy", "empty"}

_REJECTED = Text(
    "{host} 拒绝了请求。请检查 llm.model 是不是对话模型。",
    "{host} refused the request. Check that llm.model is a chat model.",
)
_MESSAGES: dict[Cause, Text] = {
    "unreachable": Text(
        "连不上 {host}。请检查网络和 llm.base_url；本地服务要先启动。",
        "{host} is unreachable. Check the network and llm.base_url; start a local server first.",
    ),
    "proxy": Text(
        "无法通过代理连上 {host}。请检查代理（HTTPS_PROXY、ALL_PROXY），或把它加入 NO_PROXY。",
        "{host} is unreachable through the proxy. Check the proxy (HTTPS_PROXY, ALL_PROXY), "
        "or add the host to NO_PROXY.",
    ),
    "certificate": Text(
        "{host} 的证书不受信任。请检查系统时间，或用 SSL_CERT_FILE 指定所在网络的根证书。",
        "The certificate of {host} is not trusted. Check the clock, or point SSL_CERT_FILE at "
        "your network's root certificate.",
    ),
    "silent": Text(
        "{host} 没有及时响应。请检查网络；模型较慢时调高 llm.first_token_seconds。",
        "{host} did not respond in time. Check the network, or raise llm.first_token_seconds "
        "for a slow model.",
    ),
    "stalled": Text(
        "{host} 的回答中途停住了。请检查网络，或调高 llm.stall_seconds。",
        "The reply from {host} stalled. Check the network, or raise llm.stall_seconds.",
    ),
    "truncated": Text(
        "{host} 的回答中途断开了。请再问一次。", "The reply from {host} was cut off. Ask again."
    ),
    "no_money": Text(
        "{host} 的账户余额或额度已用完。请充值，或换一个服务。",
        "The account at {host} has no money or quota left. Top it up, or choose another service.",
    ),
    "bad_key": Text(
        "{host} 不接受这个密钥。请检查 VOICE_PET_LLM_API_KEY 是否属于这个服务和地区。",
        "{host} did not accept the key. Check that VOICE_PET_LLM_API_KEY belongs to this "
        "service and region.",
    ),
    "forbidden": Text(
        "{host} 拒绝访问。请在它的控制台检查模型权限、实名认证和地区限制。",
        "{host} denied access. Check model permissions, identity verification and region limits "
        "in its console.",
    ),
    "unknown_model": Text(
        "{host} 没有这个模型。请检查 llm.model。",
        "{host} does not know this model. Check llm.model.",
    ),
    "not_an_api": Text(
        "{host} 的这个地址不是对话接口。请检查 llm.base_url，它通常以 /v1 结尾。",
        "That address at {host} is not a chat API. Check llm.base_url, which often ends in /v1.",
    ),
    "rate_limit": Text(
        "{host} 限制了请求频率。请稍后再问。", "{host} is limiting the request rate. Ask later."
    ),
    "busy": Text("{host} 正忙或出了故障。请稍后再问。", "{host} is busy or failing. Ask later."),
    "queued": Text(
        "{host} 迟迟没有开始回答。请稍后再问，或调高 llm.first_token_seconds。",
        "{host} did not begin its reply in time. Ask later, or raise llm.first_token_seconds.",
    ),
    "too_slow": Text(
        "{host} 没能及时答完。请换更快的模型，或调高 llm.total_seconds。",
        "{host} did not finish in time. Choose a faster model, or raise llm.total_seconds.",
    ),
    "too_long": Text(
        "请求超出了 {host} 上模型的上下文长度。请加大上下文，或减少工具。",
        "The request is too long for the model at {host}. Enlarge its context, or use fewer tools.",
    ),
    "filtered": Text(
        "{host} 的内容审核拦下了这段对话。下一个问题将开始新的对话。",
        "The content filter at {host} stopped this conversation. The next question starts anew.",
    ),
    "tools_refused": _REJECTED,
    "fields_refused": _REJECTED,
    "rejected": _REJECTED,
    "malformed": Text(
        "{host} 的回答不是 OpenAI 兼容的格式。请检查 llm.base_url。",
        "The reply from {host} is not in the OpenAI-compatible format. Check llm.base_url.",
    ),
    "oversized": Text(
        "{host} 的回答超出了长度上限。请让它答得简短些。",
        "The reply from {host} is past the size limit. Ask for something shorter.",
    ),
    "empty": Text(
        "{host} 给出了空的回答。请再问一次，或换一个模型。",
        "{host} gave an empty reply. Ask again, or choose another model.",
    ),
}

# The first match wins. Patterns are searched for in the error's code, type and message.
_BY_WORDS: list[tuple[Cause, str]] = [
    ("no_money", r"free allocated quota"),
    ("rate_limit", r"allocated quota exceeded|insufficient_quota.*(aliyun|alibabacloud)"),
    (
        "no_money",
        r"insufficient[_ ](user_)?(quota|balance|credits)|credit_balance|spend_limit_exceeded"
        r"|usage_limit_exceeded|billing_hard_limit|arrearage|freetieronly|billoverdue"
        r"|exceeded_current_quota|余额不足",
    ),
    ("rate_limit", r"rate_limit|limit_requests|limit_burst_rate"),
    ("busy", r"overloaded"),
    ("bad_key", r"invalid[_ ]api[_ ]key|api key not valid"),
    ("filtered", r"content_filter|content exists risk|data_?inspection_?failed|flagged"),
    (
        "too_long",
        r"context[_ ](length|size|window)|range of input length|token (limit|length)|max_seq_len",
    ),
    ("fields_refused", r"thinking|reasoning|chat_template_kwargs"),
    ("tools_refused", r"(?<![a-z])tools?(?![a-z])|function[_ ]?call"),
    (
        "unknown_model",
        r"model.{0,100}(not[_ ]found|not exist|不存在)|(invalid|unknown|valid) model|模型不存在",
    ),
]
_BY_NUMBER: dict[str, Cause] = {  # GLM's codes, and SiliconFlow's 30001
    "1113": "no_money", "1304": "no_money", "1308": "no_money", "1309": "no_money",
    "1310": "no_money", "30001": "no_money", "1302": "rate_limit", "1303": "rate_limit",
    "1305": "rate_limit", "1261": "too_long", "1301": "filtered", "1211": "unknown_model",
}  # fmt: skip
_BY_STATUS: dict[int, Cause] = {
    401: "bad_key", 402: "no_money", 403: "forbidden", 404: "not_an_api", 405: "not_an_api",
    407: "proxy", 408: "busy", 409: "busy", 413: "too_long", 429: "rate_limit",
}  # fmt: skip
_MAX_MATCHED_CHARS = 2000


class ChatFailure(Exception):
    def __init__(self, cause: Cause, status: int = 0, wait: float | None = None) -> None:
        super().__init__(cause)
        self.cause: Cause = cause
        self.status = status
        self.wait = wait  # the seconds that Retry-After asked for

    @property
    def may_pass(self) -> bool:
        """OpenRouter marks a 402 that will pass with Retry-After."""
        return self.cause in _PASSING or (self.status == 402 and self.wait is not None)

    def error(self, host: str) -> LlmError:
        where = f"{host} (HTTP {self.status})" if self.status else host
        kind = _KINDS.get(self.cause, "unavailable")
        return LlmError(kind, _MESSAGES[self.cause].format(host=where))


def classify(service: str, status: int, body: object) -> Cause:
    """`body` is the parsed JSON, if there was any. `status` is 200 for an error in a stream."""
    if isinstance(body, list) and body:
        body = body[0]
    error = body.get("error") or body if isinstance(body, dict) else {}
    fields = error if isinstance(error, dict) else {"message": error}
    code = str(fields.get("code"))
    words = " ".join(str(fields.get(name, "")) for name in ("code", "type", "message", "detail"))
    words = words[:_MAX_MATCHED_CHARS].lower()
    if status == 200 and re.fullmatch(r"[45]\d\d", code):
        status = int(code)
    if status == 401:
        return "bad_key"
    if code in _BY_NUMBER:
        return _BY_NUMBER[code]
    if service == "dashscope" and "insufficient_quota" in words and "free" not in words:
        return "rate_limit"  # tokens a minute
    for cause, pattern in _BY_WORDS:
        # A 402's or 429's message may mention token limits, or a model with "thinking" in its name.
        plausible = status not in (402, 429) or cause in ("no_money", "rate_limit", "busy")
        if plausible and re.search(pattern, words):
            return cause
    if 300 <= status < 400:
        return "not_an_api"
    return _BY_STATUS.get(status, "rejected" if 400 <= status < 500 else "busy")


def retry_after(headers: Mapping[str, str], now: datetime) -> float | None:
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1.0)):
        if re.fullmatch(r"[0-9]+(\.[0-9]+)?", value := headers.get(name, "")):
            return float(value) * unit
    try:
        date = parsedate_to_datetime(headers.get("retry-after", ""))
    except (ValueError, OverflowError):
        return None
    return max(0.0, (date.replace(tzinfo=date.tzinfo or UTC) - now).total_seconds())

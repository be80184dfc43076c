"""JSON in and out, and the one shape of a refusal."""

import json
from contextlib import aclosing
from datetime import datetime
from typing import Any, TypeVar

import attrs
import trio
from starlette.requests import Request
from starlette.responses import Response

from voice_pet.errors import InputError, PetError
from voice_pet.locales import Text

MAX_BODY_BYTES = 65_536
BODY_SECONDS = 10.0

Body = dict[str, Any]
Value = TypeVar("Value")

_TOO_LARGE = Text("请求超过了 64 KiB。", "The request is over 64 KiB.")
_TOO_SLOW = Text("请求没有发送完整。", "The request did not arrive in full.")
_NOT_JSON = Text("请求内容应为 UTF-8 的 JSON 对象。", "The body must be a JSON object, in UTF-8.")
_BAD_FIELD = Text("缺少 {name}，或它的类型不对。", "{name} is missing, or of the wrong type.")
_STATUSES = {
    "bad_token": 401,
    "bad_host": 403,
    "bad_origin": 403,
    "not_editable": 403,
    "not_found": 404,
    "too_slow": 408,
    "busy": 409,
    "edited_meanwhile": 409,
    "too_large": 413,
    "too_many": 429,
    "unwritable": 507,
}


def encode(value: object) -> bytes:
    """A `Text` goes out in both languages, since each reader has its own."""
    return json.dumps(value, default=_plain, ensure_ascii=False).encode(errors="replace")


def answer(value: object, status: int = 200) -> Response:
    return Response(encode(value), status, media_type="application/json")


def refusal(error: PetError) -> Response:
    status = _STATUSES.get(error.reason, 400 if error.exit_status == 2 else 500)
    body = {"code": error.code, "reason": error.reason, "message": error.message}
    response = answer({"error": body}, status)
    if status == 429:
        response.headers["retry-after"] = "1"
    return response


async def read_object(request: Request) -> Body:
    body = bytearray()
    if int(request.headers.get("content-length", 0)) > MAX_BODY_BYTES:
        raise InputError("too_large", _TOO_LARGE)
    with trio.move_on_after(BODY_SECONDS) as waiting:
        async with aclosing(request.stream()) as chunks:
            async for chunk in chunks:
                body += chunk
                if len(body) > MAX_BODY_BYTES:
                    raise InputError("too_large", _TOO_LARGE)
    if waiting.cancelled_caught:
        raise InputError("too_slow", _TOO_SLOW)
    try:
        value = json.loads(body)
        json.dumps(value, ensure_ascii=False).encode()  # half a surrogate pair is not text
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise InputError("bad_json", _NOT_JSON)
    return value


def field(body: Body, name: str, kind: type[Value]) -> Value:
    if not isinstance(value := body.get(name), kind):
        raise InputError("bad_field", _BAD_FIELD.format(name=name))
    return value


def _plain(value: Any) -> object:
    if isinstance(value, Text):
        return {"zh-CN": value.zh, "en-US": value.en}
    if isinstance(value, datetime):
        return value.isoformat()
    return attrs.asdict(value, recurse=False)

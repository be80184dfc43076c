"""Publishes a notification to the pet that runs in another process."""

from typing import Any

import httpx

from voice_pet.config.paths import Paths
from voice_pet.errors import InputError
from voice_pet.locales import Text
from voice_pet.notify.records import NotificationEvent
from voice_pet.web.access import HOST, read_port, read_token
from voice_pet.web.wire import encode

TIMEOUT_SECONDS = 10.0

_NO_PET = Text(
    "没有找到正在运行的 voice-pet。请先运行 voice-pet run-live，并确认它显示了页面地址。",
    "No running pet answered. Start voice-pet run-live, and check that it prints a page address.",
)


async def publish(paths: Paths, event: NotificationEvent) -> dict[str, Any]:
    """The pet's answer. Raises `InputError` if no pet runs, or if it refuses the event."""
    port, token = read_port(paths), read_token(paths)
    if not (port and token):
        raise InputError("no_pet", _NO_PET)
    try:
        # A proxy from the environment would be shown the token.
        async with httpx.AsyncClient(trust_env=False, timeout=TIMEOUT_SECONDS) as client:
            response = await client.post(
                f"http://{HOST}:{port}/api/notifications",
                content=encode(event),
                headers={"authorization": f"Bearer {token}", "content-type": "application/json"},
            )
        body = response.json()
        if response.is_success:
            return {name: body[name] for name in ("key", "change", "pending", "dropped")}
        reason, message = body["error"]["reason"], body["error"]["message"]
        raise InputError(reason, Text(message["zh-CN"], message["en-US"]))
    except (httpx.HTTPError, ValueError, LookupError, TypeError):  # perhaps another program's port
        raise InputError("no_pet", _NO_PET) from None

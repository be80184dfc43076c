"""Every route. `Guard` stands before them all, and turns a `PetError` into a refusal."""

from collections.abc import Awaitable, Callable
from contextlib import aclosing
from pathlib import Path
from typing import Any

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route, Router
from starlette.types import ASGIApp, Receive, Scope, Send

from voice_pet.app.pet import Pet
from voice_pet.config.paths import Paths
from voice_pet.config.settings import Settings
from voice_pet.errors import InputError
from voice_pet.locales import Text
from voice_pet.notify.records import parse_event
from voice_pet.web.access import Access
from voice_pet.web.conversation import Conversation
from voice_pet.web.feed import feed
from voice_pet.web.guard import Guard
from voice_pet.web.settings import SettingsDesk
from voice_pet.web.wire import Body, answer, field, read_object

STATIC = Path(__file__).with_name("static")

# Not `mimetypes`: the Windows registry may call a script text/plain, which no browser runs.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_NOT_FOUND = Text("没有这个地址。", "There is no such address.")
_NO_REMINDER = Text("这个提醒已经不在了。", "That reminder is already gone.")


def build_app(
    pet: Pet, settings: Settings, paths: Paths, access: Access, conversation: Conversation
) -> ASGIApp:
    desk = SettingsDesk(pet, settings, paths)
    reads: dict[str, Callable[[], object]] = {
        "/api/notifications": lambda: {"notifications": pet.notifications.snapshot()},
        "/api/settings": desk.describe,
    }
    acts: dict[str, Callable[[Body], object]] = {
        "/api/notifications": lambda body: pet.notifications.publish(parse_event(body)),
        "/api/token": lambda _: {"token": access.token},  # `Guard` has taken a ticket for it
        "/api/poke": lambda _: pet.poke(),
        "/api/ask": lambda body: pet.ask(field(body, "text", str)),
        "/api/mute": lambda body: setattr(pet, "muted", field(body, "muted", bool)),
        "/api/forget": lambda _: pet.forget(),
        "/api/reminders/cancel": lambda body: _cancel(pet, field(body, "id", str)),
        "/api/settings": desk.save,
        "/api/settings/choices": desk.choices,
        "/api/settings/preview": desk.preview,
        "/api/settings/test": desk.test,
    }

    async def read(request: Request) -> Response:
        return answer(reads[request.scope["path"]]())

    async def act(request: Request) -> Response:
        result = acts[request.scope["path"]](await read_object(request))
        return answer((await result if isinstance(result, Awaitable) else result) or {})

    async def watch(request: Request) -> Any:
        async def stream(scope: Scope, receive: Receive, send: Send) -> None:
            async with aclosing(feed(pet, settings, conversation)) as lines:
                await StreamingResponse(lines, media_type="application/x-ndjson")(
                    scope, receive, send
                )

        return stream

    routes = [
        Route("/api/feed", watch),
        *(Route(path, read) for path in reads),
        *(Route(path, act, methods=["POST"]) for path in acts),
        Route("/", _file(STATIC / "index.html")),
        *(Route(f"/{f.name}", _file(f)) for f in STATIC.iterdir() if f.suffix in _TYPES),
    ]
    return Guard(Router(routes, redirect_slashes=False, default=_not_found), access, pet.bus)


async def _not_found(scope: Scope, receive: Receive, send: Send) -> None:
    raise InputError("not_found", _NOT_FOUND)


def _file(path: Path) -> Callable[[Request], Awaitable[Response]]:
    async def send(request: Request) -> Response:
        return Response(path.read_bytes(), media_type=_TYPES[path.suffix])

    return send


def _cancel(pet: Pet, id: str) -> None:
    if not pet.reminders.cancel(id):
        raise InputError("not_found", _NO_REMINDER)

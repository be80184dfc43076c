"""The `notify` command's job."""

from collections.abc import Mapping

from voice_pet.cli.session import Session
from voice_pet.locales import Text
from voice_pet.notify.records import parse_event
from voice_pet.web.client import publish

_PUBLISHED = Text("已发布：{answer}", "Published: {answer}")


async def notify(session: Session, fields: Mapping[str, object]) -> None:
    session.settings()
    answer = await publish(session.paths, parse_event(dict(fields)))
    summary = ", ".join(f"{name}={value}" for name, value in answer.items() if value)
    await session.tell({"event": "published", **answer}, _PUBLISHED.format(answer=summary))

"""The page's live view: lines of JSON, each holding the parts that changed since the last."""

from collections.abc import AsyncGenerator
from itertools import count

import trio

from voice_pet.app.pet import Pet
from voice_pet.config.settings import Settings
from voice_pet.notify.records import REMINDER_CODE
from voice_pet.web.conversation import Conversation
from voice_pet.web.wire import encode

LOOK_SECONDS = 0.05
LOOKS_PER_LIST = 5  # reminders and conditions change slowly
LOOKS_PER_HEARTBEAT = 100


async def feed(pet: Pet, settings: Settings, conversation: Conversation) -> AsyncGenerator[bytes]:
    """Each tab looks for itself, so a stalled one has no queue and a closed one costs nothing."""
    shown: dict[str, object] = {}
    for look in count():
        view = _moment(pet, conversation)
        if look % LOOKS_PER_LIST == 0:
            view |= _lists(pet) | {"locale": settings.locale, "phrase": settings.wake.phrases[0]}
        changed = {name: v for name, v in view.items() if name not in shown or shown[name] != v}
        if changed or look % LOOKS_PER_HEARTBEAT == 0:
            shown |= changed
            yield encode(changed) + b"\n"
        await trio.sleep(LOOK_SECONDS)


def _moment(pet: Pet, conversation: Conversation) -> dict[str, object]:
    return {
        "state": pet.state,
        "muted": pet.muted,
        "input_level": round(pet.input_level, 3),
        "output_level": round(pet.output_level, 3),
        "entries": tuple(conversation.entries),
        "timing": conversation.timing,
        "trouble": conversation.trouble,
    }


def _lists(pet: Pet) -> dict[str, object]:
    return {
        "reminders": pet.reminders.pending(),
        "conditions": [
            {"key": each.key, "severity": each.severity, "status": each.status, "text": each.text}
            for each in pet.notifications.snapshot()
            if each.code != REMINDER_CODE
        ],
    }

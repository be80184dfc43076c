"""A desktop voice companion. These names are the whole Python API; see docs/python-api.md."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from voice_pet.app.pet import Pet
    from voice_pet.app.replay import answer_files
    from voice_pet.app.wiring import open_pet
    from voice_pet.config.load import load_settings
    from voice_pet.config.settings import Settings
    from voice_pet.engine.ports import Voice
    from voice_pet.errors import PetError
    from voice_pet.events import EventBus
    from voice_pet.listen.ports import Transcriber
    from voice_pet.notify.records import NotificationEvent, Policy
    from voice_pet.sound import Sound
    from voice_pet.tools.tool import Tool, ToolError, tool

__all__ = [
    "EventBus",
    "NotificationEvent",
    "Pet",
    "PetError",
    "Policy",
    "Settings",
    "Sound",
    "Tool",
    "ToolError",
    "Transcriber",
    "Voice",
    "answer_files",
    "load_settings",
    "open_pet",
    "tool",
]

# Searched lightest first. Model workers import this package too, and must start quickly.
_HOMES = (
    "errors",
    "events",
    "sound",
    "config.load",
    "tools.tool",
    "notify.records",
    "app.wiring",
    "app.replay",
)

if not TYPE_CHECKING:

    def __getattr__(name):
        if name in __all__:
            for home in _HOMES:
                if found := getattr(import_module(f"{__name__}.{home}"), name, None):
                    return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

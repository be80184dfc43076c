"""All that the engine knows of the stages that it drives."""

from collections.abc import Callable, Collection
from typing import Protocol, runtime_checkable

from voice_pet.dialogue.exchange import Exchange
from voice_pet.sound import Sound


class Voice(Protocol):
    async def synthesize(self, text: str) -> Sound:
        """Speak one clause. Raises `TtsError`; a cancelled call never waits for the inference."""


class Backend(Protocol):
    """Where answers come from: skills and an LLM, or a Realtime session."""

    def warm(self) -> None:
        """The user has woken the pet: get the connection ready, in the background."""

    async def answer(self, exchange: Exchange) -> None:
        """Write the whole reply and return; playback goes on. Raises `ServiceError`."""

    def settle(self, exchange: Exchange, heard_seconds: float | None) -> None:
        """A confirmed exchange is over: its audio was cut at `heard_seconds`, or None if whole."""

    def withdraw(self) -> None:
        """The user said stop: a question that the pet asked is no longer open."""

    def forget(self) -> None:
        """The user cleared the conversation: drop whatever is remembered of it."""


@runtime_checkable
class SpeakingBackend(Backend, Protocol):
    """A backend whose open session can speak a reminder in its own voice."""

    @property
    def can_announce(self) -> bool: ...

    @property
    def sessions_ended(self) -> int:
        """Each ended session starts a new standby period."""

    async def announce(self, text: str, tag: str, play: Callable[[Sound], None]) -> None:
        """Speak outside the conversation. Raises `ServiceError` unless the response completed."""


class Delivery(Protocol):
    """A reminder in flight."""

    @property
    def text(self) -> str: ...

    @property
    def tag(self) -> str:
        """Names this one attempt."""


class Notifications(Protocol):
    def prepare_tail(self, related: Collection[str]) -> Delivery | None:
        """Mark the best reminder that fits a tail as in flight."""

    async def next_announcement(self) -> Delivery:
        """Wait for a reminder to speak alone. If this is cancelled, nothing is in flight."""

    def report(self, tag: str, *, heard: bool) -> None:
        """End an attempt. Late and repeated reports are harmless."""

    def dismiss(self, tag: str) -> None:
        """The user said stop to this attempt, now or just after it was cut: count it as heard."""

"""The turn as a backend sees it."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from voice_pet.dialogue.messages import Message
from voice_pet.sound import Samples, Sound


class Exchange(Protocol):
    """One question and its answer. A backend reads the first and writes the second.

    It may be speculative: until `confirmed` returns, it can be cancelled and must leave no trace.
    The engine holds back sound and the user's and assistant's history entries; the backend holds
    back tools and every other side effect.
    """

    @property
    def question(self) -> str:
        """The user's words without the wake phrase; empty when there is no local STT."""

    @property
    def audio(self) -> Samples | None:
        """The utterance at `LISTEN_RATE`; None when the question was typed."""

    @property
    def earlier(self) -> Sequence[Message]:
        """The history before this question, trimmed to leave room for it. No system prompt."""

    async def confirmed(self) -> None:
        """Wait until the user has really finished."""

    def write(self, delta: str) -> None:
        """Add streamed reply text."""

    def write_whole(self, text: str) -> None:
        """Add the last of the reply in one piece, so that a tail can always follow it."""

    def play(self, sound: Sound, transcript: str = "") -> None:
        """Add reply audio that the service made, and its words; either may be empty."""

    def transcribed(self, question: str) -> None:
        """Give the service's transcript of `audio`. It may trail the reply."""

    def working(self) -> None:
        """A tool is slow: say so briefly."""

    def relate(self, codes: Iterable[str]) -> None:
        """Name notification codes that this task is about."""

    def expect_answer(self) -> None:
        """The reply is a question, whose answer needs no wake phrase."""

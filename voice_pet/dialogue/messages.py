"""The records of a conversation."""

from typing import Literal

from attrs import field, frozen


@frozen
class ToolCall:
    id: str
    name: str
    arguments: str = field(repr=False)  # JSON, as the model wrote it
    extra_content: object = field(default=None, repr=False, eq=False)  # Gemini wants it back


@frozen
class Message:
    role: Literal["system", "user", "assistant", "tool"]
    content: str = field(repr=False)
    tool_calls: tuple[ToolCall, ...] = ()
    tool_call_id: str = ""
    reasoning: str = field(default="", repr=False)  # some services want it back with the calls
    leaked_call: bool = False  # a call written as text was removed from `content`

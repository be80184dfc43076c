"""What a tool is."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from attrs import frozen


class ToolError(Exception):
    """A tool's refusal or failure, in words meant for the model."""


@frozen
class Tool:
    name: str
    description: str
    parameters: Mapping[str, Any]  # JSON Schema of an object
    run: Callable[[Mapping[str, Any]], Awaitable[str]]
    needs_confirmation: bool = False
    related_codes: tuple[str, ...] = ()

"""The one rule for live settings: these keys rebuild this part.

A part is started once for each set of values of its keys. The old one therefore keeps serving
while the new one starts, and is closed only when nothing needs its values any more.
"""

from collections.abc import Callable, Mapping
from contextlib import AbstractAsyncContextManager
from typing import Any

import trio
from attrs import Factory, define, frozen

from voice_pet.config.load import network_variables
from voice_pet.config.settings import Settings, value_of
from voice_pet.errors import PetError


@frozen
class Recipe:
    keys: tuple[str, ...]  # dotted keys, or whole sections
    open: Callable[[Settings], AbstractAsyncContextManager[Any]]
    networked: bool = False  # a change of proxy rebuilds it too

    def inputs(self, settings: Settings) -> list[object]:
        values = [value_of(settings, key) for key in self.keys]
        return [*values, network_variables() if self.networked else None]


@define(eq=False)
class _Running:
    name: str
    inputs: list[object]
    part: Any = None
    error: PetError | None = None
    started: trio.Event = Factory(trio.Event)  # set as well when it has failed to start
    scope: trio.CancelScope = Factory(trio.CancelScope)


class Workshop:
    def __init__(self, recipes: Mapping[str, Recipe], nursery: trio.Nursery) -> None:
        self.recipes, self._nursery = recipes, nursery
        self._running: list[_Running] = []

    async def start(self, settings: Settings, *names: str) -> dict[str, Any]:
        """The parts for these settings, or each one's `PetError`. They start side by side."""
        wanted = [self._find_or_start(name, settings) for name in names or self.recipes]
        for each in wanted:
            await each.started.wait()
        return {each.name: each.error or each.part for each in wanted}

    def keep_only(self, parts: Mapping[str, Any]) -> None:
        """Close every other part."""
        for each in list(self._running):
            if each.error or not each.started.is_set() or each.part is not parts[each.name]:
                self._running.remove(each)
                each.scope.cancel()

    def _find_or_start(self, name: str, settings: Settings) -> _Running:
        inputs = self.recipes[name].inputs(settings)
        for each in self._running:
            if (each.name, each.inputs, each.error) == (name, inputs, None):
                return each
        self._running.append(new := _Running(name, inputs))
        self._nursery.start_soon(self._serve, new, settings)
        return new

    async def _serve(self, running: _Running, settings: Settings) -> None:
        with running.scope:
            try:
                async with self.recipes[running.name].open(settings) as running.part:
                    running.started.set()
                    await trio.sleep_forever()
            except PetError as error:
                if running.started.is_set():
                    raise
                running.error = error
                running.started.set()

"""What the server is given: the pet, if there is one yet, and the means to end the program."""

import trio

from voice_pet.app.pet import Pet
from voice_pet.config.paths import Paths
from voice_pet.config.settings import Settings
from voice_pet.events import EventBus


class Host:
    def __init__(self, settings: Settings, paths: Paths, bus: EventBus) -> None:
        self.settings, self.paths, self.bus = settings, paths, bus
        self.pet: Pet | None = None
        self.stirred = trio.Event()  # set, and replaced, whenever something may have changed
        self.running = trio.CancelScope()

    def stir(self) -> None:
        stirred, self.stirred = self.stirred, trio.Event()
        stirred.set()

    def quit(self) -> None:
        self.running.cancel()

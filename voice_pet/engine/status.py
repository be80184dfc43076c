"""The pet's state and failures, as its subscribers see them."""

from voice_pet.errors import PetError
from voice_pet.events import EventBus, Failure, State, StateChanged


class Status:
    def __init__(self, bus: EventBus) -> None:
        self.bus = bus
        self.state: State | None = None
        self.last_error: PetError | None = None

    def enter(self, state: State) -> None:
        if state != self.state:
            self.state = state
            self.bus.emit(StateChanged(state))

    def report(self, error: PetError) -> None:
        self.last_error = error
        self.bus.emit(Failure.of(error))

"""What every turn and announcement works with."""

from attrs import frozen

from voice_pet.config.settings import Settings
from voice_pet.dialogue.history import History
from voice_pet.engine.floor import Floor
from voice_pet.engine.ports import Alarms, Backend, Notifications
from voice_pet.engine.status import Status


@frozen
class Stages:
    settings: Settings
    backend: Backend
    history: History
    notifications: Notifications
    alarms: Alarms
    floor: Floor
    status: Status

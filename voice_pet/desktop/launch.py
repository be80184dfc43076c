"""What the command line hands to the window."""

from collections.abc import Callable, Sequence
from pathlib import Path

from attrs import frozen

from voice_pet.errors import PetError
from voice_pet.locales import Locale


@frozen
class Launch:
    state_dir: Path
    locale: Locale  # until a pet has told its own
    pet_flags: Sequence[str]  # for `run-live`, if no pet runs
    login_command: Sequence[str]
    report: Callable[[PetError], None]  # prints why there will be no window
    already_running: Callable[[], None]

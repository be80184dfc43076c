"""What every child that handles speech is started with."""

import os
import re
import subprocess

# Without this flag, Windows opens a console for each child of a program that has none.
NO_WINDOW: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)

_INHERITED = re.compile(
    r"PATH|HOME|USER|LANG|LC_\w+|TMPDIR|TE?MP|(DY)?LD_LIBRARY_PATH|ESPEAK_DATA_PATH|PYTHONHOME"
    r"|SYSTEMROOT|SYSTEMDRIVE|WINDIR|PATHEXT|USERPROFILE|(LOCAL)?APPDATA"
)


def child_environment() -> dict[str, str]:
    """An allow-list, so that no key reaches a model or a voice, whatever it is called."""
    return {name: value for name, value in os.environ.items() if _INHERITED.fullmatch(name)}

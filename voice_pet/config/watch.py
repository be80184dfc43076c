"""Notices edits to the settings files, and waits until each is finished."""

from collections.abc import Callable
from pathlib import Path

import trio

from voice_pet.config.paths import Paths
from voice_pet.config.rewrite import bytes_of

LOOK_SECONDS = 1.0  # each look wakes the process, all day
STILL_SECONDS = 0.15  # an editor may write a file in several steps
CUT_SHORT_SECONDS = 1.0  # a file that is only the start of what it was is likely being rewritten


class FileWatch:
    """Reads the small files whole: that needs no library, and works on any disk or link."""

    def __init__(self, paths: Paths) -> None:
        self._files = list(filter(None, [paths.config_file, paths.env_file, paths.local_env_file]))
        self._known = self._read()

    async def run(self, on_edit: Callable[[], None], on_emptied: Callable[[Path], None]) -> None:
        """A file left with no bytes at all is a write that failed, rather than an edit."""
        while True:
            await trio.sleep(LOOK_SECONDS)
            while (seen := self._read()) != self._known:
                changed = [file for file in seen if seen[file] != self._known[file]]
                cut_short = any(self._known[file].startswith(seen[file]) for file in changed)
                await trio.sleep(CUT_SHORT_SECONDS if cut_short else STILL_SECONDS)
                if self._read() != seen:
                    continue
                self._known = seen
                if emptied := [file for file in changed if not seen[file] and _is_empty(file)]:
                    on_emptied(emptied[0])
                else:
                    on_edit()

    def _read(self) -> dict[Path, bytes]:
        return {file: bytes_of(file) for file in self._files}


def _is_empty(file: Path) -> bool:
    try:
        return file.stat().st_size == 0
    except OSError:
        return False

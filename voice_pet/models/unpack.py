"""Takes named files out of an archive. No path or link in it is ever followed."""

import shutil
import tarfile
import zipfile
from collections.abc import Collection, Generator
from contextlib import closing
from pathlib import Path, PurePosixPath
from typing import IO

from voice_pet.models.hubs import SourceError

MAX_UNPACKED_BYTES = 2 * 1024**3
MAX_MEMBERS = 20_000


def unpack(archive: Path, names: Collection[str], folder: Path) -> None:
    """Of several members with one name, the one nearest the top counts. Raises `SourceError`."""
    depths: dict[str, int] = {}
    total = 0
    try:
        with closing(_members(archive)) as members:
            for count, (name, size, stream) in enumerate(members, 1):
                if (total := total + size) > MAX_UNPACKED_BYTES or count > MAX_MEMBERS:
                    raise SourceError(f"unpacks to over 2 GiB or {MAX_MEMBERS} files")
                path = PurePosixPath(name)
                if stream and path.name in names and len(path.parts) < depths.get(path.name, 99):
                    depths[path.name] = len(path.parts)
                    with (folder / path.name).open("wb") as output:
                        shutil.copyfileobj(stream, output)
    except (tarfile.TarError, zipfile.BadZipFile, EOFError):
        raise SourceError("not a whole archive") from None
    if missing := [name for name in names if name not in depths]:
        raise SourceError(f"no {missing[0]} in the archive")


def _members(archive: Path) -> Generator[tuple[str, int, IO[bytes] | None], None, None]:
    if archive.suffix == ".whl":
        with zipfile.ZipFile(archive) as wheel:
            for entry in wheel.infolist():
                with wheel.open(entry) as stream:
                    yield entry.filename, entry.file_size, stream
    else:
        with tarfile.open(archive, "r|bz2") as tar:
            for member in tar:
                regular = tar.extractfile(member) if member.isfile() else None
                yield member.name, member.size, regular

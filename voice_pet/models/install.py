"""Installs one model: gather its files, verify them, try them, and only then put them in place."""

import json
import shutil
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

import trio
from attrs import frozen

from voice_pet.errors import ModelError
from voice_pet.locales import Text
from voice_pet.models.catalogue import File, Model, Part, Source
from voice_pet.models.hubs import Hubs, SourceError, digest, hub_of, matches
from voice_pet.models.unpack import unpack

RECEIPT = "installed.json"
RECEIPT_FORMAT = 1
PARTIAL = ".partial"
ATTEMPTS = 3  # for a place that breaks off after some progress

T = TypeVar("T")
Progress = Callable[[Model, File, int], None]  # the bytes so far
Prove = Callable[[Model, Path], Awaitable[object]]  # raises `ModelError` unless the files work

_NO_SOURCE = Text("无法下载 {name}（{causes}）。", "Could not download {name} ({causes}).")
_WRONG_FILES = Text(
    "{folder} 里的文件缺失或校验不符。需要：{files}。",
    "A file in {folder} is missing or fails its SHA-256 check. It needs: {files}.",
)
_BAD_ARCHIVE = Text("无法解开 {path}（{cause}）。", "Could not unpack {path} ({cause}).")


def is_intact(model: Model, folder: Path) -> bool:
    """Whether the folder holds just what an install put there."""
    try:
        digests = json.loads((folder / RECEIPT).read_bytes())["sha256"]
        return all(digest(folder / name) == digests[name] for name in model.files)
    except (OSError, ValueError, LookupError, TypeError):
        return False


@frozen
class Installer:
    root: Path
    hubs: Hubs
    progress: Progress
    prove: Prove

    async def download(self, model: Model, patience: float) -> None:
        """Raises `ModelError`, within `patience` seconds if no source answers."""
        # Every part is asked for first, or a large download could end at a missing lexicon.
        firsts = [await self._choose(model, _offers(part), patience, {}) for part in model.parts]
        async with self._staging(model) as stage:
            for part, place in zip(model.parts, firsts, strict=True):
                await self._download_part(model, part, place, patience, stage)
            await _convert(model, stage)

    async def copy(self, model: Model, folder: Path) -> None:
        """From the publisher's files or archives, or from another machine's install."""
        async with self._staging(model) as stage:
            if await _in_thread(is_intact, model, folder):
                await _in_thread(_copy, model.files, folder, stage)
                return
            for part in model.parts:
                await _in_thread(_copy_part, part, folder, stage)
            await _convert(model, stage)

    @asynccontextmanager
    async def _staging(self, model: Model) -> AsyncIterator[Path]:
        pieces, target = self.root / PARTIAL / model.name, self.root / model.name
        stage, old = pieces / "new" / model.name, pieces / "old"
        for leftover in stage, old:
            shutil.rmtree(leftover, ignore_errors=True)
        stage.mkdir(parents=True)
        try:
            yield stage
            await self.prove(model, stage)
            digests = {name: await _in_thread(digest, stage / name) for name in model.files}
            receipt = {"format": RECEIPT_FORMAT, "sha256": digests}
            (stage / RECEIPT).write_text(json.dumps(receipt, indent=1))
            if target.exists():
                target.rename(old)
            stage.rename(target)
            shutil.rmtree(pieces, ignore_errors=True)
        finally:
            shutil.rmtree(stage.parent, ignore_errors=True)  # downloads stay, to be resumed

    async def _choose(
        self, model: Model, offers: dict[str, Source], patience: float, causes: dict[str, str]
    ) -> str:
        files = [(place, source.downloads[0]) for place, source in offers.items()]
        if place := await self.hubs.fastest(files, patience, causes):
            return place
        raise _no_source(model, causes)

    async def _download_part(
        self, model: Model, part: Part, place: str, patience: float, stage: Path
    ) -> None:
        pieces, causes = self.root / PARTIAL / model.name, dict[str, str]()
        offers, second_chances = _offers(part), dict[str, Source]()
        for _ in range(ATTEMPTS * len(offers)):
            source, before = offers.pop(place), _bytes_in(pieces)
            # Named by digest, so that any place with the same bytes carries on from a piece.
            paths = {file: pieces / f"{file.sha256[:16]}-{file.name}" for file in source.downloads}
            try:
                for file, path in paths.items():
                    await self.hubs.download(place, file, path, partial(self.progress, model, file))
                await _in_thread(_take, part, source, paths, stage)
                return
            except SourceError as error:
                causes[place] = str(error)
            if _bytes_in(pieces) > before:
                second_chances[place] = source
            try:
                place = await self._choose(model, offers, patience, causes)
            except ModelError:
                offers, second_chances = second_chances, {}
                place = await self._choose(model, offers, patience, causes)
        raise _no_source(model, causes)


def _no_source(model: Model, causes: dict[str, str]) -> ModelError:
    listed = "; ".join(f"{hub_of(place)}: {cause}" for place, cause in causes.items())
    return ModelError("no_source", _NO_SOURCE.format(name=model.name, causes=listed))


def _offers(part: Part) -> dict[str, Source]:
    return {place: source for source in part.sources for place in source.places}


def _bytes_in(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.iterdir() if path.is_file())


def _take(part: Part, source: Source, paths: dict[File, Path], stage: Path) -> None:
    for file, path in paths.items():
        if file.is_archive:
            unpack(path, part.files, stage)
        else:
            shutil.copyfile(path, stage / file.name)
    if not all(matches(stage / file.name, file) for file in source.unpacked):
        raise SourceError("wrong SHA-256")


def _copy(names: tuple[str, ...], folder: Path, stage: Path) -> None:
    for name in names:
        shutil.copyfile(folder / name, stage / name)


def _copy_part(part: Part, folder: Path, stage: Path) -> None:
    for source in part.sources:
        paths = {file: folder / file.name for file in source.downloads}
        if all(matches(path, file) for file, path in paths.items()):
            try:
                return _take(part, source, paths, stage)
            except SourceError as error:
                message = _BAD_ARCHIVE.format(path=folder / source.downloads[0].name, cause=error)
                raise ModelError("bad_archive", message) from None
    known = [source.unpacked for source in part.sources if source.unpacked]
    if not known and all(source.downloads[0].is_archive for source in part.sources):
        known = [tuple(File(name, 0, "") for name in part.files)]  # only the load check can tell
    if not any(all(matches(folder / file.name, file) for file in files) for files in known):
        message = _WRONG_FILES.format(folder=folder, files=", ".join(part.files))
        raise ModelError("wrong_files", message)
    return _copy(part.files, folder, stage)


async def _convert(model: Model, stage: Path) -> None:
    if model.converted:
        from voice_pet.models.whisper import import_whisper  # onnx is slow to import

        await _in_thread(import_whisper, model.name, stage, stage)
        for part in model.parts:
            for name in part.files:
                (stage / name).unlink()


async def _in_thread(function: Callable[..., T], *arguments: object) -> T:
    return await trio.to_thread.run_sync(function, *arguments, abandon_on_cancel=True)

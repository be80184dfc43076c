"""The speech models on offer, read from `catalogue.toml`."""

import difflib
import tomllib
from pathlib import Path
from typing import Literal

import cattrs
from attrs import frozen

from voice_pet.errors import ConfigError
from voice_pet.locales import Text

Role = Literal["wake", "vad", "stt", "tts"]

_UNKNOWN = Text(
    "没有名为 {name!r} 的模型，是不是 {nearest}？可选：{names}。",
    "There is no model named {name!r}. Did you mean {nearest}? The choices are {names}.",
)


@frozen
class File:
    name: str
    size: int  # 0 when unknown
    sha256: str  # empty when unknown

    @property
    def is_archive(self) -> bool:
        return self.name.endswith((".tar.bz2", ".whl"))


@frozen
class Source:
    """One build of a part: loose files or one archive, the same at each of its places."""

    places: tuple[str, ...]  # "hub:path"
    downloads: tuple[File, ...]
    unpacked: tuple[File, ...] = ()
    superseded: bool = False  # an earlier release's choice: it still loads, and set-up replaces it


@frozen
class Part:
    files: tuple[str, ...]
    sources: tuple[Source, ...]
    optional: bool = False  # the model works without it, though less well


@frozen
class Model:
    name: str
    role: Role
    kind: Literal["kws", "silero", "sense-voice", "whisper", "matcha", "vits", "kokoro"]
    licence: str
    parts: tuple[Part, ...]
    automatic: bool = True  # whether set-up downloads it without being asked by name
    converted: tuple[str, ...] = ()  # the files that an import makes from the parts
    conversion: int = 1  # raised when the import improves, so that set-up makes the files anew

    @property
    def files(self) -> tuple[str, ...]:
        """The names in the installed folder."""
        return self.converted or tuple(name for part in self.parts for name in part.files)

    def files_in(self, folder: Path) -> tuple[str, ...]:
        """`files`, without the optional ones that this folder lacks."""
        optional = {name for part in self.parts if part.optional for name in part.files}
        return tuple(n for n in self.files if n not in optional or (folder / n).is_file())


def _load() -> dict[str, Model]:
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    models = cattrs.Converter(forbid_extra_keys=True).structure(tables["model"], list[Model])
    return {model.name: model for model in models}


CATALOGUE = _load()


def find(name: str, role: Role | None = None) -> Model:
    names = [model.name for model in CATALOGUE.values() if role in (None, model.role)]
    wanted = name.strip().lower()
    if wanted in names:
        return CATALOGUE[wanted]
    [nearest] = difflib.get_close_matches(wanted, names, n=1, cutoff=0)
    message = _UNKNOWN.format(name=name, nearest=nearest, names=", ".join(names))
    raise ConfigError("unknown_model", message)


def choices(role: Role, setting: str) -> list[Model]:
    """The models that a setting allows, the best first."""
    if setting.strip().lower() == "auto":
        return [model for model in CATALOGUE.values() if model.role == role]
    return [find(setting, role)]


def is_installed(model: Model, models_dir: str | Path) -> bool:
    folder = Path(models_dir, model.name)
    return all((folder / name).is_file() for name in model.files_in(folder))

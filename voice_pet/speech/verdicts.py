"""Remembers the models that failed their trial on this computer, so that others go first."""

import contextlib
import json
from collections.abc import Iterable
from pathlib import Path

from voice_pet.config.settings import Settings
from voice_pet.files import WriteError, write_private
from voice_pet.models.catalogue import Model

VERDICTS = "verdicts.json"
GOOD = 0.0
WRONG = 1000.0  # any other verdict is the real-time factor of a model that is too slow


def verdict_on(model: Model, settings: Settings) -> float:
    return _read(settings).get(_key(model, settings), GOOD)


def best_first(models: Iterable[Model], settings: Settings) -> list[Model]:
    """The good ones in their given order, then the slow ones by speed, then the wrong ones."""
    return sorted(models, key=lambda model: verdict_on(model, settings))


def record(model: Model, settings: Settings, verdict: float) -> None:
    if verdict != verdict_on(model, settings):
        verdicts = _read(settings) | {_key(model, settings): verdict}
        with contextlib.suppress(WriteError):  # the folder may be read-only; the trial still told
            write_private(Path(settings.models_dir, VERDICTS), json.dumps(verdicts, indent=1))


def _key(model: Model, settings: Settings) -> str:
    return f"{model.name} {settings.locale}"  # a model may be good in only one language


def _read(settings: Settings) -> dict[str, float]:
    try:
        stored = json.loads(Path(settings.models_dir, VERDICTS).read_bytes())
        return {key: float(verdict) for key, verdict in stored.items()}
    except (OSError, ValueError, TypeError, AttributeError):
        return {}

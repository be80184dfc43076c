import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
MODELS_DIR = Path(os.environ.get("VOICE_PET_MODELS_DIR") or ROOT / "models")


def require(present, what):
    """Skip on a developer's machine, but fail in CI, where a skip would hide a missing install."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")

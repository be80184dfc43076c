#!/usr/bin/env python3
"""Puts each speech model in DIR/NAME/. Without --model, gets all that the settings need."""

import argparse
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dir", required=True, help="the models folder")
    parser.add_argument("--model", action="append", default=[], metavar="NAME")
    parser.add_argument("--from", dest="folder", help="install what this folder holds instead")
    options = parser.parse_args()

    python = Path(sys.executable)
    if not (find_spec("voice_pet") and find_spec("sherpa_onnx")):
        python = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        print("voice-pet is not installed. Run scripts/run --version first.", file=sys.stderr)
        return 2
    flags = [f"--models-dir={options.dir}", *(f"--model={name}" for name in options.model)]
    flags += [f"--from={options.folder}"] if options.folder else []
    try:
        return subprocess.call([python, "-m", "voice_pet", "setup", "--models-only", *flags])
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())

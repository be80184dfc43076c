"""Where both programs of the bundle start. With no arguments, they show the desktop pet."""

import ctypes.util
import os
import runpy
import sys
from pathlib import Path


def restore_library_path():
    """The bundle's libraries would break the system's programs, such as a browser or espeak-ng."""
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original


def offer_bundled_portaudio():
    """sounddevice looks only among the system's libraries, which may not include PortAudio."""
    find, bundled = ctypes.util.find_library, str(Path(sys._MEIPASS, "libportaudio.so.2"))
    ctypes.util.find_library = lambda name: find(name) or (bundled if name == "portaudio" else None)


def main():
    # The pet outlives the window that started it, so each child must set itself up afresh.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    if sys.platform == "linux":
        restore_library_path()
        offer_bundled_portaudio()
    # The pet starts its children as it would with Python: sys.executable [-P] -m voice_pet.x
    match sys.argv[1:]:
        case ["-P", "-m", module, *arguments] | ["-m", module, *arguments]:
            if module.partition(".")[0] != "voice_pet":
                sys.exit("This program runs only voice-pet, and is not a Python interpreter.")
        case arguments:
            module, arguments = "voice_pet", arguments or ["desktop"]
    sys.argv[1:] = arguments
    runpy.run_module(module, run_name="__main__", alter_sys=True)


main()

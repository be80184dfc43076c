"""Fills gaps in Wine 8. Only the rig's Python loads this; the product has no such patch."""

import _winapi
import io
import os
import sys

sys.modules["_wmi"] = None  # Wine's WMI hangs platform.uname()
vars(_winapi).pop("CopyFile2", None)  # Wine aborts in it, and shutil can do without


def patch_trio(module):
    """Wine has no SIO_BSP_HANDLE_SELECT, so trio is given the base socket in its place."""
    original = module._get_underlying_socket
    module._get_underlying_socket = lambda socket, which=None: original(socket)


def patch_qt(module):
    """Qt aborts as it asks for the theme's colours, since Wine has no UISettings service."""
    if not os.environ.get("PET_LET_QT_ABORT"):
        module.QApplication.setDesktopSettingsAware(False)


def patch_voice(module):
    """Wine has none of Windows' voices, so the tests that need some voice get one that hums."""

    async def voices(self):
        return {"Chinese hum": "zh-CN", "English hum": "en-US"}

    async def render(self, text, voice, speed):
        hum = [0.2, 0.2, -0.2, -0.2] * round(400 * len(text) / speed)
        module.soundfile.write(wav := io.BytesIO(), hum, 8000, format="WAV")
        return wav.getvalue()

    module.Sapi.voices, module.Sapi.render = voices, render


PATCHES = {"trio._core._io_windows": patch_trio, "PySide6.QtWidgets": patch_qt}
if os.environ.get("PET_HUMMING_VOICE"):
    PATCHES["voice_pet.speech.system_voice"] = patch_voice


class Patcher:
    @staticmethod
    def find_spec(name, path, target=None):
        if name not in PATCHES:
            return None
        others = (finder for finder in sys.meta_path if finder is not Patcher)
        spec = next(filter(None, (finder.find_spec(name, path) for finder in others)))
        load = spec.loader.exec_module

        def load_and_patch(module):
            load(module)
            PATCHES[name](module)

        spec.loader.exec_module = load_and_patch
        return spec


sys.meta_path.insert(0, Patcher)

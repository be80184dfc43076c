"""Fills three gaps in Wine 8. Only the rig's Python loads this; the product has no such patch."""

import os
import sys

sys.modules["_wmi"] = None  # Wine's WMI hangs platform.uname()


def patch_trio(module):
    """Wine has no SIO_BSP_HANDLE_SELECT, so trio is given the base socket in its place."""
    original = module._get_underlying_socket
    module._get_underlying_socket = lambda socket, which=None: original(socket)


def patch_qt(module):
    """Qt aborts as it asks for the theme's colours, since Wine has no UISettings service."""
    if not os.environ.get("PET_LET_QT_ABORT"):
        module.QApplication.setDesktopSettingsAware(False)


PATCHES = {"trio._core._io_windows": patch_trio, "PySide6.QtWidgets": patch_qt}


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

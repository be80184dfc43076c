"""A key that works in every program. Qt has none, so each system's own call is used."""

import os
import sys
from collections.abc import Callable
from typing import Protocol

from PySide6.QtGui import QGuiApplication


class Shortcut(Protocol):
    def bind(self, keys: str) -> bool:
        """Give up the last keys and take these, or none for "". False if they are taken."""


def open_shortcut(pressed: Callable[[], None]) -> Shortcut | None:
    """None where the system lets no program have one."""
    if sys.platform == "win32":
        from voice_pet.desktop.shortcut.windows import WindowsShortcut

        return WindowsShortcut(pressed)
    if sys.platform == "darwin":
        from voice_pet.desktop.shortcut.macos import MacShortcut

        return MacShortcut(pressed)
    # XWayland grants the key, but delivers it only while one of its own windows has the focus.
    if QGuiApplication.platformName() != "xcb" or os.environ.get("WAYLAND_DISPLAY"):
        return None
    from voice_pet.desktop.shortcut.x11 import X11Shortcut

    return X11Shortcut(pressed)


def key_names(keys: str) -> str:
    """As they are printed on this system's keyboard."""
    if sys.platform == "darwin":
        return keys.replace("Ctrl", "Control").replace("Alt", "Option")
    return keys

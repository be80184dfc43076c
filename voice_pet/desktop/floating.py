"""What the fox, the bubble and the typing box share: no frame, no background, always on top."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QRegion
from PySide6.QtWidgets import QWidget


class Floating(QWidget):
    def __init__(self, title: str, *, takes_focus: bool = False) -> None:
        kind = Qt.WindowType
        flags = kind.Tool | kind.FramelessWindowHint | kind.WindowStaysOnTopHint
        super().__init__(None, flags | kind.NoDropShadowWindowHint)
        self.setWindowTitle(title)
        self.setWindowFlag(kind.WindowDoesNotAcceptFocus, not takes_focus)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating, not takes_focus)
        self.setAttribute(Qt.WidgetAttribute.WA_TranslucentBackground)
        # macOS would hide a tool window whenever another program is in front.
        self.setAttribute(Qt.WidgetAttribute.WA_MacAlwaysShowToolWindow)

    def cut_to(self, shape: QRegion) -> None:
        """Let clicks outside `shape` through. With no compositor, it would be black there."""
        # Windows passes clicks through clear pixels by itself, and flickers if the shape changes.
        if sys.platform != "win32" and shape != self.mask():
            self.setMask(shape)


def widened(shape: QRegion) -> QRegion:
    """One pixel more all round, so that a shape does not cut off a smooth edge."""
    shape = shape | shape.translated(1, 0) | shape.translated(-1, 0)
    return shape | shape.translated(0, 1) | shape.translated(0, -1)

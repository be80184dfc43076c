"""Turns the pet's SVG icon into the kind of file that this system's programs carry."""

import sys
from importlib.resources import files

from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

_KINDS = {"win32": ("ico", 256), "darwin": ("icns", 512)}


def draw_icon(folder):
    if sys.platform not in _KINDS:
        return None
    suffix, pixels = _KINDS[sys.platform]
    image = QImage(pixels, pixels, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(files("voice_pet").joinpath("assets/art/icon.svg").read_bytes()).render(
            painter
        )
    path = str(folder / f"voice-pet.{suffix}")
    if not image.save(path):
        sys.exit(f"Qt could not write {path}.")
    return path

import importlib.util

import pytest

from tests.needs import require


@pytest.fixture(scope="session")
def qt():
    """Qt inside the test's own process, drawing into memory."""
    require(importlib.util.find_spec("PySide6"), "the desktop extra")
    from PySide6.QtWidgets import QApplication

    return QApplication.instance() or QApplication(["tests", "-platform", "offscreen"])

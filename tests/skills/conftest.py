import time

import pytest


@pytest.fixture(autouse=True)
def zone(monkeypatch):
    """Call it with a POSIX time zone. Without tzset, tests run in the machine's own."""

    def enter(name):
        if not hasattr(time, "tzset"):
            pytest.skip("cannot change the time zone here")
        patch.setenv("TZ", name)
        time.tzset()

    with monkeypatch.context() as patch:
        if hasattr(time, "tzset"):
            enter("CST-8")
        yield enter
    if hasattr(time, "tzset"):
        time.tzset()

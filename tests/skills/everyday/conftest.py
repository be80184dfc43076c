import pytest

from tests.skills.everyday.meteo import serving


@pytest.fixture(scope="session")
def _server():
    with serving() as meteo:
        yield meteo


@pytest.fixture
def meteo(_server):
    yield _server
    _server.released.set()
    _server.__init__()

"""`run-live` with nowhere to write, as under a service manager or in a windowed program."""

import os
import subprocess
import sys

import pytest

from tests.cli.program import run
from tests.needs import ROOT
from tests.room import Room, wait_until
from voice_pet.cli.session import Session
from voice_pet.cli.views import View
from voice_pet.config.paths import find_paths
from voice_pet.errors import InputError
from voice_pet.locales import Text
from voice_pet.web.client import get

WINDOWED = "import sys; sys.stdin = sys.stdout = sys.stderr = None; import voice_pet.__main__"


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_with_no_streams_a_failure_keeps_its_status(flags):
    arguments = "run-live", "--offline", "--models-dir=none", *flags
    assert run(*arguments, python=(sys.executable, "-c", WINDOWED)).returncode == 3


@pytest.mark.parametrize(("number", "goes_on"), [(32, False), (28, True)], ids=["pipe", "disk"])
def test_a_reader_that_left_ends_it_but_a_full_disk_does_not(
    number, goes_on, monkeypatch, tmp_path
):
    class Broken(View):
        def tell(self, record, text):
            raise OSError(number, "")

    async def job():
        for _ in range(2):
            await session.tell(None, Text("好", "Good"))
        return 7

    session = Session(find_paths(), {}, Broken())
    with (tmp_path / "log").open("w") as log:
        monkeypatch.setattr(sys, "stdout", log)
        assert session.run(job) == (7 if goes_on else 0)


@pytest.mark.room
def test_it_answers_with_every_stream_closed(models_dir):
    def is_ready():
        assert pet.poll() is None
        try:
            return get(find_paths(), "/api/state").get("ready", True)
        except InputError:
            return False

    command = [sys.executable, "-m", "voice_pet", "run-live", "--offline", "--set=web.port=0"]
    with Room() as room:
        environment = room.env | {"VOICE_PET_MODELS_DIR": os.fspath(models_dir)}
        closing = ["sh", "-c", 'exec "$@" <&- >&- 2>&-', "sh"]
        with subprocess.Popen([*closing, *command], env=environment, cwd=ROOT) as pet:
            try:
                wait_until(is_ready, "the pet to start")
                answer = run("ask", "现在几点了")
            finally:
                pet.terminate()
    assert (pet.returncode, answer.returncode) == (0, 0) and "点" in answer.stdout

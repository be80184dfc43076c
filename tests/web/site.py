"""The real server and engine, on the Rig's fake devices and models."""

import threading
from contextlib import asynccontextmanager

import attrs
import httpx
import trio

from tests.fakes import Rig
from voice_pet.app.abilities import Abilities
from voice_pet.app.host import Host
from voice_pet.app.settings_service import SettingsService
from voice_pet.config.load import read_document
from voice_pet.config.paths import find_paths
from voice_pet.web.access import read_port, read_token
from voice_pet.web.server import open_server


def write_settings(text):
    file = find_paths().config_file
    file.parent.mkdir(exist_ok=True)
    file.write_text(text, encoding="utf-8")
    return file


def host_on(bus, port=0):
    return Host(SettingsService(find_paths(), bus, {"web.port": port}), bus)


@asynccontextmanager
async def serving(*, port=0, open_browser=False):
    """A Rig on the home folder's settings, with `host`, `address`, `port` and `paths` added."""
    paths = find_paths()
    rig = Rig(read_document(paths.config_file).unwrap())
    rig.host = host_on(rig.bus, port)
    shared = rig.history, rig.speaker, rig.reminders, rig.notifications, rig.bus
    rig.parts = attrs.evolve(rig.parts, abilities=Abilities(rig.settings, *shared, None))
    async with open_server(rig.host) as server, rig.host.running(), rig.running():
        rig.host.pet = rig.pet
        rig.address = server.listen(open_browser=open_browser)
        rig.paths, rig.port = paths, read_port(paths)
        yield rig


@asynccontextmanager
async def serving_a_client(**options):
    async with serving(**options) as rig:
        client = httpx.AsyncClient(
            base_url=f"http://127.0.0.1:{rig.port}",
            headers={"authorization": f"Bearer {read_token(rig.paths)}"},
            trust_env=False,
            verify=False,  # plain HTTP: loading the certificates would only take time
            timeout=60,
        )
        async with client:
            yield rig, client


@attrs.define
class Site:
    """`serving` in a thread of its own, beside a browser that is driven from this one."""

    port: int = 0
    open_browser: bool = False
    serve: object = serving
    rig: Rig = None
    _thread: threading.Thread = None
    _token: trio.lowlevel.TrioToken = None
    _scope: trio.CancelScope = None

    def start(self):
        ready = threading.Event()

        async def run():
            self._token = trio.lowlevel.current_trio_token()
            try:
                with trio.CancelScope() as self._scope:
                    options = {"port": self.port, "open_browser": self.open_browser}
                    async with self.serve(**options) as self.rig:
                        self.port = self.rig.port
                        ready.set()
                        await trio.sleep_forever()
            finally:
                ready.set()

        self._thread = threading.Thread(target=trio.run, args=(run,), daemon=True)
        self._thread.start()
        ready.wait()
        return self

    def stop(self):
        if self._thread.is_alive():
            self.do(self._scope.cancel)
            self._thread.join()

    def do(self, function, *arguments):
        return trio.from_thread.run_sync(function, *arguments, trio_token=self._token)

    def wait(self, function, *arguments):
        return trio.from_thread.run(function, *arguments, trio_token=self._token)

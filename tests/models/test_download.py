"""Downloads, against loopback hubs that are slow, stall, break off or lie."""

import hashlib
import io
import tarfile
import threading
from contextlib import ExitStack, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from attrs import evolve

from voice_pet.config.settings import Settings, SttSettings, TtsSettings, WakeSettings
from voice_pet.errors import InputError, ModelError
from voice_pet.models import catalogue, hubs, provide, unpack
from voice_pet.models.catalogue import File, Part, Source
from voice_pet.models.hubs import SourceError
from voice_pet.models.provide import missing_required, open_provider

BODY = bytes(range(256)) * 4096
VARIABLES = {"github": "GITHUB", "huggingface": "HF", "modelscope": "MODELSCOPE"}


def file_of(name, data):
    return File(name, len(data), hashlib.sha256(data).hexdigest())


def archive_of(*members):
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w:bz2") as tar:
        for name, data in members:
            info = tarfile.TarInfo(name)
            if isinstance(data, str):
                info.type, info.linkname, data = tarfile.SYMTYPE, data, b""
            info.size = len(data)
            tar.addfile(info, io.BytesIO(data))
    return buffer.getvalue()


class Hub(BaseHTTPRequestHandler):
    """`manner` applies to downloads; a probe only meets "mute"."""

    def log_message(self, *_):
        pass

    def do_GET(self):
        hub = self.server
        data = hub.files.get(self.path.rpartition("/")[2])
        if hub.manner == "mute":
            return hub.closing.wait()
        if data is None:
            return self.send_error(403)
        start, _, end = self.headers.get("Range", "bytes=0-")[6:].partition("-")
        piece = data[int(start) : int(end) + 1 if end else None]
        self.send_response(206 if "Range" in self.headers else 200)
        self.send_header("Content-Length", len(piece))
        self.end_headers()
        if not end:
            hub.starts.append(int(start))
            if hub.manner in ("stall", "break") and not int(start):
                piece = piece[: len(piece) // 2]
            elif hub.manner == "lie":
                piece = piece[::-1]
        with suppress(OSError):
            self.wfile.write(piece)
        return hub.closing.wait() if hub.manner == "stall" and not end else None


@contextmanager
def serving():
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        hub.files, hub.manner, hub.starts, hub.closing = {}, "", [], threading.Event()
        thread = threading.Thread(target=hub.serve_forever, args=[0.01])
        thread.start()
        yield hub
        hub.closing.set()
        hub.shutdown()
        thread.join()


class World:
    """Three hubs, and a catalogue of a VAD and two STT models that each consist of `BODY`."""

    def __init__(self, folder):
        self.folder, self.told, self.broken = folder, [], set()
        self.settings = Settings(
            models_dir=str(folder), wake=WakeSettings(model="none"), tts=TtsSettings("system")
        )

    def offer(self, name, *sources, files=None):
        part = Part(files or (f"{name}.bin",), sources)
        catalogue.CATALOGUE[name] = evolve(catalogue.CATALOGUE[name], parts=(part,), converted=())

    async def check(self, model, folder):
        if model.name in self.broken:
            raise ModelError("load_failed", provide.Text("坏", f"{model.name} did not load"))

    async def tell(self, text):
        self.told.append(text.en)

    async def run(self, job, *arguments):
        async with open_provider(self.settings, self.tell, lambda *_: None, self.check) as provider:
            await getattr(provider, job)(*arguments)

    def installed(self):
        return sorted(path.name for path in self.folder.glob("[a-z]*"))


@pytest.fixture
def world(tmp_path, monkeypatch):
    world = World(tmp_path / "模型 folder")
    monkeypatch.setattr(hubs, "STALL_SECONDS", 1.5)
    monkeypatch.setattr(provide, "LAST_CHOICE_PATIENCE_SECONDS", 2)
    with ExitStack() as stack:
        for name, prefix in VARIABLES.items():
            setattr(world, name, hub := stack.enter_context(serving()))
            monkeypatch.setenv(f"{prefix}_ENDPOINT", f"http://127.0.0.1:{hub.server_port}/")
        for name in "silero", "sense-voice", "whisper-base":
            monkeypatch.setitem(catalogue.CATALOGUE, name, catalogue.CATALOGUE[name])
            places = ("github:tag", "huggingface:a/b", "modelscope:a/b")
            world.offer(name, Source(places, (file_of(f"{name}.bin", BODY),)))
        yield world


async def test_the_source_that_answers_is_taken_without_waiting_for_the_others(world):
    world.github.manner = world.huggingface.manner = "mute"
    world.modelscope.files["silero.bin"] = BODY
    await world.run("named", ["Silero"])
    assert (world.folder / "silero/silero.bin").read_bytes() == BODY
    assert not list((world.folder / ".partial").iterdir())


@pytest.mark.parametrize("manner", ["stall", "break", "lie"])
async def test_a_bad_source_is_left_for_another(world, manner, monkeypatch):
    world.github.manner, world.github.files["silero.bin"] = manner, BODY
    download = hubs.Hubs.download

    async def then_the_mirror_comes_up(*arguments):
        world.huggingface.files["silero.bin"] = BODY
        await download(*arguments)

    monkeypatch.setattr(hubs.Hubs, "download", then_the_mirror_comes_up)
    await world.run("named", ["silero"])
    assert (world.folder / "silero/silero.bin").read_bytes() == BODY
    assert world.huggingface.starts == [0 if manner == "lie" else len(BODY) // 2]


async def test_the_only_source_is_resumed_after_it_breaks_off(world):
    world.github.manner, world.github.files["silero.bin"] = "break", BODY
    await world.run("named", ["silero"])
    assert world.github.starts == [0, len(BODY) // 2]


async def test_with_no_source_the_causes_and_remedies_are_given(world):
    world.github.manner, world.github.files["silero.bin"] = "lie", BODY
    with pytest.raises(ModelError, match=r"HF_ENDPOINT.*--from"):
        await world.run("best_for_settings")
    assert "github: wrong SHA-256" in world.told[0] and "huggingface: HTTP 403" in world.told[0]
    assert world.installed() == []


@pytest.mark.parametrize("cause", ["unreachable", "broken"])
async def test_the_next_choice_is_taken_and_a_later_setup_upgrades(world, cause):
    world.github.files = {"silero.bin": BODY, "whisper-base.bin": BODY}
    if cause == "broken":
        world.github.files["sense-voice.bin"], world.broken = BODY, {"sense-voice"}
    assert missing_required(world.settings)
    await world.run("best_for_settings")
    assert world.installed() == ["silero", "whisper-base"] and not missing_required(world.settings)
    assert "sense-voice" in world.told[1] and "--from" in world.told[-1]
    assert missing_required(evolve(world.settings, stt=SttSettings("sense-voice")))

    world.github.files["sense-voice.bin"], world.broken, world.told = BODY, set(), []
    await world.run("best_for_settings")
    assert world.told == ["silero: up to date.", "sense-voice: installed."]


async def test_a_damaged_model_is_replaced_only_by_one_that_works(world):
    world.github.files["silero.bin"] = BODY
    await world.run("named", ["silero"])
    (path := world.folder / "silero/silero.bin").write_bytes(b"cut")
    world.broken = {"silero"}
    await world.run("named", ["silero"])
    assert path.read_bytes() == b"cut"
    world.broken = set()
    await world.run("named", ["silero"])
    assert path.read_bytes() == BODY


async def test_an_archive_gives_only_the_named_files_and_follows_no_path(world, tmp_path):
    data = archive_of(
        ("top/tokens.txt", "/etc/hostname"),
        ("../../escaped.txt", b"x"),
        ("top/deep/er/model.onnx", b"other"),
        ("top/model.onnx", b"model"),
        ("/top/x/tokens.txt", b"tokens"),
    )
    world.github.files["a.tar.bz2"] = data
    source = Source(("github:tag",), (file_of("a.tar.bz2", data),))
    world.offer("silero", source, files=("model.onnx", "tokens.txt"))
    await world.run("named", ["silero"])
    files = {path.name: path.read_bytes() for path in (world.folder / "silero").iterdir()}
    assert files.pop("installed.json") and files == {
        "model.onnx": b"model",
        "tokens.txt": b"tokens",
    }
    assert not list(tmp_path.rglob("escaped.txt"))


def test_an_archive_past_the_limit_is_refused_from_its_header(tmp_path, monkeypatch):
    monkeypatch.setattr(unpack, "MAX_UNPACKED_BYTES", 1000)
    (archive := tmp_path / "a.tar.bz2").write_bytes(archive_of(("model.onnx", bytes(1001))))
    with pytest.raises(SourceError, match="unpacks to over"):
        unpack.unpack(archive, ["model.onnx"], tmp_path)
    assert not (tmp_path / "model.onnx").exists()


async def test_from_a_folder_has_the_same_digest_checks(world, tmp_path):
    with pytest.raises(InputError, match="no folder named after a model"):
        await world.run("from_folder", tmp_path, [])
    (tmp_path / "silero").mkdir()
    (tmp_path / "silero/silero.bin").write_bytes(BODY[::-1])
    with pytest.raises(ModelError, match="SHA-256"):
        await world.run("from_folder", tmp_path, [])
    (tmp_path / "silero/silero.bin").write_bytes(BODY)
    await world.run("from_folder", tmp_path, [])
    assert world.installed() == ["silero"] and not world.github.starts


async def test_one_bad_folder_does_not_hold_up_the_others(world, tmp_path):
    for name in "silero", "sense-voice", "whisper-base":
        (tmp_path / name).mkdir()
    (tmp_path / "whisper-base/whisper-base.bin").write_bytes(BODY)
    with pytest.raises(ModelError, match="sense-voice"):
        await world.run("from_folder", tmp_path, [])
    assert world.installed() == ["whisper-base"] and "silero.bin" in world.told[-1]


async def test_a_folder_that_cannot_be_written_is_named(world):
    world.folder.write_text("a file is in the way")
    with pytest.raises(ModelError, match="模型 folder") as caught:
        await world.run("named", ["silero"])
    assert caught.value.reason == "disk"


def test_every_download_but_kokoros_has_a_digest():
    for model in catalogue.CATALOGUE.values():
        files = [f for part in model.parts for source in part.sources for f in source.downloads]
        assert model.licence and all(len(f.sha256) == 64 for f in files) == (model.name != "kokoro")

"""Every call into PortAudio. Any of them can hang, so each runs in a thread that can be left."""

import atexit
import ctypes
import functools
import importlib
import json
import os
import platform
import re
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import Any, TypeVar

import trio
from attrs import define

from voice_pet.audio.choice import NOUNS, Device, DeviceList
from voice_pet.errors import DeviceError
from voice_pet.locales import Text
from voice_pet.sound import FRAME_SECONDS, Samples

BLOCK_SECONDS = {"input": FRAME_SECONDS, "output": 0.01}
# What the speaker holds still plays after an interruption, so it is kept to two blocks.
BUFFER_SECONDS = {"input": 0.064, "output": 0.02}
CALL_SECONDS = 10.0
CLOSE_SECONDS = 1.0

T = TypeVar("T")

_NO_SOUNDDEVICE = Text(
    "缺少 sounddevice。请运行：pip install sounddevice",
    "sounddevice is not installed. Run: pip install sounddevice",
)
_NO_PORTAUDIO = Text(
    "缺少 PortAudio。Debian 或 Ubuntu 上请运行：sudo apt install libportaudio2；"
    "其他系统请安装 portaudio。",
    "PortAudio is not installed. On Debian or Ubuntu run: sudo apt install libportaudio2; "
    "elsewhere, install portaudio.",
)
_QUERY_FAILED = Text(
    "无法列出音频设备（{cause}）。请检查系统的声音服务是否在运行。",
    "Cannot list the audio devices ({cause}). Check that the system's sound service is running.",
)
_OPEN_FAILED = Text(
    "无法打开{noun}“{name}”（{cause}）。请检查它是否连着、是否被其他程序独占。",
    'Cannot open the {noun} "{name}" ({cause}). '
    "Check that it is connected and that no other program holds it.",
)
_HUNG = Text(
    "系统的声音服务没有响应。请重新连接设备，或重启声音服务。",
    "The system's sound service is not responding. Reconnect the device or restart the service.",
)
_DENIED = Text(
    "Windows 不允许使用麦克风。请打开“设置 > 隐私和安全性 > 麦克风”，"
    "开启“麦克风访问”和“允许桌面应用访问你的麦克风”。",
    "Windows does not allow the microphone to be used. In Settings > Privacy & security > "
    'Microphone, turn on "Microphone access" and "Let desktop apps access your microphone".',
)
# How Windows' privacy switch shows: as MME's undefined error, or as WASAPI's "access denied".
_DENIAL = re.compile(r"MME error 1\b|error -2147024891\b")


@define(eq=False)
class Stream:
    """`exchange` is given each block as (frames, channels), to copy from or into."""

    device: Device
    exchange: Callable[["Stream", Samples], None]
    rate: int = 0
    latency: float = 0.0
    blocks: int = 0
    idle_ticks: int = 0  # its watcher counts up, and each block resets it
    ended: bool = False

    def on_block(self, data: Samples, _frames: int, _time: object, _status: object) -> None:
        if not self.ended:
            self.blocks += 1
            self.idle_ticks = 0
            self.exchange(self, data)
        elif self.device.kind == "output":
            data.fill(0)

    def end(self) -> None:
        self.ended = True


class PortAudio:
    """The library's state is global, so a process has one of these: `PORTAUDIO`."""

    def __init__(self) -> None:
        self._sd: Any = None
        self._open: dict[Stream, Any] = {}
        self._lock = threading.Lock()

    async def scan(self) -> DeviceList:
        """Look for devices afresh. PortAudio must restart for that, which ends every stream."""
        for stream in list(self._open):
            stream.end()
        if self._sd is not None:
            return await self._call(self._scan)
        # Importing sounddevice points fd 2 at nothing until PortAudio has started, if it ever does.
        stderr = os.dup(2)
        try:
            return await self._call(self._scan)
        finally:
            os.dup2(stderr, 2)
            os.close(stderr)

    async def start(self, stream: Stream) -> None:
        try:
            await self._call(lambda: self._start(stream))
        except BaseException:
            stream.end()  # the call may yet succeed; the next close or scan then tidies up
            raise

    async def close(self, *streams: Stream | None) -> None:
        """Never fails or waits long, and works in a cancelled task."""
        for stream in filter(None, streams):
            stream.end()
        if self._open and not self._lock.locked():
            with trio.move_on_after(CLOSE_SECONDS, shield=True):
                await self._in_thread(self._close_ended)

    async def look(self) -> DeviceList:
        """What a scan would find, leaving the streams alone."""
        return await trio.to_thread.run_sync(list_devices, abandon_on_cancel=True)

    async def _call(self, function: Callable[[], T]) -> T:
        with trio.move_on_after(CALL_SECONDS):
            while self._lock.locked():  # noqa: ASYNC110 - a thread holds it
                await trio.sleep(0.1)
            return await self._in_thread(function)
        raise DeviceError("hung", _HUNG)

    async def _in_thread(self, function: Callable[[], T]) -> T:
        def alone() -> T:
            with self._lock:
                return function()

        return await trio.to_thread.run_sync(alone, abandon_on_cancel=True)

    def _load(self) -> None:
        _mute_c_stderr()
        try:
            self._sd = importlib.import_module("sounddevice")
        except ImportError:
            raise DeviceError("no_sounddevice", _NO_SOUNDDEVICE) from None
        except OSError:
            raise DeviceError("no_portaudio", _NO_PORTAUDIO) from None
        # Its exit handler would wait for ever behind a hung call.
        if handler := getattr(self._sd, "_exit_handler", None):
            atexit.unregister(handler)
            atexit.register(self._at_exit)

    def _scan(self) -> DeviceList:
        try:
            if self._sd is None:
                self._load()
            else:
                self._close_ended()
                # Not `_initialize()`, which would hide whatever the pet prints to fd 2 meanwhile.
                self._sd._lib.Pa_Terminate()
                self._sd._lib.Pa_Initialize()
            api = self._sd.query_hostapis(self._sd.default.hostapi)
            return DeviceList.of(self._sd.query_devices(), api)
        except DeviceError:
            raise
        except Exception as error:  # noqa: BLE001 - a failed import leaves no PortAudioError to name
            raise DeviceError("query_failed", _QUERY_FAILED.format(cause=error)) from None

    def _start(self, stream: Stream) -> None:
        device, causes = stream.device, []
        make = self._sd.InputStream if device.kind == "input" else self._sd.OutputStream
        for stream.rate, channels in device.formats:
            try:
                native = self._open[stream] = make(
                    device=device.index,
                    samplerate=stream.rate,
                    channels=channels,
                    dtype="float32",
                    blocksize=round(stream.rate * BLOCK_SECONDS[device.kind]),
                    latency=max(device.latency, BUFFER_SECONDS[device.kind]),
                    callback=stream.on_block,
                    finished_callback=stream.end,
                )
                stream.latency = native.latency
                native.start()
                return
            except self._sd.PortAudioError as error:
                causes.append(str(error))
                if stream in self._open:
                    break  # the format suits it, but it will not start
        if device.kind == "input" and any(map(_DENIAL.search, causes)):
            raise DeviceError("microphone_denied", _DENIED)
        message = _OPEN_FAILED.format(noun=NOUNS[device.kind], name=device.name, cause=causes[-1])
        raise DeviceError(f"{device.kind}_failed", message)

    def _close_ended(self) -> None:
        for stream in [stream for stream in self._open if stream.ended]:
            self._open[stream].close(ignore_errors=True)
            del self._open[stream]

    def _at_exit(self) -> None:
        if self._lock.acquire(blocking=False):
            for stream in self._open:
                stream.end()
            self._close_ended()


PORTAUDIO = PortAudio()


def list_devices() -> DeviceList:
    """The devices of this moment (`.inputs`, `.outputs`); none if they cannot be listed.

    It asks a new process, so open streams are not disturbed. It blocks: call it in a thread.
    """
    try:
        answer = subprocess.run(
            [sys.executable, "-P", "-m", "voice_pet.audio.probe"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=CALL_SECONDS,
            check=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        return DeviceList.of(*json.loads(answer.stdout))
    except (OSError, subprocess.SubprocessError, ValueError):
        return DeviceList()


@functools.cache
def _mute_c_stderr() -> None:
    """ALSA and PortAudio print their troubles from any thread; the pet reports its own.

    glibc lets C's `stderr` be reassigned, which leaves fd 2, Python and child processes alone.
    """
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.fopen.restype = ctypes.c_void_p
        if nowhere := libc.fopen(os.devnull.encode(), b"we"):
            ctypes.c_void_p.in_dll(libc, "stderr").value = nowhere

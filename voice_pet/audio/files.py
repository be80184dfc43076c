"""Audio files in and out. Nothing here needs PortAudio."""

import io
import os
from contextlib import suppress
from pathlib import Path

import numpy as np
import soundfile
import trio

from voice_pet.audio.speaker import POLL_SECONDS, Speaker
from voice_pet.errors import InputError
from voice_pet.locales import Text
from voice_pet.sound import Samples, Sound

MAX_MINUTES = 30
MAX_SAMPLES = MAX_MINUTES * 60 * 96_000  # over all channels, so that no format is slow to refuse

FILE_RATE = 24_000
PULL_SAMPLES = FILE_RATE // 50
PULLS_PER_POLL = 50
GAP_BLOCKS = 20  # of silence in a row, 0.4 s

_UNREADABLE = Text("无法读取 {path}：{cause}。", "Cannot read {path}: {cause}.")
_NOT_AUDIO = Text(
    "{path} 已损坏，或不是 WAV、FLAC、MP3、Ogg 音频。请先转换成其中一种。",
    "{path} is damaged, or is not WAV, FLAC, MP3 or Ogg audio. Convert it to one of those.",
)
_EMPTY = Text("{path} 里没有声音。", "{path} holds no audio.")
_NOT_FINITE = Text(
    "{path} 含有无效的采样值（NaN 或无穷大）。请重新导出。",
    "{path} holds samples that are not numbers (NaN or infinity). Export it again.",
)
_TOO_LONG = Text(
    "{path} 太长：上限是 {minutes} 分钟（高于 48 kHz 立体声时更短）。请分成几段。",
    "{path} is too long: the limit is {minutes} minutes (less above 48 kHz stereo). Split it.",
)
_UNWRITABLE = Text(
    "无法写入 {path}：{cause}。请换一个位置。",
    "Cannot write {path}: {cause}. Choose another place.",
)


def read_audio(path: Path) -> Sound:
    """A WAV, FLAC, MP3 or Ogg file as mono, at its own rate. Raises `InputError`."""
    try:
        with path.open("rb") as raw:
            if not raw.peek(1):
                raise InputError("empty", _EMPTY.format(path=path))
            raw.seek(0)  # a pipe fails here, with its cause, and not inside the decoder
            with soundfile.SoundFile(raw) as file:
                return Sound(_decode(file, path), file.samplerate)
    except OSError as error:
        cause = error.strerror or error
        raise InputError("unreadable", _UNREADABLE.format(path=path, cause=cause)) from None
    except (soundfile.SoundFileError, TypeError):  # TypeError: a .raw file, which has no header
        raise InputError("not_audio", _NOT_AUDIO.format(path=path)) from None


def _decode(file: soundfile.SoundFile, path: Path) -> Samples:
    if file.frames > min(MAX_MINUTES * 60 * file.samplerate, MAX_SAMPLES // file.channels):
        raise InputError("too_long", _TOO_LONG.format(path=path, minutes=MAX_MINUTES))
    # In one read: soundfile seeks between reads, which garbles an MP3 at each join.
    channels = file.read(dtype="float32", always_2d=True)
    if not len(channels):
        raise InputError("empty", _EMPTY.format(path=path))
    if not np.isfinite(channels).all():
        raise InputError("not_finite", _NOT_FINITE.format(path=path))
    mono: Samples = channels.clip(-1, 1, out=channels).mean(axis=1)
    return mono


def write_wav(path: Path, sound: Sound) -> None:
    """Save as 16-bit WAV; a failure leaves what was at `path` alone. Raises `InputError`."""
    # Encoding in memory keeps the system's own reason for a failure, which libsndfile would hide.
    encoded = io.BytesIO()
    soundfile.write(encoded, sound.samples.clip(-1, 1), sound.rate, "PCM_16", format="WAV")
    target = Path(os.path.realpath(path))
    partial = target.parent / f".voice-pet-{os.getpid()}.part"
    try:
        if target.exists() and not target.is_file():
            target.write_bytes(encoded.getbuffer())  # such as /dev/null: it must not be replaced
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(encoded.getbuffer())
        partial.replace(target)
    except OSError as error:
        cause = error.strerror or error
        raise InputError("unwritable", _UNWRITABLE.format(path=path, cause=cause)) from None
    finally:
        with suppress(OSError):
            partial.unlink()


class FileOutput:
    """An `Output` that keeps what is played, taking it faster than real time."""

    rate = FILE_RATE
    latency = 0.0
    warm_at = 0.0

    def __init__(self) -> None:
        self._speaker: Speaker | None = None
        self._blocks: list[Samples] = []
        self._silent_blocks = GAP_BLOCKS

    @property
    def sound(self) -> Sound:
        """All that was played, with the waits between pieces cut short."""
        return Sound(np.concatenate([np.zeros(0, np.float32), *self._blocks]), self.rate)

    async def open(self, speaker: Speaker) -> None:
        self._speaker = speaker

    async def run(self) -> None:
        while True:
            await trio.sleep(POLL_SECONDS)
            if self._speaker is not None and self._speaker.busy:
                for _ in range(PULLS_PER_POLL):
                    self._keep(self._speaker.pull(PULL_SAMPLES))
                self._speaker.played.clear()  # a file has no echo to cancel

    def _keep(self, block: Samples) -> None:
        self._silent_blocks = 0 if block.any() else self._silent_blocks + 1
        if self._silent_blocks <= GAP_BLOCKS:
            self._blocks.append(block)

"""Lets a pet hear files in place of a microphone, as fast as it can take them."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import trio

from voice_pet.app.pet import Pet
from voice_pet.app.wiring import open_pet
from voice_pet.audio.files import FileOutput, read_audio, write_wav
from voice_pet.config.settings import Settings
from voice_pet.errors import InputError, PetError
from voice_pet.events import Notice
from voice_pet.locales import Text
from voice_pet.sound import FRAME_SAMPLES, LISTEN_RATE, Samples
from voice_pet.tasks import background_tasks

BUSY_POLL_SECONDS = 0.002
WAKE_LAG_SECONDS = 1.0  # the keyword model reports a phrase well after its end

_NOT_CALLED = Text(
    "{path} 里没有听到唤醒词（{phrases}）。", "No wake phrase ({phrases}) in {path}."
)
_OVERWRITE = Text(
    "{path} 既是输入又是输出。请换一个 --output。",
    "{path} is both an input and the output. Choose another --output.",
)
_IS_FOLDER = Text("无法写入 {path}：它是文件夹。", "Cannot write {path}: it is a folder.")
_NO_FOLDER = Text("无法写入 {path}：没有这个文件夹。", "Cannot write {path}: no such folder.")


async def answer_files(
    inputs: Iterable[Path | str], output: Path | str, settings: Settings, **options: Any
) -> PetError | None:
    """Hear each file in order and write all that the pet says to a WAV.

    `options` are those of `open_pet`. Gives the error of the last turn that failed, if one did.
    """
    files, output = [Path(name) for name in inputs], Path(output)
    _check(files, output)
    recorder = FileOutput()
    async with (
        open_pet(settings, output=recorder, **options) as pet,
        background_tasks() as nursery,
    ):
        pet.unhurried = True
        send, microphone = trio.open_memory_channel[Samples](0)
        nursery.start_soon(recorder.run)
        nursery.start_soon(lambda: pet.run(microphone))
        for path in files:
            samples = read_audio(path).at_rate(LISTEN_RATE).samples
            if not await hear(pet, samples, send, settings):
                phrases = ", ".join(settings.wake.phrases)
                pet.bus.emit(Notice("no_wake", _NOT_CALLED.format(path=path, phrases=phrases)))
    write_wav(output, recorder.sound)
    return pet.last_error


def _check(files: Sequence[Path], output: Path) -> None:
    """Name a bad file before any model loads or any request is paid for."""
    for path in files:
        read_audio(path)
        if output.exists() and output.samefile(path):
            raise InputError("output_is_input", _OVERWRITE.format(path=output))
    if output.is_dir():
        raise InputError("unwritable", _IS_FOLDER.format(path=output))
    if not output.absolute().parent.is_dir():
        raise InputError("unwritable", _NO_FOLDER.format(path=output))


async def hear(
    pet: Pet, samples: Samples, microphone: trio.MemorySendChannel[Samples], settings: Settings
) -> bool:
    """One file, then silence until the pet is back in standby. Says whether it woke."""
    silence = WAKE_LAG_SECONDS + settings.listen.end_silence_ms / 1000
    samples = np.pad(samples, (0, round(silence * LISTEN_RATE)))
    at, woke = 0, False
    while at < len(samples) or pet.state != "standby":
        block = samples[at : (at := at + FRAME_SAMPLES)]
        await microphone.send(np.pad(block, (0, FRAME_SAMPLES - len(block))))
        for _ in range(2):  # one step for the listener to take the frame, one for its cue
            await trio.lowlevel.checkpoint()
        while not (microphone.statistics().tasks_waiting_receive and pet.listening):
            woke = woke or pet.state != "standby"
            await trio.sleep(BUSY_POLL_SECONDS)
        woke = woke or pet.state != "standby"
    return woke

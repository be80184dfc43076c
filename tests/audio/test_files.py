import errno
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import soundfile
import trio
from hypothesis import given
from hypothesis import strategies as st

from tests.audio.tones import pitch, tone
from voice_pet.audio import files
from voice_pet.audio.files import FileOutput, read_audio, write_wav
from voice_pet.audio.speaker import Speaker
from voice_pet.errors import InputError
from voice_pet.sound import level


@pytest.mark.parametrize(
    ("name", "rate", "channels"),
    [
        ("a.wav", 8000, 1),
        ("问 题.WAV", 96_000, 6),
        ("a.flac", 22_050, 2),
        ("a.mp3", 44_100, 2),
        ("a.ogg", 48_000, 1),
    ],
)
def test_reads_every_format_as_mono(tmp_path, name, rate, channels):
    path = tmp_path / name
    soundfile.write(path, np.tile(tone(1, rate).samples[:, None], channels), rate)
    sound = read_audio(path)
    assert (sound.rate, sound.samples.ndim, sound.samples.dtype) == (rate, 1, np.float32)
    assert sound.seconds == pytest.approx(1, abs=0.1)
    assert pitch(sound) == pytest.approx(440, abs=3)
    assert level(sound.samples) == pytest.approx(level(tone(1).samples), rel=0.1)


def test_a_long_mp3_has_no_holes(tmp_path):
    path = tmp_path / "a.mp3"
    soundfile.write(path, tone(40).samples, 16_000)
    np.testing.assert_allclose(read_audio(path).samples, soundfile.read(path)[0], atol=1e-3)


@pytest.mark.parametrize(
    ("name", "make", "reason"),
    [
        ("a.wav", lambda path: None, "unreadable"),
        ("a.wav", Path.mkdir, "unreadable"),
        ("a.wav", Path.touch, "empty"),
        ("a.wav", lambda path: soundfile.write(path, np.zeros(0), 16_000), "empty"),
        ("a.wav", lambda path: path.write_text("no audio here" * 9), "not_audio"),
        ("a.raw", lambda path: path.write_bytes(bytes(999)), "not_audio"),
        ("a.wav", lambda path: soundfile.write(path, [0, np.nan], 8000, "FLOAT"), "not_finite"),
        ("a.wav", lambda path: soundfile.write(path, np.zeros(18_001), 10), "too_long"),
    ],
)
def test_a_bad_file_is_named(tmp_path, name, make, reason):
    path = tmp_path / name
    make(path)
    with pytest.raises(InputError) as caught:
        read_audio(path)
    assert caught.value.reason == reason
    assert str(path) in caught.value.message.zh


@given(st.sampled_from(["WAV", "FLAC", "OGG", "MP3"]), st.floats(0, 1))
def test_a_cut_off_file_is_read_or_refused(tmp_path_factory, kind, share):
    path = tmp_path_factory.getbasetemp() / "cut"
    soundfile.write(path, tone(0.5).samples, 16_000, format=kind)
    whole = path.read_bytes()
    path.write_bytes(whole[: int(len(whole) * share)])
    try:
        assert 0 < read_audio(path).seconds < 0.7
    except InputError as error:
        assert error.reason in {"not_audio", "empty"}


def test_a_written_wav_reads_back(tmp_path):
    path = tmp_path / "new folder" / "回答.wav"
    write_wav(path, tone(0.2))
    np.testing.assert_allclose(read_audio(path).samples, tone(0.2).samples, atol=1e-4)
    assert list(path.parent.iterdir()) == [path]


def test_a_full_disk_is_named_and_loses_nothing(tmp_path, monkeypatch):
    def fill_up(path, data):
        path.write_text("half")
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    path = tmp_path / "a.wav"
    path.write_text("old")
    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(InputError, match=os.strerror(errno.ENOSPC)):
        write_wav(path, tone(0.2))
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_folder_is_not_replaced(tmp_path):
    with pytest.raises(InputError, match="Cannot write"):
        write_wav(tmp_path, tone(0.2))
    assert tmp_path.is_dir()


async def test_file_output_is_fast_and_drops_the_waits(autojump_clock, nursery):
    output = FileOutput()
    speaker = Speaker(output)
    nursery.start_soon(output.run)
    async with speaker.track() as track:
        await trio.sleep(1)
        track.write(tone(10))
        await track.drain()
        assert trio.current_time() < 2
        await trio.sleep(5)
        track.write(tone(10))
        await track.drain()
    assert output.sound.rate == files.FILE_RATE
    assert 20 <= output.sound.seconds <= 21
    assert not speaker.played


def test_files_need_no_portaudio():
    code = "import sys; sys.modules['sounddevice'] = None; import voice_pet.audio.files"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0

"""Long runs that look for leaks and stuck states. Prints each result; exits 1 on a failure."""

import argparse
import random
import sys
from collections import Counter

import numpy as np
import psutil
import trio
import trio.testing

from scripts.corpus import read
from tests.cli.program import FIXTURES
from tests.engine.chaos import faulty_turns
from tests.llm_server import LlmServer
from tests.needs import MODELS_DIR
from tests.simulation import real_ears
from voice_pet.app.replay import hear
from voice_pet.app.wiring import open_pet
from voice_pet.audio.files import FileOutput
from voice_pet.config.settings import LlmSettings, Settings
from voice_pet.listen.wake import WakeGate
from voice_pet.sound import FRAME_SAMPLES, LISTEN_RATE
from voice_pet.tasks import background_tasks

GROWTH = 1.05


def usage():
    """Megabytes and open files, of this process and its children."""
    family = [psutil.Process(), *psutil.Process().children(recursive=True)]
    megabytes = sum(member.memory_info().rss for member in family) / 1e6
    return round(megabytes, 1), sum(member.num_fds() for member in family)


def faults(options):
    clock = trio.testing.MockClock(autojump_threshold=0)
    endings = trio.run(faulty_turns, options.turns, random.Random(options.seed), clock=clock)
    print(f"{options.turns} faulty turns each ended clean. Speech: {dict(endings)}")
    return True


def audio(options):
    """Each hour: noise, 30 seconds of other speech, and the wake phrase."""
    ears = real_ears()
    detector, gate = ears["detector"], WakeGate(ears["spotter"])
    hiss = np.random.default_rng(0).normal(0, 5e-4, (1875, FRAME_SAMPLES)).astype(np.float32)
    hiss[::20] *= 3  # a restless room, so that the VAD runs on every frame
    talk = np.concatenate([read(FIXTURES / f"{name}.flac") for name in ("weather", "interrupt")])
    speech = np.concatenate([np.resize(talk, 30 * LISTEN_RATE), read(FIXTURES / "wake.flac")])
    minute = hiss + np.pad(speech, (0, hiss.size - len(speech))).reshape(hiss.shape)
    wakes, memory = Counter(), []
    for hour in range(options.hours):
        for frames in [*[hiss] * 59, minute]:
            for frame in frames:
                wakes[hour] += bool(gate.feed(frame, voiced=detector.is_speech(frame)))
        memory.append(usage()[0])
        print(f"hour {hour + 1}: {wakes[hour]} wake, {memory[-1]} MB", flush=True)
    return set(wakes.values()) == {1} and max(memory) <= GROWTH * memory[0]


class _Forgetful(FileOutput):
    """Or the recording itself would look like a leak."""

    def forget(self):
        self._blocks.clear()


async def _real_turns(count, llm):
    service = LlmSettings(base_url=llm.base_url, model="m")
    settings = Settings(models_dir=str(MODELS_DIR), llm=service)
    clips = [read(FIXTURES / f"wake-{name}.flac") for name in ("weather", "tomorrow")]
    output, marks = _Forgetful(), []
    async with open_pet(settings, output=output) as pet, background_tasks() as nursery:
        send, microphone = trio.open_memory_channel(0)
        nursery.start_soon(output.run)
        nursery.start_soon(pet.run, microphone)
        for turn in range(1, count + 1):
            woke = await hear(pet, clips[turn % 2], send, settings)
            assert woke and output.sound.seconds and not pet.last_error, f"turn {turn} failed"
            output.forget()
            llm.requests.clear()
            if turn % max(1, count // 10) == 0:
                marks.append(usage())
                print(f"turn {turn}: {marks[-1][0]} MB, {marks[-1][1]} open files", flush=True)
    return marks[-1][0] <= GROWTH * marks[0][0] and marks[-1][1] <= marks[0][1] + 2


def real(options):
    with LlmServer("今天是晴天，很适合出门。") as llm:
        return trio.run(_real_turns, options.real_turns, llm)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (faults, audio, real)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--turns", type=int, default=10_000)
    parser.add_argument("--hours", type=int, default=48)
    parser.add_argument("--real-turns", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    results = [part(options) for name, part in parts.items() if options.only in (None, name)]
    sys.exit(not all(results))

"""Accuracy of waking and of each installed STT model, on the audio that PET_TEST_DATA names.

Waking runs frame by frame through the pet's own VAD and gate. Exits 1 if a target is missed.
"""

import argparse
import time
from pathlib import Path

import numpy as np
import soundfile
import trio
from attrs import evolve

from scripts.corpus import corpus, read
from voice_pet.config.settings import Settings, SttSettings, TtsSettings, WakeSettings
from voice_pet.listen.ports import SpeechDetector, WakeSpotter
from voice_pet.listen.wake import WakeGate
from voice_pet.listen.words import clean
from voice_pet.models.catalogue import choices, is_installed
from voice_pet.sound import FRAME_SAMPLES, LISTEN_RATE, Samples
from voice_pet.speak.clauses import speakable
from voice_pet.speech import loaders
from voice_pet.speech.selection import Starter
from voice_pet.speech.voice_names import speaker_names, speaker_number
from voice_pet.tasks import background_tasks

ROOT = Path(__file__).resolve().parent.parent
MIN_RECALL = 0.92
SYNTHETIC = ["小杰小杰", "小姐小姐", "小结一下", "小杰", "谢谢小姐", "小心小心"]


def synthetic_takes(text: str, kokoro: Path, cache: Path) -> list[Samples]:
    """`text` in each of Kokoro's Chinese voices."""
    files = loaders.Files("kokoro", kokoro, tuple(path.name for path in kokoro.iterdir()))
    speakers = speaker_names("kokoro", "zh-CN")
    cache.mkdir(parents=True, exist_ok=True)
    for speaker in speakers:
        if not (cache / f"{speaker}-{text}.flac").exists():
            number = speaker_number("kokoro", speaker, "zh-CN")
            voice = loaders.load_voice(files, number, 1.0, 2, "zh-CN")
            for each in SYNTHETIC:
                sound = voice(each + "。")
                soundfile.write(cache / f"{speaker}-{each}.flac", sound.samples, sound.rate)
    return [read(cache / f"{speaker}-{text}.flac") for speaker in speakers]


def wakes(clips: list[Samples], detector: SpeechDetector, spotter: WakeSpotter) -> list[int]:
    """The number of wakes in each clip, when they are played in turn with a quiet room between."""
    gate, noise = WakeGate(spotter), np.random.default_rng(0)
    counts = []
    for clip in clips:
        audio = np.pad(clip, (2 * LISTEN_RATE, LISTEN_RATE))
        audio += noise.normal(0, 3e-4, len(audio)).astype(np.float32)
        frames = audio[len(audio) % FRAME_SAMPLES :].reshape(-1, FRAME_SAMPLES)
        counts.append(sum(bool(gate.feed(f, voiced=detector.is_speech(f))) for f in frames))
    return counts


async def bench_wake(settings: Settings, options: argparse.Namespace) -> bool:
    async def ears(phrase: str) -> tuple[SpeechDetector, WakeSpotter]:
        chosen = evolve(settings, wake=evolve(settings.wake, phrases=(phrase,)))
        async with background_tasks() as nursery:
            starter = Starter(chosen, nursery)
            return (await starter.start("vad"))[1], (await starter.start("wake"))[1]

    real = [clip for clip, _ in corpus("wake")]
    others = [c for name in ("speech-zh", "speech-en", "noise") for c, _ in corpus(name)]
    minutes = sum(map(len, others)) / LISTEN_RATE / 60
    xiaoyun, xiaojie = await ears("小云小云"), await ears("小杰小杰")
    woken = np.count_nonzero(wakes(real, *xiaoyun))
    print(f"小云小云, real: woke in {woken} of {len(real)} clips ({woken / len(real):.0%})")
    false_wakes = [sum(wakes(others, *pair)) for pair in (xiaoyun, xiaojie)]
    print(f"False wakes in {minutes:.1f} min of speech and noise (小云, 小杰): {false_wakes}")
    for text in SYNTHETIC if options.kokoro.is_dir() else []:
        counts = wakes(synthetic_takes(text, options.kokoro, options.cache), *xiaojie)
        print(f"小杰小杰, synthetic {text}: woke for {np.count_nonzero(counts)} of {len(counts)}")
    if not options.kokoro.is_dir():
        print("No synthetic voices: run scripts/assemble_kokoro.py, and pass --kokoro.")
    return woken >= MIN_RECALL * len(real) and not any(false_wakes)


def characters(text: str) -> str:
    return "".join(filter(str.isalnum, speakable(text, "zh-CN"))).lower()


def edit_distance(a: str, b: str) -> int:
    row = list(range(len(b) + 1))
    for i, x in enumerate(a, 1):
        above, row = row, [i]
        for j, y in enumerate(b):
            row.append(min(above[j] + (x != y), above[j + 1] + 1, row[j] + 1))
    return row[-1]


async def bench_stt(settings: Settings, every: int) -> None:
    clips = corpus("speech-zh")[::every]
    seconds = sum(len(clip) for clip, _ in clips) / LISTEN_RATE
    length = sum(len(characters(text)) for _, text in clips)
    for model in choices("stt", "auto"):
        if not is_installed(model, Path(settings.models_dir)):
            print(f"{model.name}: not installed")
            continue
        async with background_tasks() as nursery:
            chosen = evolve(settings, stt=SttSettings(model=model.name))
            _, transcriber = await Starter(chosen, nursery).start("stt")
            began = time.perf_counter()
            heard = [await transcriber.transcribe(clip) for clip, _ in clips]
            rtf = (time.perf_counter() - began) / seconds
        errors = sum(
            edit_distance(characters(clean(raw, "zh-CN")), characters(text))
            for raw, (_, text) in zip(heard, clips, strict=True)
        )
        print(f"{model.name}: CER {errors / length:.1%}, RTF {rtf:.2f}, on {len(clips)} clips")


async def main() -> bool:
    defaults = WakeSettings()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["wake", "stt"])
    parser.add_argument("--every", type=int, default=1, help="transcribe every nth clip")
    parser.add_argument("--score", type=float, default=defaults.score)
    parser.add_argument("--threshold", type=float, default=defaults.threshold)
    parser.add_argument("--models-dir", default=str(ROOT / "models"))
    parser.add_argument("--kokoro", type=Path, default=ROOT / "build/kokoro")
    parser.add_argument("--cache", type=Path, default=ROOT / "build/synthetic-takes")
    options = parser.parse_args()
    settings = Settings(
        models_dir=options.models_dir,
        wake=WakeSettings(score=options.score, threshold=options.threshold),
        tts=TtsSettings(provider="none"),
    )
    passed = options.only == "stt" or await bench_wake(settings, options)
    if options.only != "wake":
        await bench_stt(settings, options.every)
    return passed


if __name__ == "__main__":
    raise SystemExit(0 if trio.run(main) else 1)

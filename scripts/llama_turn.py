"""One spoken turn against a real llama-server with SmolLM2-135M-Instruct (Apache-2.0).

Takes llama-server from PATH, or else installs conda-forge's with micromamba. Needs the `gguf`
package, espeak-ng and the speech models. Downloads go to build/llama.
"""

import argparse
import io
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import gguf
import httpx
import numpy as np
import safetensors
import soundfile
import soxr

ROOT = Path(__file__).resolve().parent.parent
HUB = os.environ.get("HF_ENDPOINT", "https://huggingface.co")
MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
QUESTION = "What is the capital of France?"
START_SECONDS = 120


def find_server(folder: Path) -> str:
    places = os.pathsep.join([os.environ["PATH"], str(folder / "env/bin")])
    if not shutil.which("llama-server", path=places) and shutil.which("micromamba"):
        create = ["micromamba", "create", "-q", "-y", "-p", str(folder / "env")]
        subprocess.run([*create, "-c", "conda-forge", "llama.cpp=*=cpu*"], check=True)
    return shutil.which("llama-server", path=places) or sys.exit(
        "Put llama-server on PATH, or install micromamba so that it can be fetched."
    )


def download(model: str, name: str) -> bytes:
    reply = httpx.get(f"{HUB}/{model}/resolve/main/{name}", follow_redirects=True, timeout=120)
    return reply.raise_for_status().content


def write_gguf(path: Path, model: str = MODEL) -> None:
    fetch = partial(download, model)
    config, tokenizer = json.loads(fetch("config.json")), json.loads(fetch("tokenizer.json"))
    heads = {"q": config["num_attention_heads"], "k": config["num_key_value_heads"]}
    writer = gguf.GGUFWriter(draft := path.with_suffix(".part"), "llama")
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(heads["q"])
    writer.add_head_count_kv(heads["k"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])

    vocabulary, merges = tokenizer["model"]["vocab"], tokenizer["model"]["merges"]
    tokens = sorted(vocabulary, key=vocabulary.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    kinds = gguf.TokenType
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.CONTROL if t in special else kinds.NORMAL for t in tokens])
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(json.loads(fetch("tokenizer_config.json"))["chat_template"])

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, stored in safetensors.deserialize(fetch("model.safetensors")):
        # numpy has no bfloat16, which is the upper half of a float32.
        halves = np.frombuffer(stored["data"], np.uint16).reshape(stored["shape"])
        weights = (halves.astype(np.uint32) << 16).view(np.float32)
        for letter, count in heads.items():
            if f".{letter}_proj." in name:  # llama.cpp rotates neighbours, not halves, of a head
                by_head = weights.reshape(count, 2, -1, weights.shape[1])
                weights = by_head.swapaxes(1, 2).reshape(weights.shape)
        small = weights.astype(np.float16) if weights.ndim > 1 else weights
        writer.add_tensor(names.get_name(name, try_suffixes=(".weight",)), small)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    draft.replace(path)


@contextmanager
def serving(program: str, model: Path, *more_flags: str) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    url, log_path = f"http://127.0.0.1:{port}", model.with_name("server.log")
    flags = f"--host 127.0.0.1 --port {port} --ctx-size 2048 --predict 60 --temp 0 --threads 1"
    command = [program, "--model", str(model), *flags.split(), *more_flags]
    with log_path.open("wb") as log, subprocess.Popen(command, stdout=log, stderr=log) as server:
        try:
            deadline = time.monotonic() + START_SECONDS
            while not is_ready(url):
                if server.poll() is not None or time.monotonic() > deadline:
                    sys.exit(f"llama-server did not start: see {log_path}")
                time.sleep(0.2)
            yield f"{url}/v1"
        finally:
            server.kill()


def is_ready(url: str) -> bool:
    with suppress(httpx.TransportError):
        return httpx.get(f"{url}/health", trust_env=False).is_success
    return False


def record_question(path: Path) -> None:
    wake, rate = soundfile.read(ROOT / "tests/fixtures/wake.flac", dtype="float32")
    spoken = subprocess.check_output(
        ["espeak-ng", "-v", "en-us", "-s", "140", "--stdout", QUESTION]
    )
    question, its_rate = soundfile.read(io.BytesIO(spoken), dtype="float32")
    parts = [wake, np.zeros(rate // 5), soxr.resample(question, its_rate, rate)]
    soundfile.write(path, np.concatenate(parts), rate)


def take_turn(base_url: str, home: Path) -> bool:
    question, answer = home / "question.wav", home / "answer.wav"
    record_question(question)
    settings = {
        "HOME": str(home),
        "MODELS_DIR": os.environ.get("VOICE_PET_MODELS_DIR") or str(ROOT / "models"),
        "LOCALE": "en-US",
        "LLM_SERVICE": "llama.cpp",
        "LLM_BASE_URL": base_url,
        "LLM_MODEL": "smollm2",
        "LLM_FIRST_TOKEN_SECONDS": "60",
    }
    env = {name: value for name, value in os.environ.items() if not name.startswith("VOICE_PET_")}
    env |= {f"VOICE_PET_{name}": value for name, value in settings.items()}
    command = [sys.executable, "-m", "voice_pet", "run-file", str(question), "--json"]
    command += ["--show-text", "--output", str(answer)]
    turn = subprocess.run(command, env=env, cwd=home, stdout=subprocess.PIPE, encoding="utf-8")
    print(turn.stdout, end="")
    spoken = [e for e in map(json.loads, turn.stdout.splitlines()) if e["event"] == "spoken"]
    said = [e["text"] for e in spoken if (e["mode"], e["outcome"]) == ("normal", "completed")]
    return turn.returncode == 0 and "Paris" in "".join(said) and soundfile.read(answer)[0].any()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dir", type=Path, default=ROOT / "build/llama")
    folder = parser.parse_args().dir.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    program, model = find_server(folder), folder / "smollm2.gguf"
    if not model.exists():
        write_gguf(model)
    with serving(program, model) as base_url, tempfile.TemporaryDirectory() as home:
        if not take_turn(base_url, Path(home)):
            sys.exit("The turn did not end with Paris said aloud.")
    print("The model's answer was spoken.")


if __name__ == "__main__":
    main()

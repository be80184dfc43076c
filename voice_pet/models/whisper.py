"""Imports Whisper from its publisher's safetensors into graphs that sherpa-onnx runs.

Whisper was trained on 30 seconds of audio, and loses words or repeats itself when given less.
Encoding it all is slow, and most of it is silence. So the encoder gets the speech, a second of
silence, and `STAND_INS` rows spread over the rest, each weighted in attention by the number of
rows that it stands for.

Products are in 8 bits. The feed-forward layers' second product needs `linear_by_rows`, or its
rounding costs more accuracy than all of the above.

The decoder keeps only the cache that it has filled, and scores only Chinese and English tokens.
It writes nothing where Whisper itself judges that nobody speaks, which sherpa-onnx never asks.
"""

import base64
import json
import re
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import safe_open

from voice_pet.models.whisper_onnx import FLOAT, INT64, Array, Graph, Operand, quantize_rows

HEAD = 64  # every size of Whisper has heads of this width
POSITIONS = 1500  # the encoder's 30 seconds
MELS = 80
TAIL_FRAMES = 100
STAND_INS = 64
CANDIDATES = 16  # tokens that are scored again, without rounding the activations
END, START, ENGLISH, CHINESE = 50257, 50258, 50259, 50260
TRANSLATE, TRANSCRIBE, START_LM, START_PREVIOUS, NO_SPEECH, NO_TIMESTAMPS = range(50358, 50364)
BLANK = 220
NEVER = -1e9

_LAST = 2**31
# Letters, digits, common marks and Chinese. Brackets would open a description of a sound.
_SPEECH = re.compile(r"[ -!$-',-.0-:?A-Za-z\u2010-\u2027\u3000-\u300b\u4e00-\u9fff！％，：；？]*")


def import_whisper(name: str, source: Path, target: Path) -> None:
    """Reads model.safetensors and vocab.json in `source`, and writes the model into `target`."""
    tokens = _token_bytes(source / "vocab.json")
    with safe_open(source / "model.safetensors", "numpy") as weights:
        encoder = _Encoder(weights)
        encoder.build()
        encoder.save(target / "encoder.int8.onnx", _metadata(name, encoder))
        decoder = _Decoder(weights)
        decoder.build(tokens)
        decoder.save(target / "decoder.int8.onnx", {})
    lines = (b"%s %d\n" % (base64.b64encode(text), number) for number, text in enumerate(tokens))
    (target / "tokens.txt").write_bytes(b"".join(lines))


class _Half(Graph):
    """What the encoder and the decoder share. Activations are [time, width]: there is no batch."""

    def __init__(self, weights: Any) -> None:
        super().__init__()
        self._weights = weights
        self.width = len(self.weight("encoder.layer_norm.bias"))
        self.heads = self.width // HEAD
        self.depth = sum(key.endswith("fc1.bias") for key in weights.keys()) // 2  # noqa: SIM118

    def weight(self, name: str) -> Array:
        return np.asarray(self._weights.get_tensor(f"model.{name}"), np.float32)

    def norm(self, x: str, name: str) -> str:
        gain, bias = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        return self.op("LayerNormalization", x, gain, bias)

    def dense(self, x: str, name: str) -> str:
        return self.linear(x, self.weight(f"{name}.weight"), self.weight(f"{name}.bias"))

    def project(self, x: str, attention: str, which: str) -> list[str]:
        """Those of "qkv" that `which` names, in one product; each is [head, time, HEAD]."""
        weights, biases = [], []
        for letter in which:
            name = f"{attention}.{letter}_proj"
            scale = np.float32(HEAD**-0.5 if letter == "q" else 1)
            weights.append(self.weight(f"{name}.weight") * scale)
            unbiased = letter == "k"
            bias = np.zeros(self.width, np.float32) if unbiased else self.weight(f"{name}.bias")
            biases.append(bias * scale)
        x = self.linear(x, np.concatenate(weights), np.concatenate(biases))
        x = self.op("Transpose", self.op("Reshape", x, [0, -1, HEAD]), perm=[1, 0, 2])
        return self.ops("Split", len(which), x, axis=0)

    def attend(self, query: str, keys: str, values: str, name: str, mask: str = "") -> str:
        """With no mask, each key ends in its row's log weight, which the query picks up."""
        if mask:
            scores = self.op("Add", self.op("FusedMatMul", query, keys, transB=1), mask)
        else:
            query = self.op("Pad", query, [0, 0, 0, 0, 0, 1], 1.0)
            scores = self.op("FusedMatMul", query, keys, transB=1)
        x = self.op("MatMul", self.op("Softmax", scores), values)
        x = self.op("Reshape", self.op("Transpose", x, perm=[1, 0, 2]), [-1, self.width])
        return self.dense(x, f"{name}.out_proj")

    def feed_forward(self, x: str, layer: str) -> str:
        hidden = self.dense(self.norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1")
        weight, bias = self.weight(f"{layer}.fc2.weight"), self.weight(f"{layer}.fc2.bias")
        return self.op("Add", x, self.linear_by_rows(self.op("Gelu", hidden), weight, bias))

    def length(self, x: str) -> str:
        return self.op("Shape", x, start=0, end=1)

    def span(self, x: Operand, start: Operand, end: Operand, axis: int) -> str:
        return self.op("Slice", x, start, end, [axis])


class _Encoder(_Half):
    def build(self) -> None:
        x = self._with_silence(self.input("mel", FLOAT, [1, MELS, "frames"]))
        for name, stride in ("encoder.conv1", 1), ("encoder.conv2", 2):
            kernel, bias = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
            x = self.op("Gelu", self.op("Conv", x, kernel, bias, pads=[1, 1], strides=[stride]))
        x, weights = self._with_stand_ins(self.op("Transpose", self.op("Squeeze", x, [0])))
        for index in range(self.depth):
            layer = f"encoder.layers.{index}"
            normed = self.norm(x, f"{layer}.self_attn_layer_norm")
            query, keys, values = self.project(normed, f"{layer}.self_attn", "qkv")
            keys = self.op("Concat", keys, weights, axis=2)
            x = self.op("Add", x, self.attend(query, keys, values, f"{layer}.self_attn"))
            x = self.feed_forward(x, layer)
        x = self.norm(x, "encoder.layer_norm")
        layers = (f"decoder.layers.{index}.encoder_attn" for index in range(self.depth))
        pairs = [self.project(x, layer, "kv") for layer in layers]
        weighted = [self.op("Concat", keys, weights, axis=2) for keys, _ in pairs]
        self.output("n_layer_cross_k", self.op("Concat", *weighted, axis=0))
        self.output("n_layer_cross_v", self.op("Concat", *(values for _, values in pairs), axis=0))

    def _with_silence(self, mel: str) -> str:
        """Swaps sherpa-onnx's padding, which is zeros, for a little of what silence looks like."""
        sounding = self.op("Sign", self.op("ReduceL1", mel, axes=[0, 1], keepdims=0))
        frames = self.op("Add", self.op("ArgMax", sounding, select_last_index=1), 1)
        mel = self.span(mel, [0], frames, 2)
        # Whisper's features lie within 2 of their peak, and above -1.5.
        floor = self.op("Max", self.op("Sub", self.op("ReduceMax", mel, keepdims=0), 2.0), -1.5)
        return self.op("Pad", mel, [0, 0, 0, 0, 0, TAIL_FRAMES], floor)

    def _with_stand_ins(self, x: str) -> tuple[str, str]:
        """Adds positions and stand-ins; also gives each row's log weight, as [head, time, 1]."""
        x = self.span(x, [0], [-1], 0)  # the last row saw the convolutions' edge
        heard = self.length(x)
        first = self.op("Cast", heard, to=FLOAT)
        each = self.op("Div", self.op("Sub", float(POSITIONS), first), float(STAND_INS))
        middles = self.op("Mul", each, np.arange(STAND_INS, dtype=np.float32) + np.float32(0.5))
        middles = self.op("Cast", self.op("Add", first, middles), to=INT64)
        rows = self.op("Range", 0, self.op("Squeeze", heard), 1)
        places = self.op("Concat", rows, middles, axis=0)
        positions = self.op("Gather", self.weight("encoder.embed_positions.weight"), places)
        x = self.op("Add", self.op("Pad", x, [0, 0, STAND_INS, 0], mode="edge"), positions)
        weights = self.op("Expand", self.op("Log", each), [STAND_INS])
        weights = self.op("Pad", weights, self.op("Concat", heard, [0], axis=0))
        return x, self.op("Expand", self.op("Unsqueeze", weights, [1]), [self.heads, 1, 1])


class _Decoder(_Half):
    def build(self, tokens: list[bytes]) -> None:
        numbers = self.op("Reshape", self.input("tokens", INT64, [1, "new"]), [-1])
        caches = [self.input(f"in_n_layer_self_{kind}_cache", FLOAT) for kind in "kv"]
        cross = [self._layers(self.input(f"n_layer_cross_{kind}", FLOAT)) for kind in "kv"]
        offset = self.input("offset", INT64, [1])
        end = self.op("Add", offset, self.length(numbers))

        shape = self.op("Concat", [self.depth * self.heads], offset, [HEAD], axis=0)
        past = [
            self._layers(self.op("Reshape", self.span(cache, [0], offset, 2), shape, allowzero=1))
            for cache in caches
        ]
        embedding = self.weight("decoder.embed_tokens.weight")
        self._table, self._scales = map(self.constant, quantize_rows(embedding))
        positions = self.weight("decoder.embed_positions.weight")
        x = self.op("Add", self._embed(numbers), self.span(positions, offset, end, 0))
        zeros = self.op("ConstantOfShape", self.op("Concat", self.length(numbers), end, axis=0))
        diagonal = self.op("Squeeze", self.op("Add", offset, 1))
        mask = self.op("Trilu", self.op("Add", zeros, NEVER), diagonal)

        present: tuple[list[str], list[str]] = [], []
        for index in range(self.depth):
            layer = f"decoder.layers.{index}"
            normed = self.norm(x, f"{layer}.self_attn_layer_norm")
            query, *new = self.project(normed, f"{layer}.self_attn", "qkv")
            for kept, old, added in zip(present, past, new, strict=True):
                kept.append(self.op("Concat", old[index], added, axis=1))
            keys, values = (kept[index] for kept in present)
            x = self.op("Add", x, self.attend(query, keys, values, f"{layer}.self_attn", mask))
            normed = self.norm(x, f"{layer}.encoder_attn_layer_norm")
            [query] = self.project(normed, f"{layer}.encoder_attn", "q")
            keys, values = (layers[index] for layers in cross)
            x = self.op("Add", x, self.attend(query, keys, values, f"{layer}.encoder_attn"))
            x = self.feed_forward(x, layer)

        x = self.norm(x, "decoder.layer_norm")
        logits = self._logits(self.span(x, [-1], [_LAST], 0), embedding, tokens)
        wordless = self.op("And", self.op("Equal", offset, 0), self._wordless(x, embedding))
        end_at_once = np.where(np.arange(END + 1) == END, 0, NEVER).astype(np.float32)
        self.output("logits", self.op("Where", wordless, end_at_once, logits))
        for kind, kept in zip("kv", present, strict=True):
            cache = self.op("Unsqueeze", self.op("Concat", *kept, axis=0), [0])
            self.output(f"out_n_layer_self_{kind}_cache", cache)

    def _embed(self, numbers: str) -> str:
        rows = self.op("Cast", self.op("Gather", self._table, numbers), to=FLOAT)
        return self.op("Mul", rows, self.op("Gather", self._scales, numbers))

    def _logits(self, x: str, embedding: Array, tokens: list[bytes]) -> str:
        texts = (token.decode(errors="ignore") for token in tokens)  # half a character may stay
        allowed = np.array([n for n, text in enumerate(texts) if _SPEECH.fullmatch(text)] + [END])
        rough = self.linear(x, embedding[allowed], np.zeros(len(allowed), np.float32))
        _, best = self.ops("TopK", 2, self.op("Reshape", rough, [-1]), [CANDIDATES], sorted=0)
        best = self.op("Gather", allowed, best)
        exact = self.op("MatMul", self._embed(best), self.op("Reshape", x, [-1]))
        logits = self.op("ScatterElements", np.full(END + 1, NEVER, np.float32), best, exact)
        return self.op("Reshape", logits, [1, 1, -1])

    def _wordless(self, x: str, embedding: Array) -> str:
        """After the start token, Whisper names the language or says that nobody speaks."""
        choices = embedding[ENGLISH : NO_SPEECH + 1].T.copy()
        odds = self.op("Softmax", self.op("MatMul", self.op("Gather", x, 0), choices))
        nobody = self.op("Greater", self.op("Gather", odds, [NO_SPEECH - ENGLISH]), 0.6)
        not_chinese = self.op("Less", self.op("Gather", odds, [CHINESE - ENGLISH]), 0.02)
        not_english = self.op("Less", self.op("Gather", odds, [0]), 0.25)
        return self.op("And", nobody, self.op("And", not_chinese, not_english))

    def _layers(self, stacked: str) -> list[str]:
        return self.ops("Split", self.depth, stacked, axis=0)


def _token_bytes(vocabulary: Path) -> list[bytes]:
    """vocab.json writes each unprintable byte as a character from U+0100 up."""
    printable = [*range(33, 127), *range(161, 173), *range(174, 256)]
    others = (byte for byte in range(256) if byte not in printable)
    to_byte = {256 + index: byte for index, byte in enumerate(others)}
    numbers = json.loads(vocabulary.read_bytes())
    texts = sorted(numbers, key=numbers.get)[:END]
    return [text.translate(to_byte).encode("latin-1") for text in texts if text]


def _metadata(name: str, half: _Half) -> dict[str, object]:
    sizes = {"state": half.width, "head": half.heads, "layer": half.depth}
    return {
        **{f"n_{side}_{key}": size for side in ("audio", "text") for key, size in sizes.items()},
        "model_type": name,
        "version": 1,
        "n_mels": MELS,
        "n_vocab": END + 1,
        "n_audio_ctx": POSITIONS,
        "n_text_ctx": len(half.weight("decoder.embed_positions.weight")),
        "is_multilingual": 1,
        "all_language_codes": "en,zh",
        "all_language_tokens": f"{ENGLISH},{CHINESE}",
        "sot_sequence": f"{START},{ENGLISH},{TRANSCRIBE}",
        "sot": START,
        "sot_index": 0,
        "sot_lm": START_LM,
        "sot_prev": START_PREVIOUS,
        "eot": END,
        "blank_id": BLANK,
        "no_speech": NO_SPEECH,
        "no_timestamps": NO_TIMESTAMPS,
        "transcribe": TRANSCRIBE,
        "translate": TRANSLATE,
    }

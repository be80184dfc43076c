"""A small writer of ONNX graphs, with the layers that Whisper is made of."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

Array: TypeAlias = NDArray[Any]
Operand: TypeAlias = str | Array | list[int] | int | float  # a value's name, or a constant

FLOAT, INT64 = onnx.TensorProto.FLOAT, onnx.TensorProto.INT64

_CONTRIB = {"DynamicQuantizeMatMul", "FusedMatMul", "Gelu"}
_CONTRIB_DOMAIN = "com.microsoft"
_IR_VERSION = 8
_OPSET = 17


def quantize_rows(weight: Array) -> tuple[Array, Array]:
    """int8 values, and each row's scale."""
    scale = np.maximum(np.abs(weight).max(axis=-1, keepdims=True), 1e-12) / np.float32(127)
    return np.rint(weight / scale).astype(np.int8), scale


class Graph:
    def __init__(self) -> None:
        self._graph = onnx.GraphProto(name="whisper")

    def input(self, name: str, kind: int, shape: list[str | int] | None = None) -> str:
        self._graph.input.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, name: str, value: str) -> None:
        self._graph.node.append(helper.make_node("Identity", [value], [name]))
        self._graph.output.append(helper.make_tensor_value_info(name, FLOAT, None))

    def constant(self, value: Operand) -> str:
        if isinstance(value, str):
            return value
        if not isinstance(value, np.ndarray):
            value = np.array(value, np.float32 if isinstance(value, float) else np.int64)
        name = f"c{len(self._graph.initializer)}"
        self._graph.initializer.append(numpy_helper.from_array(value, name))
        return name

    def ops(self, kind: str, count: int, *inputs: Operand, **attributes: Any) -> list[str]:
        """Adds a node that has `count` results."""
        names = [f"v{len(self._graph.node)}_{index}" for index in range(count)]
        domain = _CONTRIB_DOMAIN if kind in _CONTRIB else None
        operands = [self.constant(value) for value in inputs]
        self._graph.node.append(
            helper.make_node(kind, operands, names, domain=domain, **attributes)
        )
        return names

    def op(self, kind: str, *inputs: Operand, **attributes: Any) -> str:
        return self.ops(kind, 1, *inputs, **attributes)[0]

    def linear(self, x: str, weight: Array, bias: Array | None) -> str:
        """`x @ weight.T + bias`, in 8 bits. Signed weights would overflow on CPUs without VNNI."""
        values, scale = quantize_rows(weight)
        zero = np.full(len(values), 128, np.uint8)
        unsigned = (values.T.astype(np.int16) + zero).astype(np.uint8)
        biases = [] if bias is None else [bias]
        return self.op("DynamicQuantizeMatMul", x, unsigned, scale.ravel(), zero, *biases)

    def linear_by_rows(self, x: str, weight: Array, bias: Array) -> str:
        """`linear`, with each row of `x` rounded to a scale of its own.

        ONNX Runtime rounds all rows to one scale. Whisper has a few rows with huge values, and on
        their scale the rest would round to almost nothing.
        """
        peak = self.op("Add", self.op("ReduceMax", self.op("Abs", x), axes=[-1]), 1e-6)
        product = self.linear(self.op("Div", x, peak), weight, None)
        return self.op("Add", self.op("Mul", product, peak), bias)

    def save(self, path: Path, metadata: Mapping[str, object]) -> None:
        opsets = [helper.make_opsetid("", _OPSET), helper.make_opsetid(_CONTRIB_DOMAIN, 1)]
        model = helper.make_model(self._graph, opset_imports=opsets, ir_version=_IR_VERSION)
        helper.set_model_props(model, {key: str(value) for key, value in metadata.items()})
        path.write_bytes(model.SerializeToString())

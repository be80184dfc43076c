"""The arithmetic of the Whisper import."""

import numpy as np
from onnx.reference import ReferenceEvaluator
from onnx.reference.op_run import OpRun

from voice_pet.models.whisper_onnx import FLOAT, Graph


class DynamicQuantizeMatMul(OpRun):
    """ONNX Runtime's operator, which rounds all of its input to one 8-bit scale."""

    op_domain = "com.microsoft"

    def _run(self, x, weight, scale, zero, bias=0):
        step = (max(x.max(), 0) - min(x.min(), 0)) / 255
        product = (np.rint(x / step) * step) @ ((weight.astype("f") - zero) * scale) + bias
        return (product.astype("f"),)


def test_one_huge_row_does_not_cost_the_others_their_precision(tmp_path):
    random = np.random.default_rng(0)
    x, weight, bias = (random.normal(size=size).astype("f") for size in [(8, 64), (16, 64), 16])
    x[0] *= 300
    graph = Graph()
    graph.input("x", FLOAT)
    graph.output("shared", graph.linear("x", weight, bias))
    graph.output("own", graph.linear_by_rows("x", weight, bias))
    graph.save(tmp_path / "model.onnx", {})
    model = ReferenceEvaluator(str(tmp_path / "model.onnx"), new_ops=[DynamicQuantizeMatMul])
    exact = x @ weight.T + bias
    shared, own = (np.std((y - exact)[1:]) / np.std(exact[1:]) for y in model.run(None, {"x": x}))
    assert own < 0.02 < 0.5 < shared

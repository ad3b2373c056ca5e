"""A small builder of ONNX graphs, so that a network reads as a series of calls."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper
from torch import Tensor

RUNTIME_DOMAIN = "com.microsoft"
RUNTIME_OPERATORS = {"BiasGelu", "MatMulIntegerToFloat", "MultiHeadAttention"}
OPSETS = [helper.make_opsetid("", 21), helper.make_opsetid(RUNTIME_DOMAIN, 1)]
IR_VERSION = 10

type Value = str | Tensor | np.ndarray | np.generic
"""The name of a value in the graph, or a constant."""


class Graph:
    def __init__(self, name: str) -> None:
        self._name = name
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def __call__(self, operator: str, *inputs: Value, **attributes: Any) -> str:
        return self.several(1, operator, *inputs, **attributes)[0]

    def several(self, count: int, operator: str, *inputs: Value, **attributes: Any) -> list[str]:
        name = f"{self._name}.{len(self._nodes)}"
        outputs = [f"{name}.{number}" for number in range(count)]
        domain = RUNTIME_DOMAIN if operator in RUNTIME_OPERATORS else ""
        named = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        self._nodes.append(
            helper.make_node(operator, named, outputs, name, domain=domain, **attributes)
        )
        return outputs

    def finish(self, inputs: Mapping[str, int], outputs: Sequence[str]) -> onnx.GraphProto:
        """`inputs` gives each one's element type. Outputs are floats."""
        return helper.make_graph(
            self._nodes,
            self._name,
            [helper.make_tensor_value_info(name, kind, None) for name, kind in inputs.items()],
            [helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None) for name in outputs],
            self._constants,
        )

    def model(self, inputs: Mapping[str, int], outputs: Sequence[str]) -> onnx.ModelProto:
        graph = self.finish(inputs, outputs)
        return helper.make_model(graph, opset_imports=OPSETS, ir_version=IR_VERSION)

    def _constant(self, value: Value) -> str:
        name = f"{self._name}.constant.{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name

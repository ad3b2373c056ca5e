"""Turn a network into the ONNX files that ship: one for the layers up to each exit.

A file takes many sentences' tokens end to end. Attention runs for each sentence apart, each token
is quantised by a scale of its own, and products are summed as integers. So a sentence gets exactly
the same result alone as in any batch.
"""

from collections.abc import Iterable
from functools import partial, reduce
from itertools import pairwise
from pathlib import Path

import numpy as np
import onnx
import torch
from onnxruntime.quantization.matmul_nbits_quantizer import (
    DefaultWeightOnlyQuantConfig,
    MatMulNBitsQuantizer,
)
from torch import Tensor, nn

from countwise.articles.tagger import exit_file
from countwise_training.tagger.batches import PADDING
from countwise_training.tagger.network import Network
from countwise_training.tagger.onnx_graph import Graph
from countwise_training.tagger.quantise import Inputs, quantise

FLOAT, INT64 = onnx.TensorProto.FLOAT, onnx.TensorProto.INT64
FIRST_AXIS, LAST_AXIS = np.array([0]), np.array([-1])
BYTE_MIDDLE, BYTE_TOP, BYTE_LEVELS = np.uint8(128), 255, 127
EMBEDDING_BLOCK = 128
COMMON_TOKENS = 4_000  # The vocabulary is in order of frequency.


def export_network(network: Network, samples: Iterable[Tensor], folder: Path) -> None:
    """`samples` are training batches, which show what each layer's inputs are like."""
    seen = _watch_inputs(network.eval().requires_grad_(False), samples)
    for first, last in pairwise((0, *network.design.exits)):
        stage = Stage(seen)
        hidden = "tokens" if first else stage.embed(network)
        for layer in network.layers[first:last]:
            hidden = stage.encode(layer, hidden)
        logits = stage.classify(network.heads[str(last)], hidden)
        inputs = {"tokens": FLOAT if first else INT64, "lengths": INT64}
        model = stage.graph.model(inputs, [hidden, logits])
        file = folder / exit_file(network.design.name, last)
        onnx.save(model if first else _with_small_words(model, stage), file)


def _watch_inputs(network: Network, samples: Iterable[Tensor]) -> dict[nn.Module, Inputs]:
    linears = [
        module
        for name, module in network.named_modules()
        if isinstance(module, nn.Linear) and not name.endswith(("key", "value"))  # as the query's
    ]
    seen: dict[nn.Module, Inputs] = {linear: Inputs(linear.in_features) for linear in linears}
    real: Tensor
    for linear in linears:
        linear.register_forward_pre_hook(lambda module, given: seen[module].add(given[0][real]))
    for batch in samples:
        real = batch[..., 0] != PADDING
        network(batch)
    return seen


class Stage:
    def __init__(self, seen: dict[nn.Module, Inputs]) -> None:
        self.graph = Graph("stage")
        self.rare_words = ""
        self._seen = seen

    def embed(self, network: Network) -> str:
        """At the first stage a token is its id and its position."""
        op = self.graph
        ids, positions = (op("Gather", "tokens", np.int64(column), axis=1) for column in (0, 1))
        placed = op("Gather", network.places.weight, positions)
        return self._add_and_norm(network.norm, self._look_up(network.words.weight, ids), placed)

    def _look_up(self, words: Tensor, ids: str) -> str:
        """Common tokens get eight bits. Each table has a row of zeros for the other's tokens."""
        op, zeros = self.graph, torch.zeros_like(words[:1])
        common = torch.cat([words[:COMMON_TOKENS], zeros])
        steps = common.abs().amax(0) / BYTE_LEVELS
        as_bytes = (common / steps).round().to(torch.int8)
        found = op("Gather", as_bytes, op("Min", ids, np.int64(COMMON_TOKENS)))
        rare_ids = op("Max", op("Sub", ids, np.int64(COMMON_TOKENS - 1)), np.int64(0))
        self.rare_words = op("Gather", torch.cat([zeros, words[COMMON_TOKENS:]]), rare_ids)
        return op("Add", op("Mul", op("Cast", found, to=FLOAT), steps), self.rare_words)

    def encode(self, layer: nn.Module, hidden: str) -> str:
        attention, mixer, output = layer.attention.self, layer.attention.output, layer.output
        projected = self._linear(hidden, attention.query, attention.key, attention.value)
        attended = self._attend(self.graph("Add", *projected), attention.num_attention_heads)
        hidden = self._add_and_norm(mixer.LayerNorm, hidden, *self._linear(attended, mixer.dense))
        wide = self.graph("BiasGelu", *self._linear(hidden, layer.intermediate.dense))
        narrow = self._linear(wide, output.dense, after_gelu=True)
        return self._add_and_norm(output.LayerNorm, hidden, *narrow)

    def classify(self, head: nn.Sequential, hidden: str) -> str:
        inner = self.graph("BiasGelu", *self._linear(hidden, head[0]))
        return self.graph("Add", *self._linear(inner, head[-1]))

    def _linear(
        self, rows: str, *joined: nn.Linear, after_gelu: bool = False
    ) -> tuple[str, Tensor]:
        """The product and the bias apart, since the next operator often adds a bias for free."""
        op = self.graph
        weight, bias = (torch.cat([getattr(x, p) for x in joined]) for p in ("weight", "bias"))
        layer = quantise(weight, bias, self._seen[joined[0]], after_gelu=after_gelu)
        rows = op("Sub", rows, layer.centre)
        if after_gelu:  # Nothing is negative now, so the byte needs no sign.
            sizes, zero = rows, np.uint8(0)
        else:
            rows = op("Mul", rows, layer.gain)
            sizes, zero = op("Abs", rows), BYTE_MIDDLE
        peaks = op("ReduceMax", sizes, LAST_AXIS)
        step = np.float32(1 / (BYTE_TOP - zero))
        steps = op("Mul", op("Squeeze", peaks, LAST_AXIS), step)
        zeros = op("Expand", zero, op("Shape", steps))
        as_bytes = op("QuantizeLinear", rows, steps, zeros, axis=0)
        product = op("MatMulIntegerToFloat", as_bytes, layer.weights, step, layer.scales, zero)
        return op("Mul", product, peaks), layer.bias

    def _attend(self, projected: str, heads: int) -> str:
        one = Graph(f"{projected}.sentence")
        parts = one.several(
            3, "Split", one("Unsqueeze", "projected", FIRST_AXIS), axis=-1, num_outputs=3
        )
        attended = one("Squeeze", one("MultiHeadAttention", *parts, num_heads=heads), FIRST_AXIS)
        sentences = self.graph("SplitToSequence", projected, "lengths")
        mapped = self.graph(
            "SequenceMap", sentences, body=one.finish({"projected": FLOAT}, [attended])
        )
        return self.graph("ConcatFromSequence", mapped, axis=0)

    def _add_and_norm(self, norm: nn.LayerNorm, rows: str, added: str, *bias: Tensor) -> str:
        # Several times quicker than the runtime's fused SkipLayerNormalization
        total = reduce(partial(self.graph, "Add"), (rows, *bias), added)
        return self.graph("LayerNormalization", total, norm.weight, norm.bias, epsilon=norm.eps)


def _with_small_words(model: onnx.ModelProto, stage: Stage) -> onnx.ModelProto:
    """Four bits for the other word embeddings, which are a third of the weights."""
    config = DefaultWeightOnlyQuantConfig(EMBEDDING_BLOCK, op_types_to_quantize=("Gather",), bits=4)
    others = [node.name for node in model.graph.node if stage.rare_words not in node.output]
    quantiser = MatMulNBitsQuantizer(model, algo_config=config, nodes_to_exclude=others)
    quantiser.process()
    small: onnx.ModelProto = quantiser.model.model
    return small

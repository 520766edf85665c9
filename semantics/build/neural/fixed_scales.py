"""Make a quantised network score a sentence the same, whatever else is in its batch.

ONNX Runtime rounds a layer's input to bytes on a scale that it takes from that input's extremes.
Here each scale is fixed, from sample sentences. An LSTM has no setting for that, so the words and
the states get two more columns, which always hold the extremes and which no weight reads.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
from onnx import helper, numpy_helper

from semantics.runtime.tables import Array

LSTM, QUANTISER = "DynamicQuantizeLSTM", "DynamicQuantizeLinear"
SATURATED = 30.0  # a bias that holds a gate fully open
GATES = 4  # input, output, forget and cell, in that order
USUAL = 99  # the percentile of the samples' extremes that a scale covers

Range = tuple[float, float]


def fix_scales(path: Path, samples: Iterable[dict[str, Array]]) -> None:
    model = onnx.load(path)
    ranges, editor = _ranges(model, samples), _Editor(model.graph)
    for node in list(model.graph.node):
        if node.op_type == LSTM:
            editor.add_lstm(node, ranges[node.input[0]])
        elif node.op_type == QUANTISER:
            editor.add_quantiser(node, ranges[node.input[0]])
        elif node.op_type == "MatMulInteger":
            editor.add_product(node)
        elif node.name not in editor.fused:
            editor.nodes.append(node)
    graph = model.graph
    constants = [numpy_helper.from_array(value, name) for name, value in editor.constants.items()]
    edited = helper.make_graph(editor.nodes, graph.name, graph.input, graph.output, constants)
    graph.CopyFrom(edited)
    onnx.save(model, path)


def _ranges(model: Any, samples: Iterable[dict[str, Array]]) -> dict[str, Range]:
    """Of each value that is rounded to bytes."""
    names = [node.input[0] for node in model.graph.node if node.op_type in (LSTM, QUANTISER)]
    probe = onnx.load_from_string(model.SerializeToString())
    probe.graph.output.extend(helper.make_empty_tensor_value_info(name) for name in names)
    session = onnxruntime.InferenceSession(probe.SerializeToString())
    extremes = np.array([[(v.min(), v.max()) for v in session.run(names, s)] for s in samples])
    lows = np.minimum(np.percentile(extremes[..., 0], 100 - USUAL, axis=0), 0)
    highs = np.maximum(np.percentile(extremes[..., 1], USUAL, axis=0), 1e-3)
    return dict(zip(names, zip(lows, highs, strict=True), strict=True))


class _Editor:
    """The nodes and constants of the graph that is being written."""

    def __init__(self, graph: Any) -> None:
        self.nodes: list[Any] = []
        self.constants = {each.name: numpy_helper.to_array(each) for each in graph.initializer}
        self.fused: set[str] = set()  # the names of nodes whose work another has taken over
        self._readers = {name: node for node in graph.node for name in node.input}
        self._writers = {name: node for node in graph.node for name in node.output}
        self._units = 0  # of an LSTM in one direction, as it was trained

    def _add(self, operation: str, source: str, *settings: Array) -> str:
        """A node whose other inputs are constants. Returns its output's name."""
        output = f"{source}/{operation}"
        names = [f"{output}/{number}" for number in range(len(settings))]
        self.constants.update(zip(names, settings, strict=True))
        self.nodes.append(helper.make_node(operation, [source, *names], [output]))
        return output

    def add_quantiser(self, node: Any, extremes: Range) -> None:
        (low, high), (_, scale, zero) = extremes, node.output
        self.constants[scale] = np.array((high - low) / 255, np.float32)
        self.constants[zero] = np.array(round(-255 * low / (high - low)), np.uint8)
        inputs = [node.input[0], scale, zero]
        self.nodes.append(helper.make_node("QuantizeLinear", inputs, node.output[:1]))

    def add_product(self, node: Any) -> None:
        """One node for the integer product, its conversion, its scaling and its bias."""
        source, weights, *zeros = node.input
        cast = self._readers[node.output[0]]
        scaling = self._readers[cast.output[0]]
        scales, bias = self._writers[scaling.input[1]], self._readers[scaling.output[0]]
        self.fused |= {cast.name, scaling.name, bias.name}
        self._skip_extremes(weights)
        biases = [name for name in bias.input if name in self.constants]
        inputs = [source, weights, *scales.input, *zeros, *biases]
        self.nodes.append(
            helper.make_node("MatMulIntegerToFloat", inputs, bias.output, domain="com.microsoft")
        )

    def add_lstm(self, node: Any, extremes: Range) -> None:
        source, weights, *_ = node.input
        if self._units:
            self._skip_extremes(weights)
        else:  # the first layer, which reads the words
            low, high = (np.array(extreme, np.float32) for extreme in extremes)
            one_more = np.array([0, 0, 0, 0, 0, 1])
            clipped = self._add("Clip", source, low, high)
            padded = self._add("Pad", clipped, one_more, low)
            node.input[0] = self._add("Pad", padded, one_more, high)
            self.constants[weights] = np.pad(self.constants[weights], ((0, 0), (0, 2), (0, 0)))
        size = next(each for each in node.attribute if each.name == "hidden_size")
        self._units, size.i = size.i, size.i + 2
        self._add_units(node)
        self.nodes.append(node)

    def _skip_extremes(self, name: str) -> None:
        """If the weights' last rows read the states, give them zeros for the new columns."""
        end = self.constants[name].shape[-2]
        if self._units and end >= 2 * self._units:
            places = [end - self._units] * 2 + [end] * 2
            self.constants[name] = np.insert(self.constants[name], places, 0, axis=-2)

    def _add_units(self, node: Any) -> None:
        """Two units whose cells rise and fall by 1 a word, as fast as any cell can."""
        _, weights, recurrent, biases, *_, scales, zeros, its_scales, its_zeros = node.input
        constants = self.constants
        constants[recurrent] = np.pad(constants[recurrent], ((0, 0), (0, 2), (0, 0)))
        for name in (weights, recurrent, zeros, its_zeros):
            constants[name] = _wider(constants[name], GATES, 0)
        for name in (scales, its_scales):
            constants[name] = _wider(constants[name], GATES, 1)
        constants[biases] = _wider(constants[biases], 2 * GATES, 0)  # of the input, then the state
        by_gate = constants[biases].reshape(2, 2 * GATES, -1)
        by_gate[:, :GATES, -2:] = SATURATED
        by_gate[:, GATES - 1, -1] = -SATURATED


def _wider(values: Array, parts: int, fill: int) -> Array:
    """With two more values at the end of each part of the last axis."""
    split = values.reshape(*values.shape[:-1], parts, -1)
    more = np.full((*split.shape[:-1], 2), fill, values.dtype)
    return np.concatenate([split, more], -1).reshape(*values.shape[:-1], -1)

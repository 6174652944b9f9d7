"""Pythia's forward pass: from ids to one vector for each, and from a vector to scores.

Products are written with `einsum`, which the browser's NumPy does several times faster than `@`.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from figures.model.weights import Array, output_table, rows, weights

LAYERS, HEADS, WIDTH = 6, 4, 128
_HEAD = WIDTH // HEADS
_TURNED = _HEAD // 4

NO_PAST = np.zeros((LAYERS, 0, HEADS, 2 * _HEAD))
"""A past holds each layer's key and value for each token. Later tokens never change them."""


Hidden = NDArray[np.bool_]
"""For each token that is read, the places that its attention may not draw on."""


class Pass(NamedTuple):
    vectors: Array
    """The final vector of each token."""
    past: Array
    """With those tokens added to it."""
    attention: Array
    """By layer, head and token: the share that it drew from each place."""


def _linear(name: str, x: Array) -> Array:
    y: Array = np.einsum("ti,oi->to", x, weights()[f"{name}.weight"]) + weights()[f"{name}.bias"]
    return y


def _norm(name: str, x: Array) -> Array:
    x = (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + 1e-5)
    y: Array = x * weights()[f"{name}.weight"] + weights()[f"{name}.bias"]
    return y


def _turn(x: Array, places: Array) -> Array:
    """Pairs of numbers are rotated by the token's place, which is how attention knows the order."""
    half = _TURNED // 2
    angles = places[:, None, None] / 10_000 ** (np.arange(half) / half)
    cos, sin = np.cos(angles), np.sin(angles)
    a, b, rest = x[..., :half], x[..., half:_TURNED], x[..., _TURNED:]
    return np.concatenate([a * cos - b * sin, b * cos + a * sin, rest], -1)


def softmax(scores: Array) -> Array:
    raised = np.exp(scores - scores.max(-1, keepdims=True))
    shares: Array = raised / raised.sum(-1, keepdims=True)
    return shares


def _attention(
    name: str, x: Array, past: Array, hidden: Hidden | None
) -> tuple[Array, Array, Array]:
    places = np.arange(len(past), len(past) + len(x), dtype=np.float64)
    mixed = _linear(f"{name}.query_key_value", x).reshape(len(x), HEADS, 3, _HEAD)
    query, key, value = _turn(mixed[:, :, 0], places), _turn(mixed[:, :, 1], places), mixed[:, :, 2]
    past = np.concatenate([past, np.concatenate([key, value], -1)])
    scores = np.einsum("thd,shd->hts", query, past[..., :_HEAD]) / np.sqrt(_HEAD)
    if hidden is not None:
        scores[:, hidden] = -1e30  # Finite, since padding may have nothing left to draw on.
    scores[:, places[:, None] < np.arange(len(past))] = -np.inf  # No token sees a later one.
    shares = softmax(scores)
    drawn = np.einsum("hts,shd->thd", shares, past[..., _HEAD:])
    return _linear(f"{name}.dense", drawn.reshape(x.shape)), past, shares


def _network(name: str, x: Array) -> Array:
    x = _linear(f"{name}.dense_h_to_4h", x)
    gelu = x / 2 * (1 + np.tanh(np.sqrt(2 / np.pi) * (x + 0.044715 * x * x * x)))
    return _linear(f"{name}.dense_4h_to_h", gelu)


def through_layers(x: Array, past: Array = NO_PAST, hidden: Hidden | None = None) -> Pass:
    """`x` has a row for each token."""
    pasts, attention = [], []
    for layer in range(LAYERS):
        name = f"layers.{layer}"
        normed = _norm(f"{name}.input_layernorm", x)
        drawn, longer, shares = _attention(f"{name}.attention", normed, past[layer], hidden)
        x = x + drawn + _network(f"{name}.mlp", _norm(f"{name}.post_attention_layernorm", x))
        pasts.append(longer)
        attention.append(shares)
    return Pass(_norm("final_layer_norm", x), np.stack(pasts), np.stack(attention))


def forward(ids: list[int], past: Array = NO_PAST) -> Pass:
    return through_layers(rows("embed_in", ids), past)


def scores(vector: Array) -> Array:
    """One for each token of the vocabulary."""
    found: Array = np.einsum("vi,i->v", output_table(), vector)
    return found

"""A small bidirectional LSTM that classifies token sequences, in numpy.

A token is a row of symbols (word, tag, distance to each drug...), whose embeddings are summed.
The states are max-pooled over the sentence, and joined by those at the two drugs.

Thinc's LSTM is not used because its backward pass is wrong: in Thinc 10.0, the weights' gradient
correlates only 0.3 to 0.5 with finite differences. A test compares this one with them.
Without any LSTM, classification F1 falls by 0.4 points in folds of the training documents, and by
nearly four, to 73.9, on DDI-2013's test set.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import softmax

Weights = dict[str, np.ndarray]

# Chosen on five folds of the training documents, within the time that training may take.
WIDTH = 64
HIDDEN = 64
EPOCHS = 10
BATCH = 32
RATE = 0.004
DROPOUT = 0.3
WORD_DROPOUT = 0.1
AVERAGING = 0.995
FEWEST_UPDATES = 200  # a small corpus gets more epochs


@dataclass(frozen=True, slots=True)
class Tokens:
    """`symbols` has one row for each token, with the word first. Symbol 0 stands for an unknown one."""

    symbols: np.ndarray
    a: int
    b: int


def initial_weights(embeddings: np.ndarray, classes: int, random: np.random.Generator) -> Weights:
    bias = np.zeros((2, 1, 4 * HIDDEN))
    bias[..., HIDDEN : 2 * HIDDEN] = 1  # the forget gate starts open
    weights = {
        "embeddings": embeddings,
        "input": random.normal(0, WIDTH**-0.5, (2, WIDTH, 4 * HIDDEN)),
        "state": random.normal(0, 0.5 * HIDDEN**-0.5, (2, HIDDEN, 4 * HIDDEN)),
        "bias": bias,
        "output": random.normal(0, 0.02, (6 * HIDDEN, classes)),
        "prior": np.zeros(classes),
    }
    return {name: array.astype(np.float32) for name, array in weights.items()}


def fit(
    weights: Weights, inputs: Sequence[Tokens], labels: np.ndarray, random: np.random.Generator
) -> Weights:
    """Adam on batches of similar length. Returns the running average of the weights."""
    mean, square, average = ({name: np.zeros_like(w) for name, w in weights.items()} for _ in range(3))
    lengths = np.array([len(tokens.symbols) for tokens in inputs])
    step = 0
    for _ in range(max(EPOCHS, FEWEST_UPDATES // -(-len(inputs) // BATCH))):
        batches = _batches(lengths * random.uniform(0.8, 1.2, len(lengths)), BATCH)
        for number in random.permutation(len(batches)):
            batch = batches[number]
            error, backward = forward(weights, [inputs[i] for i in batch], random)
            error[np.arange(len(batch)), labels[batch]] -= 1
            step += 1
            rate = RATE * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
            for name, gradient in backward(error / len(batch)).items():
                mean[name] += 0.1 * (gradient - mean[name])
                square[name] += 0.01 * (gradient * gradient - square[name])
                weights[name] -= rate * mean[name] / (np.sqrt(square[name]) + 1e-5)
                average[name] += (1 - AVERAGING) * (weights[name] - average[name])
            if step % 100 == 0:  # moments of rare words decay into denormal numbers, which are slow
                for moment in (mean["embeddings"], square["embeddings"]):
                    moment[np.abs(moment) < 1e-20] = 0
    return {name: array / (1 - AVERAGING**step) for name, array in average.items()}


def predict(weights: Weights, inputs: Sequence[Tokens]) -> np.ndarray:
    probabilities = np.zeros((len(inputs), len(weights["prior"])))
    for batch in _batches(np.array([len(tokens.symbols) for tokens in inputs]), 2 * BATCH):
        probabilities[batch] = forward(weights, [inputs[i] for i in batch])[0]
    return probabilities


def forward(
    weights: Weights, inputs: Sequence[Tokens], random: np.random.Generator | None = None
) -> tuple[np.ndarray, Callable[[np.ndarray], Weights]]:
    """The class probabilities, and a function that maps the logits' gradient to the weights' gradients.

    Dropout is applied if `random` is given.
    """
    kind = weights["input"].dtype
    lengths = np.array([len(tokens.symbols) for tokens in inputs])
    size, steps, columns = len(inputs), lengths.max(), inputs[0].symbols.shape[1]
    symbols = np.zeros((steps, size, columns), np.int32)
    for row, tokens in enumerate(inputs):
        symbols[: lengths[row], row] = tokens.symbols
    if random:
        symbols[..., 0] *= random.random((steps, size)) > WORD_DROPOUT
    lookup = sparse.csr_array(
        (np.ones(symbols.size, kind), symbols.ravel(), np.arange(0, symbols.size + 1, columns)),
        (steps * size, len(weights["embeddings"])),
    )
    time, rows = np.arange(steps)[:, None], np.arange(size)
    # This index reverses each sequence and leaves its padding at the end.
    mirror = np.where(time < lengths, lengths - 1 - time, time), rows

    def keep(*shape: int) -> np.ndarray:
        kept = (random.random(shape, np.float32) > DROPOUT) / (1 - DROPOUT) if random else np.ones(1)
        return kept.astype(kind)

    keep_in, keep_out = keep(steps, size, WIDTH), keep(size, 6 * HIDDEN)
    embedded = (lookup @ weights["embeddings"]).reshape(steps, size, WIDTH) * keep_in
    both, lstm_backward = _lstm(weights, np.stack([embedded, embedded[mirror]]))
    states = np.concatenate([both[0], both[1][mirror]], axis=2)
    peaks = (states - 2 * (time >= lengths)[..., None].astype(kind)).argmax(axis=0)
    picks = [(peaks, rows[:, None], np.arange(2 * HIDDEN))]
    picks += [(np.array([t.a for t in inputs]), rows), (np.array([t.b for t in inputs]), rows)]
    pooled = np.concatenate([states[pick] for pick in picks], axis=1) * keep_out

    def backward(error: np.ndarray) -> Weights:
        d_states = np.zeros_like(states)
        for pick, part in zip(
            picks, np.split(error @ weights["output"].T * keep_out, 3, axis=1), strict=True
        ):
            d_states[pick] += part
        d_inputs, gradients = lstm_backward(
            np.stack([d_states[..., :HIDDEN], d_states[..., HIDDEN:][mirror]])
        )
        d_embedded = ((d_inputs[0] + d_inputs[1][mirror]) * keep_in).reshape(-1, WIDTH)
        return gradients | {
            "embeddings": lookup.T @ d_embedded,
            "output": pooled.T @ error,
            "prior": error.sum(0),
        }

    return softmax(pooled @ weights["output"] + weights["prior"], axis=1), backward


def _lstm(
    weights: Weights, inputs: np.ndarray
) -> tuple[np.ndarray, Callable[[np.ndarray], tuple[np.ndarray, Weights]]]:
    """Both directions at once: arrays are indexed by direction, time, row and unit."""
    _, steps, size, _ = inputs.shape
    flat = inputs.reshape(2, -1, WIDTH)
    gates = (flat @ weights["input"] + weights["bias"]).reshape(2, steps, size, 4 * HIDDEN)
    input_gate, forget_gate, output_gate, new_cell = np.split(gates, 4, axis=3)
    cells, states = np.zeros((2, 2, steps + 1, size, HIDDEN), inputs.dtype)
    # A sigmoid is a scaled tanh, so one call serves all four gates.
    scale = np.repeat([0.5, 0.5, 0.5, 1], HIDDEN).astype(inputs.dtype)
    for t in range(steps):
        gates[:, t] = np.tanh((gates[:, t] + states[:, t] @ weights["state"]) * scale) * scale + (1 - scale)
        cells[:, t + 1] = forget_gate[:, t] * cells[:, t] + input_gate[:, t] * new_cell[:, t]
        states[:, t + 1] = output_gate[:, t] * np.tanh(cells[:, t + 1])

    def backward(d_states: np.ndarray) -> tuple[np.ndarray, Weights]:
        squashed = np.tanh(cells[:, 1:])
        d_gates = (1 - gates) * (gates + (2 * scale - 1))  # the slope of either function
        d_state, d_cell = np.zeros((2, 2, size, HIDDEN), inputs.dtype)
        back = np.ascontiguousarray(weights["state"].mT)
        for t in reversed(range(steps)):
            d_state += d_states[:, t]
            d_cell += d_state * output_gate[:, t] * (1 - squashed[:, t] ** 2)
            d_gates[:, t] *= np.concatenate(
                [
                    d_cell * new_cell[:, t],
                    d_cell * cells[:, t],
                    d_state * squashed[:, t],
                    d_cell * input_gate[:, t],
                ],
                axis=2,
            )
            d_state = d_gates[:, t] @ back
            d_cell *= forget_gate[:, t]
        d_flat = d_gates.reshape(2, -1, 4 * HIDDEN)
        return (d_flat @ weights["input"].mT).reshape(inputs.shape), {
            "input": flat.mT @ d_flat,
            "state": states[:, :-1].reshape(2, -1, HIDDEN).mT @ d_flat,
            "bias": d_flat.sum(axis=1, keepdims=True),
        }

    return states[:, 1:], backward


def _batches(lengths: np.ndarray, size: int) -> list[np.ndarray]:
    order = np.argsort(lengths, kind="stable")
    return [order[start : start + size] for start in range(0, len(order), size)]

"""The vectors that every engine and binding is held to. Their file defines the soup and digest."""

from pathlib import Path

import numpy as np
import pytest

import torus_life

MODULUS, MULTIPLIER = 2**31 - 1, 48271
LINES = (Path(__file__).parents[3] / "tests/compat/vectors.tsv").read_text().splitlines()
VECTORS = [line.split("\t")[:10] for line in LINES if not line.startswith("#")]


def soup(cols, rows, percent, state):
    cells = np.empty(rows * cols, bool)
    for i in range(cells.size):
        state = state * MULTIPLIER % MODULUS
        cells[i] = state % 100 < percent
    return cells.reshape(rows, cols)


def summary(cells):
    digest = 0
    for x, y in sorted(cells.tolist(), key=lambda cell: cell[::-1]):
        for number in (x, y):
            digest = (digest * MULTIPLIER + number + 2**30) % MODULUS
    return [len(cells), digest]


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector[0])
def test_vector(vector):
    _, rule, edges, *numbers = vector
    cols, rows, percent, seed, generations, *wanted = map(int, numbers)
    cells = soup(cols, rows, percent, seed)
    automaton = torus_life.Automaton(cells, rule=rule, edges=edges)
    automaton.advance(generations)
    assert summary(automaton.live_cells()) == wanted
    if edges != "plane":
        result = torus_life.step(cells, generations, rule=rule, edges=edges)
        assert summary(np.argwhere(result)[:, ::-1]) == wanted

"""Release 3393653's pickles open whole, and the examples in its manual run."""

import pickle
from functools import cache
from pathlib import Path
from typing import Any

import dask.array as da
import numpy as np
import pytest

import torus_life
import torus_life.dask
from torus_life import Automaton, Cycle, Object, Occurrence, Orientation, Rect

SAVED = Path(__file__).parents[3] / "tests/compat/saved"
LINES = (SAVED / "version-2.tsv").read_text(encoding="utf-8").splitlines()
PATTERNS = [line.split("\t") for line in LINES if not line.startswith("#")]
LABELS = "#N Soup № 1\n#O The test suite\n#C First comment.\n#C Second comment, with a café.\n"


@cache
def unpickled(name: str) -> dict[str, Any]:
    return pickle.loads((SAVED / "python" / name).read_bytes())


@pytest.mark.filterwarnings("ignore::torus_life.PatternWarning")
@pytest.mark.parametrize("fields", PATTERNS, ids=lambda fields: fields[0])
def test_a_pickled_automaton_opens_whole(fields: list[str]) -> None:
    name, rule, grid, generation, left, top, picture, labelled, _ = fields
    automaton = unpickled("automata.pickle")[name]
    assert (automaton.rule, automaton.generation) == (rule, int(generation))
    assert automaton.grid == Automaton(rule=rule + grid).grid
    assert sorted(automaton.live_cells().tolist()) == sorted(
        [x, y]
        for y, row in enumerate(picture.split("/"), int(top))
        for x, mark in enumerate(row, int(left))
        if mark == "O"
    )
    assert (LABELS.encode() in automaton.dumps()) == (labelled == "yes")
    assert (automaton.name == "Soup № 1") == (labelled == "yes")


def test_pickled_answers_about_a_glider_open_whole() -> None:
    answers = unpickled("results.pickle")
    box = Rect(-1, -1, 3, 3)
    glider = Object("spaceship", "xq4_153", "glider", 4, (1, 1), "c/4 diagonal", 5, box)
    assert (list(answers["census"]), answers["census"].cut_short) == ([glider], False)
    assert answers["find"] == [Occurrence(box, Orientation.IDENTITY, 0)]
    assert answers["run_until_stable"] == Cycle(0, 4, (1, 1))
    found = answers["identify"]
    assert (found.kind, found.apgcode, found.period) == ("spaceship", "xq4_153", 4)
    assert (found.heat, hasattr(answers["census"].objects[0], "cells")) == (None, False)
    assert answers["picture"].png.startswith(b"\x89PNG")


# The manual's examples follow, with fewer soups, and with checks in place of their printing.


def test_the_example_of_arrays() -> None:
    boards = np.random.default_rng(1).random((1000, 25, 25)) < 0.4
    later = torus_life.step(boards, 5)
    torus_life.step(boards, rule="HighLife", edges="dead", out=boards)
    each = torus_life.step(boards, np.arange(1000) % 7)
    frames = torus_life.trajectory(boards[0], 30)
    assert (later.dtype, later.shape, frames.shape) == (bool, boards.shape, (31, 25, 25))
    assert [it.sum() for it in (later, boards, each, frames)] == [171100, 239353, 186835, 4540]
    assert torus_life.step(boards, generations=5).sum() == 165552


def test_the_example_of_patterns(tmp_path: Path) -> None:
    gun = torus_life.load("gosper-gun")
    gun.advance(300)
    assert (gun.population, gun.generation, gun.census().tally()["glider"]) == (86, 300, 10)
    assert (gun[-5:5, -20:20].shape, gun[-5:5, -20:20].sum()) == ((10, 40), 36)
    gun.undo()
    assert (gun.identify().period, len(gun.find("block"))) == (30, 2)

    board = torus_life.Automaton(shape=(60, 80), edges="klein")
    board[10, 20:23] = 1
    board.paste("glider", x=5, y=5)
    board.save(tmp_path / "board.rle")
    board.animate(100).save(tmp_path / "board.png")
    assert (torus_life.load(tmp_path / "board.rle"), board.population) == (board, 8)
    assert (tmp_path / "board.png").read_bytes().startswith(b"\x89PNG")


def test_the_examples_of_soups_and_dask_give_the_pickled_totals() -> None:
    pickled = unpickled("results.pickle")["search"]
    assert (pickled.soups, pickled.objects[0].name, pickled.objects[0].total) == (6, "block", 33)
    assert torus_life.search(3, "mine") + torus_life.search(3, "mine", first=3) == pickled
    assert torus_life.dask.search(6, "mine", per_task=2).compute() == pickled
    assert (pickled + torus_life.search(1, "mine", first=6)).ranges == [range(7)]

    cells = da.random.default_rng(1).random((400, 400), chunks=200) < 0.4
    population = torus_life.dask.step(cells, 100).sum().compute()
    assert population == torus_life.step(cells.compute(), 100).sum()

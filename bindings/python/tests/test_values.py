"""Patterns as values, their labels, and what is said of them."""

import copy
import operator
import pickle

import numpy as np
import pytest

from torus_life import Automaton, Orientation, load, loads, search, step


def cells(automaton):
    return set(map(tuple, automaton.live_cells().tolist()))


@pytest.mark.parametrize("edges", ["plane", "torus", "dead"])
@pytest.mark.parametrize("combine", [operator.or_, operator.and_, operator.sub, operator.xor])
def test_operators_are_those_of_sets(edges, combine):
    soups = np.random.default_rng(1).random((2, 20, 70)) < 0.5
    a, b = (Automaton(it, edges=edges) for it in soups)
    assert cells(combine(a, b)) == combine(cells(a), cells(b))
    assert [a, b] == [Automaton(it, edges=edges) for it in soups]
    with pytest.raises(ValueError, match="grids"):
        combine(a, Automaton(shape=(9, 9)))
    with pytest.raises(ValueError, match="rules"):
        combine(a, Automaton(soups[1], edges=edges, rule="HighLife"))
    with pytest.raises(TypeError):
        combine(a, 1)


def test_moving_turning_and_running_give_new_automata():
    glider = load("glider")
    assert cells(glider.after(4)) == cells(glider.moved(1, 1))
    assert (glider.after(4).generation, glider) == (4, load("glider"))
    assert glider.turned("rotate-90")[:, :].tolist() == np.rot90(glider, -1).tolist()
    assert glider.digest() == glider.moved(-(10**15), 77).digest() != glider.after(1).digest()
    turned = [glider.turned(it) for it in Orientation]
    assert len({it.digest() for it in turned}) == 8
    assert len({it.digest(any_orientation=True) for it in turned}) == 1


@pytest.mark.parametrize("rule", ["Life", "HighLife:K40*,30", "Life:T40,0"])
def test_from_cells_is_the_inverse_of_live_cells(rule):
    gun = load("gosper-gun", rule=rule)
    listed = gun.live_cells()
    for given in listed, np.asfortranarray(listed, np.int8), cells(gun), iter(listed.tolist() * 2):
        assert Automaton.from_cells(given, rule=rule) == gun
    assert Automaton.from_cells([], rule=rule) == gun - gun
    with pytest.raises(IndexError):
        Automaton.from_cells([(5, 0)], shape=(9, 5))


def test_the_objects_of_a_census_make_up_the_pattern():
    ash = rest = load("r-pentomino").after(1103)
    for found in pickle.loads(pickle.dumps(ash.census())):
        alone = Automaton.from_cells(found.cells)
        assert (alone.bounding_box, alone.identify().name) == (found.bounding_box, found.name)
        rest ^= alone
    assert (rest.population, ash.population) == (0, 116)


@pytest.mark.parametrize("rule", ["Life", "Life:T9,7"])
def test_labels_are_kept(rule, tmp_path):
    row = loads("#N Row\n#O Zoë\n#C One\n#C Two\nx = 3, y = 1\n3o!", rule=rule)
    assert (row.name, row.author, row.comments) == ("Row", "Zoë", ("One", "Two"))
    row.name, row.author = "Blinker", None
    row.comments += ("", "Three\nFour")
    row.save(tmp_path / "row.rle")
    kept = copy.deepcopy(row), pickle.loads(pickle.dumps(row)), load(tmp_path / "row.rle")
    for other in *kept, row.moved(1, 1), row.turned("transpose"), row.after(1), row & row:
        assert (other.name, other.author) == ("Blinker", None)
        assert other.comments == ("One", "Two", "", "Three", "Four")


class Labelled(Automaton):
    pass


def test_the_name_in_a_pickled_subclass_becomes_the_label():
    stored = Labelled.from_cells([(0, 0)])
    vars(stored)["name"] = "Dot"
    opened = pickle.loads(pickle.dumps(stored))
    assert (type(opened.moved(1, 1)), opened.name, vars(opened)) == (Labelled, "Dot", {})


def test_text_is_taken_as_the_command_takes_it(tmp_path):
    assert load("3o!") == Automaton("x = 3, y = 1\n3o!\n") == loads("3o!")
    assert (load("!").population, (load("3o!") - "3o!").population) == (0, 0)
    assert load("3o!", rule="HighLife", shape=(5, 5)) == loads("3o!", rule="HighLife:T5,5")
    load("3o!").save(tmp_path / "row.rle")
    for row in "3o!", tmp_path / "row.rle":
        plane = Automaton()
        plane.paste(row, 4, 5, "rotate-90")
        assert (cells(plane), len(plane.find(row))) == ({(4, 5), (4, 6), (4, 7)}, 1)


@pytest.mark.parametrize(
    ("argument", "call"),
    [
        ("x", lambda it: it.paste("3o!", 1.5)),
        ("y", lambda it: it.paste("3o!", 0, 1 << 63)),
        ("orientation", lambda it: it.paste("3o!", orientation="left")),
        ("orientation", lambda it: it.turned(90)),
        ("pattern", lambda it: it.paste(None)),
        ("pattern", lambda it: it.find("3?o!")),
        ("dy", lambda it: it.moved(0, "1")),
        ("generations", lambda it: it.after(-1)),
        ("generations", lambda it: it.advance(1e3)),
        ("limit", lambda it: it.identify("all")),
        ("density", lambda it: it.randomize("half")),
        ("format", lambda it: it.dumps(1)),
        ("path", lambda it: it.save(None)),
        ("name", lambda it: setattr(it, "name", 1)),
        ("comments", lambda it: setattr(it, "comments", [1])),
        ("cells", lambda it: it.__setitem__(..., [1, 0])),
        ("cells", lambda it: it.from_cells([(0.5, 1)])),
        ("cells", lambda it: it.from_cells([(1, 2, 3)])),
        ("cells", lambda it: it.from_cells([(1 << 63, 1 << 63)])),
        ("cells", lambda it: it.from_cells([(9, 9)], shape=(3, 3))),
        ("cells", lambda it: it.from_cells([(-(1 << 63), 0)])),
        ("cells", lambda it: it.__setitem__(..., [[1], [1, 0]])),
        ("cells", lambda _: Automaton(np.ones((0, 3)))),
        ("cells", lambda _: Automaton(np.ones((3, 4)), edges="sphere")),
        ("cells", lambda _: Automaton(np.ones((4, 4)), shape=(3, 3))),
        ("cells", lambda _: step([[1], [1, 0]])),
        ("cells", lambda _: step(np.ones((3, 4)), edges="sphere")),
        ("cells", lambda _: step(np.ones((3, 4)), rule="Life:T9,9")),
        ("generations", lambda _: step(np.ones((2, 3, 4)), [[1], [1, 0]])),
        ("rule", lambda _: step([[1]], rule=110)),
        ("edges", lambda _: step([[1]], edges=None)),
        ("edges", lambda _: step([[1]], edges="round")),
        ("input_format", lambda _: load("3o!", input_format="runes")),
        ("size_line", lambda _: load("3o!", size_line="maybe")),
        ("shape", lambda _: Automaton(np.ones((3, 3)), shape=(0, 3))),
        ("shape", lambda _: Automaton(shape=9)),
        ("shape", lambda _: Automaton(shape=(0, 3))),
        ("shape", lambda _: load("glider", shape=(None, 9))),
        ("shape", lambda _: Automaton(shape=(3, 4), edges="sphere")),
        ("edges", lambda _: Automaton(edges=True)),
        ("edges", lambda _: Automaton(edges="round")),
        ("side", lambda it: it.picture("large")),
        ("the column index", lambda it: it[0, :1.5]),
        ("seed", lambda _: search(1, 2)),
        ("source", lambda _: load(3)),
    ],
)
def test_an_error_names_the_argument(argument, call):
    with pytest.raises((TypeError, ValueError, OverflowError, IndexError), match=rf"^{argument}\b"):
        call(Automaton(shape=(5, 5)))


def test_the_figures_of_a_period():
    pulsar, glider = load("pulsar").identify(), load("glider").identify()
    assert (round(pulsar.heat, 1), pulsar.rotor, pulsar.stator) == (42.7, 64, 24)
    assert (pulsar.volatility, pulsar.min_population, pulsar.max_population) == (64 / 88, 48, 72)
    assert (glider.heat, glider.rotor, glider.observation) == (4, None, None)


def test_a_lifespan_says_whether_it_is_exact():
    ash = load("diehard").after(200)
    assert (ash.identify().lifespan, ash.identify().lifespan_is_exact) == (130, True)
    assert (ash.copy().identify().lifespan, ash.copy().identify().lifespan_is_exact) == (200, False)


def test_an_unknown_pattern_says_what_was_seen():
    found = load("acorn").identify(500)
    assert (found.kind, found.generation_reached, found.heat) == ("unknown", 500, None)
    assert "population" in found.observation

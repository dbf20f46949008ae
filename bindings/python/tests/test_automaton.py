import copy
import errno
import pickle
import struct
import zlib

import numpy as np
import pytest

import torus_life
from torus_life import Automaton, Orientation, PatternWarning, Rect, load, loads

GLIDER = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]


def test_a_board_is_indexed_like_its_array():
    cells = np.random.default_rng(3).integers(0, 2, (7, 9), np.uint8)
    board = Automaton(cells, edges="dead")
    keys = (
        np.s_[2, -1],
        np.s_[-3],
        np.s_[:, 4],
        np.s_[1:99, ::-2],
        np.s_[5:2, :],
        np.s_[::3],
        np.s_[..., 0],
    )
    for key in keys:
        np.testing.assert_array_equal(board[key], cells[key])
        assert np.shape(board[key]) == cells[key].shape
        board[key] = cells[key] = 1 - cells[key]
        np.testing.assert_array_equal(np.asarray(board), cells, strict=True)
    for key in (7, np.s_[0, -10], np.s_[0, 0, 0]):
        with pytest.raises(IndexError):
            board[key]


def test_the_plane_is_indexed_by_coordinates():
    plane = Automaton()
    plane[-5:-2, 10:13] = GLIDER
    assert (plane[-5, 11], plane[-1, -1], plane.bounding_box) == (1, 0, Rect(10, -5, 3, 3))
    plane.advance(4 * 10**15)
    assert np.asarray(plane).tolist() == GLIDER
    assert plane[::-1, : 10**15 + 12].tolist() == [[1, 1], [0, 0], [0, 1]]
    assert (plane.undo(), plane.generation, plane.undo(), plane.population) == (True, 0, True, 0)
    assert (plane.undo(), plane.redo(), plane.population) == (False, True, 5)
    with pytest.raises(MemoryError, match="cells"):
        plane[0 : 10**9, 0 : 10**9]


def test_files_names_and_codes_open(tmp_path):
    assert load("xq4_153").identify().name == "glider"
    gun = load("gosper-gun", rule="Life:P60,40")
    gun.advance(45)
    gun.save(tmp_path / "gun.rle")
    assert load(tmp_path / "gun.rle") == gun
    with pytest.warns(PatternWarning, match="generation"):
        gun.save(tmp_path / "gun.npy")
    np.testing.assert_array_equal(np.load(tmp_path / "gun.npy"), gun)
    np.testing.assert_array_equal(load(tmp_path / "gun.npy", edges="dead"), gun)
    assert loads("1 1\n1 1", input_format="matrix").population == 4
    assert loads(bytearray(b"9,9\n1,1\n2,2"), size_line=True, edges="dead").shape == (9, 9)

    theirs = loads("x = 3, y = 1, rule = AntiLife:T8,8\n3o!")
    assert (theirs.population, theirs.convert_b0(), theirs.population) == (61, True, 61)
    assert loads("!Rule: AntiLife:T8,8\nOOO", from_golly=True) == theirs

    with pytest.raises(FileNotFoundError, match="missing"):
        load(tmp_path / "missing.rle")
    with pytest.raises(FileNotFoundError, match="no pattern of that name"):
        load("glidr")
    with pytest.raises(ValueError, match="picture"):
        gun.save(tmp_path / "gun.png")
    with pytest.raises(ValueError, match="line 2"):
        loads("x = 3, y = 1\no?o!")
    with pytest.raises(ValueError, match="36x9"):
        load("gosper-gun", shape=(20, 20))


def test_a_refusal_names_the_keyword_for_each_reading():
    with pytest.raises(ValueError, match='pass input_format="matrix"'):
        loads("1 0\n1 1")
    assert loads("1 0\n1 1", input_format="matrix").population == 3
    listed = loads("0,5\n1,7\n2,9", row_first=True, origin="top-left")
    assert sorted(listed.live_cells().tolist()) == [[5, 0], [7, 1], [9, 2]]


def test_a_save_writes_the_format_named_or_nothing(tmp_path):
    glider = load("glider")
    for name in "x.gif", "x.jpg.gz", "x.ppm":
        for saved in glider, glider.picture():
            with pytest.raises(ValueError, match=name):
                saved.save(tmp_path / name)
    assert list(tmp_path.iterdir()) == []
    glider.save(tmp_path / "bare")
    glider.save(tmp_path / "x.bak", "rle")
    assert (tmp_path / "bare").read_bytes() == (tmp_path / "x.bak").read_bytes() == glider.dumps()


def test_an_os_error_has_its_number_and_its_file(tmp_path):
    path, glider = tmp_path / "missing" / "x", load("glider")
    for call in load, glider.save, glider.picture().save:
        with pytest.raises(FileNotFoundError) as raised:
            call(path)
        assert (raised.value.errno, raised.value.filename) == (errno.ENOENT, str(path))
        assert str(raised.value).count(str(path)) == 1


def test_a_failed_save_leaves_the_old_file_whole(tmp_path):
    resource = pytest.importorskip("resource")
    soup = Automaton(np.random.default_rng(1).random((200, 200)) < 0.5)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    for saved, path in (soup, tmp_path / "x.rle"), (soup.picture(), tmp_path / "x.png"):
        path.write_text("old")
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
        try:
            with pytest.raises(OSError, match=path.name) as raised:
                saved.save(path)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        assert (raised.value.errno, path.read_text()) == (errno.EFBIG, "old")


@pytest.mark.parametrize("rule", ["Life", "HighLife:T9,7", "Life:P300,200"])
def test_a_picture_opens_as_its_pattern(rule):
    glider = load("glider", rule=rule)
    glider.advance(3)
    assert loads(glider.picture().png) == loads(glider.picture(side=2).png) == glider
    with pytest.warns(PatternWarning, match="frames after the first"):
        assert loads(glider.animate(8).png) == glider


@pytest.mark.parametrize("rule", ["Life", "tlife:T9,7", "B03/S23:K9*,7", "HighLife:T9,0"])
def test_copies_and_pickles_are_equal_and_apart(rule):
    original = load("glider", rule=rule)
    original.advance(3)
    for other in copy.copy(original), copy.deepcopy(original), pickle.loads(pickle.dumps(original)):
        assert other == original
        other.advance()
        assert (other.generation, original.generation) == (4, 3)


class Tagged(Automaton):
    def __init__(self, tags):
        super().__init__([[0, 1]])
        self.tags = tags


def test_a_copy_keeps_a_subclass_and_its_attributes():
    original = Tagged(["mine"])
    shallow, deep = copy.copy(original), copy.deepcopy(original)
    for other in original.copy(), shallow, deep, pickle.loads(pickle.dumps(original)):
        assert (type(other), other.tags, other) == (Tagged, ["mine"], original)
    assert shallow.tags is original.tags
    assert deep.tags is not original.tags


def test_questions_about_a_pattern():
    pattern = load("r-pentomino")
    answer = pattern.identify()
    assert (answer.kind, answer.lifespan, answer.census.tally()["glider"]) == ("settles", 1103, 6)
    assert load("gosper-gun").identify().output.tally() == {"glider": 1}

    pattern.advance(1103)
    blocks = [it.bounding_box for it in pattern.census() if it.name == "block"]
    assert sorted(it.bounding_box for it in pattern.find("block")) == sorted(blocks)
    assert len(blocks) == len(pattern.find([[1, 1], [1, 1]])) == 8

    board = Automaton(shape=(6, 8))
    board.paste(loads("bo$2bo$3o!"), 1, 2, Orientation.MIRROR_X)
    assert board[2:5, 1:4].tolist() == [row[::-1] for row in GLIDER]
    assert board.run_until_stable() == (0, 96, (0, 0))


def chunks(png):
    at = 8
    while at < len(png):
        length, kind = struct.unpack_from(">I4s", png, at)
        yield kind, png[at + 8 : at + 8 + length]
        at += length + 12


def test_pictures():
    glider = Automaton(GLIDER, edges="plane")
    still = dict(chunks(glider._repr_png_()))
    assert struct.unpack_from(">II", still[b"IHDR"]) == (36, 36)
    assert len(zlib.decompress(still[b"IDAT"])) == 36 * 37

    moving = dict(chunks(glider.animate(4000, step=1000, side=100).png))
    assert struct.unpack_from(">II", moving[b"IHDR"]) == (63, 63)
    assert (struct.unpack_from(">I", moving[b"acTL"]), glider.generation) == ((5,), 0)


def test_searches_add_up():
    whole = torus_life.search(30, "test")
    assert torus_life.search(20, "test", first=10) + torus_life.search(10, "test") == whole
    assert (whole.soups, pickle.loads(pickle.dumps(whole))) == (30, whole)
    best = whole.longest_lived[0]
    assert load(whole.soup_id(best.soup)).identify().lifespan == best.lifespan
    with pytest.raises(ValueError, match="soups"):
        whole + whole


def test_a_huge_torus_costs_what_lives_on_it():
    side = 10**9
    torus = load("glider", shape=(side, side))
    start = torus.copy()
    torus.advance(4 * side * 1000)
    assert torus.bounding_box == start.bounding_box
    assert f"{side}x{side} torus" in repr(torus)
    assert loads(torus.picture().png) == torus
    assert [it.name for it in torus.census().objects] == ["glider"]

    torus[-1, -1] = 1
    for twin in (pickle.loads(pickle.dumps(torus)), loads(torus.dumps())):
        assert twin == torus
    assert torus.undo()
    assert torus.population == 5

    for whole_area in (torus.randomize, lambda: np.asarray(torus)):
        with pytest.raises(MemoryError, match=str(side)):
            whole_area()
    with pytest.raises(ValueError, match="too large"):
        Automaton(shape=(10**5, 10**5)).dumps("pgm")


def test_the_limit_of_a_board_can_be_set():
    board = Automaton(shape=(4000, 4000))
    board.set_resources(board_memory=1 << 20)
    with pytest.raises(MemoryError, match="4000x4000"):
        board.randomize(1)
    board.set_resources(board_memory=1 << 23)
    board.randomize(1)
    assert board.population == 4000 * 4000

"""A pattern with its rule, grid, generation and history."""

import errno
import os
import warnings
from collections.abc import Iterable
from copy import deepcopy
from typing import TYPE_CHECKING, Any, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _indexing, _native, _picture, _results
from ._arrays import count_of, to_bools
from ._picture import Picture
from ._results import Census, Cycle, Identification, Occurrence, Orientation, Rect

if TYPE_CHECKING:
    from typing_extensions import Self

Shape = tuple[int | None, int | None]


class PatternWarning(UserWarning):
    """What reading a pattern skipped or assumed, or what saving it loses."""


class Automaton:
    """A board or the unbounded plane, with its rule, generation and history.

    It is indexed like an array, ``[row, column]``, with integers and slices. Along an infinite
    side an index is a coordinate, so -1 is the cell before 0, and a slice's open end is that of
    the live cells. One thread at a time may use it.

    Args:
        cells: Two dimensions, of which whatever is not 0 is alive. The first cell is (0, 0).
        rule: Such as ``"HighLife"``, or with a grid ``"B3/S23:T80,60"``. The default is Life.
        edges: ``"torus"``, ``"dead"``, ``"klein"``, ``"cross"``, ``"sphere"``, ``"tube"``,
            ``"strip"`` or ``"plane"``. The default is a torus if there are cells or a shape, and
            else the plane.
        shape: The rows and columns of the grid. The default is that of the cells.
    """

    __slots__ = ("_core",)
    _core: _native.Automaton

    def __init__(
        self,
        cells: ArrayLike | None = None,
        *,
        rule: str | None = None,
        edges: str | None = None,
        shape: Shape | None = None,
    ) -> None:
        options = _open_options(rule, edges, shape, {})
        if cells is None:
            self._core = _native.Automaton.empty(options)
            return
        alive = to_bools(np.asarray(cells))
        if alive.ndim != 2:
            raise ValueError(f"cells must have two dimensions, not {alive.ndim}")
        self._core = _native.Automaton.from_cells(alive.view(np.uint8), options)

    @property
    def generation(self) -> int:
        """How many generations have passed."""
        return self._core.generation()

    @property
    def population(self) -> int:
        """The number of live cells."""
        return self._core.population()

    @property
    def rule(self) -> str:
        """The rule's canonical spelling. Setting it is an edit."""
        return self._core.rule()

    @rule.setter
    def rule(self, rule: str) -> None:
        self._core.set_rule(rule)

    @property
    def grid(self) -> str:
        """The grid in words, such as ``"80x60 torus"``."""
        return self._core.grid()

    @property
    def shape(self) -> tuple[int | None, int | None]:
        """The grid's rows and columns, with None for a side that is infinite."""
        return self._core.shape()

    @property
    def bounding_box(self) -> Rect | None:
        """The smallest rectangle around the live cells, if there are any."""
        bounds = self._core.bounding_box()
        return None if bounds is None else Rect(*bounds)

    def live_cells(self) -> NDArray[np.int64]:
        """A row of (x, y) for each live cell, in no stated order."""
        return self._core.live_cells().reshape(-1, 2)

    def advance(self, generations: int = 1) -> None:
        """Run on, as one undo step. Ctrl-C keeps the generation reached."""
        self._core.advance(count_of(generations, "generations"))

    def run_until_stable(self, limit: int = 1_000_000) -> Cycle | None:
        """Run until all the cells repeat together, or for ``limit`` generations.

        A pattern whose gliders fly off never repeats: ask `identify` about that.
        """
        cycle = self._core.run_until_stable(count_of(limit, "limit"))
        return None if cycle is None else Cycle(*cycle)

    def undo(self) -> bool:
        """Take back the last advance or edit. Returns whether there was one."""
        return self._core.undo()

    def redo(self) -> bool:
        """Do again what was last undone. Returns whether there was anything."""
        return self._core.redo()

    def rewind_to(self, generation: int) -> None:
        """Go to any generation that the history reaches."""
        self._core.rewind_to(count_of(generation, "the generation"))

    def clear(self) -> None:
        """Kill every cell."""
        self._core.clear()

    def randomize(self, density: float = 0.5, seed: int = 0) -> None:
        """Refill a bounded grid. A seed gives the same cells everywhere."""
        self._core.randomize(density, count_of(seed, "the seed"))

    def paste(
        self,
        pattern: "Automaton | ArrayLike",
        x: int = 0,
        y: int = 0,
        orientation: Orientation = Orientation.IDENTITY,
    ) -> None:
        """Add the live cells of an automaton, an array or what `load` opens, from (x, y) on."""
        source = self._core.copy() if pattern is self else _core_of(pattern)
        self._core.paste(source, x, y, Orientation(orientation).value)

    def census(self) -> Census:
        """Split the cells into objects, and say what each is."""
        return _results.census_from(self._core.census())

    def identify(self, limit: int | None = None) -> Identification:
        """Say what the pattern is or becomes within ``limit`` generations, by default 100,000."""
        checked = None if limit is None else count_of(limit, "limit")
        return _results.identification_from(self._core.identify(checked))

    def find(
        self,
        pattern: "Automaton | ArrayLike",
        *,
        any_phase: bool = False,
        same_orientation: bool = False,
    ) -> list[Occurrence]:
        """Where an automaton, an array or what `load` opens lies with a dead border."""
        found = self._core.find(_core_of(pattern), any_phase, same_orientation)
        return [Occurrence(Rect(*box), Orientation(turn), phase) for box, turn, phase in found]

    def set_resources(
        self,
        *,
        threads: int | None = None,
        memory: int | None = None,
        board_memory: int | None = None,
        history: int | None = None,
    ) -> None:
        """Set the threads, and the bytes for a grid without end, a bounded one and the history.

        0 threads is one for each core, and a history of 0 is none. At first there is one thread,
        2 GiB for the cells and 64 MB for the history.
        """
        if threads is not None:
            self._core.set_threads(count_of(threads, "threads"))
        if memory is not None:
            self._core.set_memory_limit(count_of(memory, "memory"))
        if board_memory is not None:
            self._core.set_board_limit(count_of(board_memory, "board_memory"))
        if history is not None:
            self._core.set_history_budget(count_of(history, "history"))

    def save(self, path: str | os.PathLike[str], format: str | None = None) -> None:
        """Write a file in ``format``, or else as its extension says.

        A name without an extension gets RLE, and an unknown extension is a `ValueError`. After a
        failure the old file is whole.
        """
        _warn(self._core.save(os.fspath(path), format))

    def dumps(self, format: str = "rle") -> bytes:
        """The bytes that `save` would write, for `loads`."""
        data, notes = self._core.to_bytes(format)
        _warn(notes)
        return data

    def convert_b0(self) -> bool:
        """Like ``from_golly=True`` in `load`, for a file that has just been loaded.

        It never flips cells that are known to be true states. Returns whether Golly's states differ
        from ours for this rule, grid and generation. If so, the history starts afresh.
        """
        return self._core.convert_b0()

    def picture(self, side: int = 512) -> Picture:
        """The cells, at most ``side`` pixels each way."""
        return _picture.draw(self._core, 1, 0, side, 1)

    def animate(
        self, generations: int, *, step: int = 1, side: int = 512, fps: int = 15
    ) -> Picture:
        """The next ``generations``, a frame for each ``step``. The automaton stays as it is."""
        if step < 1:
            raise ValueError("step must be at least 1")
        frames = count_of(generations, "generations") // step + 1
        return _picture.draw(self._core, frames, step, side, fps)

    def copy(self) -> "Self":
        """Another automaton in the same state, without the history."""
        other = object.__new__(type(self))
        other._core = self._core.copy()
        _attributes(other).update(_attributes(self))
        return other

    @overload
    def __getitem__(self, key: tuple[SupportsIndex, SupportsIndex]) -> int: ...
    @overload
    def __getitem__(self, key: _indexing.Key) -> Any: ...
    def __getitem__(self, key: Any) -> Any:
        if type(key) is tuple and len(key) == 2 and all(isinstance(it, int) for it in key):
            y, x = map(_indexing.coordinate, key, self.shape)
            return int(self._core.get(x, y))
        selection = _indexing.select(self._core, key)
        return selection.read(self._core).reshape(selection.shape)[()]

    def __setitem__(self, key: _indexing.Key, cells: ArrayLike) -> None:
        """Killing cells is one undo step, and bringing cells to life another."""
        selection = _indexing.select(self._core, key)
        before = selection.read(self._core).astype(np.bool_)
        after = np.broadcast_to(to_bools(np.asarray(cells)), selection.shape).reshape(before.shape)
        for changed, alive in ((before & ~after, False), (after & ~before, True)):
            if changed.any():
                self._core.set_cells(selection.points(changed), alive)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """``self[:, :]``: all of a board, or the box around the live cells of the plane."""
        if copy is False:
            raise ValueError("an automaton keeps its cells as bits, so an array is always a copy")
        return np.asarray(self[:, :], dtype)

    # Indexing alone would let Python iterate over the rows of the plane for ever.
    __iter__ = None

    def __eq__(self, other: object) -> bool:
        """Whether the cells, rule, grid and generation are the same."""
        return self._core.equals(other._core) if isinstance(other, Automaton) else NotImplemented

    def __copy__(self) -> "Self":
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> "Self":
        other = memo[id(self)] = self.copy()
        _attributes(other).update(deepcopy(_attributes(self), memo))
        return other

    def __getstate__(self) -> tuple[bytes, dict[str, Any]]:
        """A pattern file, so that every later release opens it. The history is left out."""
        file, _ = self._core.to_bytes("pbm" if self._core.is_dense() else "macrocell")
        return file, _attributes(self)

    def __setstate__(self, state: tuple[bytes, dict[str, Any]]) -> None:
        file, attributes = state
        _attributes(self).update(attributes)
        self._core = _native.Automaton.from_bytes(file, (None, None, None, {}))[0]

    def __repr__(self) -> str:
        state = f"generation {self.generation}, population {self.population}"
        return f"<Automaton {self.rule}, {self.grid}, {state}>"

    def _repr_png_(self) -> bytes:
        return self.picture().png


def load(
    source: str | os.PathLike[str],
    *,
    rule: str | None = None,
    edges: str | None = None,
    shape: Shape | None = None,
    input_format: str | None = None,
    alive: str | int | None = None,
    origin: str | tuple[int, int] | None = None,
    size_line: bool | None = None,
    row_first: bool | None = None,
    from_golly: bool | None = None,
) -> Automaton:
    """Open a pattern file, or else a name, an apgcode or a soup.

    ``load("gosper-gun")``, ``load("xq4_153")`` and ``load("soup:C1:seed0")`` need no file.
    ``rule``, ``edges`` and ``shape`` replace the pattern's own, as for `Automaton`. An image or a
    table gives its size to ``edges``.

    What reading skipped is a `PatternWarning`. A file with more than one reading is a `ValueError`,
    whose message names the keyword for each:

    Args:
        input_format: Such as ``"matrix"`` or ``"coordinates"``.
        alive: The mark of a live cell in a table, or its colour or value in an image.
        origin: Where coordinates lie on the grid: ``"middle"``, ``"top-left"``, or the (x, y) of
            the top-left cell.
        size_line: Whether the numbers above a table or a list are its size.
        row_first: Whether a list's pairs are a row and a column, and not x and y.
        from_golly: Whether a bounded grid under a B0 rule has Golly's states without saying so.
    """
    reading = _read_options(input_format, alive, origin, size_line, row_first, from_golly)
    options, opened = _open_options(rule, edges, shape, reading), None
    if isinstance(source, str) and not os.path.exists(source):
        opened = _native.Automaton.from_name(source, options)
        if opened is None:
            cause = "No such file, and no pattern of that name"
            raise FileNotFoundError(errno.ENOENT, cause, source)
    core, notes = opened or _native.Automaton.from_file(os.fspath(source), options)
    _warn(notes)
    return _wrap(core)


def loads(
    data: str | bytes,
    *,
    rule: str | None = None,
    edges: str | None = None,
    shape: Shape | None = None,
    input_format: str | None = None,
    alive: str | int | None = None,
    origin: str | tuple[int, int] | None = None,
    size_line: bool | None = None,
    row_first: bool | None = None,
    from_golly: bool | None = None,
) -> Automaton:
    """`load` for the contents of a file, such as ``"bo$2bo$3o!"``."""
    file = data.encode() if isinstance(data, str) else bytes(memoryview(data))
    reading = _read_options(input_format, alive, origin, size_line, row_first, from_golly)
    core, notes = _native.Automaton.from_bytes(file, _open_options(rule, edges, shape, reading))
    _warn(notes)
    return _wrap(core)


def _open_options(
    rule: str | None, edges: str | None, shape: Shape | None, reading: dict[str, str]
) -> tuple[str | None, str | None, tuple[int, int] | None, dict[str, str]]:
    if not isinstance(rule, str | None) or not isinstance(edges, str | None):
        raise TypeError("rule and edges must be strings")
    if shape is None:
        return rule, edges, None, reading
    rows, cols = (0 if side is None else count_of(side, "a side") for side in shape)
    return rule, edges, (rows, cols), reading


def _read_options(
    input_format: str | None,
    alive: str | int | None,
    origin: str | tuple[int, int] | None,
    size_line: bool | None,
    row_first: bool | None,
    from_golly: bool | None,
) -> dict[str, str]:
    words = {True: "yes", False: "no", None: None}
    options = {
        "input-format": input_format,
        "alive": alive,
        "origin": ",".join(map(str, origin)) if isinstance(origin, tuple) else origin,
        "size-line": words.get(size_line, size_line),
        "row-first": words.get(row_first, row_first),
        "from-golly": words.get(from_golly, from_golly),
    }
    return {name: str(value) for name, value in options.items() if value is not None}


def _wrap(core: _native.Automaton) -> Automaton:
    automaton = Automaton.__new__(Automaton)
    automaton._core = core
    return automaton


def _attributes(automaton: Automaton) -> dict[str, Any]:
    """The attributes that a subclass has added."""
    return getattr(automaton, "__dict__", {})


def _core_of(pattern: Automaton | ArrayLike) -> _native.Automaton:
    if isinstance(pattern, Automaton):
        return pattern._core
    return (load(pattern) if isinstance(pattern, str) else Automaton(pattern, edges="plane"))._core


def _warn(notes: Iterable[str]) -> None:
    for note in notes:
        warnings.warn(note, PatternWarning, stacklevel=3)

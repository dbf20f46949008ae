"""A pattern with its rule, grid, generation and history."""

import errno
import os
import warnings
from collections.abc import Iterable
from contextlib import suppress
from copy import deepcopy
from typing import TYPE_CHECKING, Any, SupportsFloat, SupportsIndex, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _indexing, _native, _picture, _results
from ._arguments import (
    Shape,
    cells_of,
    offset_of,
    open_options,
    path_of,
    points_of,
    read_options,
    text_of,
)
from ._arrays import count_of, naming, to_array, to_bools
from ._picture import Picture
from ._results import Census, Cycle, Identification, Occurrence, Orientation, Rect

if TYPE_CHECKING:
    from typing_extensions import Self

#: An automaton, or what `load` opens.
Pattern: TypeAlias = "Automaton | str | os.PathLike[str]"


class PatternWarning(UserWarning):
    """What reading a pattern skipped or assumed, or what saving it loses."""


class Automaton:
    """A board or the unbounded plane, with its rule, generation and history.

    It is indexed like an array, ``[row, column]``, with integers and slices. Along an infinite
    side an index is a coordinate, so -1 is the cell before 0, and a slice's open end is that of
    the live cells. One thread at a time may use it.

    ``|``, ``&``, ``-`` and ``^`` combine the live cells of two automata with the same grid and
    rule into a new one, which is otherwise a `copy` of the first.

    Args:
        cells: Two dimensions, of which whatever is not 0 is alive. The first cell is (0, 0).
            A string or a path is opened as by `load`.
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
        cells: ArrayLike | os.PathLike[str] | None = None,
        *,
        rule: str | None = None,
        edges: str | None = None,
        shape: Shape | None = None,
    ) -> None:
        options = open_options(rule, edges, shape, {})
        if cells is None:
            self._core = _native.Automaton.empty(options)
        elif isinstance(cells, str | os.PathLike):
            self._core = load(cells, rule=rule, edges=edges, shape=shape)._core
        else:
            self._core = _native.Automaton.from_array(cells_of(cells), options)

    @classmethod
    def from_cells(
        cls,
        cells: Iterable[Iterable[SupportsIndex]],
        *,
        rule: str | None = None,
        edges: str | None = None,
        shape: Shape | None = None,
    ) -> "Self":
        """The inverse of `live_cells`: pairs of (x, y), on the plane unless a grid is given."""
        automaton = object.__new__(cls)
        options = open_options(rule, edges, shape, {})
        automaton._core = _native.Automaton.from_cells(points_of(cells), options)
        return automaton

    @property
    def name(self) -> str | None:
        """The name that a file gave it, and that `save` writes. Setting it is not an edit."""
        return self._core.name()

    @name.setter
    def name(self, name: str | None) -> None:
        self._core.set_name("" if name is None else text_of(name, "name"))

    @property
    def author(self) -> str | None:
        """Who found or made it. It is kept like `name`."""
        return self._core.author()

    @author.setter
    def author(self, author: str | None) -> None:
        self._core.set_author("" if author is None else text_of(author, "author"))

    @property
    def comments(self) -> tuple[str, ...]:
        """The lines of comment. They are kept like `name`, and may be set from one string."""
        return tuple(self._core.comments())

    @comments.setter
    def comments(self, comments: str | Iterable[str]) -> None:
        with naming("comments"):
            lines = comments.splitlines() if isinstance(comments, str) else comments
            self._core.set_comments([text_of(line, "a line") for line in lines])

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
        self._core.set_rule(text_of(rule, "rule"))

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
        self._core.rewind_to(count_of(generation, "generation"))

    def clear(self) -> None:
        """Kill every cell."""
        self._core.clear()

    def randomize(self, density: float = 0.5, seed: int = 0) -> None:
        """Refill a bounded grid. A seed gives the same cells everywhere."""
        if not isinstance(density, SupportsFloat):
            raise TypeError(f"density must be a number, not {type(density).__name__}")
        self._core.randomize(density, count_of(seed, "seed"))

    def paste(
        self,
        pattern: "Pattern | ArrayLike",
        x: int = 0,
        y: int = 0,
        orientation: Orientation | str = Orientation.IDENTITY,
    ) -> None:
        """Add the live cells of an automaton, an array or what `load` opens, as one undo step.

        Once it is turned, (x, y) is the top left of an array, with any empty margin, and otherwise
        that of the live cells.
        """
        x, y, turn = offset_of(x, "x"), offset_of(y, "y"), Orientation(orientation)
        if isinstance(pattern, Automaton | str | os.PathLike):
            source = self._core.copy() if pattern is self else _core_of(pattern)
            self._core.paste(source, x, y, turn.value)
        else:
            with naming("pattern"):
                cells = cells_of(pattern, turn)
            self._core.paste_window(x, y, cells)

    def moved(self, dx: int, dy: int) -> "Self":
        """A copy whose cells lie ``dx`` to the right and ``dy`` down. They wrap as in `paste`."""
        return self._with_core(self._core.moved(offset_of(dx, "dx"), offset_of(dy, "dy")))

    def turned(self, orientation: Orientation | str) -> "Self":
        """A copy that is rotated or mirrored, as by ``"rotate-90"``.

        A bounded grid turns with its cells. On the plane their bounding box keeps its top left.
        """
        return self._with_core(self._core.turned(Orientation(orientation).value))

    def after(self, generations: int) -> "Self":
        """A copy that has been advanced."""
        later = self.copy()
        later.advance(generations)
        return later

    def digest(self, any_orientation: bool = False) -> int:
        """64 bits that are the same for the same live cells, wherever they lie.

        With ``any_orientation`` they may also be rotated or mirrored. It is the same in every run,
        whatever the grid, rule and generation, but it is not cryptographic.
        """
        return self._core.digest(bool(any_orientation))

    def census(self) -> Census:
        """Split the cells into objects, and say what each is."""
        return _results.census_from(self._core.census())

    def identify(self, limit: int | None = None) -> Identification:
        """Say what the pattern is or becomes within ``limit`` generations, by default 100,000."""
        checked = None if limit is None else count_of(limit, "limit")
        return _results.identification_from(self._core.identify(checked))

    def find(
        self,
        pattern: "Pattern | ArrayLike",
        *,
        any_phase: bool = False,
        same_orientation: bool = False,
    ) -> list[Occurrence]:
        """Where an automaton, an array or what `load` opens lies with a dead border."""
        found = self._core.find(_core_of(pattern), bool(any_phase), bool(same_orientation))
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
        format = None if format is None else text_of(format, "format")
        _warn(self._core.save(path_of(path, "path"), format))

    def dumps(self, format: str = "rle") -> bytes:
        """The bytes that `save` would write, for `loads`."""
        data, notes = self._core.to_bytes(text_of(format, "format"))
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
        return _picture.draw(self._core, 1, 0, count_of(side, "side"), 1)

    def animate(
        self, generations: int, *, step: int = 1, side: int = 512, fps: int = 15
    ) -> Picture:
        """The next ``generations``, a frame for each ``step``. The automaton stays as it is."""
        step, side, fps = count_of(step, "step"), count_of(side, "side"), count_of(fps, "fps")
        if step < 1:
            raise ValueError("step must be at least 1")
        frames = count_of(generations, "generations") // step + 1
        return _picture.draw(self._core, frames, step, side, fps)

    def copy(self) -> "Self":
        """Another automaton in the same state, without the history."""
        return self._with_core(self._core.copy())

    def _with_core(self, core: _native.Automaton) -> "Self":
        other = object.__new__(type(self))
        other._core = core
        _attributes(other).update(_attributes(self))
        return other

    def _combined(self, other: object, operator: str) -> "Self":
        if not isinstance(other, Automaton | str | os.PathLike):
            return NotImplemented  # type: ignore[no-any-return]
        return self._with_core(self._core.combine(_core_of(other), operator))

    def __or__(self, other: Pattern) -> "Self":
        return self._combined(other, "|")

    def __and__(self, other: Pattern) -> "Self":
        return self._combined(other, "&")

    def __sub__(self, other: Pattern) -> "Self":
        return self._combined(other, "-")

    def __xor__(self, other: Pattern) -> "Self":
        return self._combined(other, "^")

    @overload
    def __getitem__(self, key: tuple[SupportsIndex, SupportsIndex]) -> int: ...
    @overload
    def __getitem__(self, key: _indexing.Key) -> Any: ...
    def __getitem__(self, key: Any) -> Any:
        if type(key) is tuple and len(key) == 2 and all(isinstance(it, int) for it in key):
            y, x = map(_indexing.coordinate, key, self.shape)
            return int(self._core.get(x, y))
        return _indexing.select(self._core, key).read(self._core)[()]

    def __setitem__(self, key: _indexing.Key, cells: "Pattern | ArrayLike") -> None:
        """One undo step, which after Ctrl-C or an error has whatever was written until then."""
        selection = _indexing.select(self._core, key)
        if isinstance(cells, str | os.PathLike):
            cells = load(cells)
        array = np.asarray(cells) if isinstance(cells, Automaton) else to_array(cells)
        selection.write(self._core, to_bools(array))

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
        # A subclass may have been pickled with its own attribute of one of these names.
        for label in attributes.keys() & {"name", "author", "comments"}:
            with suppress(TypeError):
                setattr(self, label, attributes[label])
                if isinstance(getattr(type(self), label), property):
                    del _attributes(self)[label]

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
    """Open a pattern file, or else a name, an apgcode, a soup or RLE text.

    ``"gosper-gun"``, ``"xq4_153"``, ``"soup:C1:seed0"`` and ``"3o!"`` need no file.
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
    reading = read_options(input_format, alive, origin, size_line, row_first, from_golly)
    options, opened = open_options(rule, edges, shape, reading), None
    if isinstance(source, str) and not os.path.exists(source):
        opened = _native.Automaton.from_text(source, options)
        if opened is None:
            cause = "No such file, and no pattern of that name"
            raise FileNotFoundError(errno.ENOENT, cause, source)
    core, notes = opened or _native.Automaton.from_file(path_of(source, "source"), options)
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
    with naming("data"):
        file = data.encode() if isinstance(data, str) else bytes(memoryview(data))
    reading = read_options(input_format, alive, origin, size_line, row_first, from_golly)
    core, notes = _native.Automaton.from_bytes(file, open_options(rule, edges, shape, reading))
    _warn(notes)
    return _wrap(core)


def _wrap(core: _native.Automaton) -> Automaton:
    automaton = Automaton.__new__(Automaton)
    automaton._core = core
    return automaton


def _attributes(automaton: Automaton) -> dict[str, Any]:
    """The attributes that a subclass has added."""
    return getattr(automaton, "__dict__", {})


def _core_of(pattern: "Pattern | ArrayLike") -> _native.Automaton:
    if isinstance(pattern, Automaton):
        return pattern._core
    with naming("pattern"):
        edges = None if isinstance(pattern, str | os.PathLike) else "plane"
        return Automaton(pattern, edges=edges)._core


def _warn(notes: Iterable[str]) -> None:
    for note in notes:
        warnings.warn(note, PatternWarning, stacklevel=3)

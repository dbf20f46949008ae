"""The answers about a pattern. x grows to the right and y downward."""

import enum
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class Rect(NamedTuple):
    """A rectangle of cells, from its top left."""

    x: int
    y: int
    cols: int
    rows: int


class Orientation(enum.Enum):
    """One of the eight ways to lay a pattern down. Rotations are clockwise.

    Wherever one is wanted, its name in the command will do, such as ``"rotate-90"``.
    """

    IDENTITY = 0
    ROTATE_90 = 1
    ROTATE_180 = 2
    ROTATE_270 = 3
    MIRROR_X = 4
    MIRROR_Y = 5
    TRANSPOSE = 6
    ANTI_TRANSPOSE = 7

    @classmethod
    def _missing_(cls, value: object) -> "Orientation":
        by_name = {it.name.lower().replace("_", "-"): it for it in cls}
        if isinstance(value, str) and value.lower() in by_name:
            return by_name[value.lower()]
        raise ValueError(f"orientation must be one of {', '.join(by_name)}, not {value!r}")


class Cycle(NamedTuple):
    """From generation ``start`` on, the cells come back every ``period``, moved by (dx, dy)."""

    start: int
    period: int
    displacement: tuple[int, int]


class Occurrence(NamedTuple):
    """A place where a pattern lies, advanced by ``phase`` and turned by ``orientation``."""

    bounding_box: Rect
    orientation: Orientation
    phase: int


@dataclass(frozen=True)
class Object:
    """One object of a census. ``apgcode`` is its name in Catagolue, such as ``"xq4_153"``."""

    kind: str
    apgcode: str | None
    name: str | None
    period: int | None
    displacement: tuple[int, int]
    speed: str | None
    population: int
    bounding_box: Rect

    @property
    def cells(self) -> NDArray[np.int64]:
        """A row of (x, y) for each of its cells, where they lie, for `Automaton.from_cells`."""
        if "_cells" not in vars(self):
            raise AttributeError("this object was stored without its cells: take the census again")
        return np.frombuffer(vars(self)["_cells"], "<i8").astype(np.int64).reshape(-1, 2)


@dataclass(frozen=True)
class Census:
    """The objects that make up a pattern. If ``cut_short``, a limit left some unexamined."""

    objects: tuple[Object, ...]
    cut_short: bool

    def __iter__(self) -> Iterator[Object]:
        return iter(self.objects)

    def __len__(self) -> int:
        return len(self.objects)

    def tally(self) -> Counter[str]:
        """How many there are of each: by name, or else by apgcode, or else by kind."""
        return Counter(it.name or it.apgcode or it.kind for it in self.objects)


@dataclass(frozen=True)
class Identification:
    """What a pattern is.

    Attributes:
        kind: ``"still life"``, ``"oscillator"``, ``"spaceship"``, ``"gun"``, ``"puffer"``,
            ``"settles"``, ``"dies"``, or ``"unknown"`` within the limit.
        lifespan: The first generation from which it is only objects that never meet again.
        census: The objects at that generation.
        output: What a gun or a puffer makes in each period.
        lifespan_is_exact: If not, it had settled already, and no history shows when. It then
            settled by the generation that ``lifespan`` gives.
        heat: How many cells of a still life, an oscillator or a spaceship change in a generation,
            on average. These also have a ``min_population`` and a ``max_population``.
        rotor: How many cells of a still life or an oscillator ever change.
        stator: How many of them are always alive.
        volatility: The rotor's share of the two.
        generation_reached: How far the pattern was followed.
        growth: The power of the time that an unknown pattern's population seemed to follow: 0, 1
            or 2. It is no proof.
        observation: What was seen of an unknown pattern, in words.
    """

    kind: str
    apgcode: str | None
    name: str | None
    period: int | None
    displacement: tuple[int, int] | None
    speed: str | None
    lifespan: int | None
    census: Census | None
    output: Census | None
    # A pickle that lacks one of these fields gets its default.
    lifespan_is_exact: bool = False
    heat: float | None = None
    rotor: int | None = None
    stator: int | None = None
    volatility: float | None = None
    min_population: int | None = None
    max_population: int | None = None
    generation_reached: int | None = None
    growth: int | None = None
    observation: str | None = None


def census_from(fields: Any) -> Census:
    objects, cut_short = fields
    return Census(tuple(map(_object_from, objects)), cut_short)


def identification_from(fields: dict[str, Any]) -> Identification:
    for key in "census", "output":
        fields[key] = fields[key] and census_from(fields[key])
    return Identification(**fields)


def _object_from(fields: Any) -> Object:
    *rest, bounds, cells = fields
    rest.append(Rect(*bounds))
    found = Object(*rest)
    # Bytes are far smaller than an array. They are no field, so that `asdict` stays plain data.
    vars(found)["_cells"] = cells
    return found

"""The answers about a pattern. x grows to the right and y downward."""

import enum
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple


class Rect(NamedTuple):
    """A rectangle of cells, from its top left."""

    x: int
    y: int
    cols: int
    rows: int


class Orientation(enum.Enum):
    """One of the eight ways to lay a pattern down. Rotations are clockwise."""

    IDENTITY = 0
    ROTATE_90 = 1
    ROTATE_180 = 2
    ROTATE_270 = 3
    MIRROR_X = 4
    MIRROR_Y = 5
    TRANSPOSE = 6
    ANTI_TRANSPOSE = 7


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


def census_from(fields: Any) -> Census:
    objects, cut_short = fields
    with_rects: list[Any] = [(*rest, Rect(*bounds)) for *rest, bounds in objects]
    return Census(tuple(Object(*each) for each in with_rects), cut_short)


def identification_from(fields: Any) -> Identification:
    censuses: Any = (each and census_from(each) for each in fields[-2:])
    return Identification(*fields[:-2], *censuses)

"""Searching random soups."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from . import _native
from ._arguments import text_of
from ._arrays import count_of


class ObjectTotal(NamedTuple):
    """All the objects with one apgcode, and the first few soups that made one."""

    apgcode: str
    name: str | None
    total: int
    samples: list[int]


class LongLived(NamedTuple):
    """A soup, and the generation at which it settles."""

    soup: int
    lifespan: int


class SoupList(NamedTuple):
    """How many soups ended in some way, and the first hundred of them."""

    total: int
    soups: list[int]


@dataclass(frozen=True)
class SearchTotals:
    """What a search found. The totals of separate ranges of one search add up with ``+``.

    Soups are given by their numbers, which `soup_id` turns into something to `load`.
    """

    seed: str
    symmetry: str
    rule: str
    ranges: list[range]
    objects: list[ObjectTotal]
    longest_lived: list[LongLived]
    growing: SoupList
    unsettled: SoupList

    @property
    def soups(self) -> int:
        """How many were run."""
        return sum(each.stop - each.start for each in self.ranges)

    def soup_id(self, number: int) -> str:
        """Such as ``"soup:C1:seed7"``."""
        return f"soup:{self.symmetry}:{self.seed}{number}"

    def __add__(self, other: "SearchTotals") -> "SearchTotals":
        if not isinstance(other, SearchTotals):
            return NotImplemented
        return _totals_from(_native.merge(self._fields(), other._fields()))

    def _fields(self) -> tuple[Any, ...]:
        ranges = [(each.start, each.stop) for each in self.ranges]
        recipe = (self.seed, self.symmetry, self.rule)
        return (recipe, ranges, self.objects, self.longest_lived, self.growing, self.unsettled)


def search(
    soups: int,
    seed: str,
    *,
    first: int = 0,
    symmetry: str = "C1",
    rule: str = "B3/S23",
    threads: int = 1,
) -> SearchTotals:
    """Run Catagolue's random soups until they settle, and total their objects.

    Args:
        soups: How many, numbered from ``first``.
        seed: Any text. With a soup's number, it decides the cells.
        symmetry: One of Catagolue's 16, such as ``"C1"`` or ``"D8_1"``.
        threads: 0 is one for each core. The result is the same for any number.
    """
    end = count_of(count_of(first, "first") + count_of(soups, "soups"), "first + soups")
    recipe = (text_of(seed, "seed"), text_of(symmetry, "symmetry"), text_of(rule, "rule"))
    return _totals_from(_native.run_search(recipe, first, end, count_of(threads, "threads")))


def _totals_from(fields: Any) -> SearchTotals:
    (seed, symmetry, rule), ranges, objects, longest_lived, growing, unsettled = fields
    return SearchTotals(
        seed,
        symmetry,
        rule,
        [range(*each) for each in ranges],
        [ObjectTotal(*each) for each in objects],
        [LongLived(*each) for each in longest_lived],
        SoupList(*growing),
        SoupList(*unsettled),
    )

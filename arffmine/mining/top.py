"""The best-supported itemsets or rules, with no support given.

The search tries lower and lower floors. Above each it goes up by size and, once it has enough,
raises the bound past the weakest of them. Ties go to the smaller, so however many larger ones
tie, they are never looked at.
"""

from collections.abc import Callable, Iterator
from itertools import count
from typing import TypeVar

import numpy as np

from arffmine.mining import ordering
from arffmine.mining.itemsets import Itemsets
from arffmine.mining.rules import Rules
from arffmine.mining.search import Search

Best = TypeVar("Best", Itemsets, Rules)


def top_itemsets(search: Search, wanted: int) -> Itemsets:
    """The `wanted` commonest itemsets, or all if there are fewer, best first."""
    query = search.query
    counts = search.narrowed.item_counts
    # That many items are that many itemsets; with different counts, that many closed ones.
    counts = np.unique(counts) if query.kind == "closed" else np.sort(counts)
    start = int(counts[-wanted:][0] if len(counts) >= wanted else counts.max(initial=1))

    def best_of(found: Itemsets) -> Itemsets:
        return _best(found, wanted)

    def up_to(size: int, bound: int) -> tuple[Itemsets, bool]:
        found = search.itemsets(bound, size)
        newest = found.take(found.sizes == size)
        return best_of(newest), len(newest) > 0

    for floor in _floors(start, query.min_count, 0.8):
        if query.kind == "closed":  # there may be no closed set of one size, but larger ones
            best = best_of(search.itemsets(floor, query.max_size))
        else:
            best = _by_size(search, up_to, floor, wanted, smallest=1)
        if len(best) == wanted:
            break
    return best


def top_rules(search: Search, wanted: int) -> Rules:
    """The `wanted` best-supported rules, or all if there are fewer, best first."""

    def up_to(size: int, bound: int) -> tuple[Rules, bool]:
        maker = search.rule_maker(bound, size)
        counts = maker.family.counts
        rows = np.flatnonzero(maker.family.sizes == size - len(search.required))
        rows = rows[ordering.lexicographic([ordering.descending(counts[rows])])]
        best = Rules.joined(maker.sides, [])
        start, step = 0, max(wanted, 1024)
        while start < len(rows) and (len(best) < wanted or counts[rows[start]] >= best.counts[-1]):
            blocks = search.rule_blocks(maker, rows[start : start + step])
            newest = _best(Rules.joined(maker.sides, list(blocks)), wanted)
            best = _best(best.followed_by(newest), wanted)
            start, step = start + step, min(2 * step, max(wanted, 1 << 21 >> min(size, 21)))
        return best, len(rows) > 0

    commonest = int(search.narrowed.item_counts.max(initial=1))
    for floor in _floors(commonest // 2, search.query.min_count, 0.4):
        best = _by_size(search, up_to, floor, wanted, smallest=2)
        if len(best) == wanted:
            break
    return best


def _floors(start: int, lowest: int, ratio: float) -> Iterator[int]:
    while start > lowest:
        yield start
        start = max(int(start * ratio), min(start - 1, 3))  # the last steps are the dearest
    yield lowest


def _by_size(
    search: Search,
    up_to: Callable[[int, int], tuple[Best, bool]],
    floor: int,
    wanted: int,
    smallest: int,
) -> Best:
    """`up_to(size, bound)` gives the best of a size, and whether any itemset is that large."""
    max_size = search.query.max_size or len(search.miner.items)
    first = max(smallest, len(search.required))
    best, goes_on = up_to(first, floor)
    if first > max_size:
        return best[:0]
    for size in count(first + 1):
        if not goes_on or size > max_size:
            break
        found, goes_on = up_to(size, int(best.counts[-1]) + 1 if len(best) == wanted else floor)
        best = _best(best.followed_by(found), wanted)
    return best


def _best(found: Best, wanted: int) -> Best:
    if len(found) > wanted:
        found = found.take(found.counts >= np.partition(found.counts, -wanted)[-wanted])
    return found.sorted("support")[:wanted]

"""Apriori on data too large to work by hand: how many itemsets each level handles."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from arffmine.baskets import Baskets
from arffmine.errors import LimitError
from arffmine.lab.working import Task, Working, frequent_of, in_name_order, work
from arffmine.mining import apriori
from arffmine.mining.advice import as_support
from arffmine.mining.counting import words_for
from arffmine.mining.generate import RuleMaker
from arffmine.mining.itemsets import Itemsets
from arffmine.mining.miner import LocalMiner

BASKETS_BY_HAND = 200
ROWS_BY_HAND = 600  # proposed itemsets and possible rules together
ROWS_IN_FULL = 50_000
MOST_ITEMSETS = 5_000_000
MOST_RULES_TRIED = 50_000_000

# The core stops before it would propose more items or compare more words than this in all.
_MOST_PROPOSED_ITEMS = 20_000_000
_MOST_WORDS = 4_000_000_000


class LevelTotal(NamedTuple):
    """One level. Its candidates are unknown if they were too many to make."""

    size: int
    proposed: int | None
    counted: int | None
    frequent: int


@dataclass(frozen=True)
class Totals:
    """What stands in for a `Working` that would be too long."""

    baskets: Baskets
    task: Task
    levels: tuple[LevelTotal, ...]
    strong_rules: int | None = None  # None if not asked for, or too many to try

    @property
    def possible_rules(self) -> int:
        return sum(level.frequent * ((1 << level.size) - 2) for level in self.levels)

    @property
    def fits_in_full(self) -> bool:
        return self.has_at_most(ROWS_IN_FULL)

    def has_at_most(self, rows: int) -> bool:
        """Whether the whole working is no longer than this."""
        rules = 0 if self.task.confidence is None else self.possible_rules
        proposed = [level.proposed for level in self.levels]
        return None not in proposed and sum(filter(None, proposed)) + rules <= rows


def work_or_total(baskets: Baskets, task: Task, *, full: bool = False) -> Working | Totals:
    """The whole working if a person could write it or, with `full`, read it; else the totals."""
    baskets = in_name_order(baskets)
    levels = list(_affordable_levels(baskets, task))
    rows = [
        LevelTotal(level.size, len(level.proposed), len(level.candidates), len(level.frequent))
        for level in levels
    ]
    if rows[-1].frequent:
        frequent = _mine_directly(baskets, task.min_count)
        by_size = list(enumerate(np.bincount(frequent.sizes).tolist()))
        rows += [LevelTotal(size, None, None, found) for size, found in by_size[len(rows) + 1 :]]
        rows.append(LevelTotal(len(rows) + 1, None, None, 0))
    else:
        frequent = frequent_of(levels, baskets)
    totals = Totals(baskets, task, tuple(rows))
    by_hand = len(baskets) <= BASKETS_BY_HAND and totals.has_at_most(ROWS_BY_HAND)
    if by_hand or (full and totals.fits_in_full):
        return work(baskets, task)
    if task.confidence is None or totals.possible_rules > MOST_RULES_TRIED:
        return totals
    strong = sum(map(len, RuleMaker(frequent).blocks(task.confidence))) if frequent else 0
    return Totals(baskets, task, totals.levels, strong)


def _affordable_levels(baskets: Baskets, task: Task) -> Iterator[apriori.Level]:
    items = words = 0
    for level in task.levels(baskets):
        yield level
        if task.extend:
            coming = len(level.frequent) * len(np.unique(level.frequent))
        else:
            coming = int(apriori.join_partners(level.frequent).sum())
        items += coming * (level.size + 1)
        words += coming * words_for(len(baskets))
        if items > _MOST_PROPOSED_ITEMS or words > _MOST_WORDS:
            return


def _mine_directly(baskets: Baskets, min_count: int) -> Itemsets:
    try:
        return LocalMiner(baskets).frequent(min_count, limit=MOST_ITEMSETS)
    except LimitError:
        raise LimitError(
            f"At a support of {as_support(min_count, len(baskets))} there are more than "
            f"{MOST_ITEMSETS:,} frequent itemsets, too many to explain. Raise the support. "
            "`arffmine itemsets FILE` shows the commonest ones and their support."
        ) from None

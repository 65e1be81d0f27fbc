"""Twins: items that are in exactly the same baskets, so that one can stand for another."""

from collections import defaultdict

import numpy as np

from arffmine.baskets import Baskets
from arffmine.mining.index import random_keys
from arffmine.mining.ordering import name_key

_BASKETS_AT_ONCE = 1 << 16


def spare_twins(baskets: Baskets, keep: int) -> list[str]:
    """The items that come after the first `keep` of their twins, by name.

    Each item gets the sum of its baskets' random keys, so two that are no twins pass for such
    once in 2**64.
    """
    sums = np.zeros(len(baskets.items), np.uint64)
    keys = random_keys(len(baskets))
    for first in range(0, len(baskets), _BASKETS_AT_ONCE):
        offsets = baskets.offsets[first : first + _BASKETS_AT_ONCE + 1]
        held = np.repeat(keys[first : first + _BASKETS_AT_ONCE], np.diff(offsets))
        np.add.at(sums, baskets.members[offsets[0] : offsets[-1]], held)
    twins = defaultdict(list)
    for name, key in zip(baskets.items, sums.tolist(), strict=True):
        twins[key].append(name)
    crowds = (names for names in twins.values() if len(names) > keep)
    return [name for names in crowds for name in sorted(names, key=name_key)[keep:]]

"""Slow, obvious twins of the miners and the rule generator, in exact fractions."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations


def subsets(items):
    for size in range(1, len(items) + 1):
        yield from map(frozenset, combinations(items, size))


def counts(baskets):
    return Counter(subset for basket in baskets for subset in subsets(set(basket)))


def itemsets(baskets, min_count, kind="frequent", max_size=None, with_items=(), without=()):
    found = {
        items: count
        for items, count in counts([set(basket) - set(without) for basket in baskets]).items()
        if count >= min_count
    }
    names = set().union(*found)

    def is_of_kind(items):
        larger = [found[items | {name}] for name in names - items if items | {name} in found]
        return {"frequent": True, "closed": found[items] not in larger, "maximal": not larger}[kind]

    return {
        items: count
        for items, count in found.items()
        if is_of_kind(items) and len(items) <= (max_size or len(items)) and items >= set(with_items)
    }


def rules(
    baskets,
    min_count,
    confidence,
    min_lift=0,
    max_consequent=None,
    if_items=(),
    then_items=(),
    **rest,
):
    """{(antecedent, consequent): (count, antecedent count, consequent count)}"""
    every = counts(baskets)
    found = {}
    for items, both in itemsets(baskets, min_count, **rest).items():
        for right in subsets(items):
            left = items - right
            if (
                left
                and left >= set(if_items)
                and right >= set(then_items)
                and len(right) <= (max_consequent or len(right))
                and Fraction(both, every[left]) >= confidence
                and Fraction(both * len(baskets), every[left] * every[right]) >= min_lift
            ):
                found[left, right] = (both, every[left], every[right])
    return found


def random_baskets(seed):
    """Noisy copies of a few patterns: sparse or dense, with ties, twins and empty baskets."""
    rng = random.Random(seed)
    names = rng.sample("abcdefghij", rng.randint(2, 8))
    shares = [rng.choice((0.05, 0.3, 0.5, 0.8, 1)) for _ in names]

    def basket():
        return [name for name, share in zip(names, shares, strict=True) if rng.random() < share]

    patterns = [basket() for _ in range(3)]
    noise = rng.choice((0.1, 0.5, 1))
    size = rng.choice((1, 3, 6, 12, 30, 64, 65, 200))
    return [names] + [
        basket() if rng.random() < noise else rng.choice(patterns) for _ in range(size)
    ]


def as_dict(result):
    """A result of ours, in the form that the twins give."""
    found = (
        {frozenset(row.items): row.count for row in result}
        if result.noun == "itemset"
        else {
            (frozenset(r.antecedent), frozenset(r.consequent)): (
                r.count,
                r.antecedent_count,
                r.consequent_count,
            )
            for r in result
        }
    )
    assert len(found) == len(result)
    return found

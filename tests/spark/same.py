"""Comparing an answer from Spark with the single machine's."""

import arffmine


def assert_same(found, expected):
    assert type(found) is type(expected)
    assert list(found) == list(expected)
    assert (found.notes, found.query) == (expected.notes, expected.query)
    assert found.basket_count == expected.basket_count


def assert_same_baskets(baskets, expected):
    """Equal counts of all the closed itemsets, and equal sizes, make equal baskets."""
    assert baskets.basket_count == len(expected)
    assert sorted(baskets.items) == sorted(expected.items)
    assert_same(
        arffmine.mine_itemsets(baskets, min_count=1, closed=True),
        arffmine.mine_itemsets(expected, min_count=1, closed=True),
    )
    assert baskets.reading.description == expected.reading.description
    notes = [note for note in expected.reading.notes if not note.startswith("rows far apart")]
    assert list(baskets.reading.notes) == notes


def cached_count(spark):
    return spark.sparkContext._jsc.getPersistentRDDs().size()

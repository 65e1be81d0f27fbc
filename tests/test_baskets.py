import numpy as np
import pytest

from arffmine import Baskets, OptionError

SHOP = Baskets.from_names([["tea", "milk", "tea"], [], ["jam", "milk"], ["milk", "tea", "jam"]])


def test_baskets_keep_their_order_and_hold_an_item_once():
    assert list(SHOP) == [("tea", "milk"), (), ("jam", "milk"), ("milk", "tea", "jam")]
    assert SHOP[-2] == ("jam", "milk")
    assert SHOP.item_counts.tolist() == [2, 3, 2]


def test_selecting_baskets_and_items():
    assert SHOP.holding([0, 1]).tolist() == [0, 3]
    assert list(SHOP.take(np.array([2, 1]))) == [("jam", "milk"), ()]
    assert list(SHOP.without([1])) == [("tea",), (), ("jam",), ("tea", "jam")]


def test_an_unknown_item_gets_the_nearest_names():
    with pytest.raises(OptionError, match="Did you mean 'milk'"):
        SHOP.number_of("Milk")

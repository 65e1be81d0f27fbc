from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arffmine import OptionError
from arffmine.mining import ordering, thresholds


@pytest.mark.parametrize(
    "typed",
    [
        "0.28",
        ".28",
        "0,28",
        "28%",
        " 28 % ",
        "7/25",
        "2.8e-1",
        0.28,
        np.float32(0.28),
        Decimal("0.28"),
    ],
)
def test_spellings(typed):
    assert thresholds.share(typed, "--support") == Fraction(7, 25)


def test_a_count_given_as_support_gets_both_spellings():
    with pytest.raises(OptionError, match=r"--support 2% .* --min-count 2 "):
        thresholds.baskets_needed(10, "2")


@pytest.mark.parametrize(
    "typed", ["", "-0.1", "1/0", "nan", "inf", "1e999999", "half", "101%", True]
)
def test_refusals(typed):
    with pytest.raises(OptionError, match="--confidence"):
        thresholds.share(typed, "--confidence")


@given(st.one_of(st.text(), st.text("0123456789.,/%e- ")))
def test_any_text_gives_a_share_or_our_error(typed):
    try:
        share = thresholds.share(typed, "--support")
    except OptionError:
        return
    assert 0 <= share <= 1


@given(st.lists(st.tuples(st.integers(0, 2**62), st.integers(1, 2**62)), min_size=1), st.data())
def test_comparison_is_exact_beyond_64_bits(ratios, data):
    bound = Fraction(*ratios[0]) + data.draw(st.sampled_from([0, Fraction(1, 10**30)]))
    reached = thresholds.at_least(*np.array(ratios).T, bound)
    assert reached.tolist() == [Fraction(*ratio) >= bound for ratio in ratios]


@given(st.lists(st.tuples(*[st.sampled_from([0, 1, 2**31 - 1])] * 5), min_size=1))
def test_lexicographic_order_is_pythons(rows):
    order = ordering.lexicographic(list(np.array(rows).T))
    assert order.tolist() == sorted(range(len(rows)), key=rows.__getitem__)

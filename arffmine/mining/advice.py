"""What to tell a user whose thresholds gave nothing, or too much."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from arffmine.errors import LimitError
from arffmine.mining.query import Query
from arffmine.mining.search import Search
from arffmine.mining.top import top_itemsets, top_rules
from arffmine.wording import counted, percent

_TRIAL_LIMIT = 200_000  # keeps each trial search short
_TRIALS = 9
_LARGEST_TRIAL_SIZE = 5


def as_support(count: int, basket_count: int) -> str:
    """A count with its share.

    >>> as_support(2, 4)
    '2 of 4 baskets (50%)'
    """
    return f"{count:,} of {counted(basket_count, 'basket')} ({percent(count / basket_count)})"


def why_no_itemsets(search: Search) -> str:
    """Why no itemset meets the query, and which support would give one."""
    if reason := _nothing_to_mine(search):
        return f"No itemsets: {reason}."
    query = search.query
    best = top_itemsets(search.changed(min_count=1, kind="frequent"), 1)
    if not best:
        return "No itemsets: no basket holds an itemset that meets the constraints."
    if best[0].count >= query.min_count:
        return f"No itemsets: every {query.kind} itemset is larger than --max-size."
    return (
        f"No itemsets: the support needs {counted(query.min_count, 'basket')}, and the commonest "
        f"is {{{', '.join(best[0].items)}}}, in {as_support(best[0].count, best.basket_count)}. "
        f"Try --min-count {best[0].count}."
    )


def why_no_rules(search: Search) -> str:
    """Why no rule meets the query, and which thresholds would give one."""
    if reason := _nothing_to_mine(search):
        return f"No rules: {reason}."
    query = search.query
    trial = search.changed(kind="frequent", limit=min(query.limit, _TRIAL_LIMIT))
    any_rule = trial.changed(confidence=Fraction(0), min_lift=Fraction(0))
    try:
        commonest = top_rules(any_rule.changed(min_count=1), 1)
    except LimitError:
        return "No rules meet the thresholds. Lower them, or leave out the support."
    if not commonest:
        return "No rules: no basket holds two items that could make one."
    ways = []
    if commonest[0].count < query.min_count:
        reason = (
            f"the support needs {counted(query.min_count, 'basket')}, and no rule holds in more "
            f"than {as_support(commonest[0].count, commonest.basket_count)}"
        )
    else:
        reason = f"none in {counted(query.min_count, 'basket')} or more is strong enough"
        ways.append(_weaker_thresholds(any_rule, query))
    if query.min_count > 1:
        ways += _lower_support(trial.changed(min_count=1))
    if not ways:
        lower = replace(query, min_count=commonest[0].count)
        ways = [f"--min-count {lower.min_count} {_weaker_thresholds(any_rule, lower)}"]
    return f"No rules: {reason}. Try {', or '.join(ways)}."


def _nothing_to_mine(search: Search) -> str | None:
    if not search.miner.item_counts.any():
        return "there are no items in the input"
    if not search.narrowed.basket_count:
        return f"no basket holds {' and '.join(search.query.if_items + search.query.then_items)}"
    return None


def _weaker_thresholds(any_rule: Search, query: Query) -> str:
    """The confidence and lift of the strongest of the small rules at the same support."""
    size = min(query.max_size or 3, 3) + len(any_rule.required)
    try:
        rules = any_rule.rules(query.min_count, min(size, query.max_size or size))
    except LimitError:
        rules = top_rules(any_rule, 1)
    rule = rules[int(rules.measure("lift" if query.min_lift else "confidence").argmax())]
    changes = [
        f"{option} {rule.exact(measure) * 1000 // 1 / 1000:g}"
        for option, measure, bound in (
            ("--confidence", "confidence", query.confidence),
            ("--min-lift", "lift", query.min_lift),
        )
        if rule.exact(measure) < bound
    ]
    return " ".join(changes) or f"without --{query.kind}"


def _lower_support(trial: Search) -> list[str]:
    try:
        best = top_rules(trial, 1)
    except LimitError:
        return []
    return [f"--min-count {rule.count}" for rule in best]


def too_many(search: Search, problem: LimitError, run: Callable[..., object]) -> LimitError:
    """The refusal of a hopeless query, with what would work. `run` is a method of `Search`."""
    query = search.query
    trial = search.changed(limit=min(query.limit, _TRIAL_LIMIT))

    def works(min_count: int, max_size: int | None) -> bool:
        try:
            run(trial, min_count, max_size)
        except LimitError:
            return False
        return True

    ways = []
    failing, working = query.min_count, int(search.narrowed.item_counts.max(initial=0))
    if working > failing and works(working, query.max_size):
        for _ in range(_TRIALS):
            middle = round((failing * working) ** 0.5)
            if failing < middle < working:
                failing, working = (
                    (failing, middle) if works(middle, query.max_size) else (middle, working)
                )
        ways.append(f"--min-count {working} ({percent(working / search.miner.basket_count)})")
    size = len(search.required) + 1
    while size < min(query.max_size or _LARGEST_TRIAL_SIZE, _LARGEST_TRIAL_SIZE) and works(
        query.min_count, size + 1
    ):
        size += 1
    if size > 1:
        ways.append(f"--max-size {size}")
    if query.kind == "frequent" and run is Search.itemsets:
        try:
            trial.changed(kind="closed").itemsets(query.min_count, query.max_size)
            ways.append("--closed")
        except LimitError:
            pass
    ways.append("--top 20 with no support")
    return LimitError(
        f"A support of {as_support(query.min_count, search.miner.basket_count)} is too low. "
        f"{problem} Try {', or '.join(ways)}; or raise the limit with --limit."
    )

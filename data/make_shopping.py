"""Make shopping.arff: a thousand synthetic visits to a grocery. Run: python data/make_shopping.py

Each shopper has a mission, which is not recorded. It makes some products go together, and depends
on the household and the day, so that there are real patterns to find among the noise.
"""

import random
from pathlib import Path

from arffmine import arff

VISITS = 1000
DESCRIPTION = """Synthetic data: 1,000 invented visits to a grocery, made by make_shopping.py.
No real shop or shopper is described. A product is t if it was bought and ? if it was not."""

# The chance of each product on a mission. Any other product has the chance IMPULSE.
MISSIONS = {
    "breakfast": {"bread": 0.9, "milk": 0.8, "butter": 0.6, "eggs": 0.5, "coffee": 0.35},
    "dinner": {"pasta": 0.8, "tomatoes": 0.7, "cheese": 0.55, "wine": 0.3, "bread": 0.3},
    "party": {"beer": 0.85, "crisps": 0.75, "ice cream": 0.35, "wine": 0.3, "cheese": 0.2},
    "baby": {"nappies": 0.9, "milk": 0.7, "apples": 0.5, "beer": 0.3},
}
IMPULSE = 0.05
# A product, the one that it goes with, and the chance that it follows.
COMPANIONS = [("butter", "bread", 0.9), ("tomato sauce", "pasta", 0.9), ("cereal", "milk", 0.92)]
# How often each household comes, and how often on each mission.
HOUSEHOLDS = {
    "single": (3, [4, 3, 3, 0]),
    "couple": (3, [4, 4, 2, 0.5]),
    "family": (4, [4, 3, 1, 4]),
}
PRODUCTS = sorted(
    {name for chances in MISSIONS.values() for name in chances} | {one[0] for one in COMPANIONS}
)


def visit(chance: random.Random) -> list[str | None]:
    household = chance.choices(list(HOUSEHOLDS), [often for often, _ in HOUSEHOLDS.values()])[0]
    weekend = chance.random() < 0.4
    weights = dict(zip(MISSIONS, HOUSEHOLDS[household][1], strict=True))
    weights["party"] *= 2.5 if weekend else 0.6
    missions = chance.choices(list(weights), list(weights.values()), k=2 if weekend else 1)
    chances = dict.fromkeys(PRODUCTS, IMPULSE)
    for mission in missions:
        chances |= MISSIONS[mission]
    if "breakfast" in missions:
        chances["cereal"] = 0.4
    if "dinner" in missions:
        chances["tomato sauce"] = 0.6
    bought = {name for name in PRODUCTS if chance.random() < chances[name]} or {"bread"}
    for product, companion, follows in COMPANIONS:
        if product in bought and chance.random() < follows:
            bought.add(companion)
    payment = "card" if chance.random() < 0.4 + 0.07 * len(bought) else "cash"
    ticks = ["t" if name in bought else None for name in PRODUCTS]
    return [*ticks, household, "weekend" if weekend else "weekday", payment]


def shopping() -> arff.Dataset:
    chance = random.Random(1)
    attributes = [(name, ["t"]) for name in PRODUCTS] + [
        ("household", list(HOUSEHOLDS)),
        ("day", ["weekday", "weekend"]),
        ("payment", ["cash", "card"]),
    ]
    rows = [visit(chance) for _ in range(VISITS)]
    return arff.Dataset("shopping-synthetic", attributes, rows, description=DESCRIPTION)


if __name__ == "__main__":
    arff.dump(shopping(), Path(__file__).with_name("shopping.arff"))

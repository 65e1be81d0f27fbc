"""Damaged copies of the examples, and options that may not suit them."""

from arffmine.receipts.options import LAYOUTS
from tests.receipts.examples import EXAMPLES

PIECES = [
    *",;\t|\"'\n\r {}[]():#?-01\\",
    '""',
    ",,",
    "\n\n",
    "NaN",
    "Total",
    "é",
    "²",
    "1e999",
    "9" * 50,
]
PIECES += [
    "\ufeff",
    "\xa0",
    "\x1b",
    "2024-01-01",
    "id",
    "item",
    "sep=",
    "|---|",
    "```",
    "1.0",
    "-1",
    "٣",
]
TEXTS = [text for text, _ in EXAMPLES.values()]
OPTIONS = {
    "layout": LAYOUTS,
    "id": ["1", "2", ("1", "2"), "id"],
    "item": ["1", "2", "3"],
    "quantity": ["2", "3"],
    "ignore": ["1", "2", ("1", "2")],
    "header": [True, False],
    "separator": [",", ";", "space", "tab", "é"],
    "discretize": [1, 3],
}


def damaged(random):
    text = random.choice(TEXTS)
    for _ in range(random.choice([0, 1, 1, 2, 4, 10])):
        at, other = random.randint(0, len(text)), random.choice(TEXTS)
        text = random.choice(
            [
                text[:at] + random.choice(PIECES) + text[at:],
                text[:at] + random.choice(PIECES) + text[at:],
                text[:at] + text[at + random.randint(1, 9) :],
                text.replace(text[at : at + 1] or "x", random.choice(PIECES))[:3000],
                text[:at],
                text[:at] + other[random.randint(0, len(other)) :],
            ]
        )
    names = random.sample(sorted(OPTIONS), random.choice([0, 0, 0, 1, 1, 2]))
    return text.encode(), {name: random.choice(OPTIONS[name]) for name in names}

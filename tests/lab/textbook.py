"""The lab sheet's two examples and five textbook exercises, with their published answers."""

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Textbook:
    """An exercise. Its answers are typed as published, and parsed by the properties."""

    name: str
    table: str  # a basket for each word
    support: str  # as a user types it
    min_count: int
    confidence: str
    levels: tuple[tuple[int, int, int], ...]  # joined, left after pruning, frequent
    frequent: str
    strong: str
    possible_rules: int

    @property
    def baskets(self):
        """Lists of names, with any repeats that the exercise prints."""
        return [basket.split(",") for basket in self.table.split()]

    @property
    def csv(self):
        return "".join(f"{basket}\n" for basket in self.table.split())

    @property
    def options(self):
        return ["--support", self.support, "--confidence", self.confidence]

    @property
    def min_confidence(self):
        return Fraction(self.confidence.rstrip("%")) / 100

    @property
    def itemsets(self):
        """{frozenset of names: count}"""
        pairs = (entry.split(":") for entry in self.frequent.split())
        return {_set(names): int(count) for names, count in pairs}

    @property
    def rules(self):
        """{(left, right): (count of both, count of the left)}, for the strong rules."""
        rules = {}
        for entry in self.strong.split():
            sides, fraction = entry.split(":")
            rules[tuple(map(_set, sides.split(">")))] = tuple(map(int, fraction.split("/")))
        return rules

    def write(self, folder):
        """Save the baskets, one a line, and return the path."""
        path = folder / f"{self.name}.csv"
        path.write_text(self.csv, encoding="utf-8")
        return path


def _set(names):
    return frozenset(names.split(","))


# The sheet gives the totals (4, 4, 1 and 14 rules); the lists are worked from its table.
FOUR_RECEIPTS = Textbook(
    "four-receipts",
    "Jabłka,Seler,Pieluchy Piwo,Seler,Jajka Jabłka,Jajka,Seler,Piwo Piwo,Jajka",
    "50%",
    2,
    "60%",
    ((5, 5, 4), (6, 6, 4), (1, 1, 1), (0, 0, 0)),
    """Jabłka:2 Jajka:3 Piwo:3 Seler:3
    Jabłka,Seler:2 Jajka,Piwo:3 Jajka,Seler:2 Piwo,Seler:2 Jajka,Piwo,Seler:2""",
    """Jabłka>Seler:2/2 Seler>Jabłka:2/3 Jajka>Piwo:3/3 Piwo>Jajka:3/3
    Jajka>Seler:2/3 Seler>Jajka:2/3 Piwo>Seler:2/3 Seler>Piwo:2/3
    Jajka,Piwo>Seler:2/3 Jajka,Seler>Piwo:2/2 Piwo,Seler>Jajka:2/2
    Jajka>Piwo,Seler:2/3 Piwo>Jajka,Seler:2/3 Seler>Jajka,Piwo:2/3""",
    14,
)

# The encyclopedia names no confidence, and works only 1 => 5 and 5 => 1.
TEN_BASKETS = Textbook(
    "ten-baskets",
    "1,2,3 1,2,4,5 2,5 3,4,5 1,4,5 3,4 2,4,5 2,4,5 1,3,5 2,4",
    "0.3",
    3,
    "75%",
    ((5, 5, 5), (10, 10, 4), (1, 1, 1), (0, 0, 0)),
    "1:4 2:6 3:4 4:7 5:7 1,5:3 2,4:4 2,5:4 4,5:5 2,4,5:3",
    "1>5:3/4 2,4>5:3/4 2,5>4:3/4",
    14,
)

ALL_ELECTRONICS = Textbook(  # Han and Kamber
    "all-electronics",
    "I1,I2,I5 I2,I4 I2,I3 I1,I2,I4 I1,I3 I2,I3 I1,I3 I1,I2,I3,I5 I1,I2,I3",
    "2/9",
    2,
    "70%",
    ((5, 5, 5), (10, 10, 6), (6, 2, 2), (1, 0, 0)),
    """I1:6 I2:7 I3:6 I4:2 I5:2
    I1,I2:4 I1,I3:4 I1,I5:2 I2,I3:4 I2,I4:2 I2,I5:2 I1,I2,I3:2 I1,I2,I5:2""",
    "I4>I2:2/2 I5>I1:2/2 I5>I2:2/2 I1,I5>I2:2/2 I2,I5>I1:2/2 I5>I1,I2:2/2",
    24,
)

MONKEY = Textbook(  # Han and Kamber
    "monkey",
    "M,O,N,K,E,Y D,O,N,K,E,Y M,A,K,E M,U,C,K,Y C,O,O,K,I,E",
    "60%",
    3,
    "80%",
    ((11, 11, 5), (10, 10, 5), (4, 1, 1), (0, 0, 0)),
    "E:4 K:5 M:3 O:3 Y:3 E,K:4 E,O:3 K,M:3 K,O:3 K,Y:3 E,K,O:3",
    "E>K:4/4 M>K:3/3 O>E:3/3 O>K:3/3 Y>K:3/3 E,O>K:3/3 K,O>E:3/3 O>E,K:3/3 K>E:4/5",
    16,
)

DIAPERS = Textbook(  # Tan, Steinbach and Kumar
    "diapers",
    """bread,milk bread,diapers,beer,eggs milk,diapers,beer,cola
    bread,milk,diapers,beer bread,milk,diapers,cola""",
    "60%",
    3,
    "75%",
    ((6, 6, 4), (6, 6, 4), (1, 1, 0)),
    "beer:3 bread:4 diapers:4 milk:4 beer,diapers:3 bread,diapers:3 bread,milk:3 diapers,milk:3",
    """beer>diapers:3/3 bread>diapers:3/4 bread>milk:3/4 diapers>beer:3/4
    diapers>bread:3/4 diapers>milk:3/4 milk>bread:3/4 milk>diapers:3/4""",
    8,
)

NUMBERED = Textbook(
    "numbered",
    "1,3,4,6 2,3,5,7 1,2,3,5,8 2,5,9,10 1,4",
    "30%",
    2,
    "70%",
    ((10, 10, 5), (10, 10, 5), (2, 1, 1), (0, 0, 0)),
    "1:3 2:3 3:3 4:2 5:3 1,3:2 1,4:2 2,3:2 2,5:3 3,5:2 2,3,5:2",
    "2>5:3/3 5>2:3/3 4>1:2/2 2,3>5:2/2 3,5>2:2/2",
    16,
)

HOT_DOGS = Textbook(
    "hot-dogs",
    """hotdogs,buns,ketchup hotdogs,buns hotdogs,coke,chips
    chips,coke chips,ketchup hotdogs,coke,chips""",
    "2/6",
    2,
    "60%",
    ((5, 5, 5), (10, 10, 4), (1, 1, 1), (0, 0, 0)),
    """buns:2 chips:4 coke:3 hotdogs:4 ketchup:2
    buns,hotdogs:2 chips,coke:3 chips,hotdogs:2 coke,hotdogs:2 chips,coke,hotdogs:2""",
    """coke>chips:3/3 buns>hotdogs:2/2 chips,hotdogs>coke:2/2 coke,hotdogs>chips:2/2
    chips>coke:3/4 coke>hotdogs:2/3 chips,coke>hotdogs:2/3 coke>chips,hotdogs:2/3""",
    14,
)

SHEET = (FOUR_RECEIPTS, TEN_BASKETS)
EXERCISES = (ALL_ELECTRONICS, MONKEY, DIAPERS, NUMBERED, HOT_DOGS)
EVERY = SHEET + EXERCISES

"""The whole `itemsets` command, file in and CSV out, beside a pyfim script that does the same."""

import csv
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import timing

PYFIM_SCRIPT = """
import csv, gzip, sys, fim
path, count, algorithm, output = sys.argv[1:]
with gzip.open(path, "rt") as lines:
    baskets = [line.split() for line in lines]
with open(output, "w", newline="") as stream:
    writer = csv.writer(stream)
    writer.writerow(["items", "count", "support"])
    for items, count in getattr(fim, algorithm)(baskets, supp=-int(count)):
        writer.writerow([", ".join(items), count, count / len(baskets)])
"""
JOBS = [
    ("chess", 2700),
    ("chess", 1600),
    ("connect", 62000),
    ("connect", 52000),
    ("retail", 880),
    ("retail", 9),
    ("T10I4D100K", 10),
    ("BMS2", 20),
]


def main() -> None:
    given = timing.parser(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        heading = ["Data", "Count", "arffmine s", "pyfim script s", "Ratio"]
        timing.print_table(heading, _rows(given.data, Path(scratch), given.repeats))
        cold = {"NUMBA_CACHE_DIR": f"{scratch}/cache"}
        first = timing.time_process(_ours(given.data, *JOBS[5], Path(scratch)), env=cold)
        print(f"{JOBS[5][0]} at {JOBS[5][1]} with a cold cache: {first.seconds:.1f} s")


def _ours(data: Path, name: str, count: int, scratch: Path) -> list[str | Path]:
    path, output = data / "fimi" / f"{name}.dat.gz", scratch / "ours.csv"
    return [timing.ARFFMINE, "itemsets", path, "--min-count", str(count), "-o", output]


def _rows(data: Path, scratch: Path, repeats: int) -> Iterator[list[str]]:
    for name, count in JOBS:
        command = _ours(data, name, count, scratch)
        ours = timing.time_process(command, repeats).seconds
        script = [sys.executable, "-c", PYFIM_SCRIPT, command[2], str(count)]
        theirs = min(
            timing.time_process([*script, algorithm, scratch / "theirs.csv"], repeats).seconds
            for algorithm in ("fpgrowth", "eclat")
        )
        if _digest(scratch / "ours.csv") != _digest(scratch / "theirs.csv"):
            raise SystemExit(f"pyfim disagrees on {name} at {count}")
        yield [name, f"{count:,}", f"{ours:.2f}", f"{theirs:.2f}", f"{theirs / ours:.1f}"]


def _digest(path: Path) -> int:
    with path.open(newline="") as stream:
        return sum(
            hash((frozenset(items.strip("{}").split(", ")), count))
            for items, count, _ in csv.reader(stream)
        )


if __name__ == "__main__":
    main()

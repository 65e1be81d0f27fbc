"""Random cases with real Weka's reports. `python -m tests.weka.cases` records them anew.

The oracle's own cases are varied with what it leaves out: attributes that always agree, sparse
rows, -rules, -use-or, numbers of rows as supports, and -V or -R with -A.
"""

import importlib.util
import json
import lzma
import random
import shlex
import sys
import tempfile
from pathlib import Path

RECORDED = Path(__file__).parent / "fixtures" / "weka-3.9.7.json.xz"


def load_oracle(shared):
    spec = importlib.util.spec_from_file_location("oracle", shared / "weka/oracle/oracle.py")
    sys.modules["oracle"] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def recorded():
    return json.loads(lzma.decompress(RECORDED.read_bytes()))


def ask_weka(oracle, seed, **counts):
    """So many cases of each algorithm. Every second one is varied."""
    with oracle.Weka() as weka, tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "case.arff")
        for algorithm, count in counts.items():
            for number, case in enumerate(oracle.cases(count, seed, algorithm)):
                arff, flags = case.arff, list(case.options)
                if number % 2:
                    arff, flags = _varied(random.Random(number), arff, flags, algorithm)
                path.write_bytes(arff.encode())
                if report := weka.run(algorithm, "-t", path, *flags).report:
                    yield {"algorithm": algorithm, "arff": arff, "flags": flags, "report": report}


def _varied(rng, arff, flags, algorithm):
    header, data = arff.split("@data\n")
    attributes = [line for line in header.splitlines() if line.startswith("@attribute")]
    rows = [line.split(",") for line in data.split()]
    for twin in range(rng.randint(0, 7 - len(attributes))):
        original, place = rng.randrange(len(attributes)), rng.randint(0, len(attributes))
        attributes.insert(place, f"@attribute twin{twin} {attributes[original].split()[-1]}")
        for row in rows:
            row.insert(place, row[original])
    labels = [line.split()[-1].strip("{}").split(",") for line in attributes]
    may_be_sparse = min(map(len, labels)) > 1 and "-P" not in flags

    def line_of(row):
        if not may_be_sparse or rng.random() < 0.3 or (algorithm == "FPGrowth" and "?" in row):
            return ",".join(row)
        return "{" + ",".join(f"{i} {v}" for i, v in enumerate(row) if v != labels[i][0]) + "}"

    def maybe(chance, flag, *values):
        if rng.random() < chance and flag not in flags:
            flags.extend([flag, rng.choice(values)] if values else [flag])

    if algorithm == "FPGrowth":
        names = [shlex.split(line)[1] for line in attributes]
        maybe(0.5, "-rules", names[0], ",".join(rng.sample(names, 2)), ", ".join(names[:2]))
        maybe(0.4, "-use-or")
        for flag in ("-M", "-U", "-D"):
            maybe(0.4, flag, "1", "2", "2.5", "3", "7", "300")
    elif "-A" in flags:
        maybe(0.4, "-V")
        maybe(0.3, "-R")
        maybe(0.5, "-N", "2147483647")
    else:
        maybe(0.2 * ("-V" not in flags), "-D", "0.003", "0.33", "1")
        maybe(0.2, "-M", "0", "0.28", "1")
        maybe(0.1, "-B", "{}", "abc", "% ")
    return "\n".join(["@relation r", *attributes, "@data", *map(line_of, rows), ""]), flags


if __name__ == "__main__":
    oracle = load_oracle(Path(__file__).parents[3] / "shared")
    cases = list(ask_weka(oracle, seed=1, Apriori=260, FPGrowth=100))
    RECORDED.write_bytes(lzma.compress(json.dumps(cases, ensure_ascii=False).encode()))

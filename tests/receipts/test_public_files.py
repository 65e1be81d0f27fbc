import csv
import json

import arffmine


def test_receipt_files_give_the_readings_of_their_manifest(shared):
    with (shared / "data" / "MANIFEST.tsv").open(encoding="utf-8") as manifest:
        entries = [entry for entry in csv.DictReader(manifest, delimiter="\t") if entry["baskets"]]
    assert entries
    for entry in entries:
        options = {"encoding": "cp1250"} if "cp1250" in entry["file"] else {}
        found = arffmine.read(shared / "data" / entry["file"], **options)
        counts = found.item_counts
        top = counts.argmax()
        facts = len(found), len(found.items), counts.sum(), found.items[top], counts[top]
        keys = "baskets", "items", "occurrences", "top_item", "top_count"
        assert list(map(str, facts)) == [entry[key] for key in keys], entry["file"]


def test_basket_cases(shared, engine):
    cases = json.loads((shared / "cases" / "cases.json").read_text("utf-8"))
    cases = [case for case in cases if case["kind"] == "baskets"]
    assert cases
    for case in cases:
        found = arffmine.read(shared / "cases" / case["file"])
        assert list(map(list, found)) == case["baskets"], case["id"]

import io

import pytest

import arffmine

pytestmark = pytest.mark.usefixtures("core_only")


@pytest.mark.parametrize(
    ("command", "data", "flags", "words"),
    [
        ("associate", "1 abc, 9 -", "", "as 0.15 (2 instances), but"),
        ("associate", "1 ab, 13 -", "-D 0.1", "2 rules below"),
        ("associate", "3 ab, 1 -", "-U 0.7 -N 2", "2 rules above"),
        ("fpgrowth", "3 ab, 1 -", "-U 0.6", "2 rules above"),
        ("associate", "3 ab, 1 a, 2 b, 4 -", "-T 2", "leverage is exactly 0.1"),
        ("fpgrowth", "3 ab, 1 a, 2 b, 4 -", "-T 1 -C 1.5", "lift is exactly 1.5"),
        ("fpgrowth", "7 abc, 18 -", "-M 0.28", "loses 12 rules"),
        ("associate", "7 abc, 18 -", "-M 0.28 -A", "loses 3 rules"),
        ("associate", "4 ab", "-A", "a=t ==> b=t, in 4 of 4 rows"),
        ("associate", "4 abc", "-A -S 0.05", "would drop 3"),
        ("fpgrowth", "2 abc, 3 ab", "-transactions c", "kept 2 of 5 rows"),
        ("fpgrowth", "2 ab", "-rules A", "Did you mean 'a'"),
    ],
)
def test_a_fault_that_changes_the_run_gets_one_line(cli, rows, command, data, flags, words):
    result = cli(command, rows(data), *flags.split())
    assert result.exit_code == 0
    (line,) = result.stderr.splitlines()
    assert words in line
    assert "Note" not in result.stdout


@pytest.mark.parametrize("flags", ["", "-N 10 -C 0.6", "-I"])
def test_the_lab_gets_no_note(cli, lab, flags):
    assert cli("associate", lab, *flags.split()).stderr == ""


def test_a_lost_rule_that_would_not_be_listed_gets_no_note(rows):
    report = arffmine.associate(rows("3 ab, 1 a, 2 b, 4 cd"), "-T 2 -N 2 -M 0.3 -D 0.7")
    assert report.run.candidates.has_near_miss
    assert not any("exactly" in note for note in report.notes)


def test_transactions_really_filters(rows):
    report = arffmine.fpgrowth(rows("2 abc, 3 ab, 1 ad"), "-transactions c,d -use-or -S -C 1")
    alone = arffmine.fpgrowth(rows("2 abc, 1 ad"), "-S -C 1")
    assert list(report.rules) == list(alone.rules)
    assert "Using only transactions that contain: c,d" in str(report)


def test_a_missing_value_in_a_sparse_row_is_no_item():
    text = "@relation r\n@attribute a {f,t}\n@attribute b {f,t}\n@data\n{0 t,1 t}\n{0 ?,1 t}\n"
    report = arffmine.fpgrowth(io.StringIO(text))
    assert [(rule.text, rule.count) for rule in report.rules] == [("if a=t then b=t", 1)]
    assert "sparse row" in report.notes[0]

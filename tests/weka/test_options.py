import pytest
from hypothesis import given
from hypothesis import strategies as st

from arffmine import OptionError
from arffmine.weka.flags import APRIORI_FLAGS, FPGROWTH_FLAGS
from arffmine.weka.options import AprioriOptions, FPGrowthOptions
from tests.weka import cases


@pytest.mark.parametrize(
    ("command", "flags", "advice"),
    [
        ("associate", "-C 60", "-C 0.6"),
        ("associate", "-C 0,6", "-C 0.6"),
        ("associate", "-C 60%", "-C 0.6"),
        ("associate", "-M 10", "-M 0.1"),
        ("associate", "-M -0.2", "-M 0.2"),
        ("associate", "-U 80", "-U 0.8"),
        ("associate", "-S 5", "-S 0.05"),
        ("associate", "-D 0", "-D 0.05"),
        ("associate", "-D -0.1", "-D 0.1"),
        ("associate", "-D 5", "-D 0.05"),
        ("associate", "-N 0", "-N 10"),
        ("associate", "-N 2.5", "whole number"),
        ("associate", "-C nan", "a number"),
        ("associate", "-T 4", "3 (conviction)"),
        ("associate", "-N 5 -N 6", "twice"),
        ("associate", "-A -T 1", "confidence"),
        ("associate", "-A -c 6", "5 attributes"),
        ("fpgrowth", "-C 60", "-C 0.6"),
        ("fpgrowth", "-M 0 -S", "-M 0.1"),
        ("fpgrowth", "-P 3", "-P 2"),
        ("fpgrowth", "-transactions Piwo,Pieluchy", "-use-or"),
    ],
)
def test_what_cannot_be_meant_is_refused_with_advice(cli, lab, command, flags, advice):
    result = cli(command, lab, *flags.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert advice in result.stderr


def test_long_names_and_words_mean_the_same():
    typed = AprioriOptions.parse("--rule-count=5 --metric lift --itemsets -c last -t shop.arff")
    assert typed == AprioriOptions.parse(["-I", "-T", 1, "-N", 5, "-C", 1.1])
    assert AprioriOptions.parse("-A -c first").class_index == 1


def test_scheme_lines_and_flags_read_back():
    for case in cases.recorded():
        kind = AprioriOptions if case["algorithm"] == "Apriori" else FPGrowthOptions
        options = kind.parse(case["flags"])
        if "%" not in options.scheme:
            assert kind.parse(f"Scheme:       {options.scheme}") == options
        if kind is AprioriOptions:
            assert kind.parse(options.flags) == options


def test_the_other_algorithms_scheme_is_refused():
    with pytest.raises(OptionError, match="FPGrowth"):
        AprioriOptions.parse(FPGrowthOptions().scheme)


NAMES = [name for flag in APRIORI_FLAGS + FPGROWTH_FLAGS for name in (flag.short, flag.long)]
WORDS = st.sampled_from([*NAMES, "0", "1", "-1", "0,5", "1e999", "9" * 5000, "'", "٣"]) | st.text()


@given(st.lists(WORDS, max_size=5))
def test_any_flags_give_options_or_our_error(words):
    for kind in (AprioriOptions, FPGrowthOptions):
        try:
            options = kind.parse(" ".join(words))
        except OptionError:
            continue
        assert options.scheme.startswith("weka.associations.")

"""The docs' examples are run, in a folder with the samples, and must print what they show."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from arffmine.cli.group import COMMANDS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
CHECKER = doctest.OutputChecker()
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.DOTALL | re.MULTILINE)


def steps(block):
    """Each command of a console block, with its continuation lines, and the output shown."""
    return re.findall(
        r"^\$ (.*<<'?(\w+)'?\n(?s:.*?)^\2\n|(?:.*\\\n)*.*\n)((?:(?!\$ ).*\n)*)", block, re.M
    )


def output_of(command, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-c", command],
        cwd=folder,
        env={**os.environ, "PATH": path},
        capture_output=True,
        check=False,
    )
    return (done.stderr + done.stdout).decode()


@pytest.mark.skipif(not shutil.which("bash"), reason="the examples are for bash")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, samples, tmp_path, monkeypatch):
    shutil.copytree(samples, tmp_path / "data")
    for block in blocks(page, "console"):
        for command, _, shown in steps(block):
            printed = output_of(command, tmp_path)
            assert CHECKER.check_output(shown, printed, FLAGS), f"$ {command}{printed}"
    monkeypatch.chdir(tmp_path)
    session = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(session, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=FLAGS).run(examples).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", text_of(page), flags=re.DOTALL)
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", prose):
        assert (page.parent / target).exists(), target


def test_the_readme_lists_every_page():
    assert all(f"(docs/{page.name})" in text_of(PAGES[0]) for page in PAGES[1:])


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_an_example_and_each_option_is_documented(cli, command):
    shown = cli(command, "--help").stdout
    assert f"  arffmine {command} " in shown
    manual = "".join(map(text_of, PAGES))
    options = set(re.findall(r"^  (?:-\w, )?(--[a-z-]+)", shown, re.MULTILINE))
    assert {option for option in options if option not in manual} <= {"--help", "--output"}

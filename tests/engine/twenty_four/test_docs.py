"""The examples in the docs on 24 Points are true."""

import doctest
from pathlib import Path

from cardhall.engine.twenty_four.coach import hints_for

DOCS = Path(__file__).parents[3] / "docs"


def test_the_python_examples_run():
    page = DOCS / "library.md"
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, tried) == (0, 6)


def test_the_hints_shown_are_those_given():
    page = (DOCS / "rules.md").read_text(encoding="utf-8")
    assert [hint in page for hint in hints_for([6, 10, 3, 4])] == [True] * 3

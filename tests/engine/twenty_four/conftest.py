"""Every hand, and the public data on 24 Points where it lies beside the repository."""

import csv
from itertools import combinations_with_replacement
from pathlib import Path

import pytest

DATA = Path(__file__).resolve().parents[4] / "shared" / "data"


def data_file(name):
    if not (DATA / name).exists():
        pytest.skip(f"the public data file {name} is not in {DATA}")
    return DATA / name


def lines_of(name):
    return data_file(name).read_text(encoding="utf-8").splitlines()


def hand(text):
    return tuple(map(int, text.split()))


@pytest.fixture(scope="session")
def hands():
    return list(combinations_with_replacement(range(1, 14), 4))


@pytest.fixture(scope="session")
def published():
    """The distinct solutions of each solvable hand."""
    rows = (line.split("\t") for line in lines_of("24-solutions.tsv"))
    return {hand(cards): texts for cards, _, *texts in rows}


@pytest.fixture(scope="session")
def times_file():
    return data_file("24-human-times.csv")


@pytest.fixture(scope="session")
def human_times():
    """How the players of 4nums.com did on each hand, the quickest hand first."""
    rows = csv.DictReader(lines_of("24-human-times.csv"))
    return [{**row, "hand": hand(row["Puzzles"])} for row in rows]


@pytest.fixture(scope="session")
def human_answers():
    """What the people in a study entered, with its mark and the time that they took."""
    rows = csv.DictReader(lines_of("24-human-answers.tsv"), delimiter="\t")
    return [{**row, "hand": hand(row["cards"])} for row in rows]

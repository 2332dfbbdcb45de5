"""A class's progress from its lessons: the change, the advice, the levels and the terminal."""

from random import Random

import pytest

from cardhall.classroom.advice import advise
from cardhall.classroom.progress import main_tables, progress_tables
from cardhall.classroom.skills import change, suggest_levels
from cardhall.client.app.tables import format_tables
from cardhall.client.text import text_width
from cardhall.language import catalogues, use_language

GOOD = {"add-1": [9, 10], "multiply-2": [8, 10], "divide-2": [7, 10]}


def lessons_of(*lessons):
    """Each lesson, the earliest first, maps names to skills. Return them the latest first."""
    made = []
    for number, pupils in enumerate(lessons, 1):
        info = {"id": f"KQZT-{number}", "started": number * 86400 * 7, "pace": "own", "rounds": 13}
        info |= {"class": "5b", "title": "", "game": "twenty-four", "options": {}}
        blank = dict.fromkeys(("points", "wrong", "hints", "seconds", "absent", "place"), 0)
        rows = [
            {"name": name, "pupil": name, "skills": skills, **blank}
            | {"solved": sum(n for n, _ in skills.values())}
            | {"finished": sum(n for _, n in skills.values())}
            for name, skills in pupils.items()
        ]
        made.insert(0, {"info": info, "rows": rows})
    return made


def findings(**pupils):
    return [advice.finding for advice in advise([*pupils.items()])]


def test_easier_lessons_are_no_progress():
    hard = {"add-1": [4, 4], "multiply-3": [2, 8]}
    easy = {"add-1": [16, 16], "multiply-3": [1, 4]}
    tables = progress_tables(lessons_of(*[{"Ann": hard}] * 2, *[{"Ann": easy}] * 2), [])
    (ann,) = tables["stars"].values()
    assert dict(zip(tables["stars"].headings(), ann, strict=True))["change"] == 0
    assert "no clear change" in [*tables["advice"].values()][-1][0]


def test_nor_are_they_by_chance_and_real_progress_shows_through_harder_ones():
    chance, ability = Random(1), {"add-1": 0.8, "multiply-2": 0.55, "multiply-3": 0.25}

    def lesson(mix, gain=0):
        return {
            kind: [sum(chance.random() < ability[kind] + gain for _ in range(hands)), hands]
            for kind, hands in zip(ability, mix, strict=True)
        }

    hard, easy = (2, 3, 8), (8, 3, 2)
    steady = [[lesson(mix) for mix in [hard] * 6 + [easy] * 6] for _ in range(200)]
    assert abs(change(steady).points) <= 2
    beyond_chance = [abs((own := change([one])).points) > own.margin for one in steady]
    assert 0 < sum(beyond_chance) <= 20
    learning = [
        [lesson(easy), lesson(easy), lesson(hard, 0.15), lesson(hard, 0.15)] for _ in steady
    ]
    assert 12 <= change(learning).points <= 18


def test_there_is_no_change_without_enough_hands_of_the_same_kinds():
    assert change([[{"multiply-3": [0, 40]}, {"add-1": [40, 40]}]]) is None
    assert change([[{"add-1": [0, 15]}, {"add-1": [40, 40]}]]) is None
    assert change([[{"add-1": [40, 40]}]]) is None


def test_a_weak_pupil_who_stays_away_does_not_improve_the_class():
    assert change([[{"add-1": [18, 20]}] * 4, [{"add-1": [2, 20]}] * 2]).points == 0


def test_a_pupil_is_named_once_for_the_most_basic_thing():
    assert findings(
        Ann=[GOOD],
        Bo=[GOOD | {"multiply-2": [4, 10], "divide-2": [0, 10]}],
        Cy=[GOOD | {"divide-2": [4, 10]}],
        Di=[GOOD | {"divide-2": [1, 10]}],
        Ed=[GOOD | {"divide-2": [5, 10], "fraction-3": [0, 7]}],
    ) == [
        "Help with multiplying: Bo (solved 4 of 10).",
        "Help with dividing: Di (solved 1 of 10), Cy (solved 4 of 10).",
    ]


def test_what_a_third_of_the_class_lacks_is_the_classes():
    pupils = [(f"P{n}", [GOOD | {"divide-2": [n if n < 10 else 30, 30]}]) for n in range(30)]
    ((finding, tip),) = advise(pupils)
    assert finding == "The class needs help with dividing: 10 of 30 pupils solved under half."
    assert tip.endswith("P0 (solved 0 of 30), P1 (solved 1 of 30), P2 (solved 2 of 30).")
    ((finding, _),) = advise(pupils[1:])
    assert finding.endswith("P5 (solved 5 of 30) and 4 more.")


def test_old_trouble_is_forgotten_and_hard_hands_are_not_called_multiplying():
    ann = [{"multiply-1": [0, 13]}] * 5 + [{"multiply-1": [10, 13]}] * 2
    assert findings(Ann=ann)[0].startswith("Nobody stands out")
    assert findings(Bo=[{"multiply-3": [3, 13]}]) == [
        "Help with three-star hands: Bo (solved 3 of 13)."
    ]


def test_too_little_is_said_to_be_too_little():
    few = [{"add-1": [0, 7], "divide-1": [0, 7]}]
    assert findings() == findings(Bo=few) == ["There are too few hands to tell who needs help."]
    assert findings(Ann=[GOOD], Bo=few, Cy=[])[1] == "Too few hands to tell: Bo, Cy."


@pytest.mark.parametrize(
    ("skills", "level"),
    [
        ({"multiply-1": [4, 4], "multiply-2": [4, 4], "multiply-3": [2, 4]}, 3),
        ({"multiply-1": [4, 4], "multiply-2": [3, 4], "multiply-3": [0, 4]}, 2),
        ({"multiply-1": [3, 4], "multiply-2": [1, 4], "multiply-3": [0, 4]}, 1),
        ({"add-2": [13, 13]}, 2),
        ({"add-2": [9, 13]}, 1),
        ({"divide-3": [7, 13]}, 3),
        ({"divide-3": [2, 13]}, 2),
        ({"add-1": [7, 7], "impossible": [6, 6]}, None),
    ],
)
def test_a_level_goes_by_the_last_lessons_and_by_how_hard_they_were(skills, level):
    lessons = lessons_of({"Ann": {"add-1": [0, 99]}}, {}, {}, {}, {"Ann": skills})
    assert suggest_levels(lessons).get("Ann") == level


@pytest.mark.parametrize("tag", ["en", "es", "zh"])
def test_the_terminal_needs_80_columns_with_every_kind_of_hand(tag):
    kinds = "add-1", "multiply-2", "divide-3", "fraction-3", "impossible"
    pupils = {
        "Maximiliana Fernández de la Torre": {kind: [2, 2] for kind in kinds},
        "李雷": {kind: [0, 2] for kind in kinds},
    }
    lessons = lessons_of(*[pupils] * 40)
    with use_language(catalogues.load(tag)):
        tables = progress_tables(lessons, [])
        lines = format_tables(tables[name] for name in main_tables(lessons))
    assert lines[0].startswith("- ")
    assert "李雷" in lines[0]
    assert max(map(text_width, lines)) <= 80


def test_a_released_hall_gives_no_skills_so_nothing_is_said_of_them():
    lessons = lessons_of({"Ann": {"add-1": [13, 13]}})
    del lessons[0]["rows"][0]["skills"]
    tables = progress_tables(lessons, [])
    assert "advice" not in tables
    assert format_tables(tables[name] for name in main_tables(lessons))[-1].split()[1] == "100"

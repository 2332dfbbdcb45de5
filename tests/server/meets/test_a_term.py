"""Any order of lessons, changes to a class and restarts leaves each pupil with what they did."""

from random import Random

import pytest

from support.classes import Class
from support.meets import solve

NAMES = [
    f"{given} {family}" for given in ("Ann", "Anna", "Bob", "Zoë") for family in ("Kim", "Kay")
]


def rows_by_pupil(class_):
    """Return the hands solved in each row with work, by the pupil's id and the lesson's code."""
    names = {pupil["pupil_id"]: name for name, pupil in class_.pupils().items()}
    found = {pupil_id: [] for pupil_id in names}
    for lesson in class_.ok("progress")["lessons"]:
        for row in lesson["rows"]:
            assert row["name"] == names[row["pupil_id"]]
            found[row["pupil_id"]] += [(lesson["info"]["meet"], row["solved"])] * (
                not row["absent"]
            )
    return {pupil_id: sorted(rows) for pupil_id, rows in found.items()}


@pytest.mark.long
@pytest.mark.parametrize("seed", range(10))
def test_each_pupil_has_the_marks_that_they_earned(hall, seed):
    random, class_ = Random(seed), Class(hall, *NAMES[::2])
    earned = {pupil["pupil_id"]: [] for pupil in class_.pupils().values()}
    for step in range(25):
        pupils = {pupil["pupil_id"]: pupil for pupil in class_.pupils().values()}
        earned = {pupil_id: earned.get(pupil_id, []) for pupil_id in pupils | earned}
        one, other = random.sample(sorted(pupils), 2)
        given, family = random.choice(NAMES).split()
        do = random.choice(["merge", "move", "move", "forget", "list", "rename", "add", "lesson"])
        if step % 4 == 0 or do == "lesson":
            class_.ok("edit_pupil", do="return", pupil_id=one)
            lesson = class_.open().steer("start")
            class_.ok("edit_pupil", do="rename", pupil_id=other, given=given, family=family)
            for short in lesson.host.ok("roster", meet=lesson.code)["names"][step % 2 :]:
                pupil = lesson.join(f"Tablet {step}", **{"as": short})
                solve(pupil, hands := random.randint(1, 3))
                (row,) = (row for row in lesson.report()["rows"] if row["player"] == pupil.id)
                earned[row["pupil_id"]].append((lesson.code, hands))
                hall.wait(1)
            lesson.steer("end")
            hall.restart()
            class_ = Class(hall)
        elif do == "list":
            class_.give(*random.choices(NAMES, k=4), save=True)
        elif do in ("rename", "add") or len(pupils) < 4:
            do = "rename" if do == "rename" else "add"
            class_.ok("edit_pupil", do=do, pupil_id=one, given=given, family=family)
        elif do == "forget":
            class_.ok("forget", pupil_id=one, confirm=True)
            del earned[one]
        elif do == "merge":
            class_.ok("edit_pupil", do=do, pupil_id=one, into=other)
            earned[other] += earned.pop(one)
        elif earned[one]:
            code, _ = random.choice(earned[one])
            class_.ok("edit_pupil", do=do, pupil_id=one, into=other, meet=code)
            earned[one], earned[other] = (
                [row for row in earned[a] if row[0] != code]
                + [row for row in earned[b] if row[0] == code]
                for a, b in ((one, other), (other, one))
            )
        found = rows_by_pupil(class_)
        assert earned.keys() <= found.keys()
        assert found == {pupil_id: sorted(earned.get(pupil_id, [])) for pupil_id in found}

"""A teacher's term on the full screen: stored classes, chosen hands, levels and repeats."""

import pytest

from cardhall.engine.cards import card_values
from cardhall.protocol import requests

NAMES = [("Ann", "Kim"), ("Bob", "Lee"), ("Cy", "Roy")]
CLASS = {"class": "5b"}


@pytest.fixture
async def teacher(people):
    """The host at their desk, with the class 5b stored."""
    host = await people.come("Ms Lee", host=True)
    await ask(host, "set_class", name_parts=NAMES, save=True, **CLASS)
    await host.choose("host")
    return host


async def ask(host, type, **fields):
    return await host.session.connection.request(type, **fields)


async def pupils(host):
    return {pupil["name"]: pupil for pupil in (await ask(host, "classes", **CLASS))["pupils"]}


async def sit(people, host, name):
    pupil = await people.come(name)
    await pupil.choose(host.screen.presenter.code)
    await pupil.until("Waiting for the host")
    return pupil


async def draw(pupil):
    await pupil.until(lambda: pupil.model.legal)
    await pupil.press("enter")
    await pupil.until(lambda: pupil.model.state["view"]["cards"])
    return sorted(card_values(pupil.model.state["view"]["cards"]))


async def give_up(pupil):
    await pupil.session.act(pupil.model, pupil.model.prompt, {"type": "pass"})


def shown_hands(host):
    choices = [choice for choice in host.screen.choices if choice.word.isdigit()]
    return [sorted(map(int, choice.label.split()[2:])) for choice in choices]


async def type_hands(host, text):
    await host.choose("hands", "type")
    await host.type(text)


async def test_a_second_lesson_opens_in_two_keys_with_the_settings_of_the_first(teacher):
    await teacher.choose("lesson", "other", "hints", "yes", "minutes")
    await teacher.type("15")
    await teacher.choose("levels", "2", "done", "done")
    await teacher.press("s", "e", "y", "esc")
    await teacher.press("enter", "enter")
    await teacher.until("The code is")
    second, first = (await ask(teacher, "meets"))["meets"]
    assert (second["status"], second["minutes"], len(second["levels"])) == ("waiting", 15, 2)
    for key in ("class", "roster", "options", "hints", "pace", "levels"):
        assert second[key] == first[key]


async def test_a_lesson_has_the_hands_that_were_shown_and_solutions_need_asking(people, teacher):
    await teacher.choose("lesson", "other")
    await type_hands(teacher, "3 3 8 8, 1 2 3 4")
    assert "★★★" in teacher.text
    assert "÷" not in teacher.text
    await teacher.choose("solutions")
    assert "8 ÷ (3 - 8 ÷ 3)" in teacher.text
    await teacher.choose("1", "type")
    await teacher.type("1 1 1 1")
    assert "1 1 1 1" in teacher.screen.notice.text
    await teacher.choose("1", "swap")
    swapped, kept = shown_hands(teacher)
    assert (swapped != [3, 3, 8, 8], kept) == (True, [1, 2, 3, 4])
    await teacher.choose("done", "options", "seconds", "120", "done", "done")
    ann = await sit(people, teacher, "Ann Kim")
    await teacher.press("s")
    assert await draw(ann) == swapped


async def test_again_repeats_the_hand_that_was_missed(people, teacher):
    await teacher.choose("lesson", "other")
    await type_hands(teacher, "1 2 3 4, 3 3 8 8")
    await teacher.choose("done", "done")
    ann = await sit(people, teacher, "Ann Kim")
    await teacher.press("s")
    await ann.solve()
    await draw(ann)
    await give_up(ann)
    first = teacher.screen.presenter.code
    await ask(teacher, "steer", meet=first, do="end")
    await teacher.until("again")
    await teacher.press("a")
    await teacher.choose("hardest", "hands")
    assert shown_hands(teacher) == [[3, 3, 8, 8]]
    await teacher.choose("done", "done")
    await teacher.until("The code is")
    assert teacher.screen.presenter.code != first
    assert teacher.screen.presenter.board["info"]["rounds"] == 1


async def test_levels_are_on_the_teachers_board_and_never_on_the_projector(people, teacher):
    await teacher.choose("lesson", "other", "levels", "3", "pupils", "Ann Kim", "1")
    await teacher.press("esc")
    await teacher.choose("done", "pace", "together", "done")
    people.frames.clear()
    ann, _ = await sit(people, teacher, "Ann Kim"), await sit(people, teacher, "Bob Lee")
    await teacher.press("s")
    await ann.solve()
    await teacher.until("1 of 2 are done")
    await teacher.press("n", "e", "y")
    await teacher.until("Well done, everyone!")
    assert not [frame for frame in people.frames if "level" in frame.lower()]
    await teacher.press("tab")
    rows = teacher.text.splitlines()
    assert ["Level 1" in row for row in rows if "Ann" in row or "Bob" in row] == [True, False]


async def test_a_new_list_is_compared_and_a_guess_can_be_refused(teacher):
    before = await pupils(teacher)
    await teacher.choose("classes", "5b", "roster", "paste")
    await teacher.type("Ann Kím\nBob Lée\nDi Fox")
    await teacher.choose("yes")
    assert "Ann Kim is now Ann Kím" in teacher.text
    assert "› 2  Keep the old list" in teacher.text  # nobody stays
    assert await pupils(teacher) == before
    await teacher.choose("Bob Lée", "yes")
    after = await pupils(teacher)
    assert after["Ann Kím"]["pupil_id"] == before["Ann Kim"]["pupil_id"]
    assert {name for name in after if after[name]["retired"]} == {"Bob Lee", "Cy Roy"}


async def test_pupils_are_added_renamed_retired_merged_and_forgotten(teacher):
    await teacher.choose("classes", "5b", "add")
    await teacher.type("Robert")
    await teacher.type("Lee")
    await teacher.choose("pupils", "Ann Kim", "rename")
    await teacher.type("Anne")
    await teacher.press("enter")
    await teacher.choose("Robert Lee", "merge", "Bob Lee", "yes", "Cy Roy", "retire")
    retired = {name: pupil["retired"] for name, pupil in (await pupils(teacher)).items()}
    assert retired == {"Anne Kim": False, "Bob Lee": False, "Cy Roy": True}
    await teacher.choose("Cy Roy", "return", "Bob Lee", "forget", "no")
    assert [pupil["retired"] for pupil in (await pupils(teacher)).values()] == [False] * 3
    await teacher.choose("Bob Lee", "forget", "yes")
    await teacher.until("Bob Lee is erased")
    assert list(await pupils(teacher)) == ["Anne Kim", "Cy Roy"]


async def test_a_lessons_work_is_moved_to_the_right_child(people, teacher):
    await teacher.choose("lesson", "5b")
    ann = await sit(people, teacher, "Ann Kim")
    await teacher.press("s")
    await ann.solve()
    await teacher.press("e", "y", "m")
    (meet,) = (await ask(teacher, "meets"))["meets"]
    await teacher.choose("classes", "5b", "pupils", "Ann Kim", "move", meet["id"], "Cy Roy")
    (lesson,) = (await ask(teacher, "progress", **CLASS))["lessons"]
    solvers = [row["pupil_id"] for row in lesson["rows"] if row["solved"]]
    assert solvers == [(await pupils(teacher))["Cy Roy"]["pupil_id"]]


async def test_a_worksheet_has_the_hands_that_were_shown(teacher, tmp_path):
    await teacher.choose("lesson", "other")
    await type_hands(teacher, "3 3 8 8")
    await teacher.choose("done", "worksheet")
    await teacher.type(str(tmp_path / "sheet.html"))
    assert "(3 - 8 ÷ 3)" in (tmp_path / "sheet.html").read_text("utf-8").replace(
        "\N{MINUS SIGN}", "-"
    )


async def test_an_old_hall_runs_a_lesson_and_says_what_it_cannot_do(teacher, monkeypatch):
    for name in ("classes", "set_class", "plan", "worksheet"):
        monkeypatch.delitem(requests._REQUEST_TYPES, name)
    await teacher.choose("classes")
    assert "too old" in teacher.screen.notice.text
    await teacher.choose("lesson")
    for word in ("hands", "levels", "worksheet"):
        await teacher.choose(word)
        assert "too old" in teacher.screen.notice.text
    await teacher.choose("done")
    await teacher.until("The code is")

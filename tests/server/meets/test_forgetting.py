"""Forgetting a pupil or a class, down to the bytes of the file."""

import shutil
from pathlib import Path

import pytest

from cardhall.engine.game import Refused
from cardhall.server.meets import archive
from cardhall.server.storage import forgetting
from cardhall.server.storage.database import FolderInUse
from support.classes import Class
from support.clients import play_out, seat_together
from support.meets import Meeting, solve

ROSTER = ["Zelda Quist", "Ben Li", "Yorick Absent"]


def stored_bytes(hall):
    return b"".join(path.read_bytes() for path in hall.folder.glob("cardhall*")).lower()


def lesson_with(hall, pupils, end=True, **fields):
    lesson = Meeting(hall, options={"rounds": 2}, **fields).steer("start")
    for pupil in pupils:
        pupil.ok("join", room=lesson.code), pupil.act("draw")
        pupil.miss(int(pupil.id, 16)), solve(pupil)
    return lesson.steer("end") if end else lesson


@pytest.fixture
def school(hall):
    """Zelda has done all that is stored, and the hall was killed during her last lesson."""
    zelda, ben = pupils = hall.player("zelda"), hall.player("Ben")
    seat_together(pupils), play_out(pupils), zelda.ok("leave"), ben.ok("leave")
    lesson_with(hall, pupils, **{"class": "chess club"})
    lesson = lesson_with(hall, pupils, roster=ROSTER, **{"class": "5b"})
    tournament = Meeting(hall, format="tournament", game="quick-match", games=1)
    zelda.ok("join", room=tournament.code), ben.ok("join", room=tournament.code)
    tournament.steer("start").steer("next")
    lesson.host.ok("readmit", player=zelda.id)
    zelda = hall.player("Zelda Q.")
    lesson_with(hall, [zelda, ben], end=False, roster=ROSTER, **{"class": "5b"})
    lesson.host.ok("rename", player=zelda.id, name="Zelda Quist")
    lesson.host.ok("ban", player=zelda.id)
    with pytest.raises(FolderInUse):
        forgetting.forget(hall.folder, "Zelda Quist")
    hall.close()
    return zelda, ben


def test_a_forgotten_pupil_leaves_no_trace_and_the_others_lose_nothing(hall, school):
    zelda, ben = school
    (copy := hall.folder / "cardhall-format-1.db").touch()
    traces = [b"zelda", b"quist", zelda.id.encode(), b"=%d" % int(zelda.id, 16)]
    ids = [info["id"] for info in archive.meets(hall.folder)]
    before = [archive.report(hall.folder, id)["rows"][0] for id in ids]
    assert forgetting.preview(hall.folder, "zelda quist") == [
        "Pupils: Zelda Quist",
        "Classes: 5b, chess club",
        "Lessons and tournaments: 4. Games: 5.",
    ]
    assert all(trace in stored_bytes(hall) for trace in traces)
    assert str(copy) in forgetting.forget(hall.folder, "ZELDA  QUIST")[1]
    assert not any(trace in stored_bytes(hall) for trace in traces)
    before[1]["games"][0]["opponents"] = ["?"]
    assert [archive.report(hall.folder, id)["rows"][0] for id in ids] == before
    hall.restart()
    ben, host = hall.back(ben), hall.host()
    host.ok("steer", meet=ids[0][:4], do="resume"), solve(ben)
    host.ok("steer", meet=ids[0][:4], do="end")
    assert [row["name"] for row in archive.report(hall.folder)["rows"]] == ROSTER[1:]
    for game in ben.ok("history")["games"]:
        ben.ok("replay", record=game["id"], views=True)


def test_a_forgotten_class_leaves_no_trace_but_its_pupils_marks_in_other_classes(hall, school):
    assert forgetting.preview(hall.folder, class_="5B")[0] == f"Pupils: {', '.join(sorted(ROSTER))}"
    forgetting.forget(hall.folder, class_="5B")
    assert [info["class"] for info in archive.meets(hall.folder)] == [None, "chess club"]
    assert not any(trace in stored_bytes(hall) for trace in (b"yorick", b'"5b"', b"ben li"))
    (lesson,) = archive.progress(hall.folder, "Chess Club")
    assert [row["solved"] for row in lesson["rows"]] == [1, 1]
    hall.restart()
    assert hall.player("Eye").ok("rooms")["rooms"] == []


def test_one_who_was_only_on_the_roster_is_forgotten_too(hall, school):
    assert "tournaments: 2." in forgetting.preview(hall.folder, "Yorick Absent", "5b")[2]
    forgetting.forget(hall.folder, "Yorick Absent", "5b")
    assert b"yorick" not in stored_bytes(hall)


@pytest.mark.parametrize("whom", [{"name": "Nobody"}, {"class_": "9z"}, {"name": " "}, {}])
def test_nothing_goes_if_nobody_fits(hall, school, tmp_path, whom):
    before = archive.report(hall.folder)
    for folder in (hall.folder, tmp_path / "none"):
        with pytest.raises(Refused):
            forgetting.forget(folder, **whom)
    assert archive.report(hall.folder) == before
    assert not (tmp_path / "none").exists()


def share_a_tablet(hall, first, second, end=True):
    """Each has a game and a lesson without a class list on it. Returns the second, still there."""
    rival, token = hall.player("Rival"), None
    for name in (first, second):
        pupil = hall.player(name, token=token)
        token = pupil.token
        seat_together([pupil, rival]), play_out([pupil, rival])
        pupil.ok("leave"), rival.ok("leave")
        lesson_with(hall, [pupil], end=end or name == second, **{"class": "5b"})
        if not end and name == first:
            pupil.ok("leave")
    return pupil


def all_of(hall, name):
    """The marks and the games that are stored under this name."""
    host = hall.host(f"Reader {len(hall.hall.players.by_id)}")
    reports = [archive.report(hall.folder, info["id"]) for info in archive.meets(hall.folder)]
    rows = [row for report in reports for row in report["rows"] if row["name"] == name]
    games = host.ok("history", player=name)["games"]
    return rows, [host.ok("replay", record=game["id"])["record"] for game in games]


SHARERS = [("Annika", "Bobby"), ("Bobby", "Bobby Kim"), ("Bobby Kim", "Bobby K")]


@pytest.mark.parametrize(("first", "second"), SHARERS)
@pytest.mark.parametrize("class_", [None, "5b"])
def test_forgetting_one_user_of_a_tablet_keeps_the_other(hall, first, second, class_):
    tablet = share_a_tablet(hall, first, second)
    before = all_of(hall, first)
    assert [len(part) for part in before] == [1, 2]
    hall.close()
    notes = forgetting.preview(hall.folder, second, class_)
    assert notes[0] == f"Pupils: {second}"
    assert f"same device: {first}." in notes[-1]
    forgetting.forget(hall.folder, second, class_)
    assert f'"{second.lower()}"'.encode() not in stored_bytes(hall)
    hall.restart()
    assert (all_of(hall, first), all_of(hall, second)) == (before, ([], []))
    assert hall.player(first, token=tablet.token).id == tablet.id


def test_a_given_name_that_fits_two_listed_pupils_is_kept(hall):
    tablet = hall.player("Ann")
    lesson_with(hall, [tablet])
    lesson_with(hall, [hall.player("Ann Kim", token=tablet.token)], roster=["Ann Kim", "Ann Lee"])
    hall.close()
    assert "same device: Ann." in forgetting.preview(hall.folder, "Ann Kim")[-1]
    forgetting.forget(hall.folder, "Ann Kim")
    hall.restart()
    assert len(all_of(hall, "Ann")[0]) == 1


@pytest.mark.parametrize(("first", "second"), SHARERS)
@pytest.mark.parametrize("first_lesson_over", [True, False])
def test_renaming_one_user_of_a_tablet_keeps_the_other(hall, first, second, first_lesson_over):
    tablet = share_a_tablet(hall, first, second, end=first_lesson_over)
    before = all_of(hall, first)
    hall.host().ok("rename", player=tablet.id, name="Robert")
    assert all_of(hall, first) == before
    assert [len(part) for part in all_of(hall, "Robert")] == [1, 2]
    assert all_of(hall, second) == ([], [])


def forget(hall, class_, name, how):
    """Forget a pupil by the request or in the closed hall, and return the bytes that are left."""
    if how == "request":
        assert class_.forget(name)["notes"][0].startswith("Erased")
        hall.wait(2)
    else:
        hall.close()
        forgetting.forget(hall.folder, name, how)
    left = stored_bytes(hall)
    hall.restart()
    return left


each_way = pytest.mark.parametrize("how", ["request", "5b", None])


@each_way
def test_a_renamed_and_banned_pupil_leaves_a_paused_game_to_the_other(hall, how):
    class_ = Class(hall, "Zelda Qvist", "Ben Li")
    zelda, ben = pupils = [hall.player(name, hold=True, device=name) for name in ("Zelda", "Ben")]
    lesson_with(hall, pupils, remembered=True, **{"class": "5b"})
    seat_together(pupils, "twenty-four")
    zelda.act("draw"), ben.act("draw"), zelda.miss(987654)
    zelda.ok("chat", text="my address"), ben.ok("chat", text="hello, Zelda")
    view = ben.view
    ben.drop(), zelda.drop()
    class_.edit("rename", "Zelda Qvist", given="Selma", family="Quist")
    class_.host.ok("ban", player=zelda.id)
    left = forget(hall, class_, "Selma Quist", how)
    for trace in (b"zelda", b"selma", b"qvist", b"my address", b"987654", zelda.id.encode()):
        assert trace not in left
    assert Class(hall).marks() == {"Ben Li": [1]}
    ben = hall.back(ben)
    assert (ben.state["names"], ben.view["cards"]) == (["?", "Ben L."], view["cards"])
    assert ben.answer()["type"] == "ok"


@each_way
def test_a_freed_name_leaves_no_trace_and_whoever_borrowed_it_keeps_their_work(hall, how):
    class_ = Class(hall, "Zelda Quist", "Ben Li")
    lesson = class_.open().steer("start")
    solve(ben := lesson.join("Tablet", **{"as": "Zelda Q."}), 3)
    lesson.host.ok("free_name", meet=lesson.code, player=ben.id)
    ben.ok("join", room=lesson.code, **{"as": "Ben L."})
    solve(zelda := lesson.join("Zelda"))
    lesson.host.ok("free_name", meet=lesson.code, player=zelda.id)
    lesson.steer("end")
    assert b"zelda" not in forget(hall, class_, "Zelda Quist", how)
    assert Class(hall).marks() == {"Ben Li": [3]}


@each_way
def test_a_namesake_and_a_tablets_other_child_lose_nothing(hall, how):
    class_, rival = Class(hall, "Ann Kim", "Ann Kim"), hall.player("Rival")
    class_.lesson({"Ann K. 2": 2})
    seat_together([bob := hall.player("Bob"), rival]), play_out([bob, rival])
    bob.ok("leave"), rival.ok("leave")
    ann = hall.player("Ann K.", token=bob.token)
    lesson_with(hall, [ann], remembered=True, **{"class": "5b"})
    seat_together([ann, rival]), play_out([ann, rival])
    ratings = {row["player"]: row for row in rival.ok("leaderboard")["ratings"]}
    assert b'"ann k."' not in forget(hall, class_, "Ann Kim", how)
    assert Class(hall).marks() == {"Ann Kim (2)": [2, None]}
    ratings[bob.id]["name"] = "Bob"
    assert hall.back(bob).ok("leaderboard")["ratings"] == [*ratings.values()]


def test_a_running_hall_forgets_only_when_told_to_and_once_the_lesson_is_over(hall):
    class_ = Class(hall, "Zelda Quist", "Ben Li")
    lesson = class_.open().steer("start")
    solve(zelda := lesson.join("Zelda"))
    assert "end it first" in class_.forget("Zelda Quist")["message"]
    lesson.steer("end")
    zelda.ok("create", game="24"), zelda.ok("start"), zelda.act("draw")
    assert class_.forget("Zelda Quist", confirm=False)["notes"][2].endswith("1. Games: 2.")
    assert class_.marks()["Zelda Quist"] == [1]
    class_.forget("Zelda Quist")
    hall.wait(2)
    assert zelda.closed
    assert "Zelda" not in str([class_.host.ask(kind, meet=lesson.code) for kind in ASKED])
    assert b"zelda" not in stored_bytes(hall)
    class_.ok("forget", confirm=True)
    assert class_.ok("classes")["classes"] == []
    assert b"ben li" not in stored_bytes(hall)


ASKED = ("people", "rooms", "history", "board", "report")


def test_an_old_file_is_upgraded_only_to_erase_and_no_copy_of_it_is_left(tmp_path):
    old = Path(__file__).parents[1] / "formats/2.db"
    file = shutil.copy(old, tmp_path / "cardhall.db")
    with pytest.raises(Refused):
        forgetting.forget(tmp_path, "Nobody")
    assert forgetting.preview(tmp_path, "Kim Ray")[0] == "Pupils: Kim Ray"
    assert file.read_bytes() == old.read_bytes()
    assert len(forgetting.forget(tmp_path, "Kim Ray")) == 1
    assert not any(b"kim r" in path.read_bytes().lower() for path in tmp_path.iterdir())

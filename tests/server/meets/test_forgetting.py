"""Forgetting a pupil or a class, down to the bytes of the file."""

import pytest

from cardhall.engine.game import Refused
from cardhall.server.meets import archive
from cardhall.server.storage import forgetting
from cardhall.server.storage.database import FolderInUse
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

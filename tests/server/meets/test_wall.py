"""What a lesson's public board shows and hides, and what the host's board flags."""

from random import Random

import pytest

from cardhall.server.meets import archive
from support.clients import check_message
from support.local_hall import scratch_hall
from support.meets import CAN, Meeting, solve

EIGHT = "Ann Bob Cy Di Ed Flo Gus Hal"


def names(board):
    return [row["name"] for row in board["rows"]]


def lesson_with(hall, solved):
    """Start a lesson in which each pupil solves so many hands."""
    lesson = Meeting(hall, " ".join(EIGHT.split()[: len(solved)]), options={"rounds": 8})
    for pupil, hands in zip(lesson.steer("start").guests, solved, strict=True):
        solve(pupil, hands)
    return lesson


def seen_by_each(solved):
    """Return the wall, and then each pupil's own board."""
    with scratch_hall(seed="wall") as hall:
        lesson = lesson_with(hall, solved).steer("end")
        boards = [lesson.board(public=True), *(each.last("board") for each in lesson.guests)]
        return [{**board, "meet": None, "info": None} for board in boards]


@pytest.mark.parametrize("size", range(2, 9))
@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.long) for n in range(1, 30))]
)
def test_nobody_can_tell_who_is_last(size, seed):
    """Whoever is last can swap marks with another pupil, and no third person sees a difference."""
    chance = Random(f"{size} {seed}")
    solved = chance.choices(range(chance.choice([2, 3, 8])), k=size)
    wall, *boards = seen_by_each(solved)
    unnamed = [n for n, name in enumerate(EIGHT.split()[:size]) if name not in names(wall)]
    assert len(unnamed) >= min(3, size)
    last, other, *_ = sorted(unnamed, key=lambda n: (solved[n], chance.random()))
    assert solved[last] == min(solved)
    solved[last], solved[other] = solved[other], solved[last]
    wall_after, *boards_after = seen_by_each(solved)
    assert wall_after == wall
    assert all(boards_after[n] == boards[n] for n in range(size) if n not in (last, other))
    if size < 8:
        assert {boards[n]["you"]["place"] for n in unnamed} == {None}


@pytest.mark.parametrize(
    ("solved", "named"),
    [
        ([1], "Ann"),
        ([1, 2, 3], ""),
        ([1, 2, 3, 4], "Di"),
        ([1, 2, 3, 3], ""),
        ([1, 1, 1, 2, 2], "Di Ed"),
        ([1, 1, 1, 1, 1, 1, 1, 2], "Hal"),
        ([0, 1, 1, 1, 1, 2, 2, 2], "Flo Gus Hal"),
        ([1, 1, 1, 1, 1, 1, 1, 1], "Ann Bob Cy Di Ed"),
    ],
)
def test_a_small_class_has_fewer_names_on_the_wall(hall, solved, named):
    assert names(lesson_with(hall, solved).board(public=True)) == named.split()


def test_those_who_left_before_the_start_hide_nobody(hall):
    lesson = Meeting(hall, "Ann Bob Cy Gone Too")
    for pupil in lesson.guests[3:]:
        pupil.ok("leave")
    for hands, pupil in enumerate(lesson.steer("start").guests[:3], 1):
        solve(pupil, hands)
    assert lesson.board(public=True)["rows"] == []


def test_a_banned_pupil_is_marked_and_off_the_wall_until_the_ban_is_lifted(hall):
    lesson = lesson_with(hall, [3, 2, 1, 1, 1])
    wall, ann = lesson.board(public=True), lesson.guests.pop(0)
    assert names(wall) == ["Ann", "Bob"]

    def check_banned():
        public, last = lesson.board(public=True), lesson.board()["rows"][-1]
        assert (names(public), public["rows"][0]["place"]) == (["Bob"], 1)
        assert (public["entered"], public["progress"][:3]) == (4, [4, 1, 0])
        for row in (last, lesson.report()["rows"][0], archive.report(hall.folder)["rows"][0]):
            assert (row["name"], row["banned"], row["place"], row["solved"]) == (
                "Ann",
                True,
                None,
                3,
            )

    lesson.host.ok("ban", player=ann.id), check_banned()
    lesson.restart(), check_banned()
    lesson.host.ok("unban", player=ann.id), lesson.restart()
    assert lesson.board(public=True)["rows"] == wall["rows"]
    lesson.host.ok("ban", player=ann.id), lesson.host.ok("unban", player=ann.id)
    assert not any("banned" in row for row in lesson.board()["rows"] + lesson.report()["rows"])
    lesson.host.ok("ban", player=ann.id), lesson.steer("end"), check_banned()
    for message in lesson.host.heard:
        check_message(message)


def test_only_right_answers_of_pupils_who_are_not_banned_are_shown_as_solutions(hall):
    lesson = Meeting(hall, "Ann Bob Cy", pace="together").steer("start")
    ann, bob, cy = lesson.guests
    solve(ann), solve(bob), cy.miss(), lesson.host.ok("ban", player=bob.id), lesson.steer("next")
    answer = lesson.report()["rows"][0]["hands"][0]["answer"]
    assert lesson.board(public=True)["last"]["solutions"] == [{"text": answer, "count": 1}]


def test_calling_a_hand_impossible_is_no_solution(hall):
    hall.restart(seed="impossible")
    lesson = Meeting(hall, "Ann", options={"deal": "any"}, pace="together").steer("start")
    (ann,) = lesson.guests
    while not ann.view["scores"][0]:
        ann.act("impossible"), lesson.steer("next")
    assert lesson.board(public=True)["last"]["solutions"] == []


@pytest.mark.parametrize("format", ["lesson", "tournament"])
def test_someone_who_never_draws_is_flagged_like_a_stuck_one(hall, format):
    meeting = Meeting(hall, "Ann Bob", format).steer("start")
    hall.wait(100), meeting.steer("pause"), hall.wait(100), meeting.steer("resume")
    assert [(row["stuck"], row["working"]) for row in meeting.rows().values()] == [
        (False, None)
    ] * 2
    hall.wait(25)
    assert all(row["stuck"] and row["working"] >= 120 for row in meeting.rows().values())
    meeting.guests[0].act("draw")
    assert not meeting.rows()["Ann"]["stuck"]
    meeting.board(follow=True), meeting.steer("end")
    assert not any(row["stuck"] for row in meeting.host.last("board")["rows"])


def test_a_class_list_does_not_stop_looking_ahead_but_the_host_sees_whose_name_was_used(hall):
    lesson = Meeting(hall, roster=["Ann Kim", "Ill Today"]).steer("start")
    second_tab = hall.player("xx", can=CAN)
    second_tab.ok("join", room=lesson.code, **{"as": "Ill T."}), second_tab.act("draw")
    assert lesson.rows()["Ill Today"]["hands"] == ["working"]

"""What guests can learn of a meet, by asking for everything and reading all that they are sent."""

import json
from itertools import islice

import pytest

from cardhall.engine.registry import GAMES
from cardhall.protocol.deal import derive_seed
from support.meets import CAN, Meeting, solve


def pry(guest, meeting):
    """Every look-up, for every table, record and name, whether it is refused or not."""
    hall, host = meeting.hall, meeting.host
    for follow in ({"follow": True}, {"follow": True, "public": False}):
        guest.ask("board", meet=meeting.code, **follow)
    for kind in ("rooms", "history", "review", "leaderboard", "bests", "report", "people"):
        guest.ask(kind)
    for other in meeting.guests:
        guest.ask("history", player=other.name), guest.ask("history", player=other.id)
        guest.ask("tries", meet=meeting.code, player=other.id)
    for number in range(1, len(meeting.guests) + 1):
        guest.ask("replay", record=str(number), views=True), guest.ask("review", record=str(number))
        guest.ask("history", before=str(number))
    for room in host.ok("rooms")["rooms"][1:]:
        guest.ask("join", room=room["room"], watch=True)
    hall.wait(1)


def hands_known_to(guest, options):
    """Those that it was shown, and all that follow from a secret that it was told."""
    known = set()

    def look(part):
        if isinstance(part, dict):
            known.add(tuple(part.get("cards") or ()))
            if secret := part.get("secret"):
                game = GAMES["twenty-four"]
                known.update(
                    map(tuple, game(derive_seed(secret, []), 1, game.fill_options(options)).hands)
                )
        for inner in part.values() if isinstance(part, dict) else part:
            if isinstance(inner, dict | list):
                look(inner)

    look(guest.heard)
    return known - {()}


def test_a_lesson_shows_no_hand_ahead_and_nothing_of_the_others(hall):
    options = {"rounds": 8}
    lesson = Meeting(hall, " ".join(f"Pupil{n}" for n in range(8)), options=options).steer("start")
    for number, pupil in enumerate(lesson.guests):
        pupil.act("draw"), pupil.miss(7770 + number)
        solve(pupil, 8 - number)
    *first_five, sixth, seventh, eighth = lesson.guests
    lesson.host.ok("kick", player=seventh.id)
    # A name can be anything, even the id of another player.
    spies = [hall.player("Spy", can=CAN), hall.player(sixth.id), hall.back(seventh, can=CAN)]
    for guest in (*spies, sixth, eighth):
        pry(guest, lesson)
    known = [len(hands_known_to(each, options)) for each in (*spies, sixth, eighth)]
    assert known == [0, 0, 0, 3, 1]
    spies[1].ok("join", room=lesson.code), spies[1].act("draw"), spies[1].miss(8888)
    lesson.steer("end"), hall.restart()
    lesson.host = hall.host()
    later = [hall.back(each) for each in (spies[0], sixth, first_five[0])]
    for guest in later:
        pry(guest, lesson)
    for guest in (spies[0], sixth, eighth, *later):
        heard = json.dumps(guest.heard)
        others = [each for each in lesson.guests if each.id != guest.id]
        assert "=8888" not in heard
        assert not any(f"=777{each.name[-1]}" in heard or each.id in heard for each in others)
        assert not any(each.name in heard for each in others if each not in first_five)
    assert [len(each.ok("history")["games"]) for each in (*later, lesson.host)] == [0, 1, 1, 9]
    assert "=7775" in json.dumps(later[1].heard)
    assert (eighth.last("board")["you"]["place"], len(eighth.last("board")["rows"])) == (8, 5)


def test_a_pupil_who_has_finished_can_replay_their_own_game_at_once(hall):
    ann, _ = Meeting(hall, "Ann Bob", options={"rounds": 1}).steer("start").guests
    solve(ann)
    assert ann.ok("replay", record=ann.ok("history")["games"][0]["id"])["record"]["result"]


def test_together_only_a_host_is_shown_the_hand_that_the_class_is_on(hall):
    options = {"rounds": 3}
    lesson = Meeting(hall, "Ann", options=options, pace="together").steer("start")
    (ann,), spy = lesson.guests, hall.player("Spy")
    solve(ann), pry(ann, lesson), pry(spy, lesson)
    assert [len(hands_known_to(each, options)) for each in (ann, spy)] == [1, 0]


@pytest.mark.parametrize("restart", [False, True])
def test_no_table_of_a_tournament_is_shown_until_all_have_finished(hall, restart):
    options = {"rounds": 2}
    tournament = Meeting(hall, "Ann Bob Cy Di Ed", "tournament", options=options).steer("start")
    hall.wait(1)

    def play(*table):
        for _ in range(2):
            [each.act("draw") for each in table], table[0].answer()

    play(*islice(tournament.guests, 2))
    if restart:
        tournament.restart(), tournament.steer("resume")
    _, _, cy, di, ed = tournament.guests
    spy = hall.player("Spy")
    for guest in (cy, ed, spy):
        pry(guest, tournament)
        assert hands_known_to(guest, options) == set()
    play(cy, di), hall.wait(1), pry(spy, tournament), tournament.steer("next"), hall.wait(2)
    assert len(hands_known_to(spy, options)) == 2
    ed.act("draw"), hall.wait(6)
    assert ed.view["cards"] and tuple(ed.view["cards"]) not in hands_known_to(spy, options)


@pytest.mark.long
def test_boards_come_at_most_twice_a_second_and_a_pupil_gets_no_more_in_a_larger_class(hall):
    sizes = []
    for pupils in (10, 40):
        lesson = Meeting(hall, " ".join(f"P{pupils}-{n:02}" for n in range(pupils))).steer("start")
        lesson.board(follow=True), hall.wait(1)
        watched = lesson.guests[0]
        watched.heard.clear(), watched.ok("join", room=lesson.code)
        for pupil in lesson.guests:
            solve(pupil, 2), hall.wait(2 / pupils), lesson.steer("pause").steer("resume")
        assert 1 <= len(watched.all("board")) <= 5 and len(lesson.host.all("board")) <= 7
        sizes.append(len(json.dumps(watched.last("board"))))
    assert sizes[1] < sizes[0] + 30

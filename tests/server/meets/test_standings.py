"""What a tournament's standings mean, with entrants who come, leave, drop and are banned."""

from collections import Counter
from fractions import Fraction
from random import Random
from statistics import mean

import pytest

from cardhall.server.meets import archive
from support.meets import CAN, Meeting, outcomes

SHORT = {"format": "tournament", "options": {"rounds": 1}}
PLAYED = ("won", "tied", "lost")
DISTURBANCES = ("arrive", "leave", "drop", "back", "back", "ban", "unban", "restart", "next", "end")


def started(hall, names, **fields):
    tournament = Meeting(hall, names, **SHORT | fields).steer("start")
    hall.wait(1)
    return tournament


def win(tournament, winner):
    """Play the game at one table."""
    for each in tournament.guests:
        if not each.closed and each.room["room"] == winner.room["room"]:
            each.act("draw")
    assert winner.answer()["type"] == "ok"


def standings(tournament):
    return {row["name"]: (row["place"], row["points"]) for row in tournament.report()["rows"]}


def test_a_bye_counts_only_in_a_game_that_was_finished(hall):
    tournament = started(hall, "Ann Bob Cy Di Ed")
    ann, *_, ed = tournament.guests
    assert tournament.board(public=True)["rows"] == []
    win(tournament, ann), tournament.steer("end")
    unplaced = dict.fromkeys(["Cy", "Di", "Ed"], (None, 0))
    assert standings(tournament) == {"Ann": (1, 1), "Bob": (2, 0), **unplaced}
    assert ann.last("left")["message"].endswith("Your place: 1 of 2.")
    assert ed.last("left")["message"].endswith("You finished no game, so you have no place.")


@pytest.mark.parametrize("how", ["leaves", "drops"])
def test_whoever_goes_before_the_start_is_not_placed(hall, how):
    tournament = Meeting(hall, "Ann Bob Cy Di", games=1, **SHORT)
    di = tournament.guests[3]
    di.ok("leave") if how == "leaves" else di.drop()
    tournament.steer("start").steer("next")
    assert standings(tournament)["Di"] == (None, 0)
    assert "Di" not in [row["name"] for row in tournament.board(public=True)["rows"]]


@pytest.mark.parametrize("what", ["reload", "restart"])
def test_whoever_is_away_for_a_moment_at_the_draw_plays_that_game(hall, what):
    tournament = started(hall, "Ann Bob Cy Di")
    hall.wait(60), tournament.steer("next")
    if what == "restart":
        tournament.restart(), tournament.steer("resume")
    tournament.guests[3].drop(), hall.wait(12)
    di = tournament.guests[3] = hall.back(tournament.guests[3], can=CAN)
    win(tournament, di), hall.wait(1)
    assert outcomes(tournament.report()["rows"][3]) == ["tied", "won"]


def test_a_banned_leader_has_no_place_and_the_games_against_them_stand(hall):
    tournament = started(hall, "Ann Bob Cy Di", games=2)
    ann, _, cy, _ = tournament.guests
    win(tournament, ann), win(tournament, cy), hall.wait(12), win(tournament, ann)
    before = tournament.report()["rows"]
    tournament.host.ok("ban", player=ann.id), tournament.steer("end")
    assert standings(tournament) == {"Ann": (None, 2), "Cy": (1, 1), "Bob": (2, 0), "Di": (3, 0)}
    assert [row["games"] for row in tournament.report()["rows"]] == [row["games"] for row in before]
    assert [row["name"] for row in cy.last("board")["rows"]] == ["Cy", "Bob", "Di"]


def test_a_latecomer_plays_before_sitting_out(hall):
    tournament = started(hall, "Ann Bob Cy Di").steer("next")
    late = tournament.join("Late")
    hall.wait(12)
    assert (late.room["status"], late.state["names"][0]) == ("playing", "Late")


def test_all_who_share_a_place_on_the_podium_are_on_the_board_and_are_told_why(hall):
    tournament = started(hall, "A B C D E F G H", games=1)
    win(tournament, tournament.guests[0]), win(tournament, tournament.guests[2])
    tournament.steer("next")
    assert [row["place"] for row in tournament.board(public=True)["rows"]] == [1, 1, 3, 3, 3, 3]
    assert (
        tournament.guests[7]
        .last("left")["message"]
        .endswith("Your place: 3 of 8 (shared: equal points, and equal opponents' points).")
    )


def test_where_all_passed_nobody_has_won(hall):
    tournament = started(hall, "Ann Bob", games=1).steer("next")
    assert [(row["solved"], outcomes(row)) for row in tournament.report()["rows"]] == [
        (0, ["tied"])
    ] * 2


class Run:
    """A tournament in which anything may happen between two results. It notes who beat whom."""

    def __init__(self, hall, seed, disturbed):
        self.hall, self.chance = hall, Random(seed)
        self.size = self.chance.randint(3, 9)
        games = self.chance.randint(3, 7) if disturbed else self.size - 1 + self.size % 2
        names = " ".join(f"G{n}" for n in range(self.size))
        table = self.chance.choice([2, 2, 3]) if disturbed else 2
        self.meeting = Meeting(hall, names, games=games, table=table, **SHORT)
        self.disturbed, self.banned, self.wins = disturbed, {}, Counter()
        self.arrivals = iter(range(self.size, 100))

    def play(self):
        meeting = self.meeting.steer("start")
        for _ in range(400):
            if meeting.board()["status"] == "over":
                return
            if self.disturbed and self.chance.random() < 0.4:
                self.disturb()
            self.play_a_table(), self.hall.wait(1)
            self.check(meeting.report()["rows"], meeting.board(public=True))
            if meeting.board()["present"] < 2:
                self.arrive()
            if not any(each.room and each.room["status"] == "playing" for each in self.here()):
                meeting.host.ask("steer", meet=meeting.code, do="next")
        pytest.fail(f"stuck: {meeting.board()}")

    def here(self):
        seated = {row["player"] for row in self.meeting.board()["rows"] if row["room"]}
        return [
            each
            for each in self.meeting.guests
            if each.id in seated and not each.closed and self.hall.hall.players.by_id[each.id].room
        ]

    def play_a_table(self):
        playing = [each for each in self.here() if each.room["status"] == "playing"]
        if playing:
            winner = self.chance.choice(playing)
            table = [each for each in playing if each.room["room"] == winner.room["room"]]
            for each in table:
                each.act("draw")
            if winner.view["cards"] and self.chance.random() < 0.8:
                self.wins[winner.name] += winner.answer()["type"] == "ok"
            else:
                for each in table:
                    each.act("pass")

    def disturb(self):
        meeting, chance = self.meeting, self.chance
        index = chance.randrange(len(meeting.guests))
        guest = meeting.guests[index]
        match chance.choice(DISTURBANCES):
            case "arrive":
                self.arrive()
            case "leave" if not guest.closed:
                guest.ask("leave")
            case "drop" if not guest.closed:
                guest.drop()
            case "back":
                meeting.guests[index] = self.hall.back(guest, can=CAN)
                meeting.guests[index].ask("join", room=meeting.code)
            case "ban" if len(meeting.guests) > 2:
                meeting.host.ok("ban", player=guest.id)
                meeting.host.ok("lock", on=False, meet=meeting.code)
                self.banned[guest.name] = meeting.guests.pop(index)
            case "unban" if self.banned:
                meeting.guests.append(self.banned.popitem()[1])
                meeting.host.ok("unban", player=meeting.guests[-1].id)
            case "restart":
                before = meeting.report()["rows"]
                assert archive.report(self.hall.folder)["rows"] == before
                meeting.restart()
                assert meeting.steer("resume").report()["rows"] == before
            case "next":
                meeting.steer("next")
            case "end" if chance.random() < 0.2:
                meeting.steer("end")

    def arrive(self):
        guest = self.hall.player(f"G{next(self.arrivals)}", can=CAN)
        if guest.ask("join", room=self.meeting.code)["type"] == "ok":
            self.meeting.guests.append(guest)

    def check(self, rows, wall):
        """Check the properties that hold at every moment."""
        by_round = [*zip(*map(outcomes, rows), strict=True)]
        points = {row["name"]: sum(exact(game["points"]) for game in row["games"]) for row in rows}
        keys = {}
        for row in rows:
            name, games = row["name"], row["games"]
            assert (row["solved"], exact(row["points"])) == (self.wins[name], points[name])
            assert row.get("banned", False) == (name in self.banned)
            assert outcomes(row).count("bye") <= 1
            for index, game in enumerate(games):
                if game["outcome"] == "bye":
                    everyone = {*by_round[index]}
                    is_finished = "unfinished" not in everyone and not everyone.isdisjoint(PLAYED)
                    assert game["points"] == is_finished
                    assert index == 0 or games[index - 1]["opponents"]
                elif game["outcome"] not in PLAYED:
                    assert game["points"] == 0
            met = [
                each for game in games if game["outcome"] in PLAYED for each in game["opponents"]
            ]
            if met and name not in self.banned:
                keys[name] = points[name], mean(points[each] for each in met)
        places = {name: 1 + sum(key > own for key in keys.values()) for name, own in keys.items()}
        assert {row["name"]: row["place"] for row in rows if row["place"]} == places
        shown = {row["name"]: row["place"] for row in wall["rows"]}
        assert shown.items() <= places.items()
        assert len(shown) == 12 or all(name in shown for name in places if places[name] <= 3)


def exact(points):
    return Fraction(points).limit_denominator(12)


def seeds(quick, long):
    return [*range(quick), *(pytest.param(n, marks=pytest.mark.long) for n in range(quick, long))]


@pytest.mark.parametrize("seed", seeds(6, 150))
def test_the_standings_follow_from_the_finished_games_whatever_happens(hall, seed):
    run = Run(hall, seed, disturbed=True)
    run.play()
    report = archive.report(hall.folder)
    run.check(report["rows"], run.meeting.board(public=True))
    by_name = {row["name"]: row for row in report["rows"]}
    placed = [row for row in by_name.values() if row["place"]]
    for guest in run.meeting.guests:
        row, left = by_name[guest.name], guest.all("left")
        if row["place"] and left and left[-1]["code"] == "closed":
            is_tied = sum(other["points"] == row["points"] for other in placed) > 1
            assert f"Your place: {row['place']} of {len(placed)}" in left[-1]["message"]
            assert ("opponents' points" in left[-1]["message"]) == is_tied


@pytest.mark.parametrize("seed", seeds(2, 40))
def test_with_enough_games_all_meet_all(hall, seed):
    run = Run(hall, seed, disturbed=False)
    run.play()
    rows = run.meeting.report()["rows"]
    for row in rows:
        met = [name for game in row["games"] for name in game["opponents"]]
        assert sorted(met) == [other["name"] for other in rows if other is not row]

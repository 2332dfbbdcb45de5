"""Meets that are joined, left, steered and restarted in any order, and then must end well."""

import logging
from contextlib import suppress
from random import Random

import pytest

from cardhall.engine.cards import card_values
from cardhall.server.meets import archive
from support.meets import CAN, Meeting, slow_down

KINDS = {
    "own": {"options": {"rounds": 3}, "roster": [f"G{n} Pupil" for n in range(6)], "hints": True},
    "together": {"options": {"rounds": 3, "seconds": 20}, "pace": "together"},
    "24 Points": {"format": "tournament", "options": {"rounds": 1}, "games": 3},
    "Quick Match": {"format": "tournament", "game": "quick-match", "games": 2, "table": 3},
}


class Run:
    def __init__(self, hall, kind, seed):
        self.hall, self.chance = hall, Random(seed)
        self.meeting = Meeting(hall, **KINDS[kind])
        self.guests = [hall.player(f"G{n}", can=CAN * (n % 2)) for n in range(5)]
        self.solved = dict.fromkeys((guest.id for guest in self.guests), 0)

    def step(self):
        chance, hall, meeting = self.chance, self.hall, self.meeting
        index = chance.randrange(len(self.guests))
        guest, meet = self.guests[index], {"meet": meeting.code}
        do = chance.choice(["start", "start", "resume", "resume", "resume", "pause", "next"])
        power = chance.choice(["kick", "let_in", "free_name", "rename", "lock", "board"])
        fields = {"player": guest.id, "name": f"G{index}", "on": chance.random() < 0.3, **meet}
        steps = {
            lambda: self.back(index).ask("join", room=meeting.code): 12,
            lambda: self.back(index).ask("leave"): 2,
            lambda: self.play(self.back(index)): 25,
            lambda: guest.closed or guest.drop(): 2,
            lambda: meeting.host.ask("steer", do=do, **meet): 8,
            lambda: meeting.host.ask(power, **fields): 4,
            lambda: hall.wait(chance.choice([0.3, 1, 2, 12])): 6,
            self.fill_disk: 1,
            self.restart: 2,
        }
        chance.choices([*steps], [*steps.values()])[0]()

    def back(self, index):
        if self.guests[index].closed:
            self.guests[index] = self.hall.back(self.guests[index], can=CAN * (index % 2))
        return self.guests[index]

    def play(self, guest):
        if not (guest.state and guest.state["prompt"]):
            return False
        if guest.view.get("cards") and self.chance.random() < 0.7:
            guest.act("answer", text="-".join(map(str, card_values(guest.view["cards"]))))
            solved = guest.answer()["type"] == "ok"
            self.solved[guest.id] += solved
            return solved
        return guest.move()["type"] == "ok"

    def fill_disk(self):
        self.hall.fill_disk()
        for guest in self.guests:
            guest.closed or self.play(guest)
        self.hall.wait(2), self.hall.fill_disk(False), self.hall.wait(1)

    def restart(self):
        """Perhaps in the middle of what the host has asked for."""
        meeting, clock = self.meeting, self.hall.clock
        slow_down(self.hall)
        if self.chance.random() < 0.5:
            do = self.chance.choice(["start", "next", "next", "next", "end"])
            meeting.host.send({"type": "steer", "meet": meeting.code, "do": do})
        for _ in range(self.chance.randrange(12)):
            with suppress(IndexError):
                clock.pending.pop(0)()
        meeting.restart()
        for guest in self.guests:
            guest.closed = True

    def finish(self):
        """With everyone there and playing, and no more steering than to set it going."""
        meeting, host = self.meeting, self.meeting.host
        host.ask("lock", on=False, meet=meeting.code)
        for index in range(len(self.guests)):
            self.back(index).ask("join", room=meeting.code, **{"as": f"G{index}"})
        for do in ("start", "resume"):
            host.ask("steer", meet=meeting.code, do=do)
        for _ in range(60):
            while any([*map(self.play, self.guests)]):
                pass
            self.hall.wait(2)
            board = host.ask("board", meet=meeting.code)
            if board.get("status", "over") == "over":
                return
            if board["info"]["pace"] == "own" and board["done"] == board["entered"] == 5:
                meeting.steer("end")
        pytest.fail(f"stuck: {board}")


def check_run(hall, caplog, kind, seed):
    hall.restart(seed=str(seed))
    run = Run(hall, kind, seed)
    for _ in range(run.chance.randrange(30, 150)):
        run.step()
    run.finish()
    faults = [each for each in caplog.records if each.exc_info or "failed" in each.message]
    assert not faults
    report = run.meeting.report()
    assert report == archive.report(hall.folder)
    assert report["info"]["status"] == "over"
    assert (hall.hall.lobby.rooms, hall.hall.meets.open, hall.hall.committer.games) == ({}, {}, {})
    assert not any(player.room for player in hall.hall.players.by_id.values())
    for row in report["rows"]:
        if row["hands"]:
            assert row["solved"] == run.solved[row["player"]]
        assert [each["outcome"] for each in row["games"]].count("bye") <= 1
    assert len({tuple(row["hands"][0]["cards"]) for row in report["rows"] if row["hands"]}) <= 1


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "seed", [*range(3), *(pytest.param(n, marks=pytest.mark.long) for n in range(3, 40))]
)
@pytest.mark.long(but=[0, 1, 2, 3, 4, 5])
def test_no_meet_gets_stuck_and_its_report_has_what_was_done(hall, caplog, kind, seed):
    caplog.set_level(logging.WARNING)
    check_run(hall, caplog, kind, seed)

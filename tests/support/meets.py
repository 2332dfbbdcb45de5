"""Running meets in a `LocalHall`."""

from itertools import count

CAN = ["notice", "meet", "hint"]


class Meeting:
    """A host, and the meet that they have opened."""

    def __init__(self, hall, names="", format="lesson", game="twenty-four", **fields):
        self.hall, self.host = hall, hall.host(f"Teacher {len(hall.hall.meets.all())}", can=CAN)
        self.code = self.host.ok("open_meet", format=format, game=game, **fields)["meet"]
        self.guests = [self.join(name) for name in names.split()]

    def join(self, name, **fields):
        guest = self.hall.player(name, can=CAN)
        guest.ok("join", room=self.code, **fields)
        return guest

    def steer(self, do):
        self.host.ok("steer", meet=self.code, do=do)
        return self

    def board(self, **fields):
        return self.host.ok("board", meet=self.code, **fields)

    def rows(self):
        return {row["name"]: row for row in self.board()["rows"]}

    def report(self):
        return report_of(self.host, self.code)

    def restart(self):
        """Kill the hall, and let the host and the first guests come back."""
        self.hall.restart()
        self.host = self.hall.host(self.host.name, can=CAN)
        self.guests = [self.hall.back(guest, can=CAN) for guest in self.guests]
        return self.guests


def slow_down(hall):
    """Make each step of the hall's work a pass of its own, so that a kill can come between two."""
    hall.hall.scheduler._stopwatch = count(hall.clock.time, 0.01).__next__


def report_of(host, meet=None):
    page = host.ok("report", meet=meet)
    report = {**page["report"], "rows": [*page["report"]["rows"]]}
    while page["next"] is not None:
        page = host.ok("report", meet=report["info"]["id"], offset=page["next"])
        report["rows"] += page["report"]["rows"]
    return report


def solve(pupil, hands=1):
    for _ in range(hands):
        if not pupil.view["cards"]:
            assert pupil.act("draw")["type"] == "ok"
        assert pupil.answer()["type"] == "ok"


def outcomes(row):
    return [each["outcome"] for each in row["hands"] or row["games"]]

"""The score that a room keeps across its games."""

from typing import NamedTuple

from ....language import listing, tr_count
from ....protocol.messages import RoomInfo


class Score(NamedTuple):
    name: str
    wins: int
    mine: bool
    # Whether they have a seat, and are connected.
    here: bool


class Tally(NamedTuple):
    games: int
    scores: list[Score]

    @property
    def so_far(self) -> str:
        return tr_count("in {count} game", "in {count} games", self.games)

    def __str__(self) -> str:
        wins = listing(f"{score.name} {score.wins}" for score in self.scores)
        return tr_count(
            "Wins in {count} game: {wins}.", "Wins in {count} games: {wins}.", self.games, wins=wins
        )


def tally_of(room: RoomInfo) -> Tally | None:
    """Most wins first, and then those who have only just sat down."""
    rows, seats = room.get("tally") or [], room["seats"]
    known = [(row["name"], row["wins"], row["seat"]) for row in rows]
    counted = {row["seat"] for row in rows}
    known += [(seat["name"], 0, at) for at, seat in enumerate(seats) if at not in counted]
    if not rows or len(known) < 2 or room.get("meet"):
        return None
    here = {at for at, seat in enumerate(seats) if seat["connected"]}
    scores = [
        Score(name, wins, seat is not None and seat == room.get("you"), seat in here)
        for name, wins, seat in known
    ]
    return Tally(room.get("games_played", 0), scores)

"""A room's wins as they are shown: in its match if it plays one, or else in all its games."""

from typing import NamedTuple

from ...language import join_commas, tr, tr_count
from ...protocol.messages import RoomInfo


class TallyRow(NamedTuple):
    name: str
    wins: int
    mine: bool
    # Whether the player has a seat and is connected.
    present: bool


class Tally(NamedTuple):
    games: int
    scores: list[TallyRow]
    # The wins that win the match, or 0 if there is none.
    match: int
    # A sentence on the match's winner, or on a tie for the win, or else "".
    news: str

    @property
    def title(self) -> str:
        return tr("Match") if self.match else tr("Wins")

    @property
    def games_label(self) -> str:
        if self.match:
            return match_title(self.match)
        return tr_count("in {count} game", "in {count} games", self.games)

    def __str__(self) -> str:
        wins = join_commas(f"{score.name} {score.wins}" for score in self.scores)
        if self.match:
            standing = tr("{match}: {wins}.", match=self.games_label, wins=wins)
            return f"{standing} {self.news}".rstrip()
        return tr_count(
            "Wins in {count} game: {wins}.", "Wins in {count} games: {wins}.", self.games, wins=wins
        )


def match_title(wins: int) -> str:
    return tr_count("First to {count} win", "First to {count} wins", wins)


def tally_of(room: RoomInfo) -> Tally | None:
    """List the most wins first, and last the players who have not played yet."""
    rows, seats, match = room.get("tally") or [], room["seats"], room.get("match") or 0
    entries = [(row["name"], row.get("match_wins", row["wins"]), row["seat"]) for row in rows]
    counted = {row["seat"] for row in rows}
    entries += [
        (seat["name"], 0, number) for number, seat in enumerate(seats) if number not in counted
    ]
    if not rows or len(entries) < 2 or room.get("meet"):
        return None
    present = {number for number, seat in enumerate(seats) if seat["connected"]}
    scores = [
        TallyRow(name, wins, seat is not None and seat == room.get("you"), seat in present)
        for name, wins, seat in entries
    ]
    news = tr("Level: play on until one leads") if 0 < match <= scores[0].wins else ""
    if winner := room.get("match_winner"):
        news = tr("{name} wins the match!", name=winner)
    return Tally(room.get("games_played", 0), scores, match, news)

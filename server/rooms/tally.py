"""A room's tally: each player's wins in all its games, and in its current match."""

from msgspec.structs import replace

from ...protocol import limits
from ...protocol.messages import TallyRow
from ..storage.shapes import EndedGame, Entrant, Tally
from .seating import Seat


def tally_with(tally: dict[str, Tally], game: EndedGame, winners: list[int]) -> dict[str, Tally]:
    """Return the tally with one more game. If it is too long, drop those who played longest ago."""
    tally, players = tally.copy(), game.deal.players
    for seat, entrant in enumerate(players):
        before = tally.pop(_key(entrant), None) or Tally(entrant.name, entrant.bot)
        won = seat in winners
        # Nobody wins a match by playing alone while the others are away.
        match_wins = before.match_wins + (won and len(players) > 1)
        tally[_key(entrant)] = Tally(
            entrant.name, entrant.bot, before.wins + won, before.games + 1, match_wins
        )
    return dict(list(tally.items())[-limits.MAX_TALLY_ROWS :])


def match_winner(tally: dict[str, Tally], match: int) -> Tally | None:
    """Return who has won the match. Players who reach its wins together play on until one leads."""
    most = max((score.match_wins for score in tally.values()), default=0)
    leaders = [score for score in tally.values() if score.match_wins == most]
    return leaders[0] if 0 < match <= most and len(leaders) == 1 else None


def for_new_match(tally: dict[str, Tally]) -> dict[str, Tally]:
    return {key: replace(score, match_wins=0) for key, score in tally.items()}


def tally_rows(tally: dict[str, Tally], seats: list[Seat], in_match: bool) -> list[TallyRow]:
    """Return the tally as it is sent, with the leader first."""
    seated = {_key(seat.entrant()): (number, seat.name) for number, seat in enumerate(seats)}
    rows: list[TallyRow] = []
    for key, score in tally.items():
        seat, name = seated.get(key, (None, score.name))
        row = TallyRow(name=name, bot=score.bot, seat=seat, wins=score.wins, games=score.games)
        if in_match:
            row["match_wins"] = score.match_wins
        rows.append(row)
    return sorted(rows, key=lambda row: -row.get("match_wins", row["wins"]))


def _key(entrant: Entrant) -> str:
    """Return a player's id, or the level and name of one of the hall's bots, which have no id."""
    return entrant.player or f"{entrant.level} {entrant.name}"

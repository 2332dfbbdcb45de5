"""What lasts from game to game in a room: the tally, and whether the first turn goes round."""

from ...protocol import limits
from ...protocol.messages import TallyRow
from ..storage.shapes import Ended, Entrant, Evening, Tally
from .seat import Seat


def count(evening: Evening, game: Ended) -> None:
    assert game.result
    tally = evening.tally
    for seat, who in enumerate(game.deal.players):
        before = tally.pop(_key_of(who), None) or Tally(who.name, who.bot)
        wins = before.wins + (seat in game.result["winners"])
        tally[_key_of(who)] = Tally(who.name, who.bot, wins, before.games + 1)
    for longest_gone in list(tally)[: -limits.TALLY_ROWS]:
        del tally[longest_gone]


def rows_of(evening: Evening, seats: list[Seat]) -> list[TallyRow]:
    seated = {_key_of(seat.entrant()): (number, seat.name) for number, seat in enumerate(seats)}
    rows: list[TallyRow] = []
    for key, each in evening.tally.items():
        seat, name = seated.get(key, (None, each.name))
        rows.append(TallyRow(name=name, bot=each.bot, seat=seat, wins=each.wins, games=each.games))
    return sorted(rows, key=lambda row: -row["wins"])


def _key_of(who: Entrant) -> str:
    """The hall's own bots have no id."""
    return who.player or f"{who.level} {who.name}"

"""The record in lines and rows: history, the leaderboard, and a spreadsheet for teachers."""

from collections.abc import Iterator
from datetime import datetime

from ...engine.registry import GAMES
from ...language import listing, tr
from ...protocol.messages import PlayerInfo, Rating, Record, Summary
from ...protocol.text import name_key
from ..games.registry import PRESENTERS
from ..text import padded, width_of
from .replays import rounds_of

COLUMNS = (
    *("id", "ended", "game", "finished", "player", "name", "bot", "round", "cards", "outcome"),
    *("points", "seconds", "answer", "solution", "wrong_answers", "tried"),
)


def title_of(game: str) -> str:
    return str(GAMES[game].title) if game in GAMES else game


def summary_line(game: Summary) -> str:
    """When, what and who. The winners have a mark."""
    result, presenter = game.get("result"), PRESENTERS.get(game["game"])
    players = [_labelled(who) for who in game["players"]]
    if result and presenter:
        for seat, score in enumerate(presenter.game.scores_of(result) or []):
            players[seat] += f" {score}"
        players += presenter.rivals(result)
    winners: list[int] = result["winners"] if result else []
    for seat in winners:
        players[seat] = tr("{player} (won)", player=players[seat])
    who = listing(players) if result else tr("{players}: abandoned", players=listing(players))
    return f"{_when(game)[:-3]}  {padded(title_of(game['game']), 11)}  {who}"


def leaderboard_lines(ratings: list[Rating]) -> list[str]:
    lines: list[str] = []
    width = max((width_of(_labelled(rating)) for rating in ratings), default=0) + 2
    for game in dict.fromkeys(rating["game"] for rating in ratings):
        lines += ["", padded(title_of(game), max(width, 8) + 5) + tr("rating  games   wins")]
        for rank, who in enumerate((each for each in ratings if each["game"] == game), 1):
            figures = f"{who['rating']:6.1f} {who['games']:6} {who['wins']:6}"
            lines.append(f"{rank:3}. {padded(_labelled(who), max(width, 8))}{figures}")
    return lines[1:] or [tr("Nobody is rated yet: that takes a game of two or more players.")]


def csv_rows(record: Record, only: str | None) -> Iterator[list[object]]:
    """A row for each player and finished round, or for the one player with that name or id."""
    rounds = rounds_of(record)
    game = [record["id"], _when(record), record["game"], "yes" if record["result"] else "no"]
    for seat, who in enumerate(record["players"]):
        if only and name_key(only) not in (name_key(who["name"]), who["player"]):
            continue
        start = [*game, who["player"], _as_text(who["name"]), "yes" if who["bot"] else "no"]
        if not rounds:
            yield [*start, "", "", "abandoned", *[""] * 6]
        for number, each in enumerate(rounds, 1):
            outcome, points, seconds, answer = each.efforts[seat]
            tried = [
                wrong["text"]
                for wrong in record["wrong_answers"]
                if wrong["seat"] == seat and wrong["move"] in each.moves
            ]
            did = [number, " ".join(each.cards), outcome, points, round(seconds, 1)]
            sums = [_as_text(answer), _as_text(each.solution)]
            yield [*start, *did, *sums, len(tried), _as_text(" | ".join(tried))]


def _as_text(cell: str) -> str:
    """A spreadsheet takes a cell that starts with a sign for a formula, unless ' comes first.

    Where it splits at semicolons, as in much of Europe, a cell can start after one too.
    """
    parts = cell.split(";")
    risky = [name_key(part).lstrip('"').startswith(("=", "+", "-", "@")) for part in parts]
    return ";".join(f"'{part}" if guard else part for part, guard in zip(parts, risky, strict=True))


def _labelled(who: PlayerInfo | Rating) -> str:
    return tr("{name} (bot)", name=who["name"]) if who["bot"] else who["name"]


def _when(game: Summary) -> str:
    return datetime.fromtimestamp(game["ended"]).strftime("%Y-%m-%d %H:%M:%S")

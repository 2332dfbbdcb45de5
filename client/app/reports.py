"""The record in lines and rows: history, the leaderboard, and a spreadsheet for teachers."""

from collections.abc import Iterator
from datetime import datetime

from ...engine.registry import GAMES
from ...protocol.messages import PlayerInfo, Rating, Record, Summary
from ...protocol.text import name_key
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
    result = game.get("result") or {}
    scores = [f" {score}" for score in result.get("scores", [])] or [""] * len(game["players"])
    players = [
        f"{_labelled(who)}{scores[seat]}{' (won)' if seat in result.get('winners', []) else ''}"
        for seat, who in enumerate(game["players"])
    ]
    players += [f"house {result['house']}"] if len(players) == 1 and "house" in result else []
    ending = "" if result else ": abandoned"
    return f"{_when(game)[:-3]}  {title_of(game['game']):11}  {', '.join(players)}{ending}"


def leaderboard_lines(ratings: list[Rating]) -> list[str]:
    lines: list[str] = []
    width = max((width_of(_labelled(rating)) for rating in ratings), default=0) + 2
    for game in dict.fromkeys(rating["game"] for rating in ratings):
        lines += ["", f"{title_of(game):{max(width, 8) + 5}}rating  games   wins"]
        for rank, who in enumerate((each for each in ratings if each["game"] == game), 1):
            figures = f"{who['rating']:6.1f} {who['games']:6} {who['wins']:6}"
            lines.append(f"{rank:3}. {padded(_labelled(who), max(width, 8))}{figures}")
    return lines[1:] or ["Nobody is rated yet: that takes a game of two or more players."]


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
    return f"{who['name']} (bot)" if who["bot"] else who["name"]


def _when(game: Summary) -> str:
    return datetime.fromtimestamp(game["ended"]).strftime("%Y-%m-%d %H:%M:%S")

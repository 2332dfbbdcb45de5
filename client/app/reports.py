"""The record in lines: the history and the leaderboard."""

from datetime import datetime

from ...engine.registry import GAMES
from ...language import listing, tr
from ...protocol.messages import PlayerInfo, Rating, Summary
from ..games.registry import PRESENTERS
from ..text import padded, width_of


def title_of(game: str) -> str:
    return str(GAMES[game].title) if game in GAMES else game


def summary_line(game: Summary) -> str:
    return f"{when_and_what(game)}  {who_played(game)}"


def when_and_what(game: Summary) -> str:
    when = datetime.fromtimestamp(game["ended"]).strftime("%Y-%m-%d %H:%M")
    width = max(width_of(title_of(name)) for name in GAMES)
    return f"{when}  {padded(title_of(game['game']), width)}"


def who_played(game: Summary) -> str:
    """The winners have a mark."""
    result, presenter = game.get("result"), PRESENTERS.get(game["game"])
    players = [_labelled(who) for who in game["players"]]
    if result and presenter:
        for seat, score in enumerate(presenter.game.scores_of(result) or []):
            players[seat] += f" {score}"
        players += presenter.rivals(result)
    winners: list[int] = result["winners"] if result else []
    for seat in winners:
        players[seat] = tr("{player} (won)", player=players[seat])
    return listing(players) if result else tr("{players}: abandoned", players=listing(players))


def leaderboard_lines(ratings: list[Rating]) -> list[str]:
    lines: list[str] = []
    width = max((width_of(_labelled(rating)) for rating in ratings), default=0) + 2
    headings = [tr("rating"), tr("games"), tr("wins")]
    for game in dict.fromkeys(rating["game"] for rating in ratings):
        names = max(width, 8, width_of(title_of(game)) - 4)
        lines += ["", padded(title_of(game), names + 5) + _in_columns(headings, headings)]
        for rank, who in enumerate((each for each in ratings if each["game"] == game), 1):
            figures = [f"{who['rating']:.1f}", str(who["games"]), str(who["wins"])]
            name = padded(_labelled(who), names)
            lines.append(f"{rank:3}. {name}{_in_columns(figures, headings)}")
    return lines[1:] or [tr("Nobody is rated yet: that takes a game of two or more players.")]


def _in_columns(cells: list[str], headings: list[str]) -> str:
    return " ".join(
        " " * (max(6, width_of(heading)) - width_of(cell)) + cell
        for cell, heading in zip(cells, headings, strict=True)
    )


def _labelled(who: PlayerInfo | Rating) -> str:
    return tr("{name} (bot)", name=who["name"]) if who["bot"] else who["name"]

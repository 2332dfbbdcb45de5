"""The history, the leaderboard and a player's progress as lines of text."""

from collections import defaultdict
from datetime import date, datetime, timedelta

from ...engine.registry import GAMES
from ...language import join_commas, tr, tr_count
from ...protocol.messages import Best, Day, PlayerInfo, Rating, Summary
from ..games.presenter import minutes
from ..games.registry import PRESENTERS
from ..text import padded, width_of

# JOINED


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
    return (
        join_commas(players) if result else tr("{players}: abandoned", players=join_commas(players))
    )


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


# JOINED

WEEKS = 8


def day_lines(day: Day) -> list[str]:
    streak = tr_count(
        "You have played on {count} day in a row.",
        "You have played on {count} days in a row.",
        day["streak"],
    )
    if not day["share"]:
        return [*[streak] * bool(day["streak"]), tr("Today's hands are still to be played.")]
    return [streak, tr("There are new hands tomorrow. Today's line, to share:"), "", day["share"]]


def best_lines(bests: list[Best], practice_best: int) -> list[str]:
    lines = [_best(best) for best in bests]
    if practice_best:
        lines.append(tr("Practice: {streak} in a row", streak=practice_best))
    return lines or [tr("None yet: play 24 Points alone, without hints.")]


def week_lines(games: list[Summary], player: str) -> list[str]:
    """The latest first. A game that was abandoned does not count."""
    weeks = defaultdict[tuple[date, str], list[tuple[bool, int | None]]](list)
    for game in games:
        players = [who["player"] for who in game["players"]]
        if (result := game["result"]) and player in players and game["game"] in GAMES:
            seat, day = players.index(player), date.fromtimestamp(game["ended"])
            scores = GAMES[game["game"]].scores_of(result)
            monday = day - timedelta(day.weekday())
            weeks[monday, game["game"]].append(
                (seat in result["winners"], scores[seat] if scores else None)
            )
    lines: list[str] = []
    for monday in sorted({monday for monday, _ in weeks}, reverse=True)[:WEEKS]:
        lines.append(tr("The week of {date}", date=monday))
        lines += [
            "   " + _week(game, weeks[monday, game]) for game in GAMES if (monday, game) in weeks
        ]
    return lines or [tr("You have not finished a game here yet.")]


def _best(best: Best) -> str:
    about = {"game": title_of(best["game"]), "level": best["label"], "score": best["score"] or 0}
    if best["seconds"] is None:
        return tr("{game}, {level}: {score} points", **about)
    time = minutes(round(best["seconds"]))
    return tr("{game}, {level}: {score} points; all solved in {time}", time=time, **about)


def _week(game: str, played: list[tuple[bool, int | None]]) -> str:
    about = {"game": title_of(game), "won": sum(won for won, _ in played), "played": len(played)}
    if not (scores := [score for _, score in played if score is not None]):
        return tr("{game}: won {won} of {played}", **about)
    mean = round(sum(scores) / len(scores))
    return tr("{game}: won {won} of {played}, with {mean} points on average", mean=mean, **about)

"""How one player has done over time: the day's hands, their bests, and week by week."""

from collections import defaultdict
from datetime import date, timedelta

from ....engine.registry import GAMES
from ....language import tr, tr_count
from ....protocol.messages import Best, Day, Summary
from ...games.voice import minutes
from ..reports import title_of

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

"""The history, the leaderboard and a player's progress as lines of text."""

from collections import defaultdict
from datetime import date, datetime, timedelta

from ...engine.game import Game
from ...language import join_commas, tr, tr_count
from ...protocol.messages import Best, Day, PlayerInfo, Rating, Summary
from ..games.presenter import format_duration
from ..games.registry import OWN_PRESENTERS, Presenters
from ..text import pad_text, text_width

MAX_WEEKS = 8


def game_title(game: str, games: Presenters) -> str:
    return str(games[game].game.title) if game in games else game


def history_rows(played: list[Summary], games: Presenters) -> list[tuple[str, str]]:
    """Return, for each game, when and what was played, and its players with their scores."""
    names = {*OWN_PRESENTERS, *(game["game"] for game in played)}
    width = max(text_width(game_title(name, games)) for name in names)
    return [
        (
            f"{datetime.fromtimestamp(game['ended']):%Y-%m-%d %H:%M}"
            f"  {pad_text(game_title(game['game'], games), width)}",
            _players_and_scores(game, games),
        )
        for game in played
    ]


def _players_and_scores(game: Summary, games: Presenters) -> str:
    """List a game's players with their scores, and mark the winners."""
    result, presenter = game.get("result"), games.get(game["game"])
    players = [_player_label(player) for player in game["players"]]
    if result and presenter:
        for seat, score in enumerate(presenter.shown_scores(result) or []):
            players[seat] += f" {score}"
        players += presenter.unseated_rivals(result)
    for seat in (presenter.game if presenter else Game).winners(result) if result else []:
        players[seat] = tr("{player} (won)", player=players[seat])
    if result:
        return join_commas(players)
    return tr("{players}: abandoned", players=join_commas(players))


def leaderboard_lines(ratings: list[Rating], games: Presenters) -> list[str]:
    lines: list[str] = []
    width = max((text_width(_player_label(rating)) for rating in ratings), default=0) + 2
    headings = [tr("rating"), tr("games"), tr("wins")]
    for game in dict.fromkeys(rating["game"] for rating in ratings):
        title = game_title(game, games)
        name_width = max(width, 8, text_width(title) - 4)
        lines += ["", pad_text(title, name_width + 5) + _align_columns(headings, headings)]
        for rank, row in enumerate((rating for rating in ratings if rating["game"] == game), 1):
            figures = [f"{row['rating']:.1f}", str(row["games"]), str(row["wins"])]
            name = pad_text(_player_label(row), name_width)
            lines.append(f"{rank:3}. {name}{_align_columns(figures, headings)}")
    return lines[1:] or [tr("Nobody is rated yet: that takes a game of two or more players.")]


def day_lines(day: Day) -> list[str]:
    streak = tr_count(
        "You have played on {count} day in a row.",
        "You have played on {count} days in a row.",
        day["streak"],
    )
    if not day["share"]:
        to_play = tr("Today's hands are still to be played.")
        return [streak, to_play] if day["streak"] else [to_play]
    if not day["streak"]:
        streak = tr("Only a day with an answer counts towards your streak.")
    return [streak, tr("There are new hands tomorrow. Today's line, to share:"), "", day["share"]]


def best_lines(bests: list[Best], practice_best: int) -> list[str]:
    lines = [_best_line(best) for best in bests]
    if practice_best:
        lines.append(tr("Practice: {streak} in a row", streak=practice_best))
    return lines or [tr("None yet: play 24 Points alone, without hints.")]


def week_lines(played: list[Summary], player: str, games: Presenters) -> list[str]:
    """Summarise a player's finished games by week, the latest week first."""
    weeks = defaultdict[tuple[date, str], list[tuple[bool, int | None]]](list)
    for game in played:
        presenter = games.get(game["game"])
        players = [info["player"] for info in game["players"]]
        if (result := game["result"]) and player in players and presenter:
            seat, day = players.index(player), date.fromtimestamp(game["ended"])
            scores = presenter.shown_scores(result)
            monday = day - timedelta(day.weekday())
            weeks[monday, game["game"]].append(
                (seat in presenter.game.winners(result), scores[seat] if scores else None)
            )
    lines: list[str] = []
    for monday in sorted({monday for monday, _ in weeks}, reverse=True)[:MAX_WEEKS]:
        lines.append(tr("The week of {date}", date=monday))
        lines += [
            "   " + _week_line(game_title(game, games), weeks[monday, game])
            for game in games
            if (monday, game) in weeks
        ]
    return lines or [tr("You have not finished a game here yet.")]


def _align_columns(cells: list[str], headings: list[str]) -> str:
    return " ".join(
        " " * (max(6, text_width(heading)) - text_width(cell)) + cell
        for cell, heading in zip(cells, headings, strict=True)
    )


def _player_label(player: PlayerInfo | Rating) -> str:
    return tr("{name} (bot)", name=player["name"]) if player["bot"] else player["name"]


def _best_line(best: Best) -> str:
    title = game_title(best["game"], OWN_PRESENTERS)
    fields = {"game": title, "level": best["label"], "score": best["score"] or 0}
    if best["seconds"] is None:
        return tr("{game}, {level}: {score} points", **fields)
    time = format_duration(round(best["seconds"]))
    return tr("{game}, {level}: {score} points; all solved in {time}", time=time, **fields)


def _week_line(title: str, played: list[tuple[bool, int | None]]) -> str:
    fields = {"game": title, "won": sum(won for won, _ in played), "played": len(played)}
    if not (scores := [score for _, score in played if score is not None]):
        return tr("{game}: won {won} of {played}", **fields)
    mean = round(sum(scores) / len(scores))
    return tr("{game}: won {won} of {played}, with {mean} points on average", mean=mean, **fields)

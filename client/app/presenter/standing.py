"""Text about a meet for its members: their place, what they wait for, and the results."""

from collections.abc import Sequence

from ....language import join_commas, tr, tr_count
from ....protocol.meets import Board, MeetInfo, MeetTag, Standing
from ...games.presenter import Line
from ..model import Model

PODIUM_PLACES = 3


def meet_title(meet: MeetTag | MeetInfo) -> str:
    return meet["title"] or (tr("Lesson") if meet["format"] == "lesson" else tr("Tournament"))


def format_points(standing: Standing) -> str:
    return f"{round(standing['points'], 2):g}"


def game_progress(board: Board) -> str:
    return tr("game {number} of {games}", number=board["round"], games=board["info"]["rounds"])


def own_place(board: Board) -> str:
    """Return the player's place, or "" while there is nothing to rank by."""
    you = board.get("you")
    if not (you and you["place"] and (you["points"] or board["rows"])):
        return ""
    if board["info"]["format"] == "lesson":
        return tr("Place {place} of {entered}", place=you["place"], entered=board["entered"])
    return tr("Place {place}, points: {points}", place=you["place"], points=format_points(you))


def meet_wait_status(model: Model) -> Line | None:
    """Say why a member cannot play now, if the reason is the meet and not their own table."""
    if not (model.room and model.meet) or model.prompt is not None:
        return None
    # A board can lag the table's own messages by half a second, so trust the table first.
    board = model.board.board if model.board else None
    if model.room["paused"] or (board and board["status"] == "paused" and not model.playing):
        return Line(tr("The host has paused"), "warning")
    if not board or (board["status"] == "waiting" and not model.state):
        return Line(tr("Waiting for the host to start"), "strong")
    if model.meet["format"] == "lesson":
        counts = {"done": board["done"], "entered": board["entered"]}
        return Line(tr("Wait for the others: {done} of {entered} are done", **counts))
    if model.playing:
        return None
    if model.state:
        return Line(tr("Wait for the other tables"))
    if len(model.room["seats"]) > 1:
        return Line(tr("Your game is about to begin"), "strong")
    return Line(tr("You sit this game out: wait for the next"))


def arrivals_line(board: Board) -> str:
    return tr_count("{count} has come.", "{count} have come.", board["entered"])


def placed(board: Board) -> list[Standing]:
    return [row for row in board["rows"] if row["place"]]


def podium(board: Board) -> list[Standing]:
    """Return the rows of the first three places. Several rows may share a place."""
    return [row for row in board["rows"] if 0 < (row["place"] or 0) <= PODIUM_PLACES]


def deciding_opposition(row: Standing, rows: Sequence[Standing]) -> str:
    """Return the mean points of a row's opponents if they decide its place, or else ""."""
    opposition = row.get("opposition")
    tied_places = {other["place"] for other in rows if other["points"] == row["points"]} - {None}
    decides = opposition is not None and row["place"] and len(tied_places) > 1
    return f"{round(opposition or 0, 2):g}" if decides else ""


def tie_note(shown: Sequence[Standing], board: Board) -> str:
    """Explain why equal points have different places, or return "" if none of `shown` do."""
    points = {row["points"] for row in shown}
    rows = [row for row in board["rows"] if row["points"] in points]
    means = [f"{row['name']} {mean}" for row in rows if (mean := deciding_opposition(row, rows))]
    if not means:
        return ""
    return tr("Equal points go by the opponents' mean points: {means}.", means=join_commas(means))


def ranking(rows: Sequence[Standing], board: Board) -> list[str]:
    lines = [
        tr(
            "{place}. {name}: {points}",
            place=row["place"],
            name=row["name"],
            points=format_points(row),
        )
        for row in rows
    ]
    return [*lines, *filter(None, [tie_note(rows, board)])]


def final_results(board: Board, message: str) -> list[str]:
    """Return the hall's `message` on how this player did, and then the podium."""
    return [message, "", *ranking(rows, board)] if (rows := podium(board)) else [message]

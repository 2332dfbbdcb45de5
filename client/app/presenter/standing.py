"""Text about a meet for its members: their place, what they wait for, and the results."""

from ....language import tr, tr_count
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
    place = {"place": you["place"], "entered": board["entered"]}
    if board["info"]["format"] == "lesson":
        return tr("Place {place} of {entered}", **place)
    return tr("Place {place} of {entered}, points: {points}", points=format_points(you), **place)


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


def ranking(board: Board, places: int) -> list[str]:
    return [
        tr(
            "{place}. {name}: {points}",
            place=row["place"],
            name=row["name"],
            points=format_points(row),
        )
        for row in board["rows"][:places]
    ]


def final_results(board: Board, message: str) -> list[str]:
    """Return the hall's `message` on how this player did, and then the podium."""
    return [message, "", *ranking(board, PODIUM_PLACES)] if board["rows"] else [message]

"""A meet as those in it are told of it: where they stand, what they wait for, how it ended."""

from ....language import tr, tr_count
from ....protocol.meets import Board, MeetInfo, MeetTag, Standing
from ...games.presenter import Line
from ..model import Model

PODIUM = 3


def title_of_meet(meet: MeetTag | MeetInfo) -> str:
    return meet["title"] or (tr("Lesson") if meet["format"] == "lesson" else tr("Tournament"))


def points_of(standing: Standing) -> str:
    return f"{round(standing['points'], 2):g}"


def game_of(board: Board) -> str:
    return tr("game {number} of {games}", number=board["round"], games=board["info"]["rounds"])


def own_place(board: Board) -> str:
    """ "" until there is something to be placed by."""
    you = board.get("you")
    if not (you and you["place"] and (you["points"] or board["rows"])):
        return ""
    place = {"place": you["place"], "entered": board["entered"]}
    if board["info"]["format"] == "lesson":
        return tr("Place {place} of {entered}", **place)
    return tr("Place {place} of {entered}, points: {points}", points=points_of(you), **place)


def waiting_for(model: Model) -> Line | None:
    """What keeps a member from playing, if it is the meet and not their own table."""
    if not (model.room and model.meet) or model.prompt is not None:
        return None
    # A board comes up to half a second after the table's own news, so the table counts first.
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


def company(board: Board) -> str:
    return tr_count("{count} has come.", "{count} have come.", board["entered"])


def ranking(board: Board, places: int) -> list[str]:
    return [
        tr("{place}. {name}: {points}", place=row["place"], name=row["name"], points=points_of(row))
        for row in board["rows"][:places]
    ]


def farewell(board: Board, message: str) -> list[str]:
    """The hall's `message` says how this player did."""
    return [message, "", *ranking(board, PODIUM)] if board["rows"] else [message]

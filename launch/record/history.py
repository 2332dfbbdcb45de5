"""The teacher's sheet of `history`: a row for each player and round."""

from collections.abc import Iterator
from datetime import datetime

from ...classroom.sheets import Cell
from ...client.app.replays import rounds_of
from ...protocol.messages import Record
from .archive import is_meant

# Programs read these, so they are in English, and more come only at the end.
COLUMNS = (
    *("id", "ended", "game", "finished", "player", "name", "bot", "round", "cards", "outcome"),
    *("points", "seconds", "answer", "solution", "wrong_answers", "tried", "hints"),
)


def rows_of(record: Record, only: str | None) -> Iterator[list[Cell]]:
    rounds = rounds_of(record)
    game: dict[str, Cell] = {
        "id": record["id"],
        "ended": datetime.fromtimestamp(int(record["ended"])),
        "game": record["game"],
        "finished": "yes" if record["result"] else "no",
    }
    for seat, who in enumerate(record["players"]):
        if not is_meant(only, who["name"], who["player"]):
            continue
        player = {
            "player": who["player"],
            "name": who["name"],
            "bot": "yes" if who["bot"] else "no",
        }
        if not rounds:
            yield _in_order({**game, **player, "outcome": "abandoned"})
        wrong = [answer for answer in record["wrong_answers"] if answer["seat"] == seat]
        hints = [hint for hint in record.get("hints", []) if hint["seat"] == seat]
        for number, each in enumerate(rounds, 1):
            effort = each.efforts[seat]
            tried = [answer["text"] for answer in wrong if answer["move"] in each.moves]
            did: dict[str, Cell] = {
                "round": number,
                "cards": " ".join(each.cards),
                "outcome": effort.outcome,
                "points": effort.points,
                "seconds": round(effort.seconds, 1),
                "answer": effort.answer,
                "solution": each.solution,
                "wrong_answers": len(tried),
                "tried": " | ".join(tried),
                "hints": sum(hint["move"] in each.moves for hint in hints),
            }
            yield _in_order({**game, **player, **did})


def _in_order(cells: dict[str, Cell]) -> list[Cell]:
    return [cells.get(column) for column in COLUMNS]

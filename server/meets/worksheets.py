"""Making a worksheet from a choice of hands and a hall's folder, with or without a running hall."""

from pathlib import Path

from ...classroom.meet_form import lesson_game
from ...classroom.worksheet import Sheet, write_worksheet
from ...protocol.requests import Worksheet
from ...protocol.text import search_key, strip_controls
from ..storage import database, pupils
from .hands import choose_hands, hand_sets, level_of


def make_worksheet(request: Worksheet, folder: Path, seed: str | None, language: str) -> bytes:
    """Return the file, or raise `Refused` or `StorageError`.

    With levels, each pupil of a stored class gets a sheet with their name, and so needs no label.
    """
    with database.open_read_only(folder) as db:
        sheets = [Sheet(*hand_set) for hand_set in hand_sets(request, db, seed)]
        if db and len(sheets) > 1 and not request.own:
            chosen = choose_hands(request, lesson_game(), db, seed)
            sheets = [
                sheets[(level_of(db, pupil.id, chosen.levels) or 1) - 1]._replace(name=pupil.name)
                for pupil in pupils.of_class(db, request.class_ or chosen.class_ or "")
                if not pupil.retired
            ] or sheets
    # Not by level or by marks, which the order of handing them out would show.
    sheets.sort(key=lambda sheet: search_key(sheet.name or ""))
    subtitle = " · ".join(filter(None, [request.class_, request.title]))
    return write_worksheet(sheets, strip_controls(subtitle), language)

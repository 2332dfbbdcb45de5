"""A class list in a file whose path was typed, or dragged into the terminal."""

import os
import re
from pathlib import Path

from ..language import tr
from ..protocol.errors import BadRequest
from ..protocol.roster import LARGEST, Roster, read_roster


def read_roster_file(typed: str, class_: str | None = None) -> Roster:
    """Raises `BadRequest`."""
    unquoted = typed.strip().strip("'\"")
    readings = [typed, unquoted, re.sub(r"\\(.)", r"\1", unquoted)]
    paths = [os.path.expanduser(each) for each in readings]
    file = Path(next(filter(os.path.exists, paths), paths[1]))
    try:
        with file.open("rb") as opened:
            data = opened.read(LARGEST + 1)
    except (FileNotFoundError, ValueError):
        raise BadRequest("bad_roster", tr("There is no file {file}.", file=file)) from None
    except OSError as problem:
        sentence = tr("{file} cannot be read ({why}).", file=file, why=problem.strerror)
        raise BadRequest("bad_roster", sentence) from None
    return read_roster(data, file.name, class_)

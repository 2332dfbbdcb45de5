"""One migration step, which leads from one stored format to the next."""

import sqlite3
from collections.abc import Callable, Iterator
from typing import NamedTuple


class Step(NamedTuple):
    # Changes the file, inside a transaction that it must not end. It yields the share that is done.
    apply: Callable[[sqlite3.Connection], Iterator[float]]
    # For read-only connections: creates TEMP views and tables that read as if `apply` had run.
    imitate: Callable[[sqlite3.Connection], object] = lambda _: None


def run_script(db: sqlite3.Connection, script: str) -> None:
    """Run SQL statements. Unlike `executescript`, this does not commit."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            db.execute(statement)
            statement = ""
    db.execute(statement)

"""Guessing which columns of a list hold the names and the class, and at which row they begin."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from ...language import join_and, tr
from ...protocol.text import search_key
from .headings import Role, find_headings, heading_role, likely_role
from .preview import Column
from .rows import Row, bad_roster, could_be_a_name, is_title, most, strip_extras

# Enough to guess from. A whole school's list has many more.
SAMPLE_ROWS = 100
_CLASS_NAME = re.compile(r"\d\d?\W{0,2}[ºª]? ?[A-Za-z]{1,2}")


class Layout(NamedTuple):
    columns: list[Column]
    # For each column, its heading or else its first cell.
    headings: list[str]
    body: list[Row]
    # Rows above the body that might have been pupils.
    skipped: list[Row]
    notes: list[str]
    # Why no columns were guessed, if several are as likely.
    doubt: str


class _Guess(NamedTuple):
    roles: dict[int, Column]
    notes: list[str]
    doubt: str = ""


def find_layout(rows: list[Row], class_: str | None, columns: list[Column] | None) -> Layout:
    """`columns` are None unless the teacher has said what they are."""
    width = max(len(row.cells) for row in rows)
    if headings := find_headings(rows):
        start = rows.index(headings)
        body = [row for row in rows[start + 1 :] if row.cells != headings.cells]
        skipped = [row for row in rows[:start] if len(row.cells) >= len(headings.cells)]
    else:
        start = _count_rows_above_the_list(rows)
        body, skipped = rows[start:], rows[:start]
    if columns is None:
        sample = body[:SAMPLE_ROWS]
        guess = _guess_by_headings(headings, sample) if headings else _guess_by_content(sample)
        if (column := _find_class_column(headings, body, guess.roles, class_)) is not None:
            guess.roles[column] = "class"
    elif any(columns[width:]):
        raise bad_roster(tr("The list has no column {number}.", number=len(columns)))
    else:
        guess = _Guess(dict(enumerate(columns)), [])
    if not headings and guess.roles == {0: "full"} and most(len(row.cells) == 1 for row in body):
        skipped += [row._replace(number=0, cells=row.cells[1:]) for row in body if row.cells[1:]]
    roles: list[Column] = [guess.roles.get(column) for column in range(width)]
    labels = [(headings or body[0]).cell(column) for column in range(width)]
    return Layout(roles, labels, body, skipped, guess.notes, guess.doubt)


def class_key(text: str) -> str:
    """Return the same key for 5b, 05B and 5º B."""
    return "".join(filter(str.isalnum, search_key(re.sub("[ºª]", "", text)))).lstrip("0")


def _guess_by_headings(headings: Row, body: list[Row]) -> _Guess:
    copies = _find_copies(headings.cells, body)
    found: dict[Role, int] = {}
    for role_of in (heading_role, likely_role):
        for column, heading in enumerate(headings.cells):
            role = role_of(heading)
            if role in (None, "class", "other") or not _holds_names(body, column):
                continue
            if column in copies or (role_of is likely_role and heading_role(heading)):
                continue
            first = found.setdefault(role, column)
            if role_of is heading_role and any(r.cell(first) != r.cell(column) for r in body):
                doubt = tr(
                    "Both {one} and {other} may be the pupils' names: say which, or delete one.",
                    one=headings.cells[first],
                    other=heading,
                )
                return _Guess({}, [], doubt)
    roles = _name_columns(found, headings, body)
    notes: list[str] = []
    if roles and (len(headings.cells) > 1 or "name" not in found):
        used = join_and(headings.cells[column] for column in roles)
        notes.append(tr("The names are from: {columns}.", columns=used))
    roles.update((column, roles[first]) for column, first in copies.items() if first in roles)
    return _Guess(roles, notes)


def _find_copies(headings: list[str], body: list[Row]) -> dict[int, int]:
    """For a list printed in blocks side by side, return each later column's first with its heading.

    Blocks are numbered, or have an empty column between them. Names of parents are neither.
    """
    copies = {
        c: headings.index(cell) for c, cell in enumerate(headings) if cell and cell in headings[:c]
    }
    for column, first in copies.items():
        numbered = most(cell.isdigit() for row in body if (cell := row.cell(column)))
        if numbered or any(
            not headings[c] and not any(row.cell(c) for row in body) for c in range(first, column)
        ):
            return copies
    return {}


def _name_columns(found: dict[Role, int], headings: Row, body: list[Row]) -> dict[int, Column]:
    given, family, name = found.get("given"), found.get("family"), found.get("name")
    if given is None or family is None:
        part = family if given is None else given
        other = whole = found.get("full", name)
        if part is None:
            return {} if whole is None else {whole: "full"}
        if whole is not None:
            # A column that repeats another is made from it, like a login, and is no part itself.
            unknown = [
                c for c, cell in enumerate(headings.cells) if c != part and not heading_role(cell)
            ]
            sources = [
                c for c in unknown if _varies_like_names(body, c) and _repeats(body, whole, c)
            ]
            if sources:
                other = sources[0]
            elif "full" in found or _repeats(body, whole, part):
                return {whole: "full"}
        given, family = (other, family) if given is None else (given, other)
    parts: list[tuple[int | None, Column]] = [
        (given, "given"),
        (found.get("particle"), "family"),
        (family, "family"),
        (found.get("second family"), "family"),
    ]
    return {column: role for column, role in parts if column is not None}


def _repeats(body: list[Row], whole: int, part: int) -> bool:
    """Return whether most cells of the column `whole` contain the cell of `part`, and more."""
    pairs = ((search_key(row.cell(whole)), search_key(row.cell(part))) for row in body)
    return most(small and small != large and small in large for large, small in pairs)


def _guess_by_content(body: list[Row]) -> _Guess:
    """Guess the columns of a list that has no known headings."""
    parts = [c for c in range(max(len(row.cells) for row in body)) if _holds_names(body, c)]
    if len(parts) > 1:
        parts = [column for column in parts if _varies_like_names(body, column)] or parts
    if most(len(row.cells) > 1 for row in body):
        parts = [c for c in parts if len({row.cell(c) for row in body}) * 2 > len(body) - 1]
    if 1 < len(parts) < 6:
        wholes = [c for c in parts if any(_repeats(body, c, other) for other in parts)]
        sources = [column for column in parts if column not in wholes]
        parts = sources if len(sources) > 1 else wholes
    if len(parts) < 2:
        notes: list[str] = []
        if parts and sum(map(bool, body[0].cells)) > 1:
            used = tr("column {number}", number=parts[0] + 1)
            notes.append(tr("The names are from: {columns}.", columns=used))
        return _Guess(dict.fromkeys(parts, "full"), notes)
    if len(parts) > 2 or _has_whole_names(body, parts[0]):
        return _Guess(
            {},
            [],
            tr(
                "Several columns may hold names: say which, or head them Name, or First name and "
                "Last name."
            ),
        )
    given, family = parts
    in_capitals = most(row.cell(given).isupper() > row.cell(family).isupper() for row in body)
    if in_capitals or most(f"{row.cell(family)} {row.cell(given)}" in row.cells for row in body):
        given, family = family, given
    note = tr(
        "There are no headings, so {given} was taken for a given name and {family} for a family "
        "name.",
        given=body[0].cell(given),
        family=body[0].cell(family),
    )
    return _Guess({given: "given", family: "family"}, [note])


def _find_class_column(
    headings: Row | None, body: list[Row], names: dict[int, Column], wanted: str | None
) -> int | None:
    """Go by the heading, or by values like 5b. Prefer a column that has the wanted class."""
    ranks: dict[int, tuple[bool, bool, bool]] = {}
    for column in range(max((len(row.cells) for row in body), default=0)):
        heading = headings.cell(column) if headings else ""
        values = Counter(filter(None, (row.cell(column) for row in body)))
        role = heading_role(heading) or likely_role(heading)
        if column in names or (role != "class" and len(values) * 2 > len(body) + 1):
            continue
        key = class_key(wanted or "")
        has_wanted = bool(key) and key in map(class_key, values)
        like_classes = most(map(_CLASS_NAME.fullmatch, values))
        if role == "class" or (not role and (like_classes or (has_wanted and not key.isdigit()))):
            ranks[column] = has_wanted, role == "class", like_classes
    return max(ranks, key=ranks.__getitem__, default=None)


def _count_rows_above_the_list(rows: list[Row]) -> int:
    widths = Counter(len(row.cells) for row in rows)
    width = max(widths, key=lambda width: (widths[width], width))
    start = 0
    while start < len(rows) - 1 and _is_above_the_list(
        rows[start], rows[start + 1 : start + 6], width
    ):
        start += 1
    return start


def _is_above_the_list(row: Row, rest: list[Row], width: int) -> bool:
    """Return whether the row is a title, or has headings in an unknown language."""
    if len(row.cells) == 1 and (is_title(row.cells[0]) or not could_be_a_name(row.cells[0])):
        return True
    gaps = [after.number - before.number > 1 for before, after in pairwise([row, *rest])]
    if len(row.cells) == 1 and gaps[0] and len(gaps) > 1 and not any(gaps[1:]):
        return True
    if len(row.cells) < width:
        return False
    over_data = [
        cell
        for column, cell in enumerate(row.cells)
        if all(_is_data(other.cell(column)) for other in rest)
    ]
    return bool(over_data) and all(map(could_be_a_name, over_data))


def _is_data(cell: str) -> bool:
    return bool(cell) and not could_be_a_name(cell)


def _holds_names(body: list[Row], column: int) -> bool:
    return most(could_be_a_name(cell) for row in body if (cell := row.cell(column)))


def _varies_like_names(body: list[Row], column: int) -> bool:
    """Return False for a gender, a class, an occasional remark, or an id such as S1042."""
    values = {strip_extras(row.cell(column)) for row in body} - {""}
    words = [value for value in values if not any(map(str.isdigit, value))]
    return sum(len(word) > 1 or not word.isascii() for word in words) * 2 > len(body)


def _has_whole_names(body: list[Row], column: int) -> bool:
    return most(" " in row.cell(column) for row in body)

"""The pupils in a list's rows."""

import re
from collections import Counter
from typing import NamedTuple

from ...language import join_commas, tr, tr_count
from ...protocol.text import search_key
from .columns import Layout, layout_of
from .rows import Row, bare, could_be_a_name, is_title, refusal

MOST_PUPILS = 200
LONGEST_NAME = 100
QUOTED = 5  # of the rows that are left out
# Written with the family name first, and no space.
_EAST_ASIAN = re.compile("[ぁ-ー一-鿿가-힣]+")


class Roster(NamedTuple):
    """`notes` say how the list was read. Show them before it is used."""

    names: list[str]
    notes: list[str]


def is_class(text: str, class_: str | None) -> bool:
    return bool(class_) and _class_key(text) == _class_key(class_ or "")


def pupils_in(rows: list[Row], class_: str | None) -> Roster:
    layout = layout_of(rows)
    body, notes = _of_one_class(layout, class_)
    names: list[str] = []
    left_out = list(layout.passed_over)
    for row in body:
        if name := _name_in(row, layout.parts):
            names.append(name)
        else:
            left_out.append(row)
    if not names:
        raise refusal(tr("No names were found: put one on each line, or head their column Name."))
    if len(names) > MOST_PUPILS:
        problem = tr(
            "The list has {count} names, and at most {most} can take part.",
            count=len(names),
            most=MOST_PUPILS,
        )
        raise refusal(problem)
    return Roster(names, [*layout.notes, *notes, *_left_out(left_out), *_doubts(names)])


def _class_key(text: str) -> str:
    return "".join(filter(str.isalnum, search_key(text))).lstrip("0")


def _of_one_class(layout: Layout, class_: str | None) -> tuple[list[Row], list[str]]:
    column = layout.class_column
    classes = {} if column is None else {_class_key(c := r.cell(column)): c for r in layout.body}
    classes.pop("", None)
    if column is None or len(classes) < 2:
        return layout.body, []
    if own := [row for row in layout.body if is_class(row.cell(column), class_)]:
        return own, [tr("Only those of class {name} were taken.", name=own[0].cell(column))]
    some = _some([*classes.values()])
    return layout.body, [
        tr("All were taken, though they are of several classes: {some}", some=some)
    ]


def _name_in(row: Row, columns: list[int]) -> str:
    parts = [part for column in columns if (part := bare(row.cell(column)).strip(",; "))]
    parts = [part for part in parts if any(map(str.isalnum, part)) or "?" in part]
    if not parts or not could_be_a_name(parts[0]) or (len(parts) == 1 and is_title(parts[0])):
        return ""
    name = "".join(parts[::-1]) if all(map(_EAST_ASIAN.fullmatch, parts)) else " ".join(parts)
    if len(name) > LONGEST_NAME or re.search("[,;].*[,;]|;|\\|", name):
        problem = tr(
            "Line {line} is not one name ({text}): put each pupil on a line of their own.",
            line=row.number,
            text=_short(name),
        )
        raise refusal(problem)
    return name


def _left_out(rows: list[Row]) -> list[str]:
    texts = [_short(" ".join(filter(None, row.cells))) for row in rows]
    if not texts:
        return []
    note = tr_count(
        "{count} line was left out: {some}",
        "{count} lines were left out: {some}",
        len(texts),
        some=_some(texts),
    )
    return [note]


def _doubts(names: list[str]) -> list[str]:
    notes: list[str] = []
    times = Counter(map(search_key, names))
    if twice := [*dict.fromkeys(name for name in names if times[search_key(name)] > 1)]:
        notes.append(
            tr("Listed more than once, and taken for namesakes: {some}", some=_some(twice))
        )
    if damaged := [name for name in names if "?" in name or "\ufffd" in name]:
        notes.append(tr("Letters were lost when the list was saved: {some}", some=_some(damaged)))
    return notes


def _some(texts: list[str]) -> str:
    return join_commas([*texts[:QUOTED], "…"] if len(texts) > QUOTED else texts)


def _short(text: str) -> str:
    return text if len(text) <= 40 else f"{text[:39]}…"

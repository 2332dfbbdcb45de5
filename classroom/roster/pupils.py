"""Extracting the pupils' names from a list's rows, with notes on what was left out."""

import re
from collections import Counter
from typing import NamedTuple

from ...language import join_commas, tr, tr_count
from ...protocol import limits
from ...protocol.text import search_key
from .columns import Layout, find_layout
from .rows import Row, bad_roster, could_be_a_name, is_title, strip_extras

MAX_EXAMPLES = 5
# Written with the family name first, and no space.
_EAST_ASIAN = re.compile("[ぁ-ー一-鿿가-힣]+")


class Roster(NamedTuple):
    """A class list. `notes` say how it was read, and should be shown before it is used."""

    names: list[str]
    notes: list[str]


def is_class(text: str, class_: str | None) -> bool:
    return bool(class_) and _class_key(text) == _class_key(class_ or "")


def extract_roster(rows: list[Row], class_: str | None) -> Roster:
    layout = find_layout(rows)
    body, notes = _filter_by_class(layout, class_)
    names: list[str] = []
    left_out = list(layout.skipped)
    for row in body:
        if name := _extract_name(row, layout.parts):
            names.append(name)
        else:
            left_out.append(row)
    if not names:
        raise bad_roster(
            tr("No names were found: put one on each line, or head their column Name.")
        )
    if len(names) > limits.MAX_MEMBERS:
        message = tr(
            "The list has {count} names, and at most {most} can take part.",
            count=len(names),
            most=limits.MAX_MEMBERS,
        )
        raise bad_roster(message)
    return Roster(
        names, [*layout.notes, *notes, *_notes_on_left_out(left_out), *_notes_on_names(names)]
    )


def _class_key(text: str) -> str:
    return "".join(filter(str.isalnum, search_key(text))).lstrip("0")


def _filter_by_class(layout: Layout, class_: str | None) -> tuple[list[Row], list[str]]:
    column = layout.class_column
    classes = {} if column is None else {_class_key(c := r.cell(column)): c for r in layout.body}
    classes.pop("", None)
    if column is None or len(classes) < 2:
        return layout.body, []
    if own := [row for row in layout.body if is_class(row.cell(column), class_)]:
        return own, [tr("Only those of class {name} were taken.", name=own[0].cell(column))]
    some = _list_examples([*classes.values()])
    return layout.body, [
        tr("All were taken, though they are of several classes: {some}", some=some)
    ]


def _extract_name(row: Row, columns: list[int]) -> str:
    parts = [part for column in columns if (part := strip_extras(row.cell(column)).strip(",; "))]
    parts = [part for part in parts if any(map(str.isalnum, part)) or "?" in part]
    if not parts or not could_be_a_name(parts[0]) or (len(parts) == 1 and is_title(parts[0])):
        return ""
    name = "".join(parts[::-1]) if all(map(_EAST_ASIAN.fullmatch, parts)) else " ".join(parts)
    if len(name) > limits.MAX_ROSTER_NAME_LENGTH or re.search("[,;].*[,;]|;|\\|", name):
        message = tr(
            "Line {line} is not one name ({text}): put each pupil on a line of their own.",
            line=row.number,
            text=_truncate(name),
        )
        raise bad_roster(message)
    return name


def _notes_on_left_out(rows: list[Row]) -> list[str]:
    texts = [_truncate(" ".join(filter(None, row.cells))) for row in rows]
    if not texts:
        return []
    note = tr_count(
        "{count} line was left out: {some}",
        "{count} lines were left out: {some}",
        len(texts),
        some=_list_examples(texts),
    )
    return [note]


def _notes_on_names(names: list[str]) -> list[str]:
    notes: list[str] = []
    times = Counter(map(search_key, names))
    if twice := [*dict.fromkeys(name for name in names if times[search_key(name)] > 1)]:
        notes.append(
            tr("Listed more than once, and taken for namesakes: {some}", some=_list_examples(twice))
        )
    if damaged := [name for name in names if "?" in name or "\ufffd" in name]:
        notes.append(
            tr("Letters were lost when the list was saved: {some}", some=_list_examples(damaged))
        )
    return notes


def _list_examples(texts: list[str]) -> str:
    return join_commas([*texts[:MAX_EXAMPLES], "…"] if len(texts) > MAX_EXAMPLES else texts)


def _truncate(text: str) -> str:
    return text if len(text) <= 40 else f"{text[:39]}…"

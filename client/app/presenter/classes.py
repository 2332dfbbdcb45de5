"""Text about stored classes, for their teacher."""

from datetime import datetime
from typing import Any

from ....classroom.meet_form import LEVEL_OPTIONS, lesson_game
from ....language import join_commas, tr, tr_count
from ....protocol.classes import ListChanges, Pupil
from ....protocol.meets import MeetInfo


def count_pupils(count: int) -> str:
    return tr_count("{count} pupil", "{count} pupils", count)


def level_name(level: int) -> str:
    return tr("Level {number}", number=level)


def describe_level(options: dict[str, Any]) -> str:
    """Say which hands a level deals. What is not in its `options` is as in the lesson."""
    declared = lesson_game().declared_options()
    return join_commas(
        str(declared[name].option.choices[options[name]])
        for name in LEVEL_OPTIONS
        if options.get(name, "any") != "any"
    )


def level_note(pupil: Pupil) -> str:
    """Return the pupil's level, and the suggested one if it differs."""
    level, suggested = pupil["level"], pupil["suggested"]
    parts = [level_name(level) if level else tr("no level")]
    if suggested and suggested != level:
        parts.append(tr("suggested: {level}", level=suggested))
    return join_commas(parts)


def meet_date(meet: MeetInfo) -> str:
    return datetime.fromtimestamp(meet["started"] or meet["opened"]).strftime("%Y-%m-%d %H:%M")


def describe_changes(changes: ListChanges) -> list[str]:
    """Say how a new list differs from the stored one. Return nothing if it does not."""
    respelt = [
        tr("{before} is now {after}", before=pupil["before"], after=pupil["after"])
        for pupil in changes["respelt"]
    ]
    lines: list[str] = []
    if new := changes["new"]:
        lines.append(tr("New: {names}.", names=join_commas(new)))
    if gone := changes["gone"]:
        lines.append(tr("Gone, but their marks are kept: {names}.", names=join_commas(gone)))
    if respelt:
        lines.append(tr("Spelt otherwise: {names}.", names=join_commas(respelt)))
    return lines

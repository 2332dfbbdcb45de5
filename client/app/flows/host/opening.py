"""The questions before a lesson or a tournament. Their answers are the fields of `open_meet`."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from .....engine.options import Preset
from .....language import join_commas, tr, tr_count
from .....protocol import limits
from .....protocol.errors import BadRequest
from .....protocol.frames import Message
from ....games.presenter import GamePresenter
from ....games.registry import PRESENTERS
from ...frontend import Choice, Frontend
from ..options import edit_options, with_preset
from ..questions import choose_game, read_number

# JOINED

NAMES_SHOWN = 4


async def ask_roster(frontend: Frontend, class_: str | None) -> list[str] | None:
    """No names for no list, and None if the host backs out."""
    from .....classroom.roster import read_pasted, read_roster_file

    choices = [
        Choice("paste", tr("Paste or type the names"), "paste"),
        Choice("file", tr("Read a file"), "file", ".xlsx .csv .txt"),
        Choice("none", tr("No class list"), "none", tr("pupils type their own names")),
    ]
    problem = ""
    while (way := await frontend.pick(tr("Class list"), choices, problem=problem)) != "none":
        if not way:
            return None
        problem = ""
        try:
            if way == "paste":
                text = await frontend.ask_lines(tr("The names, one on each line:"))
                roster = text and read_pasted(text, class_)
            else:
                path = await frontend.ask(tr("The file (type its path, or drag it here):"))
                roster = path and read_roster_file(path, class_)
        except BadRequest as refusal:
            problem = refusal.message
            continue
        if roster and await is_right(frontend, roster.names, roster.notes):
            return roster.names
    return []


async def is_right(frontend: Frontend, names: list[str], notes: list[str]) -> bool:
    title = tr_count("{count} name was read", "{count} names were read", len(names))
    text = [join_commas([*names[:NAMES_SHOWN], *["…"] * (len(names) > NAMES_SHOWN)]), *notes]
    choices = [
        Choice("yes", tr("Use them"), True),
        Choice("all", tr("See them all"), ...),
        Choice("no", tr("Try again"), False),
    ]
    while (chosen := await frontend.pick(title, choices, text=lambda: text, assumed=True)) is ...:
        await frontend.show_text(title, [*notes, *names])
    return bool(chosen)


# JOINED

MOST_MINUTES = 600
MOST_GAMES = 20
# Changes the fields, unless the host backs out.
Question = Callable[[Frontend, Message], Awaitable[None]]


async def ask_lesson(frontend: Frontend) -> Message | None:
    game = next(name for name, each in PRESENTERS.items() if 1 in each.game.seat_counts)
    fields: Message = {"format": "lesson", "game": game, "options": {}, "pace": "own"}
    return await _ask(frontend, tr("Run a lesson"), fields, _lesson_choices)


async def ask_tournament(frontend: Frontend) -> Message | None:
    if not (presenter := await choose_game(frontend)):
        return None
    fields: Message = {"format": "tournament", "game": presenter.game.name, "options": {}}
    fields.update(games=5, table=2)
    return await _ask(frontend, tr("Run a tournament"), fields, _tournament_choices)


async def _ask(
    frontend: Frontend, title: str, fields: Message, choices: Callable[[Message], list[Choice]]
) -> Message | None:
    marked = None
    while marked := await frontend.pick(title, choices(fields), marked=marked, assumed=...):
        if marked is ...:
            return {name: value for name, value in fields.items() if value is not None}
        await marked(frontend, fields)
    return None


def _lesson_choices(fields: Message) -> list[Choice]:
    pace = next(each for each in _paces() if each.value == fields["pace"])
    roster, hints = fields.get("roster"), fields.get("hints")
    names = tr_count("{count} name", "{count} names", len(roster)) if roster else tr("none")
    presets = [
        Choice(name, str(preset.label), partial(_use_preset, preset=preset), str(preset.note))
        for name, preset in _presenter(fields).game.presets.items()
    ]
    return [
        Choice("done", tr("Open the lesson"), ..., tr("you start it when all have come")),
        _entry(
            "class", tr("Class"), fields.get("class"), _class, tr("keeps its progress together")
        ),
        _entry("roster", tr("Class list"), names, _roster, tr("pupils pick their name from it")),
        _minutes_entry(fields),
        _entry("pace", tr("Pace"), pace.label, _pace, pace.note),
        _entry("hints", tr("Hints"), tr("allowed") if hints else tr("none"), _hints),
        Choice("options", tr("The hands"), _options, _settings(fields)),
        *presets,
    ]


def _tournament_choices(fields: Message) -> list[Choice]:
    return [
        Choice("done", tr("Open the tournament"), ..., tr("you start it when all have come")),
        _entry("games", tr("Games"), fields["games"], _games),
        _entry("table", tr("Players at a table"), fields["table"], _table),
        _minutes_entry(fields),
        _entry("title", tr("Title"), fields.get("title"), _title),
        Choice("options", tr("Options"), _options, _settings(fields)),
    ]


def _entry(word: str, name: str, value: Any, question: Question, note: str = "") -> Choice:
    label = tr("{label}: {value}", label=name, value=value or tr("none"))
    return Choice(word, label, question, note, name)


def _minutes_entry(fields: Message) -> Choice:
    return _entry("minutes", tr("Minutes"), fields.get("minutes") or tr("no limit"), _minutes)


def _presenter(fields: Message) -> type[GamePresenter]:
    return PRESENTERS[fields["game"]]


def _settings(fields: Message) -> str:
    presenter, alone = _presenter(fields), fields["format"] == "lesson"
    return presenter.settings(presenter.game.fill_options(fields["options"]), alone=alone)


def _paces() -> list[Choice]:
    return [
        Choice("own", tr("Their own"), "own", tr("each works through the hands")),
        Choice(
            "together", tr("Together"), "together", tr("one hand at a time, with its solutions")
        ),
    ]


async def _pace(frontend: Frontend, fields: Message) -> None:
    chosen = await frontend.pick(tr("Pace"), _paces(), marked=fields["pace"])
    fields["pace"] = chosen or fields["pace"]


async def _hints(frontend: Frontend, fields: Message) -> None:
    choices = [
        Choice("no", tr("No hints"), False),
        Choice("yes", tr("Allow hints"), True, tr("your board and the report count them")),
    ]
    if (
        chosen := await frontend.pick(tr("Hints"), choices, marked=fields.get("hints"))
    ) is not None:
        fields["hints"] = chosen


async def _options(frontend: Frontend, fields: Message) -> None:
    presenter = _presenter(fields)
    hidden = presenter.needs_company if fields["format"] == "lesson" else ()
    if edit := await edit_options(
        frontend, presenter, fields["options"], tr("Done"), hidden=hidden
    ):
        fields["options"] = edit.options


async def _use_preset(frontend: Frontend, fields: Message, preset: Preset) -> None:
    fields["options"] = with_preset(_presenter(fields).game, fields["options"], preset)


async def _roster(frontend: Frontend, fields: Message) -> None:
    if (names := await ask_roster(frontend, fields.get("class"))) is not None:
        fields["roster"] = names or None


async def _class(frontend: Frontend, fields: Message) -> None:
    await _ask_label(frontend, fields, "class", tr("The class, such as 5b:"))


async def _title(frontend: Frontend, fields: Message) -> None:
    await _ask_label(frontend, fields, "title", tr("The title:"))


async def _ask_label(frontend: Frontend, fields: Message, name: str, question: str) -> None:
    problem = ""
    while (text := await frontend.ask(question, "", problem)) is not None:
        if len(text.strip()) <= limits.MAX_TITLE_LENGTH:
            fields[name] = text.strip() or None
            return
        problem = tr(
            "That is too long: it can have {most} characters.", most=limits.MAX_TITLE_LENGTH
        )


async def _minutes(frontend: Frontend, fields: Message) -> None:
    question = tr("How many minutes? (0 for no limit)")
    if (number := await _ask_number(frontend, question, 0, MOST_MINUTES)) is not None:
        fields["minutes"] = number or None


async def _games(frontend: Frontend, fields: Message) -> None:
    number = await _ask_number(frontend, tr("How many games?"), 1, MOST_GAMES)
    fields["games"] = number or fields["games"]


async def _table(frontend: Frontend, fields: Message) -> None:
    most = _presenter(fields).game.seat_counts[-1]
    number = await _ask_number(frontend, tr("How many players at a table?"), 2, most)
    fields["table"] = number or fields["table"]


async def _ask_number(frontend: Frontend, question: str, least: int, most: int) -> int | None:
    problem = ""
    while text := await frontend.ask(question, "", problem):
        if isinstance(number := read_number(text), int) and least <= number <= most:
            return number
        problem = tr("Type a whole number from {least} to {most}.", least=least, most=most)
    return None

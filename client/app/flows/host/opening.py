"""The questions before a lesson or a tournament. Their answers are the fields of `open_meet`."""

from collections.abc import Awaitable, Callable
from functools import partial

from .....classroom.meet_form import SETTINGS, TABLE_SIZE, Number, OneOf, lesson_game
from .....engine.options import Preset
from .....language import join_commas, tr, tr_count
from .....protocol import limits
from .....protocol.errors import BadRequest
from .....protocol.frames import Message
from ....games.presenter import GamePresenter
from ....games.registry import PRESENTERS
from ...frontend import Choice, Frontend
from ..options import edit_options, with_preset
from ..questions import choose_game, parse_number

NAMES_SHOWN = 4
OPEN = "open"

# Asks one question and puts the answer in the fields, unless the host goes back.
Editor = Callable[[Frontend, Message], Awaitable[None]]


async def ask_lesson(frontend: Frontend) -> Message | None:
    fields: Message = {"format": "lesson", "game": lesson_game().name, "options": {}}
    return await _edit_form(frontend, tr("Run a lesson"), fields, _lesson_menu)


async def ask_tournament(frontend: Frontend) -> Message | None:
    if not (presenter := await choose_game(frontend)):
        return None
    fields: Message = {"format": "tournament", "game": presenter.game.name, "options": {}}
    return await _edit_form(frontend, tr("Run a tournament"), fields, _tournament_menu)


async def _edit_form(
    frontend: Frontend, title: str, fields: Message, menu: Callable[[Message], list[Choice]]
) -> Message | None:
    """Show the menu until the host opens the meet. Return None if they go back."""
    fields |= {name: setting.default for name, setting in SETTINGS[fields["format"]].items()}
    chosen = None
    while chosen := await frontend.pick(title, menu(fields), selected=chosen, script_default=OPEN):
        if chosen == OPEN:
            return {name: value for name, value in fields.items() if value}
        await chosen(frontend, fields)
    return None


def _lesson_menu(fields: Message) -> list[Choice]:
    roster = fields.get("roster")
    names = tr_count("{count} name", "{count} names", len(roster)) if roster else None
    edit_class = partial(_edit_text, "class", tr("The class, such as 5b:"))
    presets = [
        Choice(name, str(preset.label), partial(_use_preset, preset), str(preset.note))
        for name, preset in _presenter(fields).game.presets.items()
    ]
    return [
        Choice("done", tr("Open the lesson"), OPEN, tr("you start it when all have come")),
        _entry(
            "class", tr("Class"), fields.get("class"), edit_class, tr("keeps its progress together")
        ),
        _entry(
            "roster", tr("Class list"), names, _edit_roster, tr("pupils pick their name from it")
        ),
        *_setting_entries(fields),
        Choice("options", tr("The hands"), _edit_options, _describe_options(fields)),
        *presets,
    ]


def _tournament_menu(fields: Message) -> list[Choice]:
    edit_title = partial(_edit_text, "title", tr("The title:"))
    return [
        Choice("done", tr("Open the tournament"), OPEN, tr("you start it when all have come")),
        *_setting_entries(fields),
        _entry("title", tr("Title"), fields.get("title"), edit_title),
        Choice("options", tr("Options"), _edit_options, _describe_options(fields)),
    ]


def _setting_entries(fields: Message) -> list[Choice]:
    entries: list[Choice] = []
    for name, setting in SETTINGS[fields["format"]].items():
        if isinstance(setting, Number):
            shown, note = fields[name] or tr("no limit"), ""
            edit = partial(_edit_number, name, setting)
        else:
            answer = next(answer for answer in setting.answers if answer.value == fields[name])
            shown = answer.short_label or answer.label
            note = "" if answer.short_label else str(answer.note)
            edit = partial(_edit_one_of, name, setting)
        entries.append(_entry(name, str(setting.label), shown, edit, note))
    return entries


def _entry(word: str, name: str, value: object, edit: Editor, note: str = "") -> Choice:
    label = tr("{label}: {value}", label=name, value=value or tr("none"))
    return Choice(word, label, edit, note, name)


def _presenter(fields: Message) -> type[GamePresenter]:
    return PRESENTERS[fields["game"]]


def _describe_options(fields: Message) -> str:
    presenter, alone = _presenter(fields), fields["format"] == "lesson"
    return presenter.settings(presenter.game.fill_options(fields["options"]), alone=alone)


async def _edit_one_of(name: str, setting: OneOf, frontend: Frontend, fields: Message) -> None:
    choices = [
        Choice(answer.word, str(answer.label), answer.value, str(answer.note or ""))
        for answer in setting.answers
    ]
    chosen = await frontend.pick(str(setting.label), choices, selected=fields[name])
    if chosen is not None:
        fields[name] = chosen


async def _edit_number(name: str, setting: Number, frontend: Frontend, fields: Message) -> None:
    minimum, maximum = setting.minimum, setting.maximum
    if setting is TABLE_SIZE:
        maximum = _presenter(fields).game.seat_counts[-1]
    error = ""
    while text := await frontend.ask(str(setting.question), "", error):
        if isinstance(number := parse_number(text), int) and minimum <= number <= maximum:
            fields[name] = number
            return
        error = tr("Type a whole number from {least} to {most}.", least=minimum, most=maximum)


async def _edit_text(name: str, question: str, frontend: Frontend, fields: Message) -> None:
    error, maximum = "", limits.MAX_TITLE_LENGTH
    while (text := await frontend.ask(question, "", error)) is not None:
        if len(text.strip()) <= maximum:
            fields[name] = text.strip() or None
            return
        error = tr("That is too long: it can have {most} characters.", most=maximum)


async def _edit_options(frontend: Frontend, fields: Message) -> None:
    presenter = _presenter(fields)
    hidden = presenter.multiplayer_options if fields["format"] == "lesson" else ()
    edited = await edit_options(frontend, presenter, fields["options"], tr("Done"), hidden=hidden)
    if edited:
        fields["options"] = edited.options


async def _use_preset(preset: Preset, frontend: Frontend, fields: Message) -> None:
    fields["options"] = with_preset(_presenter(fields).game, fields["options"], preset)


async def _edit_roster(frontend: Frontend, fields: Message) -> None:
    from .....classroom.roster import read_pasted, read_roster_file

    choices = [
        Choice("paste", tr("Paste or type the names"), "paste"),
        Choice("file", tr("Read a file"), "file", ".xlsx .csv .txt"),
        Choice("none", tr("No class list"), "none", tr("pupils type their own names")),
    ]
    error = ""
    while source := await frontend.pick(tr("Class list"), choices, problem=error):
        error = ""
        if source == "none":
            fields["roster"] = None
            return
        try:
            if source == "paste":
                text = await frontend.ask_lines(tr("The names, one on each line:"))
                roster = text and read_pasted(text, fields.get("class"))
            else:
                path = await frontend.ask(tr("The file (type its path, or drag it here):"))
                roster = path and read_roster_file(path, fields.get("class"))
        except BadRequest as refusal:
            error = refusal.message
            continue
        if roster and await _confirm_names(frontend, roster.names, roster.notes):
            fields["roster"] = roster.names
            return


async def _confirm_names(frontend: Frontend, names: list[str], notes: list[str]) -> bool:
    title = tr_count("{count} name was read", "{count} names were read", len(names))
    first = [*names[:NAMES_SHOWN], "…"] if len(names) > NAMES_SHOWN else names
    text = [join_commas(first), *notes]
    choices = [
        Choice("yes", tr("Use them"), "yes"),
        Choice("all", tr("See them all"), "all"),
        Choice("no", tr("Try again"), "no"),
    ]
    while True:
        chosen = await frontend.pick(title, choices, text=lambda: text, script_default="yes")
        if chosen != "all":
            return chosen == "yes"
        await frontend.show_text(title, [*notes, *names])

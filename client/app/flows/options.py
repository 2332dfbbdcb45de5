"""The menus of a game's options, made from what the game declares of them."""

from typing import Any, Literal, NamedTuple, get_args, get_origin

from ....engine.game import Game, Options, Refused
from ....language import tr
from ...games.presenter import GamePresenter
from ...games.typed import word_of
from ..frontend import Choice, Frontend


class Edit(NamedTuple):
    options: Options
    password: str | None


async def choose_value(
    frontend: Frontend, presenter: type[GamePresenter], name: str, current: Any = None
) -> Any:
    declared = presenter.game.declared_options()[name]
    option, numbers = declared.option, declared.plain_type is not str
    choices = [
        Choice(str(value), presenter.value_word(value, opening=True), value, str(note))
        for value, note in option.choices.items()
    ]
    if numbers and get_origin(get_args(declared.allowed)[0]) is not Literal:
        choices.append(Choice("other", tr("Another number"), ...))
    other = ... if numbers else None
    notes = [str(note)] if (note := presenter.option_notes.get(name)) else []
    value = await frontend.pick(
        str(option.label), choices, text=lambda: notes, marked=current, any_number=other
    )
    if value is not ...:
        return value
    question, problem = tr("{label}:", label=option.label), ""
    while (text := await frontend.ask(question, "", problem)) is not None:
        try:
            return presenter.game.fill_options({name: _number(text)})[name]
        except Refused as refusal:
            problem = refusal.message
    return None


async def edit_options(
    frontend: Frontend,
    presenter: type[GamePresenter],
    given: Options,
    done: str,
    lockable: bool = False,
) -> Edit | None:
    """Let the player change the options, and set a password if `lockable`, until they are done."""
    game, password, marked, problem = presenter.game, None, "done", ""
    while True:
        options = game.fill_options(given)
        choices = [Choice("done", done, "done"), *_entries(presenter, options, classic=True)]
        if lockable:
            label = tr("Password: set") if password else tr("Password: none")
            choices.append(Choice("password", label, "lock"))
        # Last, since scripts count on the numbers of the others.
        choices += _entries(presenter, options, classic=False)
        marked = await frontend.pick(
            str(game.title), choices, marked=marked, problem=problem, assumed="done"
        )
        problem = ""
        if marked in ("done", None):
            return Edit(given, password) if marked else None
        if marked == "lock":
            typed = await frontend.ask(tr("A password for the room (or none):"), secret=True)
            password = password if typed is None else typed or None
            continue
        current = game.value_of(marked, options)
        if (value := await choose_value(frontend, presenter, marked, current)) is not None:
            try:
                given = _with_option(game, given, marked, value)
            except Refused as refusal:
                problem = refusal.message


def _entries(presenter: type[GamePresenter], options: Options, classic: bool) -> list[Choice]:
    every = presenter.game.declared_options()
    declared = {name: each for name, each in every.items() if each.always_sent == classic}
    entries: list[Choice] = []
    for name in sorted(declared, key=lambda name: declared[name].option.place):
        option, value = declared[name].option, presenter.game.value_of(name, options)
        label = tr("{label}: {value}", label=option.label, value=presenter.value_word(value))
        note = str(option.choices.get(value, ""))
        entries.append(Choice(name, label, name, note, str(option.label)))
    return entries


def _with_option(game: type[Game], given: Options, name: str, value: Any) -> Options:
    """Change one option, and let go of others whose defaults follow from it."""
    fill = game.fill_options
    before, after = fill({name: game.value_of(name, fill(given))}), fill({name: value})
    kept = {key: old for key, old in given.items() if before.get(key) == after.get(key)}
    fill(changed := {**kept, name: value})
    return changed


def _number(text: str) -> float | str:
    try:
        number = float(word_of(text).removesuffix("s").replace(",", "."))
    except ValueError:
        return text
    return int(number) if number.is_integer() else number

"""The menus of a game's options, made from what the game declares of them."""

from contextlib import suppress
from typing import Any, Literal, NamedTuple, get_args, get_origin

from ....engine.game import Game, Options, Refused
from ....engine.options import Option, Preset
from ....language import tr
from ...games.presenter import GamePresenter
from ...games.twenty_four.presenter import TwentyFourPresenter
from ..frontend import Choice, Frontend
from .questions import read_number


class Edit(NamedTuple):
    options: Options
    password: str | None


async def choose_value(
    frontend: Frontend, presenter: type[GamePresenter], name: str, current: Any = None
) -> Any:
    declared = presenter.game.declared_options()[name]
    option, numbers = declared.option, declared.plain_type is not str
    choices = _values(option)
    if numbers and get_origin(get_args(declared.allowed)[0]) is not Literal:
        choices.append(Choice("other", tr("Another number"), ...))
    value = await frontend.pick(
        str(option.label),
        choices,
        text=lambda: _notes(presenter, name),
        marked=current,
        any_number=... if numbers else None,
    )
    if value is not ...:
        return value
    question, problem = tr("{label}:", label=option.label), ""
    while (text := await frontend.ask(question, "", problem)) is not None:
        try:
            number = read_number(text)
            return presenter.game.fill_options({name: text if number is None else number})[name]
        except Refused as refusal:
            problem = refusal.message
    return None


async def ask_first(frontend: Frontend, presenter: type[GamePresenter]) -> Options | None:
    """The one question before a game at home: its main option, or a preset."""
    if not (name := presenter.asked_first):
        return {}
    option = presenter.game.declared_options()[name].option
    choices = [*_values(option), *_presets(presenter.game)]
    chosen = await frontend.pick(str(option.label), choices, text=lambda: _notes(presenter, name))
    if isinstance(chosen, Preset):
        return {**chosen.options}
    return None if chosen is None else {name: chosen}


async def ask_practice(frontend: Frontend) -> Options | None:
    """What `Practice` takes: `stars`, `operations` and `top`."""
    presenter, game = TwentyFourPresenter, TwentyFourPresenter.game
    declared, given = game.declared_options(), Options()
    while True:
        grades = {"easy": tr("Easy"), "medium": tr("Medium"), "hard": tr("Hard")}
        rising = declared["stars"].option
        choices = [
            Choice("any", tr("Any hand"), 0),
            *(Choice(word, grades[word], n, "★" * n) for n, word in enumerate(grades, 1)),
            Choice("rising", rising.label_of("rising"), "rising", str(rising.choices["rising"])),
            *(choice._replace(note=tr("easy sums with + and -")) for choice in _presets(game)),
            _entry(presenter, "operations", given),
            _entry(presenter, "top", given),
        ]
        if (chosen := await frontend.pick(tr("Which hands?"), choices)) is None:
            return None
        if isinstance(chosen, Preset):
            given = {**chosen.options}
            chosen = given["stars"]
        if chosen not in declared:
            kept = {name: game.value_of(name, given) for name in ("operations", "top")}
            return {"stars": chosen or None, **kept}
        current = game.value_of(chosen, given)
        given[chosen] = await choose_value(frontend, presenter, chosen, current) or current


async def edit_options(
    frontend: Frontend,
    presenter: type[GamePresenter],
    given: Options,
    done: str,
    lockable: bool = False,
    hidden: tuple[str, ...] = (),
) -> Edit | None:
    """Let the player change the options, and set a password if `lockable`, until they are done."""
    game, password, marked, problem = presenter.game, None, "done", ""
    declared = {name: each for name, each in game.declared_options().items() if name not in hidden}
    names = sorted(declared, key=lambda name: declared[name].option.place)
    while True:
        options = game.fill_options(given)
        choices = [Choice("done", done, "done")]
        choices += [
            _entry(presenter, name, options) for name in names if declared[name].always_sent
        ]
        if lockable:
            label = tr("Password: set") if password else tr("Password: none")
            choices.append(Choice("password", label, "lock"))
        # Last, since scripts count on the numbers of the others.
        choices += [
            _entry(presenter, name, options) for name in names if not declared[name].always_sent
        ]
        marked = await frontend.pick(
            str(game.title),
            [*choices, *_presets(game)],
            marked=marked,
            problem=problem,
            assumed="done",
        )
        problem = ""
        if marked in ("done", None):
            return Edit(given, password) if marked else None
        if isinstance(marked, Preset):
            given, marked = with_preset(game, given, marked), "done"
        elif marked == "lock":
            typed = await frontend.ask(tr("A password for the room (or none):"), secret=True)
            password = password if typed is None else typed or None
        else:
            value = await choose_value(frontend, presenter, marked, game.value_of(marked, options))
            try:
                given = given if value is None else _with_option(game, given, marked, value)
            except Refused as refusal:
                problem = refusal.message


def with_preset(game: type[Game], given: Options, preset: Preset) -> Options:
    """The other options stay as they are, but for any that does not go with it."""
    options = {**preset.options}
    for name, value in given.items():
        with suppress(Refused):
            game.fill_options(more := {name: value, **options})
            options = more
    return options


def _values(option: Option) -> list[Choice]:
    """Numbers first, so that in a list with words too, 2 is the second."""
    values = sorted(option.choices, key=lambda value: isinstance(value, str))
    return [
        Choice(str(value), option.label_of(value), value, str(option.choices[value]))
        for value in values
    ]


def _notes(presenter: type[GamePresenter], name: str) -> list[str]:
    return [str(note)] if (note := presenter.option_notes.get(name)) else []


def _presets(game: type[Game]) -> list[Choice]:
    return [
        Choice(name, str(preset.label), preset, str(preset.note))
        for name, preset in game.presets.items()
    ]


def _entry(presenter: type[GamePresenter], name: str, options: Options) -> Choice:
    game = presenter.game
    option, value = game.declared_options()[name].option, game.value_of(name, options)
    word = presenter.terms.get(value) or option.label_of(value)
    label = tr("{label}: {value}", label=option.label, value=word)
    return Choice(name, label, name, str(option.choices.get(value, "")), str(option.label))


def _with_option(game: type[Game], given: Options, name: str, value: Any) -> Options:
    """Change one option, and let go of others whose defaults follow from it."""
    fill = game.fill_options
    before, after = fill({name: game.value_of(name, fill(given))}), fill({name: value})
    kept = {key: old for key, old in given.items() if before.get(key) == after.get(key)}
    fill(changed := {**kept, name: value})
    return changed

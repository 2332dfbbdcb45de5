"""The flags that are made from the games' options.

Games that have an option of the same name share its flag. If a command has that flag for another
purpose, the option's flag becomes `--game-NAME`.
"""

import functools
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import click

from ..engine.game import Game, Refused
from ..engine.kit.kit_game import KitGame
from ..engine.options import TRUTHS, DeclaredOption, as_word
from ..engine.registry import GAMES, find_game
from ..language import join_or, tr


class OptionFlag(click.Option):
    """`declared` has the option as each game declares it. A boolean one also has `--no-NAME`."""

    def __init__(self, *names: Any, declared: dict[type[Game], DeclaredOption]) -> None:
        types = {each.plain_type for each in declared.values()}
        value_type = types.pop() if len(types) == 1 else _parse_number_or_word
        super().__init__(*names, type=value_type, default=None)
        self.declared = declared

    def help_row(self, games: Iterable[type[Game]]) -> dict[str, str]:
        if not (declarations := [self.declared[game] for game in games if game in self.declared]):
            return {}
        text = " ".join(dict.fromkeys(map(_explain, declarations)))  # without repeats
        if self.is_flag:
            return {f"--[no-]{self.opts[0][2:]}": text}
        return {f"{self.opts[0]} {'WORD' if declarations[0].plain_type is str else 'N'}": text}


def game_option_flags(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add a flag for each option of any game, and pass those that were given as `options`."""
    # By an option's name, and whether it is boolean.
    shared: dict[tuple[str, bool], dict[type[Game], DeclaredOption]] = {}
    # The first two games come first, and of them the one that has more options.
    for game in sorted(GAMES.values(), key=lambda g: _is_kit(g) or -len(g.declared_options())):
        for name, declared in game.declared_options().items():
            shared.setdefault((name, declared.plain_type is bool), {})[game] = declared

    @functools.wraps(command)
    def wrapper(**given: Any) -> Any:
        values = [(name, given.pop(f"option_{n}")) for n, (name, _) in enumerate(shared)]
        return command(options={name: v for name, v in values if v is not None}, **given)

    for number, ((name, is_boolean), declarations) in reversed([*enumerate(shared.items())]):
        word = name.replace("_", "-")
        spelling = f"--{word}/--no-{word}" if is_boolean else f"--{word}"
        click.option(spelling, f"option_{number}", cls=OptionFlag, declared=declarations)(wrapper)
    return wrapper


def rename_clashing(params: list[click.Parameter]) -> None:
    """Rename each option's flag that the command, or an earlier option, already has."""
    own = [param for param in params if not isinstance(param, OptionFlag)]
    taken = {"--help", *(spelling for param in own for spelling in param.opts)}
    for flag in (param for param in params if isinstance(param, OptionFlag)):
        while not taken.isdisjoint(flag.opts + flag.secondary_opts):
            word = f"game-{flag.opts[0][2:]}"
            flag.opts, flag.secondary_opts = [f"--{word}"], [f"--no-{word}"] * flag.is_flag
        taken.update(flag.opts + flag.secondary_opts)


def read_on_and_off(params: list[click.Parameter], arguments: list[str]) -> list[str]:
    """Rewrite `--NAME off` and `--NAME=off` as `--no-NAME`: click's boolean flags take no value."""
    booleans = [param for param in params if isinstance(param, OptionFlag) and param.is_flag]
    spellings = {
        f"{flag.opts[0]}={word}": (flag.opts if is_on else flag.secondary_opts)[0]
        for flag in booleans
        for word, is_on in TRUTHS.items()
    }
    rewritten: list[str] = []
    for argument in arguments:
        if rewritten and (spelling := spellings.get(f"{rewritten[-1]}={argument}".lower())):
            rewritten[-1] = spelling
        else:
            rewritten.append(spellings.get(argument.lower(), argument))
    return rewritten


def option_help(params: list[click.Parameter], typed_game: object) -> dict[str, str]:
    """Return the help's rows for the game that was typed, or else for the first two games."""
    games = [game for game in GAMES.values() if not _is_kit(game)]
    with suppress(Refused):
        games = [find_game(typed_game)] if isinstance(typed_game, str) else games
    flags = [param for param in params if isinstance(param, OptionFlag)]
    return {term: text for flag in flags for term, text in flag.help_row(games).items()}


def _is_kit(game: type[Game]) -> bool:
    return issubclass(game, KitGame)


def _explain(declared: DeclaredOption) -> str:
    """An option of the kit has no help but its label, so list its values, the default first."""
    option = declared.option
    if option.help is not option.label:
        return str(option.help)
    values = (f"{as_word(value)} ({note})" for value, note in option.choices.items())
    return tr("{label}: {value}", label=option.label, value=join_or(values))


def _parse_number_or_word(text: str) -> int | float | str:
    for number_type in (int, float):
        with suppress(ValueError):
            return number_type(text)
    return text

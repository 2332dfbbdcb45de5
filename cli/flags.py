"""The flags and kinds of argument that several commands share."""

import functools
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from ..engine.game import LEVELS, Game, Refused
from ..engine.options import DeclaredOption
from ..engine.registry import GAMES, find_game
from ..language import Phrase, join_or, tr
from ..launch.options import DisplayOptions, HostingOptions
from .help import flag

Command = Callable[..., Any]
HALL = Phrase("The hall")


class GameName(click.ParamType[type[Game]]):
    name = "game"

    def convert(self, value: Any, param: Any, ctx: Any) -> type[Game]:
        try:
            return value if value in GAMES.values() else find_game(value)
        except Refused as refusal:
            raise click.UsageError(refusal.message) from None


GAME = GameName()
LEVEL = click.Choice(LEVELS, case_sensitive=False)


def flags(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Several flags as one decorator."""
    return lambda command: functools.reduce(lambda c, add: add(c), reversed(decorators), command)


def game_words() -> str:
    """What may be typed for each game, as a list to choose from."""
    return join_or(min([game.name, *game.nicknames], key=len) for game in GAMES.values())


class _GameWords:
    """Worked out when it is read, in the language of that moment."""

    def __str__(self) -> str:
        return game_words()


WHICH_GAME = Phrase("GAME is {games}.", games=_GameWords())


def game_options(command: Command) -> Command:
    """Add a flag for each option of any game, and pass those that were given as `options`."""
    declared: dict[str, list[DeclaredOption]] = {}
    # The game with the most options gives the order, in which the others' shared ones then stand.
    for game in sorted(GAMES.values(), key=lambda game: -len(game.declared_options())):
        for name, option in game.declared_options().items():
            declared.setdefault(name, []).append(option)

    @functools.wraps(command)
    def gathered(**given: Any) -> Any:
        values = {name: given.pop(f"option_{name}") for name in declared}
        options = {name: value for name, value in values.items() if value is not None}
        return command(options=options, **given)

    return flags(*(_option_flag(name, uses) for name, uses in declared.items()))(gathered)


def _option_flag(name: str, uses: list[DeclaredOption]) -> Callable[[Command], Command]:
    """Games that call an option by the same name share its flag."""
    kinds = {use.plain_type for use in uses}
    kind = kinds.pop() if len(kinds) == 1 else _number_or_word
    return flag(
        f"--{name.replace('_', '-')}",
        f"option_{name}",
        type=kind,
        metavar="N" if kind in (int, float) else "WORD",
        help=[use.option.help for use in uses],
        section=Phrase("The game's options"),
    )


def _number_or_word(text: str) -> int | float | str:
    for kind in (int, float):
        with suppress(ValueError):
            return kind(text)
    return text


class Number(click.FloatRange):
    """Unlike its base, it refuses "nan"."""

    def convert(self, value: Any, param: Any, ctx: Any) -> float:
        number = super().convert(value, param, ctx)
        return number if number == number else self.fail(tr("it is not a number."), param, ctx)


class Text(click.ParamType[str]):
    """Text that can be sent and stored, whatever bytes the command line held."""

    name = "text"

    def convert(self, value: Any, param: Any, ctx: Any) -> str:
        return str(value).encode(errors="replace").decode()


class Folder(click.Path):
    """Windows' shells leave ~ and %NAME% to the program, or do not know both."""

    def convert(self, value: Any, param: Any, ctx: Any) -> Any:
        if sys.platform == "win32":
            value = os.path.expandvars(os.path.expanduser(value))
        return super().convert(value, param, ctx)


TEXT = Text()
PORT = click.IntRange(0, 65535)
FOLDER = Folder(file_okay=False, path_type=Path)


def display_flags(command: Command) -> Command:
    """Add --plain and --ascii, which may also come before the command. Pass them as `display`."""

    @flag(
        "--plain", is_flag=True, help=Phrase("Lines in, lines out: for screen readers and pipes.")
    )
    @flag("--ascii", is_flag=True, help=Phrase("Draw with ASCII characters only."))
    @functools.wraps(command)
    def gathered(plain: bool, ascii: bool, **given: Any) -> Any:
        before = click.get_current_context().find_root().params
        display = DisplayOptions(
            plain or before.get("plain", False), ascii or before.get("ascii", False)
        )
        return command(display=display, **given)

    return gathered


def _searches(context: click.Context, _: object, off: bool) -> bool:
    off = off or os.environ.get("CARDHALL_NO_DISCOVERY", "").lower() not in ("", "0", "false", "no")
    return not off and context.find_root().params.get("discovery", True)


discovery_flag = flag(
    "--no-discovery",
    "discovery",
    is_flag=True,
    section=HALL,
    callback=_searches,
    help=Phrase("Neither announce a hall nor search for one."),
)
name_flag = flag("--name", type=TEXT, metavar="NAME", help=Phrase("Your name at the table."))
password_flag = flag(
    "--password",
    type=TEXT,
    envvar="CARDHALL_PASSWORD",
    section=HALL,
    help=Phrase("The hall's password (or set CARDHALL_PASSWORD)."),
)
room_flag = flag("--room", type=TEXT, metavar="CODE", help=Phrase("Go straight to this room."))
room_password_flag = flag("--room-password", type=TEXT, help=Phrase("The room's password."))
accept_key_flag = flag(
    "--accept-key",
    type=TEXT,
    metavar="KEY",
    section=HALL,
    help=Phrase("Trust the hall's changed key, which has this fingerprint."),
)
open_flag = flag(
    "--open",
    "open_page",
    is_flag=True,
    section=HALL,
    help=Phrase("Open the host's page in a browser."),
)
data_flag = flag(
    "--data",
    type=FOLDER,
    metavar="DIR",
    section=HALL,
    help=Phrase("Where the hall keeps its games."),
)
json_flag = flag("--json", "as_json", is_flag=True, help=Phrase("Print JSON."))


def hosting_flags(command: Command) -> Command:
    """Add the flags of a hall, and pass them as `hosting`."""

    @functools.wraps(command)
    def gathered(**given: Any) -> Any:
        return command(hosting=HostingOptions(*map(given.pop, HostingOptions._fields)), **given)

    hall_flag = functools.partial(flag, section=HALL)
    return flags(
        hall_flag("--bind", default="0.0.0.0", metavar="ADDR", help=Phrase("Listen only here.")),
        hall_flag(
            "--port", type=PORT, metavar="N", default=2424, help=Phrase("2424; 0 takes any.")
        ),
        data_flag,
        hall_flag("--title", type=TEXT, help=Phrase("The name that guests see.")),
        password_flag,
        hall_flag(
            "--grace",
            type=Number(0, 86400),
            default=30,
            metavar="SECONDS",
            help=Phrase("How long a dropped player's seat waits for a stand-in (30)."),
        ),
        hall_flag("--ssh-port", type=PORT, metavar="N", help=Phrase("Also let guests in by ssh.")),
        hall_flag("--no-chat", is_flag=True, help=Phrase("Turn chat off.")),
        hall_flag("--no-page", is_flag=True, help=Phrase("Serve no page for phones and browsers.")),
        hall_flag(
            "--encrypted-only",
            is_flag=True,
            help=Phrase("Refuse unencrypted guests; so no page either."),
        ),
        hall_flag(
            "--seed", type=TEXT, help=Phrase("The same deals every time; unchecked and unrated.")
        ),
        discovery_flag,
        open_flag,
    )(gathered)

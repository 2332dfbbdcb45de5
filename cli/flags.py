"""The flags and kinds of argument that several commands share."""

import functools
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import click

from ..engine.game import LEVELS, Game, Refused
from ..engine.registry import GAMES, find_game

Command = Callable[..., Any]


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


_OPTIONS: dict[str, tuple[type, str, str]] = {
    "difficulty": (str, "WORD", "24 Points: easy (no clock), medium (300 s) or hard (90 s)."),
    "mode": (str, "WORD", "24 Points: race or turns."),
    "deal": (str, "WORD", "24 Points: solvable or any."),
    "seconds": (float, "N", "The clock; 0 for none."),
    "rounds": (int, "N", "24 Points: fewer rounds than 13."),
    "top": (int, "N", "24 Points: 10 leaves out the court cards."),
}


def game_options(command: Command) -> Command:
    """Add a flag for each option of a game, and pass those that were given as `options`."""

    @functools.wraps(command)
    def gathered(**given: Any) -> Any:
        options = {name: value for name in _OPTIONS if (value := given.pop(name)) is not None}
        return command(options=options, **given)

    each = [
        click.option(f"--{name}", type=kind, metavar=shown, help=text)
        for name, (kind, shown, text) in _OPTIONS.items()
    ]
    return flags(*each)(gathered)


class Number(click.FloatRange):
    """Unlike its base, it refuses "nan"."""

    def convert(self, value: Any, param: Any, ctx: Any) -> float:
        number = super().convert(value, param, ctx)
        return number if number == number else self.fail("it is not a number.", param, ctx)


class Text(click.ParamType[str]):
    """Text that can be sent and stored, whatever bytes the command line held."""

    name = "text"

    def convert(self, value: Any, param: Any, ctx: Any) -> str:
        return str(value).encode(errors="replace").decode()


TEXT = Text()
PORT = click.IntRange(0, 65535)
FOLDER = click.Path(file_okay=False, path_type=Path)


class Look(NamedTuple):
    plain: bool
    ascii: bool


def look_flags(command: Command) -> Command:
    """Add --plain and --ascii, and pass them as `look`. They may also come before the command."""

    @click.option(
        "--plain", is_flag=True, help="Lines in, lines out: for screen readers and pipes."
    )
    @click.option("--ascii", is_flag=True, help="Draw with ASCII characters only.")
    @functools.wraps(command)
    def gathered(plain: bool, ascii: bool, **given: Any) -> Any:
        before = click.get_current_context().find_root().params
        look = Look(plain or before.get("plain", False), ascii or before.get("ascii", False))
        return command(look=look, **given)

    return gathered


def _searches(context: click.Context, _: object, off: bool) -> bool:
    off = off or os.environ.get("CARDHALL_NO_DISCOVERY", "").lower() not in ("", "0", "false", "no")
    return not off and context.find_root().params.get("discovery", True)


discovery_flag = click.option(
    "--no-discovery",
    "discovery",
    is_flag=True,
    callback=_searches,
    help="Neither announce a hall nor search for one.",
)
name_flag = click.option("--name", type=TEXT, metavar="NAME", help="Your name at the table.")
password_flag = click.option(
    "--password",
    type=TEXT,
    envvar="CARDHALL_PASSWORD",
    help="The hall's password (or set CARDHALL_PASSWORD).",
)
room_password_flag = click.option("--room-password", type=TEXT, help="The room's password.")
json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


class Hosting(NamedTuple):
    bind: str
    port: int
    data: Path | None
    title: str | None
    password: str | None
    grace: float
    ssh_port: int | None
    no_chat: bool
    seed: str | None
    discovery: bool


def hosting_flags(command: Command) -> Command:
    """Add the flags of a hall, and pass them as `hosting`."""

    @functools.wraps(command)
    def gathered(**given: Any) -> Any:
        return command(hosting=Hosting(*map(given.pop, Hosting._fields)), **given)

    return flags(
        click.option("--bind", default="0.0.0.0", metavar="ADDR", help="Listen only here."),
        click.option("--port", type=PORT, metavar="N", default=2424, help="2424; 0 takes any."),
        click.option("--data", type=FOLDER, metavar="DIR", help="Where the hall keeps its games."),
        click.option("--title", type=TEXT, help="The name that guests see."),
        password_flag,
        click.option(
            "--grace",
            type=Number(0, 86400),
            default=30,
            metavar="SECONDS",
            help="How long a dropped player's seat waits for a stand-in (30).",
        ),
        click.option("--ssh-port", type=PORT, metavar="N", help="Also let guests in by ssh."),
        click.option("--no-chat", is_flag=True, help="Turn chat off."),
        click.option("--seed", type=TEXT, help="The same deals every time; unchecked and unrated."),
        discovery_flag,
    )(gathered)

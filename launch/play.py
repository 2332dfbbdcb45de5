"""`cardhall play`: a game on this computer.

It uses a private hall in this process, with one connection for each player at the keyboard.
"""

from collections.abc import AsyncGenerator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

import click

from ..client.app.flows.evening import rotate_by_default
from ..client.app.flows.options import ask_main_option
from ..client.app.flows.questions import bot_level_choices, choose_game
from ..client.app.frontend import Choice, Frontend
from ..client.app.session import Session
from ..client.errors import LeaveForNow
from ..client.games.presenter import GamePresenter
from ..client.games.registry import PRESENTERS
from ..engine.game import Game, Options
from ..language import Phrase, join_commas, tr
from ..protocol.text import name_key
from ..server.rooms.room import Room
from ..server.settings import Settings
from ..server.storage.database import FolderInUse
from .halls import local_endpoint, open_hall_or_fail, report_upgrade
from .home import home, keys_folder
from .names import player_name


@dataclass
class GameSetup:
    """What the command line or the menu has chosen. The rest is asked for, or has a default."""

    game: type[Game] | None = None
    names: list[str] = field(default_factory=list[str])
    bots: int | None = None
    level: str | None = None
    seed: str | None = None
    options: Options = field(default_factory=Options)
    ask_level: bool = False


class PrivateHall(NamedTuple):
    # Nobody has entered this session yet.
    session: Session
    unfinished_games: list[Room]


async def play_here(frontend: Frontend, setup: GameSetup) -> None:
    """Resume an unfinished game or start a new one, and show it until the players leave."""
    if len({name_key(name) for name in setup.names}) < len(setup.names):
        raise click.UsageError(tr("Each player needs a name of their own."))
    if setup.game:  # report a mistake before asking anything
        setup.game.fill_options(setup.options)
        if setup.game.name not in PRESENTERS:
            problem = tr("{game} cannot be shown in a terminal.", game=setup.game.title)
            raise click.ClickException(problem)
    # A script with a seed must run the same way each time. It has a folder of its own, where it
    # neither finds nor ends a person's games.
    is_scripted = frontend.piped and setup.seed is not None
    folder_name = "play-scripted" if is_scripted else "play"
    async with open_private_hall(frontend, folder_name, setup.seed) as (session, unfinished):
        choice = "new" if is_scripted else await _offer_to_resume(frontend, unfinished, setup.names)
        if choice is None:
            return
        if isinstance(choice, Room):
            await _enter_all(session, _human_names(choice))
        elif not await _start_game(frontend, session, setup, unfinished):
            return
        with suppress(LeaveForNow):
            await frontend.show_room(session)


@asynccontextmanager
async def open_private_hall(
    frontend: Frontend, folder_name: str, seed: str | None = None
) -> AsyncGenerator[PrivateHall]:
    """Open a hall in the first folder, of NAME, NAME-2 and so on, that no other terminal uses."""
    async with AsyncExitStack() as stack:
        for number in count(1):
            folder = home() / (folder_name if number == 1 else f"{folder_name}-{number}")
            try:
                hall = await stack.enter_async_context(
                    open_private_hall_in(frontend, folder, keys_folder(), seed)
                )
            except click.ClickException as error:
                if not isinstance(error.__cause__, FolderInUse):
                    raise
            else:
                yield hall
                return


@asynccontextmanager
async def open_private_hall_in(
    frontend: Frontend, folder: Path, keys: Path, seed: str | None = None
) -> AsyncGenerator[PrivateHall]:
    settings = Settings(seed=seed, keep_paused=float("inf"))
    with report_upgrade(frontend.show_busy):
        async with open_hall_or_fail(settings, folder) as server:
            endpoint = local_endpoint(server, keys)
            async with Session(endpoint, frontend.symbols, frontend.changed) as session:
                session.private = True
                yield PrivateHall(session, server.hall.rooms())


def rooms_with(rooms: list[Room], names: list[str]) -> list[Room]:
    """Return the rooms in which any of these people has a seat."""
    wanted = set(map(name_key, names))
    return [room for room in rooms if wanted.intersection(map(name_key, _human_names(room)))]


def _human_names(room: Room) -> list[str]:
    return [seat.name for seat in room.seats if seat.player]


async def _offer_to_resume(
    frontend: Frontend, unfinished: list[Room], names: list[str]
) -> Room | Literal["new"] | None:
    """Return the game to resume, "new" for a new one, or None if the player backs out."""
    rooms = rooms_with(unfinished, names) if names else unfinished
    if not rooms:
        return "new"
    choices = [
        Choice(
            "yes",
            tr("Go on with {game}", game=room.game_class.title),
            room,
            join_commas(seat.name for seat in room.seats),
        )
        for room in rooms
    ]
    choices.append(Choice("no", tr("Start a new game"), "new", tr("it ends your unfinished one")))
    return await frontend.pick(tr("Go on with an unfinished game?"), choices, script_default="new")


async def _start_game(
    frontend: Frontend, session: Session, setup: GameSetup, unfinished: list[Room]
) -> bool:
    """Ask what `setup` leaves open, and start the game. Return False if the player backs out."""
    names = setup.names
    if len(names) < 2:
        names = [await player_name(frontend, names[0] if names else None)]
    fitting = {
        name: presenter
        for name, presenter in PRESENTERS.items()
        if frontend.piped or len(names) <= presenter.game.most_seats()
    }
    presenter = (
        PRESENTERS[setup.game.name]
        if setup.game
        else await choose_game(frontend, fitting or PRESENTERS, script_default=True)
    )
    if not presenter:
        return False
    if setup.ask_level:
        setup.level = await _ask_level(frontend, presenter.game)
        if setup.level is None:
            return False
    bot_count = _count_bots(presenter.game, setup, len(names))
    options = await _choose_options(frontend, presenter, setup.options, len(names) > 1)
    if options is None:
        return False
    for room in rooms_with(unfinished, names):  # a name can sit at only one table
        room.end(Phrase("A new game has begun."))
    await _enter_all(session, names)
    code = await session.connection.create(presenter.game.name, options)
    await rotate_by_default(frontend, session)
    if (seats := len(names) + bot_count) > presenter.game.seat_counts[-1]:
        await session.connection.request("set_options", seats=seats)
    for connection in list(session.players.values())[1:]:
        await connection.join(code)
    for _ in range(bot_count):
        await session.connection.add_bot(setup.level or "normal")
    await session.start()
    session.log.clear()
    return True


async def _enter_all(session: Session, names: list[str]) -> None:
    for name in names:
        await session.enter(name, shared=len(names) > 1)


async def _ask_level(frontend: Frontend, game: type[Game]) -> str | None:
    """Return a bot's level, "" for no bot, or None if the player backs out."""
    choices, default = bot_level_choices(), "normal"
    if 1 in game.seat_counts:
        choices, default = [Choice("house", tr("The house"), "", tr("just you")), *choices], ""
    return await frontend.pick(tr("Against whom?"), choices, selected=default)


def _count_bots(game: type[Game], setup: GameSetup, people: int) -> int:
    """Without --bots, fill the smallest table, with at least one bot if a level was chosen."""
    min_seats, max_seats = game.seat_counts[0], game.most_seats()
    bots = setup.bots
    if bots is None:
        bots = max(min_seats - people, 1 if setup.level else 0)
    if min_seats == max_seats != people + bots:
        raise click.UsageError(
            tr(
                "{game} is for a table of {seats}, not {count}: change --name or --bots.",
                game=game.title,
                seats=max_seats,
                count=people + bots,
            )
        )
    if not min_seats <= people + bots <= max_seats:
        raise click.UsageError(
            tr(
                "{game} is for {fewest} to {most} players, not {count}: change --name or --bots.",
                game=game.title,
                fewest=min_seats,
                most=max_seats,
                count=people + bots,
            )
        )
    return bots


async def _choose_options(
    frontend: Frontend, presenter: type[GamePresenter], given: Options, shared_keyboard: bool
) -> Options | None:
    """Return the game's options, or None if the player backs out of the question about them."""
    required = presenter.shared_keyboard_options if shared_keyboard else {}
    filled = presenter.game.fill_options(given)
    for name, value in required.items():
        if name in given and filled[name] != value:
            raise click.UsageError(
                tr("On one keyboard --{option} must be {value}.", option=name, value=value)
            )
    options = {**presenter.local_defaults, **given, **required}
    to_ask = presenter.main_option
    if not to_ask or frontend.piped or given.keys() & _options_affected_by(presenter.game, to_ask):
        return options
    answers = await ask_main_option(frontend, presenter)
    return answers and {**options, **answers, **given}


def _options_affected_by(game: type[Game], option: str) -> set[str]:
    """Return this option and those whose defaults depend on it."""
    defaults = game.fill_options({})
    choices = game.declared_options()[option].option.choices
    variants = [game.fill_options({option: value}) for value in choices]
    return {name for name in defaults if any(other[name] != defaults[name] for other in variants)}

"""`cardhall play`: a private hall, with a connection for each player at this keyboard."""

from collections.abc import AsyncGenerator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import click

from ..client.app.flows.options import ask_first
from ..client.app.flows.questions import bot_levels, choose_game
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
from .halls import endpoint_of, open_local_hall, rooms_of, upgrade_told
from .home import home
from .names import own_name

# JOINED

# A session that nobody has entered yet, and the unfinished games.
Own = tuple[Session, list[Room]]


@asynccontextmanager
async def own_session(
    frontend: Frontend, name: str, seed: str | None = None
) -> AsyncGenerator[Own]:
    """In the first of the folders play, play-2 and so on that no other terminal is using."""
    async with AsyncExitStack() as stack:
        for number in count(1):
            folder = home() / (name if number == 1 else f"{name}-{number}")
            try:
                own = await stack.enter_async_context(session_in(frontend, folder, seed))
            except click.ClickException as problem:
                if not isinstance(problem.__cause__, FolderInUse):
                    raise
            else:
                yield own
                return


@asynccontextmanager
async def session_in(
    frontend: Frontend, folder: Path, seed: str | None = None, keys: Path | None = None
) -> AsyncGenerator[Own]:
    with upgrade_told(frontend.wait):
        async with open_local_hall(Settings(seed=seed, keep_paused=float("inf")), folder) as hall:
            endpoint = endpoint_of(hall)
            endpoint.keys = keys or endpoint.keys
            async with Session(endpoint, frontend.symbols, frontend.changed) as session:
                session.private = True
                yield session, rooms_of(hall)


def people_in(room: Room) -> list[str]:
    return [seat.name for seat in room.seats if seat.player]


def involves(room: Room, names: list[str]) -> bool:
    return bool({*map(name_key, names)} & {*map(name_key, people_in(room))})


# JOINED


@dataclass
class Wishes:
    """What was said on the command line or in the menu. The rest is asked, or has a default."""

    game: type[Game] | None = None
    names: list[str] = field(default_factory=list[str])
    bots: int | None = None
    level: str | None = None
    seed: str | None = None
    options: Options = field(default_factory=Options)
    ask_level: bool = False


async def play_here(frontend: Frontend, wishes: Wishes) -> None:
    if len({name_key(name) for name in wishes.names}) < len(wishes.names):
        raise click.UsageError(tr("Each player needs a name of their own."))
    if wishes.game:
        wishes.game.fill_options(wishes.options)  # a mistake is told before any question is asked
    # A script with a seed must run the same way each time, so it neither finds nor ends our games.
    scripted = frontend.piped and wishes.seed is not None
    folder = "play-scripted" if scripted else "play"
    async with own_session(frontend, folder, wishes.seed) as (session, unfinished):
        chosen = "new" if scripted else await _choose_unfinished(frontend, unfinished, wishes)
        if isinstance(chosen, Room):
            await _enter(session, people_in(chosen))
        elif not (chosen and await _begin(frontend, session, wishes, unfinished)):
            return
        with suppress(LeaveForNow):
            await frontend.sit(session)


async def _choose_unfinished(
    frontend: Frontend, rooms: list[Room], wishes: Wishes
) -> Room | str | None:
    """A name can sit at one table only, so a new game under it ends the old."""
    rooms = [room for room in rooms if not wishes.names or involves(room, wishes.names)]
    if not rooms:
        return "new"
    choices = [
        Choice(
            "yes",
            tr("Go on with {game}", game=room.game.title),
            room,
            join_commas(s.name for s in room.seats),
        )
        for room in rooms
    ]
    choices.append(Choice("no", tr("Start a new game"), "new", tr("it ends your unfinished one")))
    return await frontend.pick(tr("Go on with an unfinished game?"), choices, assumed="new")


async def _begin(
    frontend: Frontend, session: Session, wishes: Wishes, unfinished: list[Room]
) -> bool:
    names = wishes.names
    if len(names) < 2:
        names = [await own_name(frontend, names[0] if names else None)]
    presenter = (
        PRESENTERS[wishes.game.name] if wishes.game else await choose_game(frontend, assumed=True)
    )
    if not presenter:
        return False
    if wishes.ask_level:
        alone = [Choice("house", tr("The house"), "", tr("just you"))] * (
            1 in presenter.game.seat_counts
        )
        marked = "" if alone else "normal"
        wishes.level = await frontend.pick(
            tr("Against whom?"), [*alone, *bot_levels()], marked=marked
        )
        if wishes.level is None:
            return False
    bots = _count_bots(presenter.game, wishes, len(names))
    if (options := await _options(frontend, presenter, wishes.options, len(names) > 1)) is None:
        return False
    for room in unfinished:
        if involves(room, names):
            room.end(Phrase("A new game has begun."))
    await _enter(session, names)
    code = await session.hall.create(presenter.game.name, options)
    for hall in list(session.players.values())[1:]:
        await hall.join(code)
    for _ in range(bots):
        await session.hall.add_bot(wishes.level or "normal")
    await session.start()
    session.log.clear()
    return True


async def _enter(session: Session, names: list[str]) -> None:
    for name in names:
        await session.enter(name, shared=len(names) > 1)


def _count_bots(game: type[Game], wishes: Wishes, people: int) -> int:
    fewest, most = game.seat_counts[0], game.seat_counts[-1]
    bots = max(fewest - people, bool(wishes.level)) if wishes.bots is None else wishes.bots
    if not fewest <= people + bots <= most:
        raise click.UsageError(
            tr(
                "{game} is for {fewest} to {most} players, not {count}: change --name or --bots.",
                game=game.title,
                fewest=fewest,
                most=most,
                count=people + bots,
            )
        )
    return bots


async def _options(
    frontend: Frontend, presenter: type[GamePresenter], given: Options, shared: bool
) -> Options | None:
    needed = presenter.on_one_keyboard if shared else {}
    filled = presenter.game.fill_options(given)
    for name, value in needed.items():
        if name in given and filled[name] != value:
            raise click.UsageError(
                tr("On one keyboard --{option} must be {value}.", option=name, value=value)
            )
    options = {**presenter.at_home, **given, **needed}
    ask = presenter.asked_first
    if ask and not frontend.piped and not given.keys() & _settled_by(presenter.game, ask):
        first = await ask_first(frontend, presenter)
        return first and {**options, **first, **given}
    return options


def _settled_by(game: type[Game], option: str) -> set[str]:
    """The option, and those whose defaults follow from it."""
    usual = game.fill_options({})
    choices = game.declared_options()[option].option.choices
    others = [game.fill_options({option: value}) for value in choices]
    return {name for name in usual if any(other[name] != usual[name] for other in others)}

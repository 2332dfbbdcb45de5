"""A hall's lobby."""

from contextlib import suppress
from functools import partial

from ....engine.game import Refused
from ....engine.registry import GAMES
from ....language import listing, tr, tr_count
from ....protocol.messages import RoomInfo
from ...errors import HallError
from ...games.registry import PRESENTERS
from ..backoff import Backoff
from ..frontend import Choice, Errand, Frontend, Menu, Shortcut
from ..nonsense import read_from_the_hall
from ..presenter.invitation import fingerprint_lines, link_to, ways_in
from ..replays import moments_of
from ..reports import leaderboard_lines, summary_line, title_of
from ..session import Session
from .entering import join
from .options import edit_options
from .questions import choose_game

GAMES_LISTED = 50


async def stay(frontend: Frontend, session: Session, problem: str = "") -> None:
    """Go between the lobby and rooms until the player leaves the hall."""
    model, backoff = session.model, Backoff()
    while True:
        await backoff.pause()
        session.check()
        try:
            if model.room:
                await frontend.sit(session)
                session.log.clear()
                problem = ""
            unlisted = await _list_rooms(session)
            problem, model.put_out = model.put_out or problem or unlisted, ""
            down = model.down
            errand: Errand | None = await frontend.choose(_lobby(session, problem, down))
            problem = ""
            if errand:
                backoff.reset()
                await errand(frontend, session)
            elif not _moved_on(session, down):
                return
        except (HallError, Refused) as refusal:
            problem = refusal.message


async def _list_rooms(session: Session) -> str:
    """Returns what went wrong. The lobby is shown all the same, so that the player can leave."""
    try:
        if not session.model.down:
            session.model.rooms = await session.hall.rooms(follow=True)
    except HallError as problem:
        return problem.message
    return ""


def _moved_on(session: Session, was_down: str) -> bool:
    session.check()
    return bool(session.model.room) or session.model.down != was_down


def _lobby(session: Session, problem: str, down: str) -> Menu:
    def choices() -> list[Choice]:
        return [
            Choice("play", tr("Play now"), _play_now, tr("sit down at an open table, or open one")),
            Choice("create", tr("Make a room"), _create, tr("with your own options")),
            Choice("join", tr("Join by code"), partial(_by_code, watch=False)),
            Choice("watch", tr("Watch by code"), partial(_by_code, watch=True)),
            Choice("history", tr("History"), _history, tr("replay a game")),
            Choice("leaderboard", tr("Leaderboard"), _leaderboard),
            *map(_room_choice, session.model.rooms),
        ]

    def text() -> list[str]:
        return [_welcome(session.hall.name, len(session.model.rooms)), *ways_in(session)]

    def shortcuts() -> list[Shortcut]:
        code = [Shortcut("Q", Choice("qr", tr("QR code"), _show_link))] if link() else []
        return [*code, Shortcut("F", Choice("fingerprint", tr("fingerprint"), _fingerprint))]

    link = partial(link_to, session)
    title = tr("Lobby of {hall}", hall=session.hall.hall["title"])
    until = partial(_moved_on, session, down)
    return Menu(
        title,
        choices,
        text,
        shortcuts,
        link,
        down or problem,
        until=until,
        back=tr("leave the hall"),
    )


def _welcome(name: str, rooms: int) -> str:
    if not rooms:
        return tr("Welcome, {name}. No room is open.", name=name)
    return tr_count(
        "Welcome, {name}. One room is open.",
        "Welcome, {name}. {count} rooms are open.",
        rooms,
        name=name,
    )


def _room_choice(room: RoomInfo) -> Choice:
    code, game, seats = room["room"], room["game"], room["seats"]
    most = GAMES[game].seat_counts[-1] if game in GAMES else 0
    free = room["status"] != "playing" and len(seats) < most
    state = [tr("{taken}/{most} join", taken=len(seats), most=most) if free else tr("watch")]
    if room["locked"]:
        state.append(tr("locked"))
    note = f"{listing(state)}: {listing(seat['name'] for seat in seats)}"
    if game in PRESENTERS:
        # One room that cannot be described must not take the whole list with it.
        with suppress(HallError), read_from_the_hall():
            note += f" ({PRESENTERS[game].settings(room['options'])})"
    return Choice(code, f"{code} {title_of(game)}", partial(join, code=code, watch=not free), note)


async def _play_now(frontend: Frontend, session: Session) -> None:
    if presenter := await choose_game(frontend):
        await session.hall.sit(presenter.game.name, ordinary=True)


async def _create(frontend: Frontend, session: Session) -> None:
    if not (presenter := await choose_game(frontend)):
        return
    if edit := await edit_options(frontend, presenter, {}, tr("Open the room"), lockable=True):
        await session.hall.create(presenter.game.name, edit.options, password=edit.password)


async def _by_code(frontend: Frontend, session: Session, watch: bool) -> None:
    if code := await frontend.ask(tr("The room's code (four letters):")):
        await join(frontend, session, code, watch)


async def _history(frontend: Frontend, session: Session) -> None:
    games = await session.hall.history(limit=GAMES_LISTED)
    with read_from_the_hall():
        choices = [Choice(game["id"], summary_line(game), game["id"]) for game in games]
    if not choices:
        return await frontend.read(tr("History"), [tr("No game has ended here yet.")])
    chosen = None
    while chosen := await frontend.pick(
        tr("History: pick a game to replay"), choices, marked=chosen
    ):
        record = await session.hall.replay(chosen)
        with read_from_the_hall():
            moments = moments_of(record, frontend.symbols)
        await frontend.replay(tr("Replay of {id}", id=chosen), moments)
    return None


async def _leaderboard(frontend: Frontend, session: Session) -> None:
    await frontend.read(tr("Leaderboard"), leaderboard_lines(await session.hall.leaderboard()))


async def _show_link(frontend: Frontend, session: Session) -> None:
    await frontend.show_link(partial(link_to, session), partial(_moved_on, session, ""))


async def _fingerprint(frontend: Frontend, session: Session) -> None:
    await frontend.read(tr("The hall's fingerprint"), fingerprint_lines(session))

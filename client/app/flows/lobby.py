"""Coming into a hall, and its lobby."""

from functools import partial

from ....engine.game import Refused
from ....engine.registry import GAMES
from ....language import listing, tr, tr_count
from ....protocol.messages import RoomInfo
from ....protocol.text import room_code
from ...errors import HallError, Quit
from ...games.registry import PRESENTERS
from ..frontend import Choice, Errand, Frontend, Menu
from ..replays import moments_of
from ..reports import leaderboard_lines, summary_line, title_of
from ..session import Session
from .options import edit_options
from .questions import ask_name, choose_game

GAMES_LISTED = 50


async def come_in(frontend: Frontend, session: Session, name: str) -> None:
    """Say hello, asking for a password or another name if that is what it takes."""
    while True:
        frontend.wait(tr("Connecting to {hall}…", hall=session.endpoint.where))
        try:
            return await session.enter(name)
        except HallError as problem:
            if frontend.piped or problem.code not in ("wrong_password", "name_taken", "bad_name"):
                raise
            if problem.code == "wrong_password":
                answer = await ask_password(frontend, session, problem)
            else:
                name = answer = await ask_name(frontend, problem=problem.message) or ""
            if answer is None or not name:
                raise Quit from None


async def ask_password(frontend: Frontend, session: Session, refusal: HallError) -> str | None:
    again = refusal.message if session.endpoint.password else ""
    session.endpoint.password = await frontend.ask(
        tr("The hall's password:"), "", again, secret=True
    )
    return session.endpoint.password


async def stay(frontend: Frontend, session: Session, problem: str = "") -> None:
    """Go between the lobby and rooms until the player leaves the hall."""
    model = session.model
    while True:
        session.check()
        try:
            if model.room:
                await frontend.sit(session)
                session.log.clear()
                problem = ""
            if not model.down:
                model.rooms = await session.hall.rooms(follow=True)
            problem, model.put_out = model.put_out or problem, ""
            errand: Errand | None = await frontend.choose(
                _lobby(session, problem, was := model.down)
            )
            problem = ""
            if errand:
                await errand(frontend, session)
            elif not _moved_on(session, was):
                return
        except (HallError, Refused) as refusal:
            problem = refusal.message


async def join(
    frontend: Frontend,
    session: Session,
    code: str,
    watch: bool = False,
    password: str | None = None,
) -> None:
    if session.hall.room == room_code(code):
        return
    while True:
        try:
            await session.hall.join(code, password=password, watch=watch)
            break
        except HallError as problem:
            if problem.code != "wrong_password" or frontend.piped:
                raise
            again = problem.message if password else ""
            if (
                password := await frontend.ask(tr("The room's password:"), "", again, True)
            ) is None:
                return
    if not session.model.room:
        await session.hall.leave()
        raise HallError("no_such_game", tr("That room plays a game that needs a newer cardhall."))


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
        return [_welcome(session.hall.name, len(session.model.rooms)), *session.invitation]

    title = tr("Lobby of {hall}", hall=session.hall.hall["title"])
    until = partial(_moved_on, session, down)
    return Menu(title, choices, text, down or problem, until=until, back=tr("leave the hall"))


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
        note += f" ({PRESENTERS[game].settings(room['options'])})"
    return Choice(code, f"{code} {title_of(game)}", partial(join, code=code, watch=not free), note)


async def _play_now(frontend: Frontend, session: Session) -> None:
    if presenter := await choose_game(frontend):
        await session.hall.sit(presenter.game.name)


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
    choices = [Choice(game["id"], summary_line(game), game["id"]) for game in games]
    if not choices:
        return await frontend.read(tr("History"), [tr("No game has ended here yet.")])
    chosen = None
    while chosen := await frontend.pick(
        tr("History: pick a game to replay"), choices, marked=chosen
    ):
        record = await session.hall.replay(chosen)
        await frontend.replay(tr("Replay of {id}", id=chosen), moments_of(record, frontend.symbols))
    return None


async def _leaderboard(frontend: Frontend, session: Session) -> None:
    await frontend.read(tr("Leaderboard"), leaderboard_lines(await session.hall.leaderboard()))

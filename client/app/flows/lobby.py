"""The menus of a hall's lobby."""

import asyncio
from functools import partial

from ....engine.game import Refused
from ....language import tr, tr_count
from ....protocol.messages import RoomInfo
from ...errors import HallError
from ..frontend import Choice, Errand, Frontend, Menu, Shortcut
from ..presenter.invitation import fingerprint_lines, link_to, ways_in
from ..presenter.room_list import is_open, meets_among, room_note, rooms_among
from ..presenter.standing import farewell, title_of_meet
from ..records import leaderboard_lines, title_of
from ..session import Session
from .alone import daily, history, progress
from .entering import join, wait_at_the_door
from .host.desk import host_desk
from .host.running import host_meet
from .options import edit_options
from .questions import choose_game, choose_language, language_choice

# JOINED

SHORTEST = 0.05
LONGEST = 2


class Backoff:
    def __init__(self) -> None:
        self._seconds = 0.0

    def reset(self) -> None:
        self._seconds = 0.0

    async def pause(self) -> None:
        """The first only lets others run. Each after it is longer."""
        seconds, self._seconds = self._seconds, min(LONGEST, max(SHORTEST, 2 * self._seconds))
        await asyncio.sleep(seconds)


# JOINED


async def stay(frontend: Frontend, session: Session, problem: str = "") -> None:
    """Go between the lobby and rooms until the player leaves the hall."""
    model, backoff = session.model, Backoff()
    session.notify = frontend.notify
    while True:
        await backoff.pause()
        session.check()
        try:
            await wait_at_the_door(frontend, session)
            if model.room:
                await frontend.sit(session)
                session.log.clear()
                problem = ""
            await _say_farewell(frontend, session)
            unlisted = await _list_rooms(session)
            problem, model.put_out = model.put_out or problem or unlisted, ""
            menu = _lobby(session, problem, frontend.piped)
            errand: Errand | None = await frontend.choose(menu)
            problem = ""
            if errand:
                backoff.reset()
                await errand(frontend, session)
            elif not menu.until():
                return
        except (HallError, Refused) as refusal:
            problem = refusal.message


async def _say_farewell(frontend: Frontend, session: Session) -> None:
    model = session.model
    if board := model.podium:
        lines, model.podium, model.put_out = farewell(board, model.put_out), None, ""
        await frontend.read(title_of_meet(board["info"]), lines, partial(_moved_on, session, ""))


async def _list_rooms(session: Session) -> str:
    """Returns what went wrong. The lobby is shown all the same, so that the player can leave."""
    try:
        if not session.model.down:
            if session.hall.room and not session.model.room:
                await session.hall.leave()  # it has switched to a game that we cannot show
            session.model.rooms = await session.hall.rooms(follow=True)
    except HallError as problem:
        return problem.message
    return ""


def _moved_on(session: Session, was_down: str) -> bool:
    session.check()
    return bool(session.model.room) or session.model.down != was_down


def _lobby(session: Session, problem: str, piped: bool) -> Menu:
    """A script counts on the numbers, so for it all that is newer comes last, or goes by word."""
    model, down = session.model, session.model.down
    desk = [Choice("host", tr("The host's desk"), host_desk, tr("people, lessons, tournaments"))]
    desk *= session.hall.is_host
    listed_meets = {room["room"] for room in meets_among(model.rooms)}

    def choices() -> list[Choice]:
        meets = [_meet_choice(session, room) for room in meets_among(model.rooms)]
        rooms = [*map(_room_choice, rooms_among(model.rooms))]
        usual = [
            Choice("play", tr("Play now"), _play_now, tr("sit down at an open table, or open one")),
            Choice("create", tr("Make a room"), _create, tr("with your own options")),
            Choice("join", tr("Join by code"), partial(_by_code, watch=False)),
            Choice("watch", tr("Watch by code"), partial(_by_code, watch=True)),
            Choice("history", tr("History"), history, tr("replay a game")),
            Choice("leaderboard", tr("Leaderboard"), _leaderboard),
        ]
        return [*usual, *rooms, *meets] if piped else [*meets, *usual, *desk, *rooms]

    def text() -> list[str]:
        rooms = len(meets_among(model.rooms) + rooms_among(model.rooms))
        return [_welcome(session.hall.name, rooms), *ways_in(session)]

    def shortcuts() -> list[Shortcut]:
        return [
            *([Shortcut("Q", Choice("qr", tr("QR code"), _show_link))] if link() else []),
            Shortcut("F", Choice("fingerprint", tr("fingerprint"), _fingerprint)),
            Shortcut("D", Choice("daily", tr("today's hands"), daily)),
            Shortcut("P", Choice("progress", tr("progress"), progress)),
            Shortcut("L", language_choice(choose_language)),
            *(Shortcut("H", choice) for choice in desk if piped),
        ]

    def until() -> bool:
        """A new meet opens the lobby anew, with the mark on it."""
        new_meet = any(room["room"] not in listed_meets for room in meets_among(model.rooms))
        return _moved_on(session, down) or (new_meet and not piped)

    link = partial(link_to, session)
    title = tr("Lobby of {hall}", hall=session.hall.hall["title"])
    back = tr("leave the hall")
    return Menu(title, choices, text, shortcuts, link, down or problem, until=until, back=back)


def _welcome(name: str, rooms: int) -> str:
    if not rooms:
        return tr("Welcome, {name}. No room is open.", name=name)
    return tr_count(
        "Welcome, {name}. One room is open.",
        "Welcome, {name}. {count} rooms are open.",
        rooms,
        name=name,
    )


def _meet_choice(session: Session, room: RoomInfo) -> Choice:
    code, meet = room["room"], room.get("meet")
    assert meet
    errand = partial(host_meet if session.hall.is_host else join, code=code)
    return Choice(code, f"{code} {title_of_meet(meet)}", errand, title_of(room["game"]))


def _room_choice(room: RoomInfo) -> Choice:
    code = room["room"]
    errand = partial(join, code=code, watch=not is_open(room))
    return Choice(code, f"{code} {title_of(room['game'])}", errand, room_note(room))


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


async def _leaderboard(frontend: Frontend, session: Session) -> None:
    await frontend.read(tr("Leaderboard"), leaderboard_lines(await session.hall.leaderboard()))


async def _show_link(frontend: Frontend, session: Session) -> None:
    await frontend.show_link(partial(link_to, session), partial(_moved_on, session, ""))


async def _fingerprint(frontend: Frontend, session: Session) -> None:
    await frontend.read(tr("The hall's fingerprint"), fingerprint_lines(session))

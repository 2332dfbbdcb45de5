"""Coming into a hall, and its lobby."""

from collections.abc import Awaitable, Callable
from functools import partial

from ....engine import GAMES
from ....engine.game import Refused
from ....protocol.messages import RoomInfo
from ....protocol.text import room_code
from ...errors import HallError, Quit
from ...games import FACES
from ..frontend import Choice, Front, Menu
from ..replays import moments_of
from ..reports import leaderboard_lines, summary_line, title_of
from ..session import Visit
from .questions import ask_name, choose_game, edit_options

Errand = Callable[[Front, Visit], Awaitable[None]]
GAMES_LISTED = 50


async def come_in(front: Front, visit: Visit, name: str) -> None:
    """Say hello, asking for a password or another name if that is what it takes."""
    while True:
        front.wait(f"Connecting to {visit.way.where}…")
        try:
            return await visit.enter(name)
        except HallError as problem:
            if front.piped or problem.code not in ("wrong_password", "name_taken", "bad_name"):
                raise
            if problem.code == "wrong_password":
                answer = await ask_password(front, visit, problem)
            else:
                name = answer = await ask_name(front, problem=problem.message) or ""
            if answer is None or not name:
                raise Quit from None


async def ask_password(front: Front, visit: Visit, refusal: HallError) -> str | None:
    again = refusal.message if visit.way.password else ""
    visit.way.password = await front.ask("The hall's password:", "", again, secret=True)
    return visit.way.password


async def stay(front: Front, visit: Visit, problem: str = "") -> None:
    """Go between the lobby and rooms until the player leaves the hall."""
    model = visit.model
    while True:
        visit.check()
        try:
            if model.room:
                await front.sit(visit)
                visit.log.clear()
                problem = ""
            if not model.down:
                model.rooms = await visit.hall.rooms(follow=True)
            problem, model.put_out = model.put_out or problem, ""
            errand: Errand | None = await front.choose(_lobby(visit, problem, was := model.down))
            problem = ""
            if errand:
                await errand(front, visit)
            elif not _moved_on(visit, was):
                return
        except (HallError, Refused) as refusal:
            problem = refusal.message


async def join(
    front: Front, visit: Visit, code: str, watch: bool = False, password: str | None = None
) -> None:
    if visit.hall.room == room_code(code):
        return
    while True:
        try:
            await visit.hall.join(code, password=password, watch=watch)
            break
        except HallError as problem:
            if problem.code != "wrong_password" or front.piped:
                raise
            again = problem.message if password else ""
            if (password := await front.ask("The room's password:", "", again, True)) is None:
                return
    if not visit.model.room:
        await visit.hall.leave()
        raise HallError("no_such_game", "That room plays a game that needs a newer cardhall.")


def _moved_on(visit: Visit, was_down: str) -> bool:
    visit.check()
    return bool(visit.model.room) or visit.model.down != was_down


def _lobby(visit: Visit, problem: str, down: str) -> Menu:
    def choices() -> list[Choice]:
        return [
            Choice("play", "Play now", _play_now, "sit down at an open table, or open one"),
            Choice("create", "Make a room", _create, "with your own options"),
            Choice("join", "Join by code", partial(_by_code, watch=False)),
            Choice("watch", "Watch by code", partial(_by_code, watch=True)),
            Choice("history", "History", _history, "replay a game"),
            Choice("leaderboard", "Leaderboard", _leaderboard),
            *map(_room_choice, visit.model.rooms),
        ]

    def text() -> list[str]:
        rooms = len(visit.model.rooms)
        count = f"{rooms} rooms are" if rooms > 1 else "One room is" if rooms else "No room is"
        return [f"Welcome, {visit.hall.name}. {count} open.", *visit.invitation]

    title = f"Lobby of {visit.hall.hall['title']}"
    until = partial(_moved_on, visit, down)
    return Menu(title, choices, text, down or problem, until=until, back="leave the hall")


def _room_choice(room: RoomInfo) -> Choice:
    code, game, seats = room["room"], room["game"], room["seats"]
    most = GAMES[game].seat_counts[-1] if game in GAMES else 0
    free = room["status"] != "playing" and len(seats) < most
    state = f"{len(seats)}/{most} join" if free else "watch"
    state += ", locked" if room["locked"] else ""
    settings = f" ({FACES[game].words.settings(room['options'])})" if game in FACES else ""
    note = f"{state}: {', '.join(seat['name'] for seat in seats)}{settings}"
    return Choice(code, f"{code} {title_of(game)}", partial(join, code=code, watch=not free), note)


async def _play_now(front: Front, visit: Visit) -> None:
    if words := await choose_game(front):
        await visit.hall.sit(words.game.name)


async def _create(front: Front, visit: Visit) -> None:
    if not (words := await choose_game(front)):
        return
    if edit := await edit_options(front, words, {}, "Open the room", lockable=True):
        await visit.hall.create(words.game.name, edit[0], password=edit[1])


async def _by_code(front: Front, visit: Visit, watch: bool) -> None:
    if code := await front.ask("The room's code (four letters):"):
        await join(front, visit, code, watch)


async def _history(front: Front, visit: Visit) -> None:
    games = await visit.hall.history(limit=GAMES_LISTED)
    choices = [Choice(game["id"], summary_line(game), game["id"]) for game in games]
    if not choices:
        return await front.read("History", ["No game has ended here yet."])
    chosen = None
    while chosen := await front.pick("History: pick a game to replay", choices, marked=chosen):
        record = await visit.hall.replay(chosen)
        await front.replay(f"Replay of {chosen}", moments_of(record, front.symbols))
    return None


async def _leaderboard(front: Front, visit: Visit) -> None:
    await front.read("Leaderboard", leaderboard_lines(await visit.hall.leaderboard()))

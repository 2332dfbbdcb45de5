"""What one player comes back for: the day's hands, their progress, and old games."""

from datetime import date

from ....language import tr
from ....protocol.frames import Message
from ....protocol.messages import Day
from ...errors import HallError, check_hall_data
from ..frontend import Choice, Frontend
from ..records import best_lines, day_lines, week_lines, when_and_what, who_played
from ..replays import moments_of
from ..session import Session

GAMES_LISTED = 50
GAMES_SUMMED_UP = 100


async def daily(frontend: Frontend, session: Session) -> str | None:
    """Play today's hands, or go on with them. Returns the line to share, once there is one."""
    room = session.model.room
    if room and not room.get("day"):
        raise HallError("in_room", tr("Finish or leave your other game first."))
    played = room.get("day") if room else str(date.today())
    if not room:
        day = await _day(session, played)
        if day["share"] and not await _wants_another_try(frontend, day):
            return day["share"]
        await session.hall.request("daily", date=played)
    await frontend.sit(session)
    return (await _day(session, played))["share"]


async def show_day(frontend: Frontend, session: Session) -> None:
    """At the day's table, after its game."""
    day = await _day(session, session.model.room and session.model.room.get("day"))
    await frontend.read(tr("Today's hands"), day_lines(day))


async def progress(frontend: Frontend, session: Session, practice_best: int = 0) -> None:
    hall = session.hall
    kept = await _bests(session, None)
    games = await hall.history(player=hall.name, limit=GAMES_SUMMED_UP)
    with check_hall_data():
        lines = [tr("Personal bests")]
        lines += [f"   {line}" for line in best_lines(kept["bests"], practice_best)]
        lines += ["", *week_lines(games, hall.player)]
        lines += [line for day in kept["days"] for line in ["", *day_lines(day)]]
    await frontend.read(tr("The progress of {name}", name=hall.name), lines)


async def history(frontend: Frontend, session: Session) -> None:
    games = await session.hall.history(limit=GAMES_LISTED)
    with check_hall_data():
        choices = [
            Choice(game["id"], when_and_what(game).strip(), game["id"], who_played(game))
            for game in games
        ]
    if not choices:
        return await frontend.read(tr("History"), [tr("No game has ended here yet.")])
    chosen = None
    while chosen := await frontend.pick(
        tr("History: pick a game to replay"), choices, marked=chosen
    ):
        record = await session.hall.replay(chosen)
        with check_hall_data():
            moments = moments_of(record, frontend.symbols)
        await frontend.replay(tr("Replay of {id}", id=chosen), moments)
    return None


async def _wants_another_try(frontend: Frontend, day: Day) -> bool:
    choices = [
        Choice("done", tr("Done"), False),
        Choice("again", tr("Play them again"), True, tr("only the first try counts")),
    ]
    text = day_lines(day)
    return bool(await frontend.pick(tr("Today's hands"), choices, text=lambda: text))


async def _bests(session: Session, day: str | None) -> Message:
    return await session.hall.request("bests", date=day or str(date.today()), symbols=False)


async def _day(session: Session, day: str | None) -> Day:
    days = (await _bests(session, day))["days"]
    if not days:
        raise HallError("no_such_game", tr("This hall has no hands of the day."))
    return days[0]

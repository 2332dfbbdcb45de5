"""Everyone in the hall, and the bans."""

import asyncio
from contextlib import suppress
from functools import partial

from .....language import listing, tr, tr_count
from .....protocol.frames import Message
from .....protocol.meets import Ban, Person
from ....errors import HallError
from ....games.voice import minutes
from ...frontend import Choice, Frontend, Menu
from ...session import Session
from .menus import run_menu
from .person import Guest, deal_with

ASK_AGAIN_SECONDS = 2
IDLE_SECONDS = 60


class _People:
    """As the hall last listed them. It pushes no changes, so it is asked again and again."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._found: Message = {}

    async def menu(self) -> Menu:
        await self._ask()
        return Menu(tr("People"), self._choices, self._text, by_name=True)

    async def follow(self) -> None:
        while True:
            await asyncio.sleep(ASK_AGAIN_SECONDS)
            with suppress(HallError):
                await self._ask()
                self._session.changed()

    async def _ask(self) -> None:
        self._found = await self._session.hall.request("people")

    def _text(self) -> list[str]:
        return [
            tr_count("{count} is in the hall.", "{count} are in the hall.", self._found["total"])
        ]

    def _choices(self) -> list[Choice]:
        return [*map(_person_choice, self._found["people"]), *map(_ban_choice, self._found["bans"])]


async def see_people(frontend: Frontend, session: Session) -> None:
    people = _People(session)
    following = asyncio.create_task(people.follow())
    try:
        await run_menu(frontend, session, people.menu)
    finally:
        following.cancel()


def _person_choice(person: Person) -> Choice:
    guest = Guest(person["player"], person["name"], person["waiting"], person["meet"])
    errand = _refuse if person["host"] else partial(deal_with, guest=guest)
    return Choice(person["name"], person["name"], errand, listing(_notes(person)))


def _notes(person: Person) -> list[str]:
    doors = {"web": tr("browser"), "ssh": "SSH", "tcp": tr("unencrypted"), "tls": tr("terminal")}
    code, idle = person["meet"] or person["room"], person["idle"] or 0
    if person["waiting"]:
        place = tr("waits for your yes")
    elif not code:
        place = tr("lobby")
    else:
        watching = person["room"] and person["seat"] is None
        place = tr("watches {code}", code=code) if watching else tr("in {code}", code=code)
    notes = [tr("host")] if person["host"] else [tr("bot")] if person["bot"] else []
    notes += [place, doors.get(person["door"] or "") or tr("away")]
    if idle >= IDLE_SECONDS:
        notes.append(tr("idle {time}", time=minutes(idle)))
    return notes


def _ban_choice(ban: Ban) -> Choice:
    note = tr("banned, with their address") if ban["address"] else tr("banned")
    return Choice(ban["name"], ban["name"], partial(_lift, ban=ban), note)


async def _refuse(frontend: Frontend, session: Session) -> None:
    raise HallError("bad_request", tr("Nothing can be done to a host."))


async def _lift(frontend: Frontend, session: Session, ban: Ban) -> None:
    question = tr("Lift the ban on {name}?", name=ban["name"])
    if await frontend.confirm(question, tr("Lift it"), tr("Keep it")):
        await session.hall.request("unban", player=ban["player"])
        session.notify(tr("{name} may come back.", name=ban["name"]))

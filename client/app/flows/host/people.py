"""The host's menus for one guest, for everyone in the hall, and for the hall as a whole."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from .....engine.cards import Notation
from .....language import join_commas, tr, tr_count
from .....protocol.frames import Message
from .....protocol.meets import Ban, Person
from ....errors import HallError
from ....games.presenter import minutes
from ...frontend import Choice, Frontend, Menu
from ...presenter.marks import work_of
from ...session import Session
from ..questions import run_menu

# JOINED

# Of a pupil's work, so many lines stand above the choices.
GLIMPSE = 5


class Guest(NamedTuple):
    player: str
    name: str
    waiting: bool
    meet: str | None


async def deal_with(
    frontend: Frontend, session: Session, guest: Guest, tries: bool = False
) -> None:
    """With `tries`, the latest of their work in their meet is shown at once."""
    text = (await _work(session, guest))[:GLIMPSE] if tries and not guest.waiting else []
    if errand := await frontend.pick(guest.name, await _choices(session, guest), text=lambda: text):
        await errand(frontend, session, guest)


async def _choices(session: Session, guest: Guest) -> Sequence[Choice]:
    ban = Choice("ban", tr("Ban"), _ban, tr("until you lift it"))
    if guest.waiting:
        return [Choice("yes", tr("Let in"), _let_in), Choice("no", tr("Send away"), _kick), ban]
    choices = [
        Choice("rename", tr("Rename"), _rename, tr("also in the record")),
        Choice("readmit", tr("Let back in"), _readmit, tr("on another device")),
        Choice("kick", tr("Send away"), _kick, tr("they can come back")),
        ban,
    ]
    if guest.meet:
        choices.insert(0, Choice("tries", tr("All their work"), show_work))
        if (await session.hall.request("board", meet=guest.meet))["info"]["roster"]:
            note = tr("if the wrong pupil took it")
            choices.append(Choice("free", tr("Free the name"), _free_name, note))
    return choices


async def show_work(frontend: Frontend, session: Session, guest: Guest) -> None:
    await frontend.read(guest.name, await _work(session, guest))


async def _work(session: Session, guest: Guest) -> list[str]:
    found = await session.hall.request("tries", meet=guest.meet, player=guest.player)
    return work_of(found["row"], Notation(session.symbols))


async def _let_in(frontend: Frontend, session: Session, guest: Guest) -> None:
    await session.hall.request("let_in", player=guest.player)
    session.notify(tr("{name} is let in.", name=guest.name))


async def _kick(frontend: Frontend, session: Session, guest: Guest) -> None:
    await session.hall.request("kick", player=guest.player)
    session.notify(tr("{name} is sent away.", name=guest.name))


async def _rename(frontend: Frontend, session: Session, guest: Guest) -> None:
    problem = ""
    while name := await frontend.ask(tr("The new name:"), "", problem):
        try:
            await session.hall.request("rename", player=guest.player, name=name)
            return session.notify(tr("The name is now {name}.", name=name))
        except HallError as refusal:
            if refusal.code not in ("bad_name", "name_taken"):
                raise
            problem = refusal.message
    return None


async def _readmit(frontend: Frontend, session: Session, guest: Guest) -> None:
    warning = tr(
        "For two minutes, the next to come as {name} is that player, with their seat and points."
        " The old device is shut out.",
        name=guest.name,
    )
    if await frontend.confirm(guest.name, tr("Let back in"), tr("Not now"), text=[warning]):
        name = (await session.hall.request("readmit", player=guest.player))["name"]
        session.notify(tr("They can now join as {name}, within two minutes.", name=name))


async def _free_name(frontend: Frontend, session: Session, guest: Guest) -> None:
    await session.hall.request("free_name", meet=guest.meet, player=guest.player)
    session.notify(tr("The name {name} is free again.", name=guest.name))


async def _ban(frontend: Frontend, session: Session, guest: Guest) -> None:
    choices = [
        Choice("no", tr("Not now"), None),
        Choice("yes", tr("Ban this player"), "player"),
        Choice("address", tr("Ban their address too"), "address", tr("any name from that device")),
    ]
    locks = tr(
        "A new name costs nothing, so newcomers to {code} will wait for your yes.", code=guest.meet
    )
    question = tr("Ban {name}?", name=guest.name)
    if not (
        whom := await frontend.pick(question, choices, text=lambda: [locks] * bool(guest.meet))
    ):
        return
    ban = partial(session.hall.request, "ban", player=guest.player, address=whom == "address")
    try:
        await ban()
    except HallError as problem:
        if problem.code != "others_hit":
            raise
        if not await frontend.confirm(
            question, tr("Ban them all"), tr("Not now"), text=[problem.message]
        ):
            return
        await ban(confirm=True)
    session.notify(tr("{name} is banned. You can lift that under People.", name=guest.name))


# JOINED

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
    return Choice(person["name"], person["name"], errand, join_commas(_notes(person)))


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


# JOINED


async def hall_choices(session: Session) -> list[Choice]:
    found = await session.hall.request("people")
    if waiting := sum(person["waiting"] for person in found["people"]):
        who = tr_count("{count} waits to come in", "{count} wait to come in", waiting)
    else:
        who = tr("rename, send away, ban, let in")
    if found["locked"]:
        lock = Choice("unlock", tr("Unlock the hall"), partial(set_lock, on=False))
    else:
        note = tr("newcomers wait for your yes")
        lock = Choice("lock", tr("Lock the hall"), partial(set_lock, on=True), note)
    return [
        Choice("people", tr("People"), see_people, who),
        Choice("tell", tr("Tell everyone"), _tell, tr("a notice on every screen")),
        lock,
        Choice("page", tr("The host's page"), _show_link, tr("all this in a browser")),
    ]


async def set_lock(frontend: Frontend, session: Session, on: bool, meet: str | None = None) -> None:
    await session.hall.request("lock", on=on, meet=meet)
    session.notify(
        tr("Newcomers now wait for your yes.") if on else tr("Anyone can come in again.")
    )


async def _tell(frontend: Frontend, session: Session) -> None:
    if (text := await frontend.ask(tr("What shall everyone read?"))) and text.strip():
        await session.hall.request("tell", text=text)


async def _show_link(frontend: Frontend, session: Session) -> None:
    warning = tr(
        "Whoever opens this link first, on the hall's own computer, is a host. Switch the"
        " projector off before you show it."
    )
    if await frontend.confirm(tr("Show the link?"), tr("Show it"), tr("Not now"), text=[warning]):
        url = (await session.hall.request("host_link"))["url"]
        advice = tr("Open it within ten minutes, on the hall's own computer. It works once.")
        await frontend.read(tr("The host's page"), [url, "", advice])

"""What a host can do about one guest."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from .....engine.notation import Notation
from .....language import tr
from ....errors import HallError
from ...frontend import Choice, Frontend
from ...presenter.marks import work_of
from ...session import Session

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

"""What becomes of lessons and tournaments when their hall closes, and when it opens again."""

from contextlib import suppress
from typing import Any

from ...client.app.flows.host.running import open_meet
from ...client.app.frontend import Choice, Frontend
from ...client.app.session import Session
from ...client.errors import HallError, Quit
from ...language import listing, tr
from ...protocol.meets import MeetInfo


async def open_or_go_on(frontend: Frontend, session: Session, fields: dict[str, Any]) -> str:
    """The same command after a crash should find its class where it was. Returns the code."""
    for old in await unfinished(session):
        if old["format"] != fields["format"] or frontend.piped:
            continue
        choices = [
            Choice("yes", tr("Go on with it"), "on"),
            Choice("no", tr("End it, keep its marks, and open a new one"), "end"),
        ]
        title = tr("{meet} has not ended.", meet=_called(old))
        if not (answer := await frontend.pick(title, choices, back=tr("quit"))):
            raise Quit
        if answer == "on":
            return old["meet"]
        await end(session, [old])
    return await open_meet(session, fields)


async def unfinished(session: Session) -> list[MeetInfo]:
    with suppress(HallError):
        meets: list[MeetInfo] = (await session.hall.request("meets"))["meets"]
        return [meet for meet in meets if meet["status"] != "over"]
    return []


async def wants_to_close(frontend: Frontend, session: Session, meets: list[MeetInfo]) -> bool:
    choices = [
        Choice("no", tr("Keep it open"), None),
        Choice("end", tr("End it now, keep the marks, and close"), "end"),
        Choice("yes", tr("Close: it waits until the hall is back"), "wait"),
    ]
    title = tr("{meet} has not ended. Close the hall?", meet=listing(map(_called, meets)))
    if (answer := await frontend.pick(title, choices)) == "end":
        await end(session, meets)
    return bool(answer)


async def end(session: Session, meets: list[MeetInfo]) -> None:
    for meet in meets:
        try:
            await session.hall.request("steer", meet=meet["meet"], do="end")
        except HallError as problem:
            if problem.code not in ("not_now", "no_such_meet"):  # it has ended by itself
                raise


def _called(meet: MeetInfo) -> str:
    name = " ".join(filter(None, [meet["meet"], meet["class"] and f"({meet['class']})"]))
    if meet["format"] == "lesson":
        return tr("Lesson {id}", id=name)
    return tr("Tournament {id}", id=name)

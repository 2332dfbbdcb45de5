"""What a host can do to the hall as a whole."""

from functools import partial

from .....language import tr, tr_count
from ...frontend import Choice, Frontend
from ...session import Session
from .people import see_people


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

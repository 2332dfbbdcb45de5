"""What the room's screen closes for. Unless that leads out of the room, it is then shown again."""

from .....language import tr
from ....app.flows import owner
from ....app.flows.alone import show_day
from ....app.flows.host.desk import host_desk
from ....app.frontend import Errand, Frontend
from ....app.presenter.invitation import link_to
from ....app.review import review_of
from ....app.session import Session
from ....errors import Quit, StepOut


async def _review(frontend: Frontend, session: Session) -> None:
    model, lines = session.model, await review_of(session)
    await frontend.read(tr("Review"), lines, lambda: model.playing or not model.room)


async def _show_link(frontend: Frontend, session: Session) -> None:
    model, code = session.model, session.hall.room or ""
    await frontend.show_link(
        lambda: link_to(session, code), lambda: model.playing or not model.room
    )


async def _leave(frontend: Frontend, session: Session) -> None:
    await session.leave()


async def _quit(frontend: Frontend, session: Session) -> None:
    raise Quit


async def _step_out(frontend: Frontend, session: Session) -> None:
    raise StepOut


ERRANDS: dict[str, Errand] = {
    **owner.ERRANDS,
    "review": _review,
    "share": show_day,
    "host": host_desk,
    "qr": _show_link,
    "leave": _leave,
    "quit": _quit,
    "step_out": _step_out,
}

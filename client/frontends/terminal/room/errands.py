"""What the room's screen closes for. Unless that leads out of the room, it is then shown again."""

from .....language import tr
from ....app.flows import owner
from ....app.frontend import Errand, Frontend
from ....app.replays import review_of
from ....app.session import Session
from ....errors import Quit, StepOut


async def _review(frontend: Frontend, session: Session) -> None:
    await frontend.read(tr("Review"), review_of(session.model), lambda: session.model.playing)


async def _leave(frontend: Frontend, session: Session) -> None:
    await session.leave()


async def _quit(frontend: Frontend, session: Session) -> None:
    raise Quit


async def _step_out(frontend: Frontend, session: Session) -> None:
    raise StepOut


ERRANDS: dict[str, Errand] = {
    **owner.ERRANDS,
    "review": _review,
    "leave": _leave,
    "quit": _quit,
    "step_out": _step_out,
}

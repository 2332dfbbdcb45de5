"""Coming into a hall or a room, with the questions that it takes."""

from ....language import tr
from ....protocol.text import room_code
from ...errors import HallError, Quit, Untrusted
from ..frontend import Choice, Frontend
from ..session import Session
from .questions import ask_name


async def come_in(frontend: Frontend, session: Session, name: str) -> None:
    """Say hello. Each new try comes after an answer: a password, another name, or trust."""
    # A script that is run again must find its name free, and cannot be asked anything.
    session.hold = session.endpoint.wary = not frontend.piped
    while True:
        frontend.wait(tr("Connecting to {hall}…", hall=session.endpoint.where))
        try:
            return await session.enter(name)
        except HallError as problem:
            if frontend.piped:
                raise
            if isinstance(problem, Untrusted):
                going_on = await _ask_for_trust(frontend, session, problem)
            elif problem.code == "wrong_password":
                going_on = await ask_password(frontend, session, problem) is not None
            elif problem.code in ("name_taken", "bad_name"):
                going_on = name = await ask_name(frontend, problem=problem.message) or ""
            else:
                raise
            if not going_on:
                raise Quit from None


async def ask_password(frontend: Frontend, session: Session, refusal: HallError) -> str | None:
    again = refusal.message if session.endpoint.password else ""
    password = await frontend.ask(tr("The hall's password:"), "", again, secret=True)
    session.endpoint.password = password
    return password


async def join(
    frontend: Frontend,
    session: Session,
    code: str,
    watch: bool = False,
    password: str | None = None,
) -> None:
    if session.hall.room == room_code(code):
        return
    while True:
        try:
            await session.hall.join(code, password=password, watch=watch)
            break
        except HallError as problem:
            if problem.code != "wrong_password" or frontend.piped:
                raise
            again = problem.message if password else ""
            password = await frontend.ask(tr("The room's password:"), "", again, secret=True)
            if password is None:
                return
    if not session.model.room:
        await session.hall.leave()
        raise HallError("no_such_game", tr("That room plays a game that needs a newer cardhall."))


async def _ask_for_trust(frontend: Frontend, session: Session, doubt: Untrusted) -> bool:
    choices = [Choice("no", tr("Stay out"), False), Choice("yes", tr("Trust it, and go on"), True)]
    title = tr("Is this the right hall?")
    if trusted := await frontend.pick(title, choices, text=lambda: [doubt.explanation]):
        session.endpoint.trust(doubt)
    return bool(trusted)

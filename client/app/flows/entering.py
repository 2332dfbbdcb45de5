"""Finding a hall, and entering it or one of its rooms."""

import asyncio
from collections.abc import Callable
from typing import Any

from ....language import Phrase, tr
from ....protocol.text import parse_room_code
from ...errors import HallError, Quit, UntrustedHall
from ...net.address import Address, read_address
from ..frontend import Choice, Frontend, Menu
from ..session import Session
from .questions import ask_name

# JOINED

SEARCH_SECONDS = 3
NONE_FOUND = Phrase(
    "No hall was found. A firewall on either machine can hide it, and so can a guest or school"
    " network. Type the address that the host's screen shows."
)


async def find_hall(frontend: Frontend, discovery: bool) -> Address | None:
    if not discovery:
        return await _ask_address(frontend, tr("Searching the network is turned off."))
    frontend.wait(tr("Looking for halls on this network…"))
    from ...net.discovery import searching

    async with searching(frontend.changed) as halls:

        def choices() -> list[Choice]:
            found = [
                Choice(str(address), title, address, _note(address, locked))
                for title, address, locked in halls.values()
            ]
            return [*found, Choice("address", tr("Type an address"), ...)]

        for _ in range(SEARCH_SECONDS * 20):
            if not halls:
                await asyncio.sleep(0.05)
        # The question gives way when a hall turns up, and the list when the last has gone.
        while True:
            if not halls:
                address = await _ask_address(frontend, str(NONE_FOUND), until=lambda: bool(halls))
                if address or not halls:
                    return address
            chosen = await frontend.choose(
                Menu(tr("Halls found"), choices, until=lambda: not halls)
            )
            if chosen is ...:
                if address := await _ask_address(frontend, ""):
                    return address
            elif chosen or halls:
                return chosen


def _note(address: Address, locked: bool) -> str:
    return tr("{address}, locked", address=address) if locked else str(address)


async def _ask_address(
    frontend: Frontend, problem: str, until: Callable[[], bool] = bool
) -> Address | None:
    while text := await frontend.ask(tr("The hall's address:"), "", problem, until=until):
        try:
            return read_address(text)
        except HallError as refusal:
            problem = refusal.message
    return None


# JOINED


async def come_in(frontend: Frontend, session: Session, name: str) -> None:
    """Say hello. Each new try comes after an answer: a password, another name, or trust."""
    # A script that is run again must find its name free, and cannot be asked anything.
    session.hold = session.endpoint.wary = not frontend.piped
    session.notify = frontend.notify
    while True:
        frontend.wait(tr("Connecting to {hall}…", hall=session.endpoint.where))
        try:
            return await session.enter(name)
        except HallError as problem:
            if frontend.piped:
                raise
            if isinstance(problem, UntrustedHall):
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
    if session.hall.room == parse_room_code(code):
        return
    await wait_at_the_door(frontend, session)
    request: dict[str, Any] = {"room": code, "password": password, "watch": watch}
    while True:
        yeses = session.model.yeses
        try:
            await session.hall.request("join", **request)
            break
        except HallError as problem:
            if problem.code == "wrong_password" and not frontend.piped:
                again = problem.message if request["password"] else ""
                answer = await frontend.ask(tr("The room's password:"), "", again, secret=True)
                request["password"] = answer
            elif problem.code == "pick_name" or (problem.code == "name_taken" and "as" in request):
                again = problem.message if "as" in request else ""
                answer = request["as"] = await _pick_name(frontend, session, code, again)
            elif problem.code == "wait_for_host":
                answer = await _wait_for_yes(frontend, session, problem.message, yeses) or None
                if session.hall.room:
                    break
            else:
                raise
            if answer is None:
                return
    if not session.model.room:
        await session.hall.leave()
        raise HallError("no_such_game", tr("That room plays a game that needs a newer cardhall."))


async def wait_at_the_door(frontend: Frontend, session: Session) -> None:
    """While the hall is locked to this newcomer. One who stops waiting has nowhere else to be."""

    def answered() -> bool:
        session.check()
        return not session.hall.waiting

    text = tr("The hall is locked. Wait here until the host lets you in.")
    if session.hall.waiting and not await frontend.wait_until(text, answered):
        raise Quit


async def _wait_for_yes(frontend: Frontend, session: Session, text: str, yeses: int) -> bool:
    """After a drop the hall must be asked again, so that counts too."""
    model, returns = session.model, session.model.returns

    def answered() -> bool:
        session.check()
        return bool(model.room) or (model.yeses, model.returns) != (yeses, returns)

    if not await frontend.wait_until(text, answered):
        return False
    await session.hall.request("ping")  # the hall seats us by itself if it can
    return True


async def _pick_name(frontend: Frontend, session: Session, code: str, problem: str) -> str | None:
    names: list[str] = (await session.hall.request("roster", meet=code))["names"]
    if not names:
        raise HallError("pick_name", tr("Every name on the class list is taken: ask the host."))
    choices = [Choice(name, name, name) for name in names]
    while name := await frontend.pick(tr("Who are you?"), choices, problem=problem, by_name=True):
        question = tr("Are you {name}?", name=name)
        if frontend.piped or await frontend.confirm(question, tr("Yes, I am"), tr("No"), True):
            return name
    return None


async def _ask_for_trust(frontend: Frontend, session: Session, doubt: UntrustedHall) -> bool:
    choices = [Choice("no", tr("Stay out"), False), Choice("yes", tr("Trust it, and go on"), True)]
    title = tr("Is this the right hall?")
    if trusted := await frontend.pick(title, choices, text=lambda: [doubt.explanation]):
        session.endpoint.trust(doubt)
    return bool(trusted)

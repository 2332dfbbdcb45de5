"""Who is playing: the names on this computer, and a player's change of device."""

import asyncio

from ....language import tr
from ....protocol.frames import Message
from ....protocol.text import name_key
from ...errors import HallError, Quit
from ..frontend import Choice, Frontend, Shortcut
from ..session import KnownNames, Session
from .questions import CHANGE_LANGUAGE, ask_name, choose_language, language_choice

CLAIM_POLL_SECONDS = 2
# What the shortcut for coming back returns instead of a typed answer.
COME_BACK = "\1"


class SwitchPlayer(Quit):
    """Leave the hall, and enter it again as `name`. With `come_back`, first offer the ways back."""

    def __init__(self, name: str, room: str | None = None, come_back: bool = False) -> None:
        self.name = name
        self.room = room
        self.come_back = come_back


async def choose_player(frontend: Frontend, known: KnownNames, *extra: Choice) -> str | None:
    """Offer the names that have played here. Return a name, or the value of one of `extra`."""
    while True:
        names = [Choice(name, name, name) for name in known.load()]
        others = [Choice("else", tr("Someone else"), ...), *extra]
        if names:
            others.append(Choice("remove", tr("Take a name off this list"), False))
        language = [Shortcut("F2", language_choice(CHANGE_LANGUAGE))] if not extra else []
        title = tr("Who is playing?")
        chosen = await frontend.pick(title, [*names, *others], shortcuts=language.copy)
        if chosen is ...:
            if name := await ask_name(frontend):
                return name
        elif chosen is False:
            gone = await frontend.pick(tr("Take a name off this list"), names)
            known.save([name for name in known.load() if name != gone])
        elif chosen == CHANGE_LANGUAGE:
            await choose_language(frontend)
        else:
            return chosen


def player_shortcuts(session: Session) -> list[Shortcut]:
    """Return the lobby's shortcuts for changing the player or the device. A host has neither."""
    if session.connection.is_host or session.private:
        return []
    who = Shortcut("W", Choice("who", tr("not you?"), _switch_player))
    move = Shortcut("M", Choice("move", tr("other device"), _show_move_code))
    return [who, move] if session.known_names else [move]


def come_back_choice() -> Choice:
    return Choice("me", tr("I have played here before"), COME_BACK)


def may_take_name(session: Session, meet: str, name: str) -> bool:
    """Return whether this player may take a name of a class list, or is another child's."""
    own, picked = name_key(session.connection.name), name_key(name)
    # In their own meet, they pick again after the host has freed a name that they took.
    if not session.known_names or session.last_place == meet or own == picked:
        return True
    if session.endpoint.has_token(session.connection.hall["id"], name):
        return False
    return (session.endpoint.is_newcomer and not session.last_place) or picked.startswith(f"{own} ")


async def come_back(
    frontend: Frontend, session: Session, name: str, token: str | None = None
) -> bool:
    """Enter as a player whose token is elsewhere, by a code or the host's yes. Return if in."""
    choices = [
        Choice("code", tr("Type a code"), "code", tr("your other device shows one")),
        Choice("ask", tr("Ask the host"), "ask", tr("if you have no code")),
    ]
    problem = ""
    while way := await frontend.pick(tr("I have played here before"), choices, problem=problem):
        try:
            if way == "code":
                if code := await frontend.ask(tr("The code from your other device:")):
                    await _enter_by_code(session, code, token)
            elif claimed := await ask_name(frontend, tr("The name that you played under:"), name):
                await _ask_host(frontend, session, claimed, token)
            problem = ""
        except HallError as error:
            if error.code in ("wrong_password", "key_changed", "another_hall"):
                raise
            problem = error.message
        if session.players:
            return True
    return False


async def _enter_by_code(session: Session, code: str, token: str | None) -> None:
    try:
        await _enter(session, "", token, {"move_code": code})
    except HallError as error:
        if error.code != "bad_name":  # which is what a hall without codes says to no name
            raise
        raise HallError("unknown_type", tr("This hall's cardhall is too old for that.")) from None


async def _ask_host(frontend: Frontend, session: Session, name: str, token: str | None) -> None:
    """Repeat the `hello` until the host has answered, or the player stops waiting."""

    async def poll(shown: str) -> str:
        """Return a new text to wait under, or "" once the player is in."""
        while True:
            try:
                await _enter(session, name, token, {"claim": True})
                return ""
            except HallError as error:
                if error.code != "wait_for_host":
                    raise
                if error.message != shown:
                    return error.message
            await asyncio.sleep(CLAIM_POLL_SECONDS)

    text = await poll("")
    while text:
        polling = asyncio.create_task(poll(text))
        polling.add_done_callback(lambda _: frontend.changed())
        try:
            await frontend.wait_until(text, polling.done)
            text = polling.result() if polling.done() else ""
        finally:
            polling.cancel()


async def _enter(session: Session, name: str, token: str | None, moving: Message) -> None:
    session.endpoint.moving = moving
    try:
        await session.enter(name, token=token)
    finally:
        session.endpoint.moving = {}


async def _switch_player(frontend: Frontend, session: Session) -> None:
    assert session.known_names
    own = session.connection.name
    chosen = await choose_player(frontend, session.known_names, come_back_choice())
    if chosen == COME_BACK:
        raise SwitchPlayer(own, come_back=True)
    if chosen and chosen != own:
        raise SwitchPlayer(chosen)


async def _show_move_code(frontend: Frontend, session: Session) -> None:
    code = (await session.connection.request("move_code"))["move_code"]
    how = tr(
        "On the other device, open this hall, choose “I have played here before” and type this"
        " code. It works once, for five minutes."
    )

    def until() -> bool:
        session.raise_if_ended()
        return False

    await frontend.show_text(tr("Play on another device"), [code, "", how], until)

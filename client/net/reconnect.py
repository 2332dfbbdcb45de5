"""Staying in a hall: saying hello, and reconnecting when the connection drops."""

import asyncio
import random
from collections.abc import Callable
from time import monotonic
from typing import Literal, TypedDict, cast

from ...language import tr
from ...protocol import VERSION
from ...protocol.frames import Message
from ...protocol.identity import issuer_of
from ...protocol.meets import BoardPush
from ...protocol.messages import Bye, ChatLine, Left, Notice, Proof, RoomList, RoomPush, State
from ..errors import HallError
from .deal_check import DealCheck, DealChecked
from .handshake import Reached, Route, reach
from .known_halls import KnownHalls, TokenFile
from .stream import Stream

# JOINED


class Greeter:
    def __init__(
        self,
        route: Route,
        name: str,
        token: str | None,
        token_file: TokenFile | None = None,
        *,
        bot: bool,
        hold: bool,
    ) -> None:
        # The latest that has passed the checks. Nothing is ever sent on another.
        self.stream: Stream | None = None
        self._route = route
        self._known = KnownHalls(route)
        self._given = token
        self._token_file = token_file
        self._tokens: dict[str, str] = {}
        self._hello: Message = {"type": "hello", "protocol": VERSION, "heartbeat": True}
        self._hello.update(name=name, password=route.password, bot=bot, hold=hold)

    async def greet(self, on_push: Callable[[Message], None]) -> Message:
        """Open a new stream, and return the `ok` of its `hello`."""
        tried: list[str | None] = []
        while True:
            hall, welcome = await reach(self._route), None
            try:
                token, *others = [each for each in self._vet(hall) if each not in tried] or [None]
                welcome = await self._say_hello(hall, token, on_push, last_try=not others)
            finally:
                if not welcome:
                    await hall.stream.close()
            if welcome:
                self._remember(hall, welcome)
                return welcome
            tried.append(token)

    def speak(self, language: str) -> None:
        self._route.language = language

    async def close(self) -> None:
        if self._token_file:
            self._token_file.release()
        if self.stream:
            await self.stream.close()

    @property
    def _has_a_secret(self) -> bool:
        return bool(self._hello["password"] or self._route.host_key)

    def _vet(self, hall: Reached) -> list[str]:
        """The tokens that this hall may see. Raises `HallError` if it is to see nothing."""
        if self._route.host_key and not (hall.fingerprint or hall.stream.stays_on_this_machine):
            problem = tr(
                "This connection is not encrypted, so the host's key was not sent. Manage the hall"
                " from its own computer."
            )
            raise HallError("encrypted_only", problem)
        # A token is for one hall: another at the same address never sees it.
        own = self._tokens.get(hall.hall_id) if self._tokens else self._given
        tokens = [own] if own else []
        if self._token_file:
            tokens += self._token_file.take(hall.hall_id, self._route.where)
        tokens = list(dict.fromkeys(tokens))
        if not self._route.encrypt:
            return tokens
        self._known.check_key(hall, tokens)
        if self._has_a_secret:
            self._known.check_address(hall)
        return [
            each for each in tokens if issuer_of(each) in (None, (hall.hall_id, hall.fingerprint))
        ]

    async def _say_hello(
        self, hall: Reached, token: str | None, on_push: Callable[[Message], None], last_try: bool
    ) -> Message | None:
        """None if the hall does not know this token, and there is another to try."""
        if self._route.vouch:
            secret, address = self._route.vouch
            await hall.stream.ask({"type": "vouch", "secret": secret, "address": address})
        self.stream, hall.stream.on_push = hall.stream, on_push
        route = self._route
        wishes = {"host_key": route.host_key, "can": [*route.can], "language": route.language}
        given = {name: value for name, value in wishes.items() if value}
        try:
            welcome = await hall.stream.ask({**self._hello, **given, "token": token})
        except HallError as problem:
            if last_try or problem.code != "name_taken":
                raise
            return None
        return welcome if last_try or welcome["token"] == token else None

    def _remember(self, hall: Reached, welcome: Message) -> None:
        self._hello["name"] = welcome["name"]
        self._tokens[hall.hall_id] = welcome["token"]
        if self._token_file:
            self._token_file.keep(welcome["token"], self._route.where)
        if self._route.encrypt:
            self._known.note_address(hall, had_password=self._has_a_secret)
            # Someone in between would pass on the real hall's, so we give what we have seen.
            welcome["hall"].pop("fingerprint", None)
            if hall.fingerprint:
                welcome["hall"]["fingerprint"] = hall.fingerprint


# JOINED


class LinkChanged(TypedDict):
    """The library's own message: the connection has dropped or is back."""

    type: Literal["link"]
    up: bool
    message: str


Push = (
    RoomPush
    | RoomList
    | State
    | Proof
    | ChatLine
    | Notice
    | BoardPush
    | Left
    | Bye
    | DealChecked
    | LinkChanged
)
# Trying again would not help, or would throw someone else out.
FINAL = (
    *("replaced", "name_taken", "bad_name", "wrong_password", "wrong_version"),
    *("key_changed", "another_hall", "encrypted_only", "broken_hall"),
    *("kicked", "banned", "key_replaced"),
)
SHORTEST_PAUSE = 0.1
LONGEST_PAUSE = 2


class Reconnector:
    def __init__(self, greeter: Greeter, on_push: Callable[[Push], None]) -> None:
        # The `ok` of the latest `hello`.
        self.welcome: Message = {}
        self.room: str | None = None
        self._greeter = greeter
        self._on_push = on_push
        self._deal: DealCheck | None = None
        self._pause = SHORTEST_PAUSE

    async def open(self) -> asyncio.Task[HallError]:
        """Say hello. The task keeps the connection up, and returns why if that cannot go on."""
        await self._say_hello()
        return asyncio.create_task(self._stay_connected())

    def ask(self, request: Message) -> asyncio.Future[Message]:
        assert self._greeter.stream
        return self._greeter.stream.ask(request)

    def took(self, request: Message) -> None:
        """Note what a request has changed, now that the hall has said yes to it."""
        if request["type"] == "leave":
            self._left_room()
        elif request["type"] == "language":
            self._greeter.speak(request["language"])

    def _left_room(self) -> None:
        self.room = self._deal = None

    async def _say_hello(self) -> None:
        self.welcome = await self._greeter.greet(self._pushed)
        if self.room and not self.welcome.get("room"):
            away = tr("You lost your place in the room while the connection was down.")
            self._pushed({"type": "left", "room": self.room, "code": "away", "message": away})

    async def _stay_connected(self) -> HallError:
        while True:
            assert self._greeter.stream
            since = monotonic()
            why = await asyncio.shield(self._greeter.stream.ended)
            if why.code in FINAL:
                return why
            # A hall that lets us in only to hang up is asked no more often than one that is away.
            if monotonic() - since > LONGEST_PAUSE:
                self._pause = SHORTEST_PAUSE
            if self._deal:
                self._deal.cut_off = True
            news = tr("{why} Reconnecting…", why=why.message)
            self._on_push({"type": "link", "up": False, "message": news})
            if refusal := await self._come_back():
                return refusal
            self._on_push({"type": "link", "up": True, "message": tr("Connected again.")})

    async def _come_back(self) -> HallError | None:
        while True:
            # Uneven, so that a whole hall does not come back in the same instant.
            await asyncio.sleep(self._pause * random.uniform(0.5, 1))
            self._pause = min(2 * self._pause, LONGEST_PAUSE)
            try:
                return await self._say_hello()
            except HallError as problem:
                if problem.code in FINAL:
                    return problem

    def _pushed(self, message: Message) -> None:
        kind, verdict = message["type"], None
        if kind == "room":
            verdict = self._follow(message)
        elif kind == "left":
            self._left_room()
        elif kind == "notice":
            self._heed(message)
        elif kind == "state" and self._deal:
            self._deal.see(message)
        elif kind == "proof" and self._deal:
            verdict = self._deal.judge(message)
        self._on_push(cast(Push, message))
        if verdict:
            self._on_push(verdict)

    def _heed(self, notice: Message) -> None:
        if notice["code"] == "renamed" and notice.get("name"):
            self.welcome["name"] = notice["name"]
        elif notice["code"] == "let_in":
            self.welcome["waiting"] = False

    def _follow(self, room: Message) -> DealChecked | None:
        verdict = None
        if not (self._deal and self._deal.is_for(room)):
            verdict = self._deal and self._deal.broken_off(room)
            self._deal = DealCheck(room)
        self.room, self._deal.room, self._deal.cut_off = room["room"], room, False
        self._deal.add_salt(self.ask)
        return verdict

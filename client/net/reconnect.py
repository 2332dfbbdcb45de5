"""Staying in a hall: coming back when the connection drops, and checking the deals meanwhile."""

import asyncio
import random
from collections.abc import Callable
from time import monotonic
from typing import Literal, TypedDict, cast

from ...language import tr
from ...protocol.frames import Message
from ...protocol.meets import BoardPush
from ...protocol.messages import Bye, ChatLine, Left, Notice, Proof, RoomList, RoomPush, State
from ..errors import HallError
from .deal_check import DealCheck, DealChecked
from .greeter import Greeter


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

"""Staying in a hall: saying hello, coming back when the connection drops, checking the deals."""

import asyncio
import random
from collections.abc import Callable
from typing import Literal, TypedDict, cast

from ...protocol import VERSION
from ...protocol.frames import Message
from ...protocol.messages import Bye, ChatLine, HallInfo, Left, Proof, Room, RoomList, State
from ..errors import HallError
from .deal_check import DealCheck, DealChecked
from .keyring import Key
from .stream import DIAL_SECONDS, Dial, Wire


class LinkChanged(TypedDict):
    """The library's own message: the connection has dropped or is back."""

    type: Literal["link"]
    up: bool
    message: str


Push = Room | RoomList | State | Proof | ChatLine | Left | Bye | DealChecked | LinkChanged
PUSHES = ("room", "rooms", "state", "proof", "chat", "left", "bye")
# Trying again would not help, or would throw someone else out.
FINAL = ("replaced", "name_taken", "bad_name", "wrong_password", "wrong_version")
LONGEST_PAUSE = 2


class Line:
    """`hello` holds the fields of that request. `where` names the hall in messages."""

    hall: HallInfo
    player: str

    def __init__(
        self, dial: Dial, where: str, hello: Message, heard: Callable[[Push], None]
    ) -> None:
        self.hello = hello
        self.room: str | None = None
        self._dial = dial
        self._where = where
        self._heard = heard
        self._wire: Wire | None = None
        self._key: Key | None = None
        self._tokens: dict[str, str] = {}
        self._deal: DealCheck | None = None

    async def open(self, key: Key | None = None) -> asyncio.Task[HallError]:
        """Say hello. The task keeps the line up, and returns why if that cannot go on."""
        self._key = key
        return asyncio.create_task(self._stay(await self._greet()))

    def ask(self, request: Message) -> asyncio.Future[Message]:
        assert self._wire
        return self._wire.ask(request)

    def left_room(self) -> None:
        self.room = self._deal = None

    async def close(self) -> None:
        if self._key:
            self._key.release()
        if self._wire:
            await self._wire.close()

    async def _greet(self) -> Wire:
        wire = self._wire = Wire(await self._dial(), self._pushed)
        try:
            hall_id = await self._hall_id(wire)
            # A token is for one hall: another at the same address never sees it.
            token = self._tokens.get(hall_id) if self._tokens else self.hello.get("token")
            token = token or (self._key and self._key.take(hall_id))
            hello = {"type": "hello", "protocol": VERSION, "heartbeat": True, **self.hello}
            welcome = await wire.ask({**hello, "token": token})
        except BaseException:
            await wire.close()
            raise
        self.hall, self.player = welcome["hall"], welcome["player"]
        self.hello.update(name=welcome["name"], token=welcome["token"])
        self._tokens[hall_id] = welcome["token"]
        if self._key and welcome["token"] != token:
            self._key.keep(welcome["token"])
        if self.room and not welcome.get("room"):
            away = "You lost your place in the room while the connection was down."
            self._pushed({"type": "left", "room": self.room, "code": "away", "message": away})
        return wire

    async def _hall_id(self, wire: Wire) -> str:
        try:
            about = await asyncio.wait_for(wire.ask({"type": "about"}), DIAL_SECONDS)
            return str(about["hall"]["id"])
        except HallError as problem:
            if problem.code in ("hello_first", "unknown_type"):
                return self._where  # a hall that speaks only the core of the protocol
            if problem.code not in ("not_a_hall", "disconnected"):
                raise
        except (TimeoutError, LookupError, TypeError):
            pass
        problem = f"What answers at {self._where} is not a hall: check the address and the port."
        raise HallError("not_a_hall", problem)

    async def _stay(self, wire: Wire) -> HallError:
        while (why := await asyncio.shield(wire.ended)).code not in FINAL:
            if self._deal:
                self._deal.cut_off = True
            self._heard({"type": "link", "up": False, "message": f"{why.message} Reconnecting…"})
            pause = 0.1
            while True:
                # Uneven, so that a whole hall does not come back in the same instant.
                await asyncio.sleep(pause * random.uniform(0.5, 1))
                pause = min(2 * pause, LONGEST_PAUSE)
                try:
                    wire = await self._greet()
                    break
                except HallError as problem:
                    if problem.code in FINAL:
                        return problem
            self._heard({"type": "link", "up": True, "message": "Connected again."})
        return why

    def _pushed(self, message: Message) -> None:
        kind = message.get("type")
        if kind not in PUSHES:
            return
        verdict = None
        if kind == "room":
            verdict = self._follow(message)
        elif kind == "left":
            self.left_room()
        elif kind == "state" and self._deal:
            self._deal.see(message)
        elif kind == "proof" and self._deal:
            verdict = self._deal.judge(message)
        self._heard(cast(Push, message))
        if verdict:
            self._heard(verdict)

    def _follow(self, room: Message) -> DealChecked | None:
        verdict = None
        if not (self._deal and self._deal.is_for(room)):
            verdict = self._deal and self._deal.broken_off()
            self._deal = DealCheck(room)
        self.room, self._deal.room, self._deal.cut_off = room["room"], room, False
        self._deal.add_salt(self.ask)
        return verdict

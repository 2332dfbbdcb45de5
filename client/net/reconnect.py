"""Staying in a hall: saying hello, coming back when the connection drops, checking the deals."""

import asyncio
import random
from collections.abc import Callable
from typing import Literal, TypedDict, cast

from ...language import tr
from ...protocol import VERSION
from ...protocol.frames import Message
from ...protocol.messages import Bye, ChatLine, HallInfo, Left, Proof, RoomList, RoomPush, State
from ..errors import HallError
from .deal_check import DealCheck, DealChecked
from .keyring import TokenFile
from .stream import DIAL_SECONDS, Dial, Stream


class LinkChanged(TypedDict):
    """The library's own message: the connection has dropped or is back."""

    type: Literal["link"]
    up: bool
    message: str


Push = RoomPush | RoomList | State | Proof | ChatLine | Left | Bye | DealChecked | LinkChanged
PUSHES = ("room", "rooms", "state", "proof", "chat", "left", "bye")
# Trying again would not help, or would throw someone else out.
FINAL = ("replaced", "name_taken", "bad_name", "wrong_password", "wrong_version")
LONGEST_PAUSE = 2


class Reconnector:
    """`hello` holds the fields of that request. `where` names the hall in messages."""

    hall: HallInfo
    player: str

    def __init__(
        self, dial: Dial, where: str, hello: Message, on_push: Callable[[Push], None]
    ) -> None:
        self.hello = hello
        self.room: str | None = None
        self._dial = dial
        self._where = where
        self._on_push = on_push
        self._stream: Stream | None = None
        self._token_file: TokenFile | None = None
        self._tokens: dict[str, str] = {}
        self._deal: DealCheck | None = None

    async def open(self, token_file: TokenFile | None = None) -> asyncio.Task[HallError]:
        """Say hello. The task keeps the connection up, and returns why if that cannot go on."""
        self._token_file = token_file
        return asyncio.create_task(self._stay_connected(await self._say_hello()))

    def ask(self, request: Message) -> asyncio.Future[Message]:
        assert self._stream
        return self._stream.ask(request)

    def left_room(self) -> None:
        self.room = self._deal = None

    async def close(self) -> None:
        if self._token_file:
            self._token_file.release()
        if self._stream:
            await self._stream.close()

    async def _say_hello(self) -> Stream:
        stream = self._stream = Stream(await self._dial(), self._pushed)
        try:
            hall_id = await self._hall_id(stream)
            # A token is for one hall: another at the same address never sees it.
            token = self._tokens.get(hall_id) if self._tokens else self.hello.get("token")
            token = token or (self._token_file and self._token_file.take(hall_id))
            hello = {"type": "hello", "protocol": VERSION, "heartbeat": True, **self.hello}
            welcome = await stream.ask({**hello, "token": token})
        except BaseException:
            await stream.close()
            raise
        self.hall, self.player = welcome["hall"], welcome["player"]
        self.hello.update(name=welcome["name"], token=welcome["token"])
        self._tokens[hall_id] = welcome["token"]
        if self._token_file and welcome["token"] != token:
            self._token_file.keep(welcome["token"])
        if self.room and not welcome.get("room"):
            away = tr("You lost your place in the room while the connection was down.")
            self._pushed({"type": "left", "room": self.room, "code": "away", "message": away})
        return stream

    async def _hall_id(self, stream: Stream) -> str:
        try:
            about = await asyncio.wait_for(stream.ask({"type": "about"}), DIAL_SECONDS)
            return str(about["hall"]["id"])
        except HallError as problem:
            if problem.code in ("hello_first", "unknown_type"):
                return self._where  # a hall that speaks only the core of the protocol
            if problem.code not in ("not_a_hall", "disconnected"):
                raise
        except (TimeoutError, LookupError, TypeError):
            pass
        problem = tr(
            "What answers at {address} is not a hall: check the address and the port.",
            address=self._where,
        )
        raise HallError("not_a_hall", problem)

    async def _stay_connected(self, stream: Stream) -> HallError:
        while (why := await asyncio.shield(stream.ended)).code not in FINAL:
            if self._deal:
                self._deal.cut_off = True
            news = tr("{why} Reconnecting…", why=why.message)
            self._on_push({"type": "link", "up": False, "message": news})
            pause = 0.1
            while True:
                # Uneven, so that a whole hall does not come back in the same instant.
                await asyncio.sleep(pause * random.uniform(0.5, 1))
                pause = min(2 * pause, LONGEST_PAUSE)
                try:
                    stream = await self._say_hello()
                    break
                except HallError as problem:
                    if problem.code in FINAL:
                        return problem
            self._on_push({"type": "link", "up": True, "message": tr("Connected again.")})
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
        self._on_push(cast(Push, message))
        if verdict:
            self._on_push(verdict)

    def _follow(self, room: Message) -> DealChecked | None:
        verdict = None
        if not (self._deal and self._deal.is_for(room)):
            verdict = self._deal and self._deal.broken_off()
            self._deal = DealCheck(room)
        self.room, self._deal.room, self._deal.cut_off = room["room"], room, False
        self._deal.add_salt(self.ask)
        return verdict

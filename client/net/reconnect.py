"""Reconnecting when the connection drops, and the state that outlasts one socket."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from time import monotonic
from typing import Literal, TypedDict, cast

from ...language import tr
from ...protocol.frames import Message
from ...protocol.meets import BoardPush
from ...protocol.messages import Bye, ChatLine, Left, Notice, Proof, RoomList, RoomPush, State
from ..errors import HallError
from .deal_check import DealCheck, DealChecked
from .handshake import Login

# After these errors a retry would fail too, or would disconnect someone else.
FATAL_CODES = (
    *("replaced", "name_taken", "bad_name", "wrong_password", "wrong_version"),
    *("key_changed", "another_hall", "encrypted_only", "broken_hall"),
    *("kicked", "banned", "key_replaced"),
)
MIN_BACKOFF_SECONDS = 0.1
MAX_BACKOFF_SECONDS = 2


class LinkChanged(TypedDict):
    """A push that the library adds: the connection has dropped, or is back."""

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


class Reconnector:
    """Keeps a player logged in, tracks their name and room, and has each deal checked."""

    def __init__(
        self,
        login: Login,
        on_push: Callable[[Push], None],
        *,
        clock: Callable[[], float] = monotonic,
        sleep: Callable[[float], Awaitable[None]] = asyncio.sleep,
    ) -> None:
        # The `ok` of the latest `hello`.
        self.welcome: Message = {}
        self.room: str | None = None
        self._login = login
        self._on_push = on_push
        self._clock = clock
        self._sleep = sleep
        self._deal: DealCheck | None = None
        self._why_put_out = ""
        self._backoff_seconds = MIN_BACKOFF_SECONDS

    async def open(self) -> asyncio.Task[HallError]:
        """Log in, and return the task that reconnects. Its result is the error that ends it."""
        await self._log_in()
        return asyncio.create_task(self._stay_connected())

    async def request(self, request: Message) -> Message:
        """Return the `ok` of a request, or raise `HallError`."""
        reply = await self._send(request)
        if request["type"] == "leave":
            self._forget_room()
        elif request["type"] == "language":
            self._login.endpoint.language = request["language"]
        return reply

    def _send(self, request: Message) -> asyncio.Future[Message]:
        assert self._login.stream
        return self._login.stream.request(request)

    async def _log_in(self) -> None:
        self.welcome = await self._login.log_in(self._handle_push)
        why, self._why_put_out = self._why_put_out, ""
        if self.room and not self.welcome.get("room"):
            text = why or tr("You lost your place in the room while the connection was down.")
            self._handle_push({"type": "left", "room": self.room, "code": "away", "message": text})

    async def _stay_connected(self) -> HallError:
        while True:
            assert self._login.stream
            connected_at = self._clock()
            error = await asyncio.shield(self._login.stream.closed)
            if error.code in FATAL_CODES:
                return error
            # Keep backing off from a hall that accepts each login and then disconnects at once.
            if self._clock() - connected_at > MAX_BACKOFF_SECONDS:
                self._backoff_seconds = MIN_BACKOFF_SECONDS
            if self._deal:
                self._deal.record_disconnection()
            text = tr("{why} Reconnecting…", why=error.message)
            self._on_push({"type": "link", "up": False, "message": text})
            if fatal_error := await self._reconnect():
                return fatal_error
            self._on_push({"type": "link", "up": True, "message": tr("Connected again.")})

    async def _reconnect(self) -> HallError | None:
        """Retry until the login succeeds. Return the error if one is fatal."""
        while True:
            # Jitter, so that a hall's players do not all reconnect in the same instant.
            await self._sleep(self._backoff_seconds * random.uniform(0.5, 1))
            self._backoff_seconds = min(2 * self._backoff_seconds, MAX_BACKOFF_SECONDS)
            try:
                return await self._log_in()
            except HallError as error:
                if error.code in FATAL_CODES:
                    return error

    def _handle_push(self, push: Message) -> None:
        kind, verdict = push["type"], None
        if kind == "room":
            verdict = self._on_room(push)
        elif kind == "left":
            self._forget_room()
        elif kind == "notice" and push["code"] == "put_out" and self.room:
            self._why_put_out = push["message"]  # for the `left` that `_log_in` adds
            return
        elif kind == "notice":
            self._on_notice(push)
        elif kind == "state" and self._deal:
            self._deal.record_state(push)
        elif kind == "proof" and self._deal:
            verdict = self._deal.check_proof(push)
        self._on_push(cast(Push, push))
        if verdict:
            self._on_push(verdict)

    def _on_room(self, room: Message) -> DealChecked | None:
        """Follow the room's deal. If that is a new one, return any verdict on the old one."""
        verdict = None
        if not (self._deal and self._deal.is_for(room)):
            verdict = self._deal and self._deal.verdict_without_proof(room)
            self._deal = DealCheck(room)
        self.room = room["room"]
        self._deal.record_room(room, self._send)
        return verdict

    def _on_notice(self, notice: Message) -> None:
        if notice["code"] == "renamed" and notice.get("name"):
            self.welcome["name"] = notice["name"]
            if hall := self.welcome.get("hall"):
                self._login.rename(hall["id"], notice["name"])
        elif notice["code"] == "let_in":
            self.welcome["waiting"] = False

    def _forget_room(self) -> None:
        self.room = self._deal = None

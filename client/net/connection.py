"""The public client library: `connect`, and a typed method for each request."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any, TypedDict

from ...engine.description import GameInfo
from ...engine.game import Action, Options
from ...engine.replay import ReviewedRound
from ...language import tr
from ...protocol.frames import Message
from ...protocol.messages import HallInfo, Rating, Record, ReplayStep, RoomInfo, Summary
from ..errors import HallError
from .address import read_address
from .handshake import Route
from .reconnect import Greeter, Push, Reconnector

__all__ = ["Connection", "HallError", "connect"]


class Hint(TypedDict):
    """`stage` counts from 1."""

    hint: str
    stage: int
    stages: int


class Connection:
    """A player in a hall. A method raises `HallError` if its request is refused or lost."""

    def __init__(
        self,
        reconnector: Reconnector,
        pushes: asyncio.Queue[Push | None],
        ended: asyncio.Task[HallError],
    ):
        self._reconnector = reconnector
        self._pushes = pushes
        self._ended = ended

    @property
    def hall(self) -> HallInfo:
        return self._reconnector.welcome["hall"]

    @property
    def player(self) -> str:
        return self._reconnector.welcome["player"]

    @property
    def name(self) -> str:
        return self._reconnector.welcome["name"]

    @property
    def token(self) -> str:
        return self._reconnector.welcome["token"]

    @property
    def room(self) -> str | None:
        return self._reconnector.room

    @property
    def is_host(self) -> bool:
        return bool(self._reconnector.welcome.get("host"))

    @property
    def waiting(self) -> bool:
        """Whether the hall is locked, and its host has yet to let you in."""
        return bool(self._reconnector.welcome.get("waiting"))

    async def __aiter__(self) -> AsyncIterator[Push]:
        """Every push, in order. Raises `HallError` if the connection is over for good."""
        while push := await self._pushes.get():
            yield push
        self._pushes.put_nowait(None)
        if not self._ended.cancelled():
            raise self._ended.result()

    async def request(self, type: str, **fields: Any) -> Message:
        """Send any request, and return its `ok`."""
        request = {"type": type, **fields}
        reply = await self._reconnector.ask(request)
        self._reconnector.took(request)
        return reply

    async def games(self) -> list[GameInfo]:
        """Each game of the hall, with its rules, options and bots' levels."""
        return (await self.request("games"))["games"]

    async def rooms(self, *, follow: bool | None = None) -> list[RoomInfo]:
        return (await self.request("rooms", follow=follow))["rooms"]

    async def create(
        self, game: str, options: Options | None = None, *, password: str | None = None
    ) -> str:
        return (await self.request("create", game=game, options=options, password=password))["room"]

    async def sit(
        self,
        game: str,
        options: Options | None = None,
        *,
        seats: int | None = None,
        ordinary: bool = False,
    ) -> str:
        """With `ordinary`, only at a live table with ordinary options, as "Play now" does."""
        seated = await self.request(
            "sit", game=game, options=options, seats=seats, ordinary=ordinary
        )
        return seated["room"]

    async def join(self, room: str, *, password: str | None = None, watch: bool = False) -> None:
        await self.request("join", room=room, password=password, watch=watch)

    async def set_options(self, options: Options) -> None:
        await self.request("set_options", options=options)

    async def add_bot(self, level: str) -> None:
        await self.request("add_bot", level=level)

    async def remove(self, seat: int) -> None:
        await self.request("remove", seat=seat)

    async def remove_watcher(self, name: str) -> None:
        await self.request("remove", watcher=name)

    async def allow(self, name: str) -> None:
        """Let someone who was removed come back."""
        await self.request("allow", name=name)

    async def start(self) -> None:
        await self.request("start")

    async def act(self, prompt: int, action: Action) -> None:
        await self.request("act", prompt=prompt, action=action)

    async def hint(self, prompt: int, *, symbols: bool = False) -> Hint:
        """The next hint for your open decision. With `symbols` it has 7♥ and ×, not 7H and *."""
        reply = await self.request("hint", prompt=prompt, symbols=symbols)
        return {"hint": reply["hint"], "stage": reply["stage"], "stages": reply["stages"]}

    async def chat(self, text: str) -> None:
        await self.request("chat", text=text)

    async def leave(self) -> None:
        await self.request("leave")

    async def history(
        self,
        *,
        since: float | None = None,
        player: str | None = None,
        before: str | None = None,
        limit: int | None = None,
    ) -> list[Summary]:
        found = await self.request(
            "history", since=since, player=player, before=before, limit=limit
        )
        return found["games"]

    async def replay(self, record: str) -> Record:
        return (await self.request("replay", record=record))["record"]

    async def steps(self, record: str) -> list[ReplayStep]:
        """The deal and each move of a game that has ended, with every seat's view after it."""
        steps: list[ReplayStep] = []
        while True:
            page = await self.request("replay", record=record, views=True, offset=len(steps))
            if not page.get("steps"):
                raise HallError("unknown_type", tr("This hall is too old to give a game's steps."))
            steps += page["steps"]
            if page.get("next") is None:
                return steps

    async def review(
        self, record: str | None = None, *, symbols: bool = False
    ) -> list[ReviewedRound]:
        """A game that has ended, round by round and in words: by default your room's last."""
        return (await self.request("review", record=record, symbols=symbols))["rounds"]

    async def leaderboard(
        self, game: str | None = None, *, limit: int | None = None
    ) -> list[Rating]:
        return (await self.request("leaderboard", game=game, limit=limit))["ratings"]


def connect(
    address: str,
    name: str,
    *,
    password: str | None = None,
    token: str | None = None,
    bot: bool = True,
    hold: bool = False,
    host_key: str | None = None,
    can: Iterable[str] = (),
    language: str | None = None,
) -> AbstractAsyncContextManager[Connection]:
    """Use it with `async with`. `address` is `HOST` or `HOST:PORT`.

    With `hold`, your seat is kept for some minutes if the connection drops between games.
    `host_key`, `can` and `language` are those of the protocol's `hello`.
    """
    route = Route.to(read_address(address), password=password)
    route.host_key, route.language = host_key, language
    route.can = [can] if isinstance(can, str) else [*can]
    return connect_through(Greeter(route, name, token, bot=bot, hold=hold))


@asynccontextmanager
async def connect_through(
    greeter: Greeter, on_push: Callable[[Push], None] | None = None
) -> AsyncGenerator[Connection]:
    """With `on_push`, pushes go there as they come, and iterating only waits for the end."""
    pushes = asyncio.Queue[Push | None]()
    reconnector = Reconnector(greeter, on_push or pushes.put_nowait)
    try:
        ended = await reconnector.open()
        ended.add_done_callback(lambda _: pushes.put_nowait(None))
        try:
            yield Connection(reconnector, pushes, ended)
        finally:
            ended.cancel()
    finally:
        await greeter.close()

"""The public library's `Connection`: a typed method for each request, and the pushes."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any, TypedDict

from ...engine.description import GameInfo
from ...engine.game import Action, Options
from ...engine.replay import ReviewedRound
from ...language import tr
from ...protocol.frames import Message
from ...protocol.messages import HallInfo, Rating, Record, ReplayStep, RoomInfo, Summary
from ..errors import HallError
from .reconnect import Push, Reconnector


class Hint(TypedDict):
    """A hint's text, and which of the `stages` hints it is, counting from 1."""

    hint: str
    stage: int
    stages: int


class Connection:
    """A player's connection to a hall. A request that is refused or lost raises `HallError`."""

    def __init__(
        self,
        reconnector: Reconnector,
        pushes: asyncio.Queue[Push | None],
        reconnect_task: asyncio.Task[HallError],
    ):
        self._reconnector = reconnector
        # None in this queue marks the end of the connection.
        self._pushes = pushes
        self._reconnect_task = reconnect_task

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
        """Yield every push in order. Raise `HallError` if reconnecting has become impossible."""
        while push := await self._pushes.get():
            yield push
        self._pushes.put_nowait(None)  # so that any other loop over this connection ends too
        if not self._reconnect_task.cancelled():
            raise self._reconnect_task.result()

    async def request(self, type: str, **fields: Any) -> Message:
        """Send any request, and return its `ok`."""
        return await self._reconnector.request({"type": type, **fields})

    async def games(self) -> list[GameInfo]:
        """Return the hall's games, each with its rules, options and bots' levels."""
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
        """Sit down at an open table of `game`, or open one. Return the room's code.

        With `ordinary`, choose only a live table with ordinary options, as "Play now" does.
        """
        reply = await self.request(
            "sit", game=game, options=options, seats=seats, ordinary=ordinary
        )
        return reply["room"]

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
        """Return the next hint for your move. With `symbols` it has 7♥ and ×, not 7H and *."""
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
        reply = await self.request(
            "history", since=since, player=player, before=before, limit=limit
        )
        return reply["games"]

    async def replay(self, record: str) -> Record:
        return (await self.request("replay", record=record))["record"]

    async def steps(self, record: str) -> list[ReplayStep]:
        """Return the deal and each move of a finished game, with every seat's view after it."""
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
        """Return a finished game round by round, in words: by default your room's last."""
        return (await self.request("review", record=record, symbols=symbols))["rounds"]

    async def leaderboard(
        self, game: str | None = None, *, limit: int | None = None
    ) -> list[Rating]:
        return (await self.request("leaderboard", game=game, limit=limit))["ratings"]

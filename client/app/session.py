"""The people at one keyboard in one hall: a connection and a model for each, and one log."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from typing import Self

from ...engine.game import Action
from ...protocol.messages import RoomInfo
from ..errors import HallError, Quit, check_hall_data
from ..games.presenter import Attempt
from ..net.connection import Connection
from ..net.deal_check import DealChecked
from ..net.endpoint import Endpoint
from ..net.reconnect import Push
from .language import chosen_tag
from .model import Model, Note

LOG_LINES = 200
GOODBYE_SECONDS = 1
# What the hall may count on a screen to do.
CAN = ("notice", "meet", "hint", "switch")


class Session:
    """`changed` is called after everything that a screen may have to show."""

    def __init__(self, endpoint: Endpoint, symbols: bool, changed: Callable[[], None]) -> None:
        self.endpoint = endpoint
        self.symbols = symbols
        self.changed = changed
        self.players: dict[Model, Connection] = {}
        self.log = deque[Note](maxlen=LOG_LINES)
        # Set by whoever wants each note as it comes.
        self.noted: Callable[[Note], None] = lambda _: None
        # Told of a notice, which must be seen on whichever screen is up.
        self.notify: Callable[[str], None] = lambda _: None
        # A hall of our own that nobody else knows of.
        self.private = False
        # Lines for the lobby and the waiting room: how others join, or how to come back.
        self.invitation: list[str] = []
        # Whether the hall should keep our seats for a while if we are cut off between games.
        self.hold = False
        self._ended: BaseException | None = None
        self._open = AsyncExitStack()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, kind: type[BaseException] | None, *_: object) -> None:
        async with self._open:
            # In a game the seat waits for its player. Between games it would only be in the way.
            meant = kind is None or issubclass(kind, Quit)
            if meant and self.hold and self.players and self._between_games:
                with suppress(HallError, TimeoutError):
                    await asyncio.wait_for(self.leave(), GOODBYE_SECONDS)

    async def enter(self, name: str, shared: bool = False, token: str | None = None) -> None:
        model, first = Model(self.symbols, you=not shared), not self.players

        def heard(push: Push) -> None:
            try:
                with check_hall_data():
                    notes = model.take(push)
            except HallError as problem:
                self._end(problem)
                return
            # The others at this keyboard hear the same, but each checks the deal for itself.
            for note in notes:
                if first or (push["type"] == "deal_check" and note.kind == "warning"):
                    self._note(note)
            self.changed()

        self.endpoint.can = CAN
        self.endpoint.language = chosen_tag() or self.endpoint.language
        entering = self.endpoint.enter(name, False, token, heard, hold=self.hold)
        hall = await self._open.enter_async_context(entering)
        self.players[model] = hall
        self._open.callback(asyncio.create_task(self._watch(hall)).cancel)

    @property
    def model(self) -> Model:
        """The first player's, which has all that is public."""
        return next(iter(self.players))

    @property
    def hall(self) -> Connection:
        """The connection of the room's owner if that is one of us, else the first."""
        return self.players[next((model for model in self.players if model.owns), self.model)]

    @property
    def watching(self) -> list[str]:
        """The watchers' names. Like those of the `barred`, only a room's owner is told them."""
        return [name for room in self._rooms for name in room.get("watching", [])]

    @property
    def barred(self) -> list[str]:
        return [name for room in self._rooms for name in room.get("barred", [])]

    @property
    def owns(self) -> bool:
        return any(model.owns for model in self.players)

    @property
    def in_charge(self) -> bool:
        """As the room's owner, or as the host. Nobody is, of a meet's table or the day's."""
        room = self.model.room
        if not room or room.get("meet") or room.get("day"):
            return False
        return self.owns or self.hall.is_host

    @property
    def deal(self) -> DealChecked | None:
        """The worst that any of us has found."""
        found = [model.deal for model in self.players if model.deal]
        return next((deal for deal in found if deal["verdict"] == "failed"), self.model.deal)

    @property
    def shared(self) -> bool:
        return len(self.players) > 1

    @property
    def in_turn(self) -> Model | None:
        """The player at this keyboard whom the game is waiting for."""
        first = self.model
        if not (first.playing and first.state):
            return None
        seats = first.presenter.to_move(first.state["view"])
        return next((model for model in self.players if model.seat in seats), None)

    @property
    def deciding(self) -> Model | None:
        return model if (model := self.in_turn) and model.legal else None

    def others_seated(self) -> dict[str, int]:
        """The seats of those who are not at this keyboard, by name."""
        seats = self.model.room["seats"] if self.model.room else []
        ours = [room.get("you") for room in self._rooms]
        return {
            seat["name"]: number
            for number, seat in enumerate(seats)
            if number not in ours and not seat.get("left")
        }

    def tell(self, news: str) -> None:
        self._note(Note("news", news))

    def check(self) -> None:
        """Raise why the session cannot go on, if it cannot."""
        if self._ended:
            raise self._ended

    async def act(self, model: Model, prompt: int, action: Action) -> None:
        """Make a move, or raise `HallError`. A formality, such as DRAW, is made for all of us."""
        model.answered, table = prompt, model.presenter(model.scene)
        formality = action["type"] in model.presenter.game.formalities
        others = [each for each in self.players if each is not model] if formality else []
        try:
            await self._catch_up()
            asked = [(each, each.prompt) for each in others if action in each.legal]
            for each, number in asked:
                each.answered = number
            await self.players[model].act(prompt, action)
            if remark := table.remark(action):
                self._note(Note("warning", remark))
            for each, number in asked:
                await self.players[each].act(number or 0, action)
            await self._catch_up()
        except HallError as problem:
            if isinstance(action, Attempt) and problem.code == "wrong_answer":
                raise HallError(problem.code, action.why, problem.reason) from None
            raise
        finally:
            for each in (model, *others):
                if each is not model or each.answered == prompt:
                    each.answered = None
            self.changed()

    async def say(self, text: str) -> None:
        await self.players[self.in_turn or self.model].chat(text)

    async def leave(self) -> None:
        for model, hall in self.players.items():
            try:
                await hall.leave()
            except HallError as problem:
                if problem.code != "not_in_room":
                    raise
            model.leave_room()
        self.log.clear()

    async def start(self) -> None:
        if (meet := self.model.meet) and self.hall.is_host:
            await self.hall.request("steer", meet=meet["meet"], do="start")
            return
        await self._catch_up()  # so that all our salts are in
        await self.hall.start()
        await self._catch_up()

    @property
    def _between_games(self) -> bool:
        return bool(self.model.room) and not (self.model.playing or self.model.meet)

    @property
    def _rooms(self) -> list[RoomInfo]:
        """Our room, as each of us is told of it."""
        return [model.room for model in self.players if model.room]

    def _note(self, note: Note) -> None:
        self.log.append(note)
        if note.kind == "notice":
            self.notify(note.text)
        else:
            self.noted(note)

    async def _catch_up(self) -> None:
        """Each connection hears of a move in its own time; after a ping, it has."""
        if self.shared:
            await asyncio.gather(*(hall.request("ping") for hall in self.players.values()))

    async def _watch(self, hall: Connection) -> None:
        try:
            async for _ in hall:
                pass
        except Exception as problem:
            self._end(problem)

    def _end(self, why: Exception) -> None:
        self._ended = why
        self.changed()

"""A bot without a screen: a client that finds its table and plays by a level or a strategy."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from ...engine.game import Action, Game, Options, Plan
from ...engine.registry import GAMES
from ...language import join_and, tr, tr_count
from ...protocol.messages import Left, RoomInfo, RoomPush, State
from ...protocol.text import parse_room_code
from ..errors import HallError
from ..net.connection import Connection
from ..threads import run_in_daemon_thread
from .strategies import Strategy, StrategyError
from .strategies.strategy import refused

# JOINED

KNOCK_SECONDS = 1


@dataclass
class Orders:
    """Where to sit (a `room`, or any table of a `game`), and for how long."""

    room: str | None = None
    room_password: str | None = None
    game: str | None = None
    options: Options = field(default_factory=Options)
    seats: int = 2
    games: int | None = None

    def allow(self, room: RoomInfo) -> bool:
        if self.game not in (None, room["game"]) or room["game"] not in GAMES:
            return False
        game = GAMES[room["game"]]
        there, wanted = room["options"], game.fill_options(self.options)
        return all(
            game.value_of(name, there) == game.value_of(name, wanted) for name in self.options
        )


async def take_seat(hall: Connection, orders: Orders, say: Callable[[str], None]) -> str:
    """Keep the seat of an earlier run if it is the right one, or take another. Returns which."""
    told = False
    while True:
        try:
            return await _take_seat(hall, orders)
        except HallError as problem:
            if problem.code != "wait_for_host":
                raise
            if not told:
                say(problem.message)
            told = True
        await asyncio.sleep(KNOCK_SECONDS)


async def _take_seat(hall: Connection, orders: Orders) -> str:
    code = orders.room and parse_room_code(orders.room)
    rooms = {room["room"]: room for room in await hall.rooms()}
    if code in rooms and not orders.allow(rooms[code]):
        problem = tr("Room {room} has another game or other options: give --room alone.", room=code)
        raise HallError("bad_option", problem)
    if code and code in rooms and "meet" in rooms[code]:
        await _enter_meet(hall, code)
        return tr("takes part in {meet}", meet=code)
    if hall.room:
        fits = hall.room not in rooms or orders.allow(rooms[hall.room])
        if fits and code in (None, hall.room):
            return tr("back in room {room}", room=hall.room)
        await hall.leave()
    if code:
        await hall.join(code, password=orders.room_password)
    elif orders.room_password:
        await _sit_behind_a_password(hall, orders, list(rooms.values()))
    else:
        await hall.sit(orders.game or "", orders.options, seats=orders.seats)
    return tr("sat down in room {room}", room=hall.room)


async def _enter_meet(hall: Connection, code: str) -> None:
    """Without leaving first, since the seat that it has may be in this meet."""
    try:
        await hall.join(code)
    except HallError as problem:
        if problem.code != "already_in_room":
            raise
        await hall.leave()
        await hall.join(code)


async def _sit_behind_a_password(hall: Connection, orders: Orders, rooms: list[RoomInfo]) -> None:
    """Try only the tables that other bots may have opened: wrong guesses are limited."""
    for room in rooms:
        short = len(room["seats"]) < orders.seats and all(seat["bot"] for seat in room["seats"])
        if short and room["locked"] and orders.allow(room):
            with suppress(HallError):
                return await hall.join(room["room"], password=orders.room_password)
    await hall.create(orders.game or "", orders.options, password=orders.room_password)
    return None


# JOINED

# Before it starts a game as the owner: time for the others' salts, or for people to look up.
PAUSE_AMONG_BOTS = 0.1
PAUSE_AMONG_PEOPLE = 4
# After a game with people, who want to read its result first.
PAUSE_FOR_THE_RESULT = 20
RETRY_SECONDS = 1
LONGEST_RETRY = 8
# What may well succeed a little later.
PASSING = ("disconnected", "shutdown", "already_started", "rate_limited")


def can_follow(brain: str | Strategy, orders: Orders) -> tuple[str, ...]:
    """What to say in `hello`. A level plays any game, but a strategy is written for one."""
    plays_any = isinstance(brain, str) and not (orders.game or orders.options)
    return ("meet", "hint", "switch") if plays_any else ("meet", "hint")


class HeadlessBot:
    """`brain` is a level or a strategy. `say` gets what it has to tell, `warn` what went wrong."""

    def __init__(
        self,
        hall: Connection,
        brain: str | Strategy,
        orders: Orders,
        say: Callable[[str], None],
        warn: Callable[[str], None],
    ) -> None:
        self.hall = hall
        self.brain = brain
        self.orders = orders
        self.say = say
        self.warn = warn
        self._played = 0
        self._in_a_meet = False
        self._one_game_only = "switch" not in can_follow(brain, orders)
        self._last_players: set[str] = set()
        self._announced = False
        self._plan: asyncio.Future[Plan] | None = None
        self._prompt: int | None = None
        self._asked_at = 0.0
        self._thinking = asyncio.Lock()
        self._called_slow = False

    async def sit_down(self) -> None:
        self.say(await take_seat(self.hall, self.orders, self.say))

    async def play(self) -> None:
        """Until its games are played. Raises `HallError` if it is put out or cannot go on."""
        room: RoomPush | None = None
        outcome = ""
        doing: asyncio.Task[None] | None = None
        try:
            async for push in self.hall:
                next_up = None
                if push["type"] == "room":
                    self._in_a_meet = "meet" in push
                    if self._one_game_only:
                        self.orders.game = self.orders.game or push["game"]
                # What is still queued of a room that it has left is passed over.
                if push["type"] == "room" and push["room"] == self.hall.room:
                    room = push
                    if self._is_stranded(room):
                        with suppress(HallError):
                            await self.hall.leave()
                        await self._sit_down_again()
                    elif room["status"] != "playing":
                        next_up = self._start(room)
                elif push["type"] == "state" and room and room["status"] == "playing":
                    outcome = _outcome(push)
                    self._last_players, self._announced = set(push["names"]), False
                    next_up = self._move(room, push)
                elif push["type"] == "deal_check":
                    report = self.warn if push["verdict"] == "failed" else self.say
                    report(f"{outcome} {push['message']}".strip())
                    self._played += bool(outcome)
                    if self._played == self.orders.games:
                        return
                elif push["type"] == "left":
                    if not await self._goes_on_after(push):
                        return
                elif push["type"] == "link":
                    self.warn(push["message"])
                if next_up:
                    if doing:
                        doing.cancel()
                    doing = asyncio.create_task(next_up)
                    await asyncio.sleep(0)  # a task that is cancelled unstarted leaves a warning
        finally:
            for task in filter(None, (doing, self._plan)):
                task.cancel()

    async def _goes_on_after(self, left: Left) -> bool:
        self._prompt = None
        if left["code"] == "moved":
            return True
        if left["code"] == "closed" and self._in_a_meet:
            self.say(left["message"])
            return False
        if left["code"] != "away":
            raise HallError(left["code"], left["message"])
        try:
            await self._sit_down_again()
        except HallError as problem:
            if problem.code != "bad_option":
                raise
            self.say(tr("left, since the room has changed to another game"))
            return False
        return True

    def _is_stranded(self, room: RoomPush) -> bool:
        """The others have gone, and another bot may be just as alone at another table."""
        alone = len(room["seats"]) == 1 < self.orders.seats
        return alone and room["status"] == "over" and not self.orders.room

    async def _sit_down_again(self) -> None:
        self._prompt = None
        pauses = _pauses()
        while not self.hall.room:
            try:
                return await self.sit_down()
            except HallError as problem:
                if problem.code == "no_such_room":
                    raise HallError("closed", tr("The room has closed meanwhile.")) from None
                if problem.code not in PASSING:
                    raise
                await asyncio.sleep(next(pauses))
        return None

    async def _start(self, room: RoomPush) -> None:
        if room["owner"] != room["you"]:
            return None
        if (missing := self.orders.seats - len(room["seats"])) > 0:
            return self.say(
                tr_count("waiting for {count} more", "waiting for {count} more", missing)
            )
        people = {seat["name"] for seat in room["seats"] if not seat["bot"]}
        if room["status"] == "over" and people & self._last_players:
            await self._announce_the_rematch()
            await asyncio.sleep(PAUSE_FOR_THE_RESULT)
        else:
            await asyncio.sleep(PAUSE_AMONG_PEOPLE if people else PAUSE_AMONG_BOTS)
        for pause in _pauses():
            with suppress(HallError):
                return await self.hall.start()
            await asyncio.sleep(pause)
        return None

    async def _announce_the_rematch(self) -> None:
        if self._announced:
            return
        self._announced = True
        with suppress(HallError):  # chat may be off
            await self.hall.chat(
                tr_count(
                    "Next game in {count} second.",
                    "Next game in {count} seconds.",
                    PAUSE_FOR_THE_RESULT,
                )
            )

    async def _move(self, room: RoomPush, state: State) -> None:
        """Each new state starts this again, since a bot hurries once no person is left to play."""
        prompt, view, game = state.get("prompt"), state["view"], GAMES[room["game"]]
        if prompt is None:
            return
        now = asyncio.get_running_loop().time
        if prompt != self._prompt or self._plan is None:
            self._prompt, self._asked_at = prompt, now()
            self._plan = asyncio.create_task(self._think(game, state))
        action, seconds = await asyncio.shield(self._plan)
        people = [number for number, seat in enumerate(room["seats"]) if not seat["bot"]]
        wait = self._asked_at + game.pace(seconds, view, people) - now() if seconds else 0
        await asyncio.sleep(RETRY_SECONDS if room.get("paused") else wait)
        if problem := await self._send(prompt, action):
            self._blame(refused(action, problem))
            await self._send(prompt, game.fallback(view, state["legal"]))

    async def _think(self, game: type[Game], state: State) -> Plan:
        brain, view, legal = self.brain, state["view"], state["legal"]
        if isinstance(brain, str):
            return game.plan(brain, view, legal, Random())
        if self._thinking.locked() and not self._called_slow:
            self._called_slow = True
            self._blame("it was still thinking when the table had moved on")
        # In a thread, so that the heartbeat goes on; and one call at a time, however slow it is.
        async with self._thinking:
            self._called_slow = False
            try:
                if state["prompt"] == self._prompt:
                    return Plan(await run_in_daemon_thread(lambda: brain.choose(view, legal)), 0)
            except StrategyError as problem:
                self.warn(str(problem))
        return Plan(game.fallback(view, legal), 0)

    def _blame(self, problem: str) -> None:
        self.warn(problem if isinstance(self.brain, str) else self.brain.blame(problem))

    async def _send(self, prompt: int, action: Action) -> str | None:
        """Say what was wrong with the move, if anything. After a hitch the state comes again."""
        try:
            await self.hall.act(prompt, action)
        except HallError as problem:
            if problem.code in ("illegal_move", "wrong_answer", "bad_request"):
                return problem.message
        return None


def _pauses() -> Iterator[float]:
    pause = RETRY_SECONDS
    while True:
        yield pause
        pause = min(2 * pause, LONGEST_RETRY)


def _outcome(state: State) -> str:
    if not (result := state.get("result")):
        return ""
    winners = [name for seat, name in enumerate(state["names"]) if seat in result["winners"]]
    if not winners:
        return tr("game over, won by nobody.")
    return tr("game over, won by {winners}.", winners=join_and(winners))

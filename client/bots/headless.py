"""A bot without a screen: a client that finds its table and plays by a level or a strategy."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from ...engine.game import Action, Game, Options, Plan, View
from ...engine.kit.kit_game import KitGame
from ...engine.registry import GAMES
from ...engine.thinking import Question, Thinker, needs_thinker, think_at_once
from ...language import join_and, tr, tr_count
from ...protocol.messages import Left, RoomInfo, RoomPush, State
from ...protocol.text import parse_room_code
from ..errors import HallError
from ..net.connection import Connection
from ..threads import run_in_daemon_thread
from .strategies import Strategy, StrategyError
from .strategies.strategy import describe_refusal

# How long a bot that owns a room waits before it starts a game. Other bots need time to send
# their salts, people to look up, and people who have just played to read the result.
START_DELAY_WITH_BOTS_SECONDS = 0.1
START_DELAY_WITH_PEOPLE_SECONDS = 4
REMATCH_DELAY_SECONDS = 20
# The same, for a disconnected player to come back, as after a restart of the hall.
START_DELAY_WITH_ABSENT_SECONDS = 20
RETRY_SECONDS = 1
MAX_RETRY_SECONDS = 8
# A request that fails with one of these may succeed a little later.
TEMPORARY_CODES = ("disconnected", "shutdown", "already_started", "rate_limited")

Sleep = Callable[[float], Awaitable[None]]


@dataclass(frozen=True)
class BotSettings:
    """Where a bot sits (in `room`, or at any table of `game`), and how long it stays."""

    room: str | None = None
    room_password: str | None = None
    game: str | None = None
    options: Options = field(default_factory=Options)
    # As a room's owner, it starts once this many seats are filled.
    seats: int = 2
    # It exits after this many games. None means never.
    games: int | None = None

    def match(self, room: RoomInfo) -> bool:
        """Return whether the room has the game and the options that were asked for."""
        if self.game not in (None, room["game"]):
            return False
        if room["game"] not in GAMES:
            return self.options.items() <= room["options"].items()
        game = GAMES[room["game"]]
        actual, wanted = room["options"], game.fill_options(self.options)
        return all(
            game.option_value(name, actual) == game.option_value(name, wanted)
            for name in self.options
        )


def capabilities(level_or_strategy: str | Strategy, settings: BotSettings) -> tuple[str, ...]:
    """Return the `can` of a bot's `hello`. A level can switch games, but a strategy plays one."""
    plays_any_game = isinstance(level_or_strategy, str) and not (settings.game or settings.options)
    return ("meet", "hint", "switch") if plays_any_game else ("meet", "hint")


class HeadlessBot:
    """One bot at a hall: call `sit_down`, then `play`.

    It reports its progress to the callback `say`, and what goes wrong to `warn`.
    """

    def __init__(
        self,
        hall: Connection,
        level_or_strategy: str | Strategy,
        settings: BotSettings,
        say: Callable[[str], None],
        warn: Callable[[str], None],
        *,
        sleep: Sleep = asyncio.sleep,
        thinker: Thinker = think_at_once,
    ) -> None:
        self.hall = hall
        self._level_or_strategy = level_or_strategy
        self._settings = settings
        self._say = say
        self._warn = warn
        self._sleep = sleep
        self._thinker = thinker
        self._can_switch_games = "switch" in capabilities(level_or_strategy, settings)
        self._room: RoomPush | None = None
        self._in_meet = False
        self._games_played = 0
        # Of the latest state: who has won (empty until the game is over), and who is playing.
        self._result_text = ""
        self._last_players: set[str] = set()
        self._rematch_announced = False
        # Waits, and then starts a game or sends a move. A newer push replaces it.
        self._task: asyncio.Task[None] | None = None
        # The prompt to answer, when it came, and the move that is being chosen for it.
        self._prompt: int | None = None
        self._prompted_at = 0.0
        self._plan: asyncio.Future[Plan] | None = None
        self._strategy_lock = asyncio.Lock()
        self._reported_slow = False

    async def sit_down(self) -> None:
        """Take a seat. In a locked hall, retry until the host lets the bot in."""
        reported_waiting = False
        while True:
            try:
                if self._settings.game not in (None, *GAMES):
                    self._settings = await _adapt_to_halls_game(self.hall, self._settings)
                needs_rules = isinstance(self._level_or_strategy, str)
                return self._say(await _take_seat(self.hall, self._settings, needs_rules))
            except HallError as error:
                if error.code != "wait_for_host":
                    raise
                if not reported_waiting:
                    self._say(error.message)
                reported_waiting = True
            await self._sleep(RETRY_SECONDS)

    async def play(self) -> None:
        """Play until its games are done. Raise `HallError` if it is removed or cannot go on."""
        try:
            async for push in self.hall:
                if push["type"] == "room":
                    await self._on_room(push)
                elif push["type"] == "state":
                    await self._on_state(push)
                elif push["type"] == "deal_check":
                    report = self._warn if push["verdict"] == "failed" else self._say
                    report(f"{self._result_text} {push['message']}".strip())
                    self._games_played += bool(self._result_text)
                    self._result_text = ""
                    if self._games_played == self._settings.games:
                        return
                elif push["type"] == "left":
                    if not await self._on_left(push):
                        return
                elif push["type"] == "link":
                    self._warn(push["message"])
        finally:
            for task in filter(None, (self._task, self._plan)):
                task.cancel()

    async def _on_room(self, room: RoomPush) -> None:
        self._in_meet = "meet" in room
        if not (self._can_switch_games or self._settings.game):
            self._settings = replace(self._settings, game=room["game"])
        if room["room"] != self.hall.room:
            return  # a push that was still queued when the bot left that room
        if isinstance(self._level_or_strategy, str):
            _check_installed(room["game"])
        self._room = room
        if self._is_left_alone(room):
            # Another bot may be just as alone at another table, so look for one.
            with suppress(HallError):
                await self.hall.leave()
            await self._sit_down_again()
        elif room["status"] != "playing":
            await self._replace_task(self._start_if_owner(room))

    async def _on_state(self, state: State) -> None:
        if self._room and self._room["status"] == "playing":
            self._result_text = _describe_result(self._room["game"], state)
            self._last_players, self._rematch_announced = set(state["names"]), False
            await self._replace_task(self._move(self._room, state))

    async def _on_left(self, left: Left) -> bool:
        """Sit down again if that is possible, and return whether the bot plays on."""
        self._prompt = None
        if left["code"] == "moved":
            return True
        if left["code"] == "closed" and self._in_meet:
            self._say(left["message"])
            return False
        if left["code"] != "away":
            raise HallError(left["code"], left["message"])
        try:
            await self._sit_down_again()
        except HallError as error:
            if error.code != "bad_option":
                raise
            self._say(tr("left, since the room has changed to another game"))
            return False
        return True

    async def _replace_task(self, coroutine: Coroutine[Any, Any, None]) -> None:
        if self._task:
            self._task.cancel()
        self._task = asyncio.create_task(coroutine)
        await asyncio.sleep(0)  # let it start: Python warns of a coroutine cancelled before that

    def _is_left_alone(self, room: RoomPush) -> bool:
        alone = len(room["seats"]) == 1 < self._settings.seats
        return alone and room["status"] == "over" and not self._settings.room

    async def _sit_down_again(self) -> None:
        self._prompt = None
        delays = _retry_delays()
        while not self.hall.room:
            try:
                return await self.sit_down()
            except HallError as error:
                if error.code == "no_such_room":
                    raise HallError("closed", tr("The room has closed meanwhile.")) from None
                if error.code not in TEMPORARY_CODES:
                    raise
                await self._sleep(next(delays))
        return None

    async def _start_if_owner(self, room: RoomPush) -> None:
        if room["owner"] != room["you"]:
            return
        if (missing := self._settings.seats - len(room["seats"])) > 0:
            self._say(tr_count("waiting for {count} more", "waiting for {count} more", missing))
            return
        people = {seat["name"] for seat in room["seats"] if not seat["bot"]}
        if room["status"] == "over" and people & self._last_players:
            await self._announce_rematch()
            await self._sleep(REMATCH_DELAY_SECONDS)
        elif not all(seat["connected"] for seat in room["seats"]):
            await self._sleep(START_DELAY_WITH_ABSENT_SECONDS)
        elif people:
            await self._sleep(START_DELAY_WITH_PEOPLE_SECONDS)
        else:
            await self._sleep(START_DELAY_WITH_BOTS_SECONDS)
        for delay in _retry_delays():
            with suppress(HallError):
                await self.hall.request("start", games_played=room.get("games_played", 0))
                return
            await self._sleep(delay)

    async def _announce_rematch(self) -> None:
        if self._rematch_announced:
            return
        self._rematch_announced = True
        message = tr_count(
            "Next game in {count} second.", "Next game in {count} seconds.", REMATCH_DELAY_SECONDS
        )
        with suppress(HallError):  # chat may be off
            await self.hall.chat(message)

    async def _move(self, room: RoomPush, state: State) -> None:
        """Choose a move, wait out the level's thinking time, and send it.

        Each new state restarts this, since a bot hurries once no person is left to wait for. The
        move itself is chosen only once for each prompt.
        """
        prompt, view, game = state.get("prompt"), state["view"], GAMES.get(room["game"])
        if prompt is None:
            return
        now = asyncio.get_running_loop().time
        if prompt != self._prompt or self._plan is None:
            self._prompt, self._prompted_at = prompt, now()
            self._plan = asyncio.create_task(self._choose_move(game, state))
        action, seconds = await asyncio.shield(self._plan)
        people = [number for number, seat in enumerate(room["seats"]) if not seat["bot"]]
        delay = 0
        if game and seconds:
            delay = self._prompted_at + game.bot_delay(seconds, view, people) - now()
        await self._sleep(RETRY_SECONDS if room.get("paused") else delay)
        if refusal := await self._send_move(prompt, action):
            self._report_fault(describe_refusal(action, refusal))
            await self._send_move(prompt, _default_move(game, view, state["legal"]))

    async def _choose_move(self, game: type[Game] | None, state: State) -> Plan:
        view, legal = state["view"], state["legal"]
        if isinstance(self._level_or_strategy, str):
            assert game
            return await self._plan_by_level(game, self._level_or_strategy, state)
        strategy = self._level_or_strategy
        if self._strategy_lock.locked() and not self._reported_slow:
            self._reported_slow = True
            self._report_fault("it was still thinking when the table had moved on")
        # A strategy runs in a thread, so that pings go on, and never twice at once.
        async with self._strategy_lock:
            self._reported_slow = False
            try:
                if state["prompt"] == self._prompt:
                    return Plan(await run_in_daemon_thread(lambda: strategy.choose(view, legal)), 0)
            except StrategyError as error:
                self._warn(str(error))
        return Plan(_default_move(game, view, legal), 0)

    async def _plan_by_level(self, game: type[Game], level: str, state: State) -> Plan:
        view, legal, rng = state["view"], state["legal"], Random()
        if not needs_thinker(game, level, legal):
            return game.plan(level, view, legal, rng)
        question = Question(game.name, game.rules_version, level, view, legal, str(rng.random()))
        answer = self._thinker(question, self, lambda: state["prompt"] == self._prompt)
        try:
            return await asyncio.wrap_future(answer) or Plan(game.fallback(view, legal), 0)
        except Exception as error:  # the fault of a plug-in, whose `fallback` may share it
            self._warn(f"{game.name}: {error}")
            return Plan(legal[0], 0)

    async def _send_move(self, prompt: int, action: Action) -> str | None:
        """Return the hall's message if the move itself was wrong.

        Other errors, such as a dropped connection, need no retry: the state is sent again.
        """
        try:
            await self.hall.act(prompt, action)
        except HallError as error:
            if error.code in ("illegal_move", "wrong_answer", "bad_request"):
                return error.message
        return None

    def _report_fault(self, problem: str) -> None:
        if isinstance(self._level_or_strategy, str):
            self._warn(problem)
        else:
            self._warn(self._level_or_strategy.with_location(problem))


def _default_move(game: type[Game] | None, view: View, legal: list[Action]) -> Action:
    """Return the time-out move or, in a game that only the hall has, the first legal one."""
    return game.fallback(view, legal) if game else legal[0]


def _check_installed(game: str) -> None:
    if game not in GAMES:
        message = tr("Only the hall has {game}: install it here, or give --strategy.", game=game)
        raise HallError("bad_option", message)


async def _adapt_to_halls_game(hall: Connection, settings: BotSettings) -> BotSettings:
    """Take the name and the fewest seats of a game that is not installed from the hall."""
    typed = (settings.game or "").casefold()
    for game in await hall.games():
        if typed in (game["game"], game["title"].casefold()):
            return replace(settings, game=game["game"], seats=max(settings.seats, game["seats"][0]))
    return settings


async def _take_seat(hall: Connection, settings: BotSettings, needs_rules: bool) -> str:
    """Keep the seat of an earlier run if it fits, or take another. Return a message on which."""
    code = settings.room and parse_room_code(settings.room)
    rooms = {room["room"]: room for room in await hall.rooms()}
    if code in rooms and needs_rules:
        _check_installed(rooms[code]["game"])
    if code in rooms and not settings.match(rooms[code]):
        message = tr("Room {room} has another game or other options: give --room alone.", room=code)
        raise HallError("bad_option", message)
    if code and code in rooms and "meet" in rooms[code]:
        await _join_meet(hall, code)
        return tr("takes part in {meet}", meet=code)
    if hall.room:
        fits = hall.room not in rooms or settings.match(rooms[hall.room])
        if fits and code in (None, hall.room):
            return tr("back in room {room}", room=hall.room)
        await hall.leave()
    if code:
        await hall.join(code, password=settings.room_password)
    elif settings.room_password:
        await _sit_in_locked_room(hall, settings, list(rooms.values()))
    else:
        await hall.sit(settings.game or "", settings.options, seats=settings.seats)
    return tr("sat down in room {room}", room=hall.room)


async def _join_meet(hall: Connection, code: str) -> None:
    """Join, and leave the current room only if the hall demands it: it may be in this meet."""
    try:
        await hall.join(code)
    except HallError as error:
        if error.code != "already_in_room":
            raise
        await hall.leave()
        await hall.join(code)


async def _sit_in_locked_room(
    hall: Connection, settings: BotSettings, rooms: list[RoomInfo]
) -> None:
    """Join a room that has our password, or create one."""
    for room in rooms:
        # Wrong passwords are rate-limited, so try only rooms that other bots may have opened.
        seats = room["seats"]
        bots_are_waiting = len(seats) < settings.seats and all(seat["bot"] for seat in seats)
        if bots_are_waiting and room["locked"] and settings.match(room):
            with suppress(HallError):
                await hall.join(room["room"], password=settings.room_password)
                return
    await hall.create(settings.game or "", settings.options, password=settings.room_password)


def _retry_delays() -> Iterator[float]:
    delay = RETRY_SECONDS
    while True:
        yield delay
        delay = min(2 * delay, MAX_RETRY_SECONDS)


def _describe_result(game: str, state: State) -> str:
    if not (result := state.get("result")):
        return ""
    seats = GAMES.get(game, KitGame if "scores" in result else Game).winners(result)
    winners = [name for seat, name in enumerate(state["names"]) if seat in seats]
    if not winners:
        return tr("game over, won by nobody.")
    return tr("game over, won by {winners}.", winners=join_and(winners))

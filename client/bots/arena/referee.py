"""Playing an arena's games, in which a strategy that fails or is too slow forfeits that game."""

import random
from functools import partial
from math import inf
from multiprocessing.sharedctypes import RawArray, RawValue
from time import monotonic
from typing import NamedTuple

import msgspec

from ....engine.game import Action, Game, Plan, View
from ..strategies import Strategy, StrategyError, load_strategy
from ..strategies.strategy import describe_refusal
from .schedule import Schedule
from .simulation import IllegalMove, Move, Planner, simulate_game

LOAD_TIMEOUT_SECONDS = 60
# Some 15,000 moves. A crash in a longer game is saved with only those.
MOVE_LOG_BYTES = 1 << 20
_ENCODER = msgspec.json.Encoder()


class Fault(NamedTuple):
    """Why a strategy has forfeited a game, and the `moves` that were made before that."""

    message: str
    moves: list[Move]
    timed_out: bool


# The fault of each player that has forfeited one game.
Faults = dict[int, Fault]


class Outcome(NamedTuple):
    """How the game with this `number` ended. `moves` is empty unless it may have to be saved."""

    number: int
    players: tuple[int, ...]
    winners: list[int]
    faults: Faults
    moves: list[Move]
    # By seat, if the schedule `has_scores` and nobody has forfeited.
    scores: tuple[int, ...] = ()

    @property
    def losers(self) -> list[int]:
        """The players who lost by the rules. Without a winner, only a solo game is lost."""
        if self.faults or (not self.winners and len(self.players) > 1):
            return []
        return [player for player in self.players if player not in self.winners]


class CannotLoad(Exception):
    """A player's strategy has failed while loading."""

    def __init__(self, player: int, message: str) -> None:
        super().__init__(player, message)  # so that it can be pickled for a pipe
        self.player = player
        self.message = message


class _Forfeit(Exception):
    def __init__(self, player: int, message: str, timed_out: bool = False) -> None:
        self.player = player
        self.message = message
        self.timed_out = timed_out


class Referee:
    """Loads a schedule's strategies, and plays any of its games in this process."""

    def __init__(self, schedule: Schedule, timer: "SharedTimer", move_log: "SharedMoveLog") -> None:
        self.strategies: dict[int, Strategy] = {}
        self._schedule = schedule
        self._timer = timer
        self._move_log = move_log
        self._moves: list[Move] = []
        self._rng = random.Random()
        self._planners: list[Planner] = [
            partial(schedule.game.plan, entry.strategy)
            if entry.is_level
            else partial(self._plan_by_strategy, player)
            for player, entry in enumerate(schedule.entries)
        ]

    def load_strategies(self) -> None:
        """Load them afresh, so that what they remember does not depend on which worker ran what."""
        self.close_strategies()
        self.strategies = {}
        for player, entry in enumerate(self._schedule.entries):
            if entry.is_level:
                continue
            random.seed(self._schedule.seed)
            self._timer.start(player, LOAD_TIMEOUT_SECONDS)
            try:
                self.strategies[player] = load_strategy(entry.strategy)
            except StrategyError as error:
                raise CannotLoad(player, str(error)) from None
            finally:
                self._timer.stop()

    def close_strategies(self) -> None:
        for player, strategy in list(self.strategies.items()):
            self._timer.start(player, inf)  # so that what it prints last gets its entry's prefix
            strategy.close()
            self._timer.stop()

    def play(self, number: int, faults: Faults) -> Outcome:
        """Play one game. A fault restarts it, with time-out moves for those who have forfeited."""
        players = self._schedule.seating(number)
        while True:
            remaining = [player for player in players if player not in faults]
            if faults and len(remaining) <= 1:
                return Outcome(number, players, remaining, faults, [])
            try:
                game = self._play_once(self._schedule.deal_seed(number), players, faults)
            except _Forfeit as forfeit:
                fault = Fault(forfeit.message, self._moves, forfeit.timed_out)
                faults = {**faults, forfeit.player: fault}
                continue
            assert game.result
            winners = [players[seat] for seat in game.winners(game.result)]
            winners = [player for player in winners if player in remaining]
            scores = game.result["scores"] if self._schedule.has_scores and not faults else ()
            return Outcome(number, players, winners, faults, self._moves, tuple(scores))

    def _play_once(self, seed: str, players: tuple[int, ...], faults: Faults) -> Game:
        """Return the finished game, or raise `_Forfeit`."""
        self._rng.seed(seed)
        self._moves = []
        if self.strategies:
            self._move_log.clear()
            seed_strategies(self._rng)
        game = self._schedule.game(seed, len(players), self._schedule.options)
        planners = [
            self._plan_fallback if player in faults else self._planners[player]
            for player in players
        ]
        try:
            simulate_game(game, planners, self._rng, self._moves)
        except IllegalMove as move:
            player = players[move.seat]
            problem = describe_refusal(move.action, move.refusal.message)
            raise _Forfeit(player, self.strategies[player].with_location(problem)) from None
        return game

    def _plan_fallback(self, view: View, legal: list[Action], rng: random.Random) -> Plan:
        return Plan(self._schedule.game.fallback(view, legal), 0)

    def _plan_by_strategy(
        self, player: int, view: View, legal: list[Action], rng: random.Random
    ) -> Plan:
        strategy = self.strategies[player]
        self._move_log.update(self._moves)
        self._timer.start(player, self._schedule.move_time + strategy.startup_seconds())
        try:
            action = strategy.choose(view, legal)
            if self._timer.overdue_seconds > 0:
                message = strategy.with_location(describe_timeout(self._schedule))
                raise _Forfeit(player, message, timed_out=True)
        except StrategyError as error:
            raise _Forfeit(player, str(error)) from None
        finally:
            self._timer.stop()
        # The move takes no simulated time, since its real time differs from run to run.
        return Plan(action, 0)


def seed_strategies(deal_rng: random.Random) -> None:
    """Seed the `random` module for strategies. `deal_rng` has just been seeded with the deal."""
    random.seed(deal_rng.random())


def describe_timeout(schedule: Schedule) -> str:
    return f"it took longer than the move time of {schedule.move_time:g} s"


class SharedTimer:
    """Which player's strategy is running, and its deadline.

    It is in shared memory, so that the parent can read it after the worker has crashed or hung.
    """

    def __init__(self) -> None:
        self._player = RawValue("i", -1)
        self._deadline = RawValue("d", inf)

    def start(self, player: int, seconds: float) -> None:
        self._player.value = player
        self._deadline.value = monotonic() + seconds

    def stop(self) -> None:
        self._deadline.value = inf
        self._player.value = -1

    @property
    def player(self) -> int | None:
        return None if self._player.value < 0 else self._player.value

    @property
    def overdue_seconds(self) -> float:
        """The time since the deadline, which is negative while there is time left."""
        return monotonic() - self._deadline.value


class SharedMoveLog:
    """The current game's moves as JSON lines, in shared memory so that they outlast a crash."""

    def __init__(self) -> None:
        self._buffer = RawArray("c", MOVE_LOG_BYTES)
        self._length = RawValue("i", 0)
        self.clear()

    def clear(self) -> None:
        self._length.value = self._move_count = 0
        self._is_full = False

    def update(self, moves: list[Move]) -> None:
        """Append those of `moves`, the whole game so far, that are not in the log yet."""
        lines = _ENCODER.encode_lines(moves[self._move_count :])
        start = self._length.value
        self._is_full = self._is_full or start + len(lines) > MOVE_LOG_BYTES
        if not self._is_full:
            self._buffer[start : start + len(lines)] = lines
            self._length.value = start + len(lines)
        self._move_count = len(moves)

    def read(self) -> list[Move]:
        return msgspec.json.Decoder(Move).decode_lines(self._buffer.raw[: self._length.value])

"""Playing an arena's games by its rules: a strategy that fails or is slow loses that game."""

import random
from functools import partial
from math import inf
from multiprocessing.sharedctypes import RawArray, RawValue
from time import monotonic
from typing import NamedTuple

import msgspec

from ....engine.game import LEVELS, Action, Plan, View
from ..strategies import Strategy, StrategyError, load
from ..strategies.strategy import refused
from .schedule import Schedule
from .simulation import IllegalMove, Move, Planner, play_out

# JOINED


class Stopwatch:
    """It lives in shared memory, so it can still be read when the worker has crashed or hangs."""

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
    def overdue(self) -> float:
        """By how many seconds; negative while there is time left."""
        return monotonic() - self._deadline.value


# JOINED

# The longest game of Quick Match takes a fortieth of it.
BYTES = 1 << 20


class Trail:
    """A line of JSON for each move, in shared memory."""

    def __init__(self) -> None:
        self._lines = RawArray("c", BYTES)
        self._length = RawValue("i", 0)
        self._count = 0

    def clear(self) -> None:
        self._length.value = self._count = 0

    def catch_up(self, moves: list[Move]) -> None:
        """`moves` are all that were made since `clear`."""
        lines = _ENCODER.encode_lines(moves[self._count :])
        start = self._length.value
        self._lines[start : start + len(lines)] = lines
        self._length.value = start + len(lines)
        self._count = len(moves)

    def moves(self) -> list[Move]:
        return msgspec.json.Decoder(Move).decode_lines(self._lines.raw[: self._length.value])


_ENCODER = msgspec.json.Encoder()


# JOINED

LOADING_SECONDS = 60


class Fault(NamedTuple):
    """What went wrong, after which `moves`, and whether it was that the move time ran out."""

    report: str
    moves: list[Move]
    hung: bool


# For each player that has forfeited a game.
Faults = dict[int, Fault]


class Outcome(NamedTuple):
    """`moves` is empty unless the game may have to be saved."""

    number: int
    players: tuple[int, ...]
    winners: list[int]
    faults: Faults
    moves: list[Move]

    @property
    def losers(self) -> list[int]:
        """Those who lost by the rules. With company, a game that nobody wins is drawn."""
        if self.faults or (not self.winners and len(self.players) > 1):
            return []
        return [player for player in self.players if player not in self.winners]


class CannotLoad(Exception):
    def __init__(self, player: int, report: str) -> None:
        super().__init__(player, report)  # so that it can be sent through a pipe
        self.player = player
        self.report = report


class _Forfeit(Exception):
    def __init__(self, player: int, report: str, hung: bool = False) -> None:
        self.player = player
        self.report = report
        self.hung = hung


def seed_strategies(chance: random.Random) -> None:
    """`chance` has just been seeded with the deal."""
    random.seed(chance.random())


def too_slow(schedule: Schedule) -> str:
    return f"it took longer than the move time of {schedule.move_time:g} s"


class Referee:
    def __init__(self, schedule: Schedule, stopwatch: Stopwatch, trail: Trail) -> None:
        self.schedule = schedule
        self.strategies: dict[int, Strategy] = {}
        self._stopwatch = stopwatch
        self._trail = trail
        self._moves: list[Move] = []
        self._chance = random.Random()
        self._bots: list[Planner] = [
            partial(schedule.game.plan, name) if name in LEVELS else partial(self._ask, player)
            for player, (name, _) in enumerate(schedule.entries)
        ]

    def load_strategies(self) -> None:
        """Afresh, so that nothing that they remember depends on which worker ran what."""
        self.close_strategies()
        self.strategies = {}
        for player, (name, _) in enumerate(self.schedule.entries):
            if name not in LEVELS:
                random.seed(self.schedule.seed)
                self._stopwatch.start(player, LOADING_SECONDS)
                try:
                    self.strategies[player] = load(name)
                except StrategyError as error:
                    raise CannotLoad(player, str(error)) from None
                finally:
                    self._stopwatch.stop()

    def close_strategies(self) -> None:
        for player, strategy in list(self.strategies.items()):
            self._stopwatch.start(player, inf)  # a program's last words get its mark
            strategy.close()
            self._stopwatch.stop()

    def play(self, number: int, faults: Faults) -> Outcome:
        """After a fault the game starts over, with time-out moves for those who have forfeited."""
        players = self.schedule.seating(number)
        while True:
            left = [player for player in players if player not in faults]
            if faults and len(left) <= 1:
                return Outcome(number, players, left, faults, [])
            try:
                winners = self._play(self.schedule.deal(number), players, faults)
            except _Forfeit as lost:
                faults = {**faults, lost.player: Fault(lost.report, self._moves, lost.hung)}
                continue
            winners = [player for player in winners if player in left]
            return Outcome(number, players, winners, faults, self._moves)

    def _play(self, deal: str, players: tuple[int, ...], faults: Faults) -> list[int]:
        self._chance.seed(deal)
        self._moves = []
        if self.strategies:
            self._trail.clear()
            seed_strategies(self._chance)
        game = self.schedule.game(deal, len(players), self.schedule.options)
        bots = [self._stand_in if player in faults else self._bots[player] for player in players]
        try:
            return [players[seat] for seat in play_out(game, bots, self._chance, self._moves)]
        except IllegalMove as move:
            player = players[move.seat]
            problem = refused(move.action, move.refusal.message)
            raise _Forfeit(player, self.strategies[player].blame(problem)) from None

    def _stand_in(self, view: View, legal: list[Action], chance: random.Random) -> Plan:
        return Plan(self.schedule.game.fallback(view, legal), 0)

    def _ask(self, player: int, view: View, legal: list[Action], chance: random.Random) -> Plan:
        """Real time differs from run to run, so in the game a strategy's move takes none."""
        strategy = self.strategies[player]
        self._trail.catch_up(self._moves)
        self._stopwatch.start(player, self.schedule.move_time + strategy.startup_seconds())
        try:
            action = strategy.choose(view, legal)
            if self._stopwatch.overdue > 0:
                raise _Forfeit(player, strategy.blame(too_slow(self.schedule)), hung=True)
        except StrategyError as error:
            raise _Forfeit(player, str(error)) from None
        finally:
            self._stopwatch.stop()
        return Plan(action, 0)

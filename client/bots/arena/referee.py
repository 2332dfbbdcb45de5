"""Playing an arena's games by its rules: a strategy that fails or is slow loses that game."""

import random
from functools import partial
from typing import NamedTuple

from ....engine.game import LEVELS, Action, Plan, View
from ..strategies.loading import Strategy, StrategyError, load
from ..strategies.strategy import refused
from .schedule import Schedule
from .simulation import IllegalMove, Planner, play_out
from .stopwatch import Stopwatch

LOADING_SECONDS = 60

# What went wrong, for each player that has forfeited a game.
Faults = dict[int, str]


class Outcome(NamedTuple):
    players: tuple[int, ...]
    winners: list[int]
    faults: Faults


class _Fault(Exception):
    def __init__(self, player: int, report: str) -> None:
        self.player = player
        self.report = report


def too_slow(schedule: Schedule) -> str:
    return f"it took longer than the move time of {schedule.move_time:g} s"


class Referee:
    def __init__(self, schedule: Schedule, stopwatch: Stopwatch) -> None:
        self.schedule = schedule
        self.strategies: dict[int, Strategy] = {}
        self._stopwatch = stopwatch
        self._chance = random.Random()
        self._bots: list[Planner] = [
            partial(schedule.game.plan, name) if name in LEVELS else partial(self._ask, player)
            for player, name in enumerate(schedule.players)
        ]

    def load_strategies(self) -> None:
        """Afresh, so that nothing that they remember depends on which worker ran what."""
        self.close_strategies()
        self.strategies = {}
        for player, name in enumerate(self.schedule.players):
            if name not in LEVELS:
                random.seed(self.schedule.seed)
                self._stopwatch.start(player, LOADING_SECONDS)
                self.strategies[player] = load(name)
                self._stopwatch.stop()

    def close_strategies(self) -> None:
        for strategy in list(self.strategies.values()):
            strategy.close()

    def play(self, number: int, faults: Faults) -> Outcome:
        """After a fault the game starts over, with time-out moves for those who have forfeited."""
        players = self.schedule.seating(number)
        while True:
            left = [player for player in players if player not in faults]
            if faults and len(left) <= 1:
                return Outcome(players, left, faults)
            try:
                winners = self._play(self.schedule.deal(number), players, faults)
                return Outcome(players, [player for player in winners if player in left], faults)
            except _Fault as fault:
                faults = {**faults, fault.player: fault.report}

    def _play(self, deal: str, players: tuple[int, ...], faults: Faults) -> list[int]:
        self._chance.seed(deal)
        if self.strategies:
            random.seed(self._chance.random())
        game = self.schedule.game(deal, len(players), self.schedule.options)
        bots = [self._stand_in if player in faults else self._bots[player] for player in players]
        try:
            return [players[seat] for seat in play_out(game, bots, self._chance)]
        except IllegalMove as move:
            player = players[move.seat]
            problem = refused(move.action, move.refusal.message)
            raise _Fault(player, self.strategies[player].blame(problem)) from None

    def _stand_in(self, view: View, legal: list[Action], chance: random.Random) -> Plan:
        return Plan(self.schedule.game.fallback(view, legal), 0)

    def _ask(self, player: int, view: View, legal: list[Action], chance: random.Random) -> Plan:
        """Real time differs from run to run, so in the game a strategy's move takes none."""
        strategy = self.strategies[player]
        self._stopwatch.start(player, self.schedule.move_time + strategy.startup_seconds())
        try:
            action = strategy.choose(view, legal)
            if self._stopwatch.overdue > 0:
                raise StrategyError(strategy.blame(too_slow(self.schedule)))
        except StrategyError as error:
            raise _Fault(player, str(error)) from None
        finally:
            self._stopwatch.stop()
        return Plan(action, 0)

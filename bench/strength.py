"""How well the kit's bots play, against each other and against OpenSpiel's.

Each deal is played once for each seat that the first bot can have, which cancels much of the luck.
"""

import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

from cardhall.engine.kit import Move
from cardhall.engine.kit.kit_game import KitGame
from cardhall.engine.registry import GAMES

sys.path.append(str(Path(__file__).parents[1] / "tests"))


class Match(NamedTuple):
    """One bot, at a table whose other seats have `rival`. A deal is one hand."""

    game: str
    bot: str
    rival: str
    deals: int
    seats: int = 2


MATCHES = [
    Match("hearts", "expert", "ismcts", 200, seats=4),
    Match("gin-rummy", "expert", "simple", 100),
    Match("gin-rummy", "normal", "simple", 1000),
    Match("crazy-eights", "expert", "normal", 150),
    Match("go-fish", "expert", "normal", 15, seats=3),
    Match("hearts", "expert", "normal", 25, seats=4),
    Match("gin-rummy", "expert", "normal", 50),
    *(
        Match(game, bot, "easy", 100, seats)
        for bot in ("normal", "random")
        for game, seats in (("crazy-eights", 2), ("go-fish", 3), ("hearts", 4), ("gin-rummy", 2))
    ),
]


@cache
def _pyspiel() -> Any:
    from support.open_spiel import import_pyspiel

    return import_pyspiel()


class Mirror:
    """The same hand in OpenSpiel, where its bots choose their moves."""

    state: Any

    def apply(self, *names: str) -> None:
        """Apply actions by their names in OpenSpiel, where a ten is T and case varies."""
        for name in names:
            wanted = name.replace("10", "T").upper()
            legal = self.state.legal_actions()
            self.state.apply_action(next(each for each in legal if self.name(each) == wanted))

    def name(self, action: int) -> str:
        return self.state.action_to_string(action).rpartition(": ")[2].upper()

    def card(self, action: int) -> str:
        return self.name(action).replace("T", "10")


class HeartsMirror(Mirror):
    def __init__(self, game: KitGame, seed: int) -> None:
        spiel = _pyspiel()
        rules = spiel.load_game("hearts", {"pass_cards": False})
        self.state = rules.new_initial_state()
        self.state.apply_action(0)  # the direction of passing: none
        for cards in zip(*(game.view(seat)["hand"] for seat in range(4)), strict=True):
            self.apply(*cards)
        self._evaluator = spiel.RandomRolloutEvaluator(1, seed)  # the bot does not keep it alive
        policy = spiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
        self._bot = spiel.ISMCTSBot(seed, self._evaluator, UCT_C, 1000, -1, policy, False, False)

    def choose(self, seat: int) -> Move:
        return {"type": "play", "card": self.card(self._bot.step(self.state))}

    def follow(self, move: Move, events: list[Any]) -> None:
        self.apply(move["card"])


class GinMirror(Mirror):
    """Once someone knocks, cardhall scores the hand, with the best melds for both."""

    def __init__(self, game: KitGame, seed: int) -> None:
        spiel = _pyspiel()
        rules = spiel.load_game("gin_rummy")
        self.state = rules.new_initial_state()
        self.apply(*game.view(0)["hand"], *game.view(1)["hand"], *game.view(0)["discards"])
        self._make_bot = partial(spiel.make_simple_gin_rummy_bot, rules.get_parameters())

    def choose(self, seat: int) -> Move:
        bot = self._make_bot(seat)
        action = bot.step(self.state)
        if self.name(action) == "KNOCK":
            return {"type": "knock", "card": self.card(bot.step(self.state.child(action)))}
        kind = {"DRAW STOCK": "draw", "DRAW UPCARD": "take", "PASS": "pass"}.get(self.name(action))
        return {"type": kind} if kind else {"type": "discard", "card": self.card(action)}

    def follow(self, move: Move, events: list[Any]) -> None:
        if move["type"] == "draw":
            self.apply("draw stock", events[0]["card"])
        else:
            self.apply(move.get("card") or {"take": "draw upcard"}.get(move["type"], "pass"))


# Its scores run from 0 to 26. Of 2, 10 and 30, this did best against `normal`.
UCT_C = 30
MIRRORS = {"ismcts": HeartsMirror, "simple": GinMirror}


def play(match: Match, number: int, bots: Sequence[str]) -> list[int]:
    """Play one hand, and return its scores."""
    rules, rng = GAMES[match.game], Random(number)
    options = {"deals": 1} if rules.card_game.targets else {}
    options |= {"passing": False} if match.rival == "ismcts" else {}
    game = rules(f"strength {number}", len(bots), rules.fill_options(options))
    mirror = MIRRORS[match.rival](game, number) if match.rival in MIRRORS else None
    while True:
        seat = min(game.decisions())
        if bots[seat] in MIRRORS:
            move = mirror.choose(seat)
            # The simple bot may discard the card that it has just taken, which our rules forbid.
            if move not in game.legal(seat):
                move = rules.fallback(game.view(seat), game.legal(seat))
        elif bots[seat] == "random":
            move = rng.choice(game.legal(seat))
        else:
            move = rules.plan(bots[seat], game.view(seat), game.legal(seat), rng).action
        events = game.play(seat, move)
        if game.result:
            return game.result["scores"]
        if mirror:
            mirror.follow(move, events)


def lead(match: Match, number: int) -> float:
    """Return the bot's mean lead in points or, in a game of one hand, its % of rivals beaten."""
    rules, leads = GAMES[match.game], []
    seats, sign = match.seats, -1 if rules.card_game.low_wins else 1
    for seat in range(seats):
        bots = [match.bot if each == seat else match.rival for each in range(seats)]
        scores = play(match, number, bots)
        own = scores.pop(seat)
        ahead = [sign * (own - score) for score in scores]
        beaten = [50 + 50 * ((each > 0) - (each < 0)) for each in ahead]
        leads.append(fmean(ahead if rules.card_game.targets else beaten))
    return fmean(leads)


def measure(match: Match, map_: Callable[..., Any] = map) -> tuple[float, float]:
    """Return the mean of `lead`, and half the width of its 95% interval."""
    leads = [*map_(partial(lead, match), range(match.deals))]
    return fmean(leads), 2 * stdev(leads) / sqrt(len(leads))


def describe(match: Match) -> tuple[str, float, float]:
    """Play a match on all cores. Return its figures in words, their lower end, and an even one."""
    with ProcessPoolExecutor() as pool:
        mean, margin = measure(match, pool.map)
    rules = GAMES[match.game]
    unit, even = (
        ("points a hand ahead", 0) if rules.card_game.targets else ("% of rivals beaten", 50)
    )
    hands = match.deals * match.seats
    text = f"{match.game}, {match.bot} against {match.rival}, {hands} hands"
    return f"{text}: {mean:.1f} ± {margin:.1f} {unit}", mean - margin, even

"""How long the slowest things that a hall does hold up its event loop, in milliseconds."""

import asyncio
from contextlib import closing
from pathlib import Path
from random import Random
from time import perf_counter

from processes import scratch
from solver import HANDS, forget

from cardhall.engine.cards import RANKS, SUITS
from cardhall.engine.game import Game, Plan
from cardhall.engine.quick_match.rules import QuickMatch
from cardhall.engine.twenty_four.rules import TwentyFour
from cardhall.server.clock import LoopClock
from cardhall.server.hall import Hall
from cardhall.server.links.link import Link
from cardhall.server.settings import Settings
from cardhall.server.storage.journal import Journal

GAMES = 1000


class Unheard(Link):
    def __init__(self, hall: Hall) -> None:
        super().__init__("127.0.0.1")
        self.hall, self.unread = hall, []
        hall.admit(self)

    async def ask(self, message: dict) -> None:
        self.unread.append(message)
        self.hall.wake(self)
        await asyncio.sleep(0)

    def read(self) -> dict:
        return self.unread.pop(0)

    def has_input(self) -> bool:
        return bool(self.unread)

    def write(self, frames: list[bytes]) -> None:
        assert not any(b"error" in frame for frame in frames), frames

    def close(self) -> None:
        pass

    pause = resume = close


def since(start: float) -> float:
    return 1000 * (perf_counter() - start)


async def starts() -> list[float]:
    """A `start` of 24 Points for four, with its journal, as if it were the hall's first."""
    times = []
    with scratch() as folder, closing(Journal(Path(folder))) as journal:
        hall = Hall(Settings(), journal, LoopClock())
        for number in range(GAMES):
            ask = Unheard(hall).ask
            await ask({"type": "hello", "protocol": 1, "name": str(number)})
            await ask({"type": "create", "game": "twenty-four"})
            for _ in range(3):
                await ask({"type": "add_bot", "level": "normal"})
            forget()
            start = perf_counter()
            await ask({"type": "start"})
            times.append(since(start))
            await ask({"type": "leave"})
    return times


def timed_plan(game: type[Game], view: dict, legal: list[dict], times: list[float]) -> Plan:
    chance, start = Random(0), perf_counter()
    plan = game.plan("expert", view, legal, chance)
    times.append(since(start))
    return plan


def twenty_four_moves() -> list[float]:
    times: list[float] = []
    for hand in HANDS:
        cards = [RANKS[value - 1] + suit for value, suit in zip(hand, SUITS, strict=True)]
        forget()
        timed_plan(TwentyFour, {"cards": cards}, [{"type": "answer"}, {"type": "pass"}], times)
    return times


def quick_match_moves() -> list[float]:
    times: list[float] = []
    for number in range(GAMES):
        game = QuickMatch(str(number), 2 + number % 3, QuickMatch.fill_options({}))
        while not game.result:
            view, legal = game.view(game.turn), game.legal(game.turn)
            game.play(game.turn, timed_plan(QuickMatch, view, legal, times).action)
    return times


def measure() -> dict[str, list[float]]:
    return {
        "starting 24 Points": asyncio.run(starts()),
        "expert's move in 24 Points": twenty_four_moves(),
        "expert's move in Quick Match": quick_match_moves(),
    }

"""A bot's search as plain data, so that another process can do it."""

from collections.abc import Callable
from concurrent.futures import Future
from random import Random
from typing import Any, Protocol

import msgspec

from .game import Action, Game, Plan
from .kit.kit_game import KitGame
from .registry import rules_for

# None if it was not searched, through no fault of the game. An exception is the game's fault.
Answer = Future[Plan[Action] | None]


class Question(msgspec.Struct):
    """All that a bot which searches is told. The same question gets the same answer."""

    game: str
    rules: int
    level: str
    view: dict[str, Any]
    legal: list[Action]
    seed: str

    def search(
        self, share: float = 1, must_stop: Callable[[], bool] = lambda: False
    ) -> Plan[Action] | None:
        """Return None if this process lacks the game: a plug-in may have been removed."""
        game = rules_for(self.game, self.rules)
        if not (game and issubclass(game, KitGame)):
            return None
        view: Any = self.view
        return game.plan(self.level, view, self.legal, Random(self.seed), share, must_stop)


class Thinker(Protocol):
    """Answers questions. Askers take turns, and a question is dropped once it is not wanted."""

    def __call__(
        self, question: Question, asker: object, is_wanted: Callable[[], bool]
    ) -> Answer: ...


def think_at_once(question: Question, asker: object, is_wanted: Callable[[], bool]) -> Answer:
    """The `Thinker` for tests, which blocks its caller. Commands use worker processes."""
    answer = Answer()
    try:
        answer.set_result(question.search())
    except Exception as error:
        answer.set_exception(error)
    return answer


def needs_thinker(game: type[Game], level: str, legal: list[Action]) -> bool:
    """Return whether a bot's `plan` would take too long for an event loop."""
    return issubclass(game, KitGame) and len(legal) > 1 and game.searches(level)

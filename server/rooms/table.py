"""One game with its prompts, its timer and its moves. It is told the time, in seconds played."""

from collections.abc import Hashable, Iterable, Sequence

import msgspec

from ...engine.game import Action, Event, Mover, Refused, Timer
from ...engine.registry import rules_for
from ...language import tr
from ...protocol.messages import State
from ..storage.shapes import Deal, Move, encode, unpack_moves


class Prompt(msgspec.Struct, frozen=True):
    number: int
    decision: Hashable
    opened: float


class Table:
    def __init__(self, deal: Deal, first_prompt: int, moves: Iterable[Move]) -> None:
        rules = rules_for(deal.game, deal.rules)
        assert rules, "the journal lets no game in that is too new"
        self.game = rules(deal.seed, len(deal.players), deal.options)
        self.names = [entrant.name for entrant in deal.players]
        self.next_prompt = first_prompt
        self.prompts: dict[int, Prompt] = {}
        self.timer: Timer | None = None
        self.deadline: float | None = None
        self.moves_made = 0
        self._packed = bytearray()  # a tenth of the memory that the moves themselves would take
        self._look(0)
        for move in moves:
            self._play(move)

    def check_turn(self, seat: int | None, prompt: int | None) -> int:
        """The seat, if that is the prompt of its open decision."""
        if seat is None or seat not in self.prompts:
            raise Refused("not_your_turn", tr("It is not your turn."))
        if self.prompts[seat].number != prompt:
            raise Refused("stale", tr("That came too late: the table has moved on."))
        return seat

    def play(self, seat: int, action: Action, by: Mover, at: float) -> tuple[list[Event], bytes]:
        """Make a move and return its events and its stored form, or raise `Refused`."""
        left = None if self.deadline is None else max(0, round((self.deadline - at) * 1000))
        return self._play(Move(seat, action, by, round(at * 1000), left))

    def time_left(self, at: float) -> float | None:
        return self.deadline and max(0, round((self.deadline - at) * 1000) / 1000)

    def state(self, seat: int | None, events: list[Event], clock: float | None) -> State:
        return self.states([seat], events, clock)[0]

    def states(
        self, seats: Sequence[int | None], events: list[Event], clock: float | None
    ) -> list[State]:
        """The one way out for what seats, or a watcher (None), may know. It holds until a move."""
        game, prompts = self.game, self.prompts
        common: State = {
            "type": "state",
            "names": self.names,
            "view": {},
            "events": [],
            "prompt": None,
            "legal": [],
            "clock": clock,
            "clock_total": self.timer and self.timer.seconds,
            "result": game.result,
        }
        states: list[State] = []
        for seat, view in zip(seats, game.views(seats)):  # noqa: B905
            states.append(state := common.copy())
            state["view"], state["events"] = view, game.events_for(seat, events)
            if seat in prompts:
                state["prompt"], state["legal"] = prompts[seat].number, game.legal(seat)
        return states

    def moves(self) -> list[Move]:
        return unpack_moves(self._packed, self.moves_made)

    def _play(self, move: Move) -> tuple[list[Event], bytes]:
        events = self.game.play(move.seat, move.action, move.by)
        packed = encode(move)
        self._packed += packed
        self.moves_made += 1
        self._look(move.at / 1000)
        return events, packed

    def _look(self, at: float) -> None:
        """Give a new prompt, or start the timer again, only where the game's own has changed."""
        before, self.prompts = self.prompts, {}
        for seat, decision in self.game.decisions().items():
            prompt = before.get(seat)
            if prompt is None or prompt.decision != decision:
                prompt = Prompt(self.next_prompt, decision, at)
                self.next_prompt += 1
            self.prompts[seat] = prompt
        timer = self.game.timer()
        if timer != self.timer:
            self.timer = timer
            self.deadline = timer and at + timer.seconds

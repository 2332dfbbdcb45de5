"""The rules of Quick Match."""

from collections.abc import Hashable, Iterable

from ..cards import DECK, VALUES, read_card
from ..game import (
    Action,
    Effort,
    Event,
    Game,
    Mover,
    Options,
    Refused,
    Round,
    Step,
    Timer,
    View,
)
from ..options import check_options, clock
from ..shuffle import shuffled
from . import bots, coach

HAND = 5
MOST_TURNS = 200
OPTIONS = {"seconds": clock(60)}


class QuickMatch(Game):
    name = "quick-match"
    title = "Quick Match"
    rules_version = 1
    seat_counts = range(2, 5)
    checked = ("hand", "discards", "pile", "turns")

    fallback = staticmethod(bots.normal)
    plan = staticmethod(bots.plan)
    pace = staticmethod(bots.pace)
    hints = staticmethod(coach.hints)

    def __init__(self, seed: str, seats: int, options: Options) -> None:
        self.seed = seed
        self.seconds: float = options["seconds"]
        deck = shuffled(DECK, seed, 0)
        self.shuffles = 1
        self.hands = [deck[seat * HAND : (seat + 1) * HAND] for seat in range(seats)]
        self.pile = deck[seats * HAND :]  # its top is its end
        self.discards: list[str] = []
        self.known: list[list[str]] = [[] for _ in range(seats)]
        self.turn = 0
        self.turns = 0
        self.timed_out_turn = -1
        self.result = None

    @staticmethod
    def fill_options(given: Options) -> Options:
        return check_options(QuickMatch.title, OPTIONS, given)

    @staticmethod
    def read(action: Action) -> Action:
        kind = action.get("type")
        if kind in ("draw", "take"):
            return {"type": kind}
        if kind != "discard":
            raise Refused("illegal_move", "The moves of Quick Match are draw, take and discard.")
        card = action.get("card")
        if not isinstance(card, str) or not (card in VALUES or (card := read_card(card))):
            raise Refused("illegal_move", "Say which card to discard, such as 7H.")
        return {"type": kind, "card": card}

    def play(self, seat: int, action: Action, by: Mover = "person") -> list[Event]:
        if seat != self.turn or self.result:
            raise Refused("not_your_turn", "It is not your turn.")
        turns = self.turns
        if action["type"] == "discard":
            events = self._discard(seat, action["card"])
        else:
            events = self._pick_up(seat, action["type"])
        if by == "clock" and self.timed_out_turn != turns:
            self.timed_out_turn = turns
            events.insert(0, {"type": "timed_out", "seat": seat})
        return events

    def _pick_up(self, seat: int, kind: str) -> list[Event]:
        hand = self.hands[seat]
        if len(hand) > HAND:
            raise Refused("illegal_move", "You hold six cards: discard one.")
        if kind == "draw":
            hand.append(self.pile.pop())
            return [{"type": "drew", "seat": seat, "card": hand[-1]}]
        if not self.discards:
            raise Refused("illegal_move", "Nothing has been discarded yet: draw from the pile.")
        card = self.discards.pop()
        hand.append(card)
        self.known[seat].append(card)
        return [{"type": "took", "seat": seat, "card": card}]

    def _discard(self, seat: int, card: str) -> list[Event]:
        hand = self.hands[seat]
        if len(hand) == HAND:
            raise Refused("illegal_move", "Draw or take a card before you discard.")
        if card not in hand:
            raise Refused("illegal_move", "You do not hold that card.")
        hand.remove(card)
        if card in self.known[seat]:
            self.known[seat].remove(card)
        self.discards.append(card)
        self.turns += 1
        self.turn = (seat + 1) % len(self.hands)
        events: list[Event] = [{"type": "discarded", "seat": seat, "card": card}]
        if hand[0][-1] == hand[1][-1] == hand[2][-1] == hand[3][-1] == hand[4][-1]:
            self._end([seat], "flush")
        elif self.turns == MOST_TURNS:
            self._end([], "stalemate")
        elif not self.pile:
            self.pile = shuffled(self.discards[:-1], self.seed, self.shuffles)
            self.shuffles += 1
            self.discards = [card]
            events.append({"type": "reshuffled"})
        return events

    def _end(self, winners: list[int], reason: str) -> None:
        self.result = {"winners": winners, "reason": reason, "hands": self.hands}

    def decisions(self) -> dict[int, Hashable]:
        return {} if self.result else {self.turn: (self.turns, len(self.hands[self.turn]))}

    def legal(self, seat: int) -> list[Action]:
        if seat != self.turn or self.result:
            return []
        hand = self.hands[seat]
        if len(hand) > HAND:
            return [{"type": "discard", "card": card} for card in hand]
        return [{"type": "draw"}, {"type": "take"}] if self.discards else [{"type": "draw"}]

    def timer(self) -> Timer | None:
        return Timer(self.turns, self.seconds) if self.seconds and not self.result else None

    def view(self, seat: int | None) -> View:
        return {
            "game": "quick-match",
            "seat": seat,
            "hand": [] if seat is None else self.hands[seat].copy(),
            "sizes": [*map(len, self.hands)],
            "pile": len(self.pile),
            "discards": self.discards.copy(),
            "known": [cards.copy() for cards in self.known],
            "turn": self.turn,
            "turns": self.turns,
        }

    @staticmethod
    def events_for(seat: int | None, events: list[Event]) -> list[Event]:
        seen: list[Event] = []
        for event in events:
            if event["type"] == "drew" and event["seat"] != seat:
                event = {"type": "drew", "seat": event["seat"], "card": None}
            seen.append(event)
        return seen

    def rounds(self, steps: Iterable[Step]) -> list[Round]:
        """The whole game is one round, and a seat's answer is its last hand."""
        steps = list(steps)
        if not self.result:
            return []
        seconds = [0.0] * len(self.hands)
        before = 0.0
        for step in steps:
            seconds[step.seat] += step.at - before
            before = step.at
        winners = self.result["winners"]
        others = "lost" if winners else "drawn"
        efforts = [
            Effort("won" if seat in winners else others, 0, seconds[seat], " ".join(hand))
            for seat, hand in enumerate(self.hands)
        ]
        return [Round([], efforts, "", range(len(steps)))]

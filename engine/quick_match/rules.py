"""The rules of Quick Match."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from ...language import Phrase, tr
from ..cards import DECK, VALUES, parse_card
from ..game import Game, GameTypes, Mover, Refused, Round, Step, Timer
from ..shuffle import shuffle
from . import bots, coach
from .types import Action, Event, Options, Result, View

HAND_SIZE = 5
MAX_TURNS = 200


class QuickMatch(Game[Action, View, Event, Options, Result]):
    name = "quick-match"
    title = Phrase("Quick Match")
    aim = Phrase("be first to hold five cards of one suit")
    rules = (
        Phrase("Be the first to hold five cards of one suit."),
        Phrase(
            "On your turn, draw from the pile or take the card that was just discarded. Then"
            " discard any one of your six cards. You win if the five that are left share a suit."
        ),
        Phrase(
            "Everyone sees what you take and what you discard. If your clock runs out, the rest of"
            " your turn is played for you. After {turns} turns the game is drawn.",
            turns=MAX_TURNS,
        ),
    )
    types = GameTypes(Action, View, Event, Options, Result)
    rules_version = 1
    seat_counts = range(2, 5)
    age, minutes = 5, 3
    checked_view_keys = ("hand", "discards", "pile", "turns")

    fallback = staticmethod(bots.normal_move)
    plan = staticmethod(bots.plan)
    bot_delay = staticmethod(bots.bot_delay)
    hints = staticmethod(coach.hints)
    advise = staticmethod(coach.advise)
    describe_effort = staticmethod(coach.describe_effort)

    def __init__(self, seed: str, seats: int, options: Options) -> None:
        self.seed = seed
        self.seconds: float = options["seconds"]
        deck = shuffle(DECK, seed, 0)
        self.shuffles = 1
        self.hands = [deck[seat * HAND_SIZE : (seat + 1) * HAND_SIZE] for seat in range(seats)]
        self.pile = deck[seats * HAND_SIZE :]  # the top card is the last
        self.discards: list[str] = []
        # For each seat, the cards that everyone saw it take and that it still holds.
        self.known: list[list[str]] = [[] for _ in range(seats)]
        self.turn = 0  # the seat to move
        self.turns = 0  # how many turns are finished
        # A time-out can make two moves, a pick-up and a discard, but is announced only once.
        self.timed_out_turn = -1
        self.result = None

    @staticmethod
    def parse_action(action: Mapping[str, Any]) -> Action:
        kind = action.get("type")
        if kind == "draw":
            return {"type": "draw"}
        if kind == "take":
            return {"type": "take"}
        if kind != "discard":
            raise Refused(
                "illegal_move", tr("The moves of Quick Match are draw, take and discard.")
            )
        card = action.get("card")
        if not isinstance(card, str) or not (card in VALUES or (card := parse_card(card))):
            raise Refused("illegal_move", tr("Say which card to discard, such as 7H."))
        return {"type": "discard", "card": card}

    def play(self, seat: int, action: Action, by: Mover = "person") -> list[Event]:
        if seat != self.turn or self.result:
            raise Refused("not_your_turn", tr("It is not your turn."))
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
        if len(hand) > HAND_SIZE:
            raise Refused("illegal_move", tr("You hold six cards: discard one."))
        if kind == "draw":
            hand.append(self.pile.pop())
            return [{"type": "drew", "seat": seat, "card": hand[-1]}]
        if not self.discards:
            raise Refused("illegal_move", tr("Nothing has been discarded yet: draw from the pile."))
        card = self.discards.pop()
        hand.append(card)
        self.known[seat].append(card)
        return [{"type": "took", "seat": seat, "card": card}]

    def _discard(self, seat: int, card: str) -> list[Event]:
        hand = self.hands[seat]
        if len(hand) == HAND_SIZE:
            raise Refused("illegal_move", tr("Draw or take a card before you discard."))
        if card not in hand:
            raise Refused("illegal_move", tr("You do not hold that card."))
        hand.remove(card)
        if card in self.known[seat]:
            self.known[seat].remove(card)
        self.discards.append(card)
        self.turns += 1
        self.turn = (seat + 1) % len(self.hands)
        events: list[Event] = [{"type": "discarded", "seat": seat, "card": card}]
        if hand[0][-1] == hand[1][-1] == hand[2][-1] == hand[3][-1] == hand[4][-1]:
            self.result = {"winners": [seat], "reason": "flush", "hands": self.hands}
        elif self.turns == MAX_TURNS:
            self.result = {"winners": [], "reason": "stalemate", "hands": self.hands}
        elif not self.pile:
            self.pile = shuffle(self.discards[:-1], self.seed, self.shuffles)
            self.shuffles += 1
            self.discards = [card]
            events.append({"type": "reshuffled"})
        return events

    def decisions(self) -> dict[int, Hashable]:
        return {} if self.result else {self.turn: (self.turns, len(self.hands[self.turn]))}

    def legal(self, seat: int) -> list[Action]:
        if seat != self.turn or self.result:
            return []
        hand = self.hands[seat]
        if len(hand) > HAND_SIZE:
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

    def views(self, seats: Iterable[int | None]) -> list[View]:
        public = self.view(None)
        views: list[View] = []
        for seat in seats:
            views.append(view := public.copy())
            if seat is not None:
                view["seat"], view["hand"] = seat, self.hands[seat]
        return views

    @staticmethod
    def events_for(seat: int | None, events: list[Event]) -> list[Event]:
        visible: list[Event] = []
        for event in events:
            if event["type"] == "drew" and event["seat"] != seat:
                visible.append({"type": "drew", "seat": event["seat"], "card": None})
            else:
                visible.append(event)
        return visible

    def rounds(self, steps: Iterable[Step[Event]]) -> list[Round]:
        return coach.summarise_rounds(list(steps), self.result)

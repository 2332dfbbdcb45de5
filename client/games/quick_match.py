"""The presenter of Quick Match: its cards, moves and events as text and as data to draw."""

from dataclasses import replace
from typing import ClassVar, NamedTuple

from ...engine.cards import SUIT_SYMBOLS, parse_card, sort_by_suit
from ...engine.quick_match.rules import HAND_SIZE, QuickMatch
from ...engine.quick_match.types import Action, Event, Options, Result, View
from ...language import Phrase, tr
from .presenter import AvailableMove, Formatter, GamePresenter, InvalidInput, SeatLabel, SeatView
from .typed_input import parse_command, strip_command, to_latin_keys


class OwnCard(NamedTuple):
    """A card in the player's hand. It is `new` if it has just been picked up."""

    card: str
    new: bool
    discard: AvailableMove[Action] | None


class Pile(NamedTuple):
    """The draw pile or the discards. `top` is None if face down, and "" if the pile is empty."""

    top: str | None
    label: str
    pick_up: AvailableMove[Action] | None


class Hand(NamedTuple):
    """A hand as others see it. It is `highlighted` if its player is to move, or has won."""

    seat_label: SeatLabel
    highlighted: bool
    # The number of cards that are face down.
    hidden: int
    shown: list[str]


class QuickMatchPresenter(GamePresenter[Action, View, Event, Options, Result]):
    game = QuickMatch
    move_help = Phrase("draw, take, discard CARD (as in discard 7h)")
    local_defaults: ClassVar = {"seconds": 0}
    secret_hands = True

    def hand(self) -> list[OwnCard]:
        hand = self.view["hand"]
        new_card = hand[-1] if len(hand) > HAND_SIZE else None
        return [
            OwnCard(card, card == new_card, self._discard_move(card)) for card in sort_by_suit(hand)
        ]

    def best_suit(self) -> str:
        suits = [card[-1] for card in sort_by_suit(self.view["hand"])]
        best = max(suits, key=suits.count)
        held = min(HAND_SIZE, suits.count(best))
        return tr("{suit} {held} of 5: five of a suit win", suit=SUIT_SYMBOLS[best], held=held)

    def piles(self) -> tuple[Pile, Pile]:
        draw = self._if_legal({"type": "draw"}, tr("draw"))
        take = self._if_legal({"type": "take"}, tr("take"))
        left, top = self.view["pile"], "".join(self.view["discards"][-1:])
        label = tr("draw ({left})", left=left) if draw else tr("pile ({left})", left=left)
        return Pile(None, label, draw), Pile(top, take.label if take else tr("discard"), take)

    def other_hands(self) -> list[Hand]:
        """Return the other players' hands, in turn order after this player."""
        view, me = self.view, self.view["seat"]
        hands = [
            Hand(
                self.seat_view.seat_label(seat),
                seat == view["turn"],
                size - len(known),
                sort_by_suit(known),
            )
            for seat, (size, known) in enumerate(zip(view["sizes"], view["known"], strict=True))
        ]
        return hands if me is None else [*hands[me + 1 :], *hands[:me]]

    def final_hands(self, result: Result) -> list[Hand]:
        return [
            Hand(self.seat_view.seat_label(seat), seat in result["winners"], 0, sort_by_suit(hand))
            for seat, hand in enumerate(result["hands"])
        ]

    def progress(self) -> str:
        return tr("turn {number}", number=self.view["turns"] + 1)

    def status(self) -> str:
        view, top = self.view, self._top_discard
        mine, name = view["turn"] == self.formatter.own_seat, self.formatter.names[view["turn"]]
        if view["turn"] != view["seat"]:
            return tr("{name} is to move", name=name)
        if len(view["hand"]) > HAND_SIZE:
            if mine:
                return tr("Your turn: discard a card")
            return tr("{name}'s turn: discard a card", name=name)
        if top:
            if mine:
                return tr("Your turn: draw, or take {card}", card=top)
            return tr("{name}'s turn: draw, or take {card}", name=name, card=top)
        if mine:
            return tr("Your turn: draw from the pile")
        return tr("{name}'s turn: draw from the pile", name=name)

    def situation_lines(self) -> list[str]:
        formatter, hand, legal = self.formatter, self.view["hand"], self.seat_view.legal
        held = formatter.cards(sort_by_suit(hand))
        if legal and legal[0]["type"] == "discard":
            return [
                tr(
                    "New card: {card}. Your hand: {cards}.",
                    card=formatter.card(hand[-1]),
                    cards=held,
                ),
                tr("Discard one: discard CARD."),
            ]
        lines = [
            tr("{name} holds {cards}, taken face up.", name=name, cards=formatter.cards(cards))
            for seat, (name, cards) in enumerate(
                zip(formatter.names, self.view["known"], strict=True)
            )
            if cards and seat != self.view["seat"]
        ]
        if hand:
            lines.append(tr("Your hand: {cards}.", cards=held))
        return [*lines, self._turn_line()]

    def parse_move(self, text: str) -> Action:
        typed = to_latin_keys(parse_command(text))
        if typed in ("draw", "d"):
            return {"type": "draw"}
        if typed in ("take", "t"):
            return {"type": "take"}
        if card := parse_card(to_latin_keys(strip_command("discard", typed))):
            return {"type": "discard", "card": card}
        raise InvalidInput(tr("That is no move. The moves are {moves}.", moves=self.move_help))

    @staticmethod
    def seats_to_move(view: View) -> list[int]:
        return [view["turn"]]

    @staticmethod
    def describe_event(event: Event, formatter: Formatter) -> str:
        match event:
            case {"type": "drew", "seat": seat}:
                if seat == formatter.own_seat:
                    return tr("You drew")
                return tr("{name} drew", name=formatter.names[seat])
            case {"type": "took", "seat": seat, "card": card}:
                if seat == formatter.own_seat:
                    return tr("You took {card}", card=formatter.card(card))
                return tr(
                    "{name} took {card}", name=formatter.names[seat], card=formatter.card(card)
                )
            case {"type": "discarded", "seat": seat, "card": card}:
                if seat == formatter.own_seat:
                    return tr("You discarded {card}", card=formatter.card(card))
                return tr(
                    "{name} discarded {card}", name=formatter.names[seat], card=formatter.card(card)
                )
            case {"type": "timed_out", "seat": seat}:
                return formatter.timed_out(seat)
            case {"type": "reshuffled"}:
                return tr("The discards are shuffled into a new pile")
            case _:
                return ""

    @classmethod
    def outcome(cls, result: Result, formatter: Formatter) -> str:
        if not result["winners"]:
            return tr("Game over: nobody wins, it is a draw.")
        if (winner := result["winners"][0]) == formatter.own_seat:
            return tr("Game over: You win with five of a suit!")
        return tr("Game over: {name} wins with five of a suit!", name=formatter.names[winner])

    @staticmethod
    def says_who_moved(event: Event) -> bool:
        return event["type"] == "timed_out"

    @classmethod
    def without_secrets(
        cls, seat_view: SeatView[Action, View, Options]
    ) -> SeatView[Action, View, Options]:
        return replace(seat_view, view={**seat_view.view, "hand": []})

    @classmethod
    def setting_parts(cls, options: Options, capitalised: bool, alone: bool) -> list[str]:
        if options["seconds"]:
            return [tr("{seconds} s a turn", seconds=options["seconds"])]
        return [tr("No clock") if capitalised else tr("no clock")]

    @staticmethod
    def standings(result: Result, formatter: Formatter) -> list[str]:
        return _hand_lines(result["hands"], formatter)

    @classmethod
    def replay_lines(cls, views: list[View], options: Options, formatter: Formatter) -> list[str]:
        left, top = views[0]["pile"], formatter.cards(views[0]["discards"][-1:])
        if top:
            piles = tr("Pile: {left} cards. Discard: {card}", left=left, card=top)
        else:
            piles = tr("Pile: {left} cards. Discard: none", left=left)
        return [*_hand_lines([view["hand"] for view in views], formatter), piles]

    @property
    def _top_discard(self) -> str:
        return self.formatter.cards(self.view["discards"][-1:])

    def _turn_line(self) -> str:
        turn, left, top = self.view["turn"], self.view["pile"], self._top_discard
        mine, name = turn == self.formatter.own_seat, self.formatter.names[turn]
        if not self.seat_view.legal:
            return tr("You are to move.") if mine else tr("{name} is to move.", name=name)
        if top and mine:
            return tr(
                "Your turn: draw from the pile ({left}), or take {card}.", left=left, card=top
            )
        if top:
            return tr(
                "{name}'s turn: draw from the pile ({left}), or take {card}.",
                name=name,
                left=left,
                card=top,
            )
        if mine:
            return tr("Your turn: draw from the pile ({left}).", left=left)
        return tr("{name}'s turn: draw from the pile ({left}).", name=name, left=left)

    def _discard_move(self, card: str) -> AvailableMove[Action] | None:
        label = tr("discard {card}", card=self.formatter.card(card))
        return self._if_legal({"type": "discard", "card": card}, label)

    def _if_legal(self, action: Action, label: str) -> AvailableMove[Action] | None:
        return AvailableMove(action, label) if action in self.seat_view.legal else None


def _hand_lines(hands: list[list[str]], formatter: Formatter) -> list[str]:
    return [
        tr(
            "{name}: {cards}",
            name=formatter.name_of(seat),
            cards=formatter.cards(sort_by_suit(hand)),
        )
        for seat, hand in enumerate(hands)
    ]

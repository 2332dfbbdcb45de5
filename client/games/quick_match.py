"""Quick Match as a player sees it: the cards, the moves on offer, and what has happened."""

from typing import ClassVar, NamedTuple

from ...engine.cards import SUIT_SYMBOLS, parse_card, sort_by_suit
from ...engine.quick_match.rules import HAND_SIZE, QuickMatch
from ...engine.quick_match.types import Action, Event, Options, Result, View
from ...language import Phrase, tr
from .presenter import Formatter, GamePresenter, Misread, Offer, SeatLabel
from .typed import command_of, in_latin, without_command

# JOINED


def told(event: Event, voice: Formatter) -> str:
    match event:
        case {"type": "drew", "seat": seat}:
            return tr("You drew") if seat == voice.me else tr("{name} drew", name=voice.names[seat])
        case {"type": "took", "seat": seat, "card": card}:
            if seat == voice.me:
                return tr("You took {card}", card=voice.card(card))
            return tr("{name} took {card}", name=voice.names[seat], card=voice.card(card))
        case {"type": "discarded", "seat": seat, "card": card}:
            if seat == voice.me:
                return tr("You discarded {card}", card=voice.card(card))
            return tr("{name} discarded {card}", name=voice.names[seat], card=voice.card(card))
        case {"type": "timed_out", "seat": seat}:
            return voice.timed_out(seat)
        case {"type": "reshuffled"}:
            return tr("The discards are shuffled into a new pile")
        case _:
            return ""


def outcome(result: Result, voice: Formatter) -> str:
    if not result["winners"]:
        return tr("Game over: nobody wins, it is a draw.")
    if (winner := result["winners"][0]) == voice.me:
        return tr("Game over: You win with five of a suit!")
    return tr("Game over: {name} wins with five of a suit!", name=voice.names[winner])


def hand_lines(hands: list[list[str]], voice: Formatter) -> list[str]:
    return [
        tr("{name}: {cards}", name=voice.who(seat), cards=voice.cards(sort_by_suit(hand)))
        for seat, hand in enumerate(hands)
    ]


# JOINED


class Held(NamedTuple):
    """A card of one's own. The `new` one has just been picked up."""

    card: str
    new: bool
    discard: Offer[Action] | None


class Pile(NamedTuple):
    """`top` is None if it lies face down, and "" if there is no card."""

    top: str | None
    label: str
    pick_up: Offer[Action] | None


class Hand(NamedTuple):
    """Somebody's cards: how many are `hidden`, and the others. It is `marked` to move, or won."""

    sitter: SeatLabel
    marked: bool
    hidden: int
    shown: list[str]


class QuickMatchPresenter(GamePresenter[Action, View, Event, Options, Result]):
    game = QuickMatch
    commands = Phrase("draw, take, discard CARD (as in discard 7h)")
    at_home: ClassVar = {"seconds": 0}
    secret_hands = True

    told = staticmethod(told)
    outcome = staticmethod(outcome)

    def hand(self) -> list[Held]:
        hand = self.view["hand"]
        new = hand[-1] if len(hand) > HAND_SIZE else None
        return [Held(card, card == new, self._discard(card)) for card in sort_by_suit(hand)]

    def best_suit(self) -> str:
        suits = [card[-1] for card in sort_by_suit(self.view["hand"])]
        best = max(suits, key=suits.count)
        held = min(HAND_SIZE, suits.count(best))
        return tr("{suit} {held} of 5: five of a suit win", suit=SUIT_SYMBOLS[best], held=held)

    def piles(self) -> tuple[Pile, Pile]:
        draw = self._offer({"type": "draw"}, tr("draw"))
        take = self._offer({"type": "take"}, tr("take"))
        left, top = self.view["pile"], "".join(self.view["discards"][-1:])
        label = tr("draw ({left})", left=left) if draw else tr("pile ({left})", left=left)
        return Pile(None, label, draw), Pile(top, take.label if take else tr("discard"), take)

    def others(self) -> list[Hand]:
        """In the order in which they move after this player."""
        view, me = self.view, self.view["seat"]
        hands = [
            Hand(
                self.scene.sitter(seat),
                seat == view["turn"],
                size - len(known),
                sort_by_suit(known),
            )
            for seat, (size, known) in enumerate(zip(view["sizes"], view["known"], strict=True))
        ]
        return hands if me is None else [*hands[me + 1 :], *hands[:me]]

    def last_hands(self, result: Result) -> list[Hand]:
        return [
            Hand(self.scene.sitter(seat), seat in result["winners"], 0, sort_by_suit(hand))
            for seat, hand in enumerate(result["hands"])
        ]

    def progress(self) -> str:
        return tr("turn {number}", number=self.view["turns"] + 1)

    def status(self) -> str:
        view, top = self.view, self._top
        mine, name = view["turn"] == self.voice.me, self.voice.names[view["turn"]]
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

    def situation(self) -> list[str]:
        voice, hand, legal = self.voice, self.view["hand"], self.scene.legal
        held = voice.cards(sort_by_suit(hand))
        if legal and legal[0]["type"] == "discard":
            return [
                tr("New card: {card}. Your hand: {cards}.", card=voice.card(hand[-1]), cards=held),
                tr("Discard one: discard CARD."),
            ]
        lines = [
            tr("{name} holds {cards}, taken face up.", name=name, cards=voice.cards(cards))
            for seat, (name, cards) in enumerate(zip(voice.names, self.view["known"], strict=True))
            if cards and seat != self.view["seat"]
        ]
        if hand:
            lines.append(tr("Your hand: {cards}.", cards=held))
        return [*lines, self._what_next()]

    def read(self, text: str) -> Action:
        typed = in_latin(command_of(text))
        if typed in ("draw", "d"):
            return {"type": "draw"}
        if typed in ("take", "t"):
            return {"type": "take"}
        if card := parse_card(in_latin(without_command("discard", typed))):
            return {"type": "discard", "card": card}
        raise Misread(tr("That is no move. The moves are {moves}.", moves=self.commands))

    @staticmethod
    def to_move(view: View) -> list[int]:
        return [view["turn"]]

    @staticmethod
    def names_mover(event: Event) -> bool:
        return event["type"] == "timed_out"

    @staticmethod
    def without_secrets(view: View) -> View:
        return {**view, "hand": []}

    @classmethod
    def setting_parts(cls, options: Options, opening: bool, alone: bool) -> list[str]:
        if options["seconds"]:
            return [tr("{seconds} s a turn", seconds=options["seconds"])]
        return [tr("No clock") if opening else tr("no clock")]

    @staticmethod
    def standings(result: Result, voice: Formatter) -> list[str]:
        return hand_lines(result["hands"], voice)

    @classmethod
    def uncovered(cls, views: list[View], options: Options, voice: Formatter) -> list[str]:
        left, top = views[0]["pile"], voice.cards(views[0]["discards"][-1:])
        if top:
            piles = tr("Pile: {left} cards. Discard: {card}", left=left, card=top)
        else:
            piles = tr("Pile: {left} cards. Discard: none", left=left)
        return [*hand_lines([view["hand"] for view in views], voice), piles]

    @property
    def _top(self) -> str:
        return self.voice.cards(self.view["discards"][-1:])

    def _what_next(self) -> str:
        turn, left, top = self.view["turn"], self.view["pile"], self._top
        mine, name = turn == self.voice.me, self.voice.names[turn]
        if not self.scene.legal:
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

    def _discard(self, card: str) -> Offer[Action] | None:
        label = tr("discard {card}", card=self.voice.card(card))
        return self._offer({"type": "discard", "card": card}, label)

    def _offer(self, action: Action, label: str) -> Offer[Action] | None:
        return Offer(action, label) if action in self.scene.legal else None

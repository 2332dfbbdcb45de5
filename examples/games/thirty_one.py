"""Thirty-One, a game for cardhall. docs/making-a-game.md builds it step by step."""

from cardhall.engine.kit import (
    SUITS,
    VALUES,
    CardGame,
    Cards,
    Move,
    Phrase,
    Zone,
    option,
    rank_of,
    suit_of,
)


def points(card: str) -> int:
    return 11 if rank_of(card) == "A" else min(VALUES[card], 10)


class ThirtyOne(CardGame):
    name = "thirty-one"
    title = Phrase("Thirty-One")
    aim = Phrase("get closest to 31 in one suit")
    rules = (
        Phrase(
            "You hold three cards. Only those of one suit count together: an ace is 11, a court"
            " card 10, and the others their number."
        ),
        Phrase("On your turn, draw a card or take the top discard, and then discard one."),
        Phrase(
            "Or knock, if you think that your hand is the best. Everyone else gets one more turn."
            " A hand of 31, or an empty pile, ends the round at once."
        ),
        Phrase("The best hand scores a point, or two with 31. The first to the target wins."),
    )
    seat_counts = range(2, 7)
    age, minutes = 7, 10
    emblem = ("AH", "KH", "10H")
    aces_high = True
    targets = (3, 5)
    own_options = {
        "triples": option(
            Phrase("Triples"),
            {False: Phrase("only suits count"), True: Phrase("three of a rank are worth 30")},
        )
    }
    labels = {
        "draw": Phrase("Draw"),
        "take": Phrase("Take"),
        "discard": Phrase("Discard {card}"),
        "knock": Phrase("Knock"),
    }
    sentences = {
        "drew": Phrase("{seat} drew {cards}"),
        "took": Phrase("{seat} took {card}"),
        "discarded": Phrase("{seat} discarded {card}"),
        "knocked": Phrase("{seat} knocked: one more turn each"),
        "won": Phrase("{seat} has the best hand, worth {worth}"),
    }

    discards = Zone(Phrase("Discards"), seen_by="all", lies="pile", tap="take")

    def deal(self) -> None:
        for hand in self.hand:
            self.draw(hand, 3)
        self.draw(self.discards)
        self.knocker: int | None = None

    def moves(self, seat: int) -> list[Move]:
        if len(self.hand[seat]) == 4:
            return [{"type": "discard", "card": card} for card in self.hand[seat]]
        moves: list[Move] = [{"type": "draw"}, {"type": "take"}]
        return [*moves, {"type": "knock"}] if self.knocker is None else moves

    def play(self, seat: int, move: Move) -> None:
        hand = self.hand[seat]
        if move["type"] == "draw":
            self.say("drew", seat=seat, cards=self.draw(hand))
        elif move["type"] == "take":
            self.transfer(self.discards[-1], self.discards, hand)
            self.say("took", seat=seat, card=hand[-1])
        elif move["type"] == "discard":
            self.transfer(move["card"], hand, self.discards)
            self.say("discarded", seat=seat, card=move["card"])
            self.end_turn(seat)
        else:
            self.knocker = seat
            self.say("knocked", seat=seat)
            self.end_turn(seat)

    def end_turn(self, seat: int) -> None:
        self.turn = (seat + 1) % self.seats
        if self.turn == self.knocker or self.worth(self.hand[seat]) == 31 or not self.pile:
            self.show_down()

    def show_down(self) -> None:
        best = max(self.worth(hand) for hand in self.hand)
        for seat, hand in enumerate(self.hand):
            self.reveal(hand)
            if self.worth(hand) == best:
                self.scores[seat] += 2 if best == 31 else 1
                self.say("won", seat=seat, worth=best)
        self.end_hand()

    def worth(self, cards: list[str]) -> int:
        """Return what three cards are worth, or the best three of four."""
        if len(cards) == 4:
            return max(self.worth([card for card in cards if card != out]) for out in cards)
        if self.options["triples"] and len({rank_of(card) for card in cards}) == 1:
            return 30
        return max(sum(points(card) for card in cards if suit_of(card) == suit) for suit in SUITS)

    def prompt(self, seat: int) -> Phrase:
        if len(self.hand[seat]) == 4:
            return Phrase("Pick a card to discard")
        if self.knocker is None:
            return Phrase("Draw, take the discard, or knock")
        return Phrase("Your last turn: draw, or take the discard")

    def notes(self) -> list[Phrase]:
        return [] if self.knocker is None else [Phrase("{seat} has knocked", seat=self.knocker)]

    def caption(self, cards: Cards) -> Phrase | None:
        if cards.seat is None:
            return None
        return Phrase("Worth {worth}", worth=self.worth(cards))

    def rate(self, seat: int, move: Move) -> float:
        """Keep the best three cards, take a discard that helps, and knock with a good hand."""
        hand = self.hand[seat]
        if move["type"] == "discard":
            return self.worth([card for card in hand if card != move["card"]])
        if move["type"] == "take":
            return self.worth([*hand, self.discards[-1]]) - self.worth(hand)
        if move["type"] == "knock":
            return 10 if self.worth(hand) >= 26 else -1
        return 2.5

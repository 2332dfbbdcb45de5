"""Hearts."""

from collections.abc import Iterator
from itertools import combinations

from ..kit import DECK, VALUES, CardGame, Cards, Move, Phrase, SeatZone, Zone, option, suit_of

HEIGHT = {card: 14 if value == 1 else value for card, value in VALUES.items()}
POINTS = {card: 13 if card == "QS" else int(suit_of(card) == "H") for card in DECK}
# How much the rule of thumb wants to be rid of each card. Low spades guard against the queen.
DANGER = {card: HEIGHT[card] + {"H": 2, "S": -8}.get(suit_of(card), 0) for card in DECK}
DANGER.update({"QS": 30, "KS": 20, "AS": 21})


class Hearts(CardGame):
    name = "hearts"
    title = Phrase("Hearts")
    aim = Phrase("take as few hearts as you can, and not the queen of spades")
    rules = (
        Phrase("Avoid points. Each heart that you take is 1 point, and the queen of spades is 13."),
        Phrase(
            "First everyone passes three cards: to the next player, in the second hand to the one"
            " before, then to the one opposite, and in the fourth hand not at all."
        ),
        Phrase(
            "Then each plays one card to a trick, starting with the two of clubs. Follow the suit"
            " of the first card if you can. The highest card of that suit takes the trick and leads"
            " the next. Aces are high."
        ),
        Phrase(
            "Unless you hold nothing else, you may not play points on the first trick, nor lead a"
            " heart before any points have been played."
        ),
        Phrase(
            "Whoever takes all 26 points gives 26 to each of the others instead. When someone"
            " reaches the target, the lowest score wins."
        ),
    )
    seat_counts = range(4, 5)
    age, minutes = 9, 25
    emblem = ("2H", "10H", "AH", "QS")
    aces_high = low_wins = True
    targets = (50, 100)
    own_options = {
        "passing": option(
            Phrase("Passing"),
            {True: Phrase("pass three cards first"), False: Phrase("keep the cards as dealt")},
        )
    }
    labels = {"pass": Phrase("Pass {cards}"), "play": Phrase("Play {card}")}
    sentences = {
        "passed": Phrase("{seat} passed {cards}"),
        "received": Phrase("{seat} got {cards} from {other}"),
        "played": Phrase("{seat} played {card}"),
        "took": Phrase("{seat} took the trick. Points in it: {points}"),
        "moon": Phrase("{seat} took all the points: the others get 26 each!"),
    }

    passed = SeatZone(Phrase("Passed"), seen_by="owner", lies="row")
    trick = Zone(Phrase("Trick"), seen_by="all", lies="row")
    won = SeatZone(Phrase("Taken"), seen_by="nobody", lies="pile")

    def deal(self) -> None:
        for hand in self.hand:
            self.draw(hand, 13)
        # How many seats further the cards are passed. It is 0 once they have been.
        self.pass_by = (1, 3, 2, 0)[self.hands_played % 4] if self.options["passing"] else 0
        self.tricks = 0
        self.hearts_broken = False
        # By seat, the suits of which it is known to have none.
        self.lacks = [""] * 4
        if not self.pass_by:
            self.find_leader()

    def find_leader(self) -> None:
        self.turn = next(seat for seat, hand in enumerate(self.hand) if "2C" in hand)

    def to_move(self) -> list[int]:
        return [seat for seat in range(4) if not self.passed[seat]] if self.pass_by else [self.turn]

    def moves(self, seat: int) -> list[Move]:
        hand = self.hand[seat]
        if self.pass_by:
            return [{"type": "pass", "cards": [*cards]} for cards in combinations(hand, 3)]
        if self.trick:
            led = suit_of(self.trick[0])
            allowed = [card for card in hand if suit_of(card) == led]
            if not (allowed or self.tricks):
                allowed = [card for card in hand if not POINTS[card]]
        elif self.tricks:
            allowed = [card for card in hand if self.hearts_broken or suit_of(card) != "H"]
        else:
            allowed = ["2C"]
        return [{"type": "play", "card": card} for card in allowed or hand]

    def play(self, seat: int, move: Move) -> None:
        if self.pass_by:
            self.pass_cards(seat, move["cards"])
            return
        card = move["card"]
        self.transfer(card, self.hand[seat], self.trick)
        self.say("played", seat=seat, card=card)
        if suit_of(card) != (led := suit_of(self.trick[0])) and led not in self.lacks[seat]:
            self.lacks[seat] += led
        elif len(self.trick) == 1 and led == "H" and not self.hearts_broken:
            self.lacks[seat] = "CDS"
        self.hearts_broken = self.hearts_broken or POINTS[card] > 0
        self.turn = (seat + 1) % 4
        if len(self.trick) == 4:
            self.take_trick()

    def pass_cards(self, seat: int, cards: list[str]) -> None:
        self.transfer(cards, self.hand[seat], self.passed[seat])
        self.say("passed", seat=seat, cards=cards)
        if all(self.passed):
            for giver, passed in enumerate(self.passed):
                taker, cards = (giver + self.pass_by) % 4, passed[:]
                self.transfer(cards, passed, self.hand[taker])
                self.say("received", seat=taker, other=giver, cards=cards)
            self.pass_by = 0
            self.find_leader()

    def take_trick(self) -> None:
        self.turn = (self.turn + self.trick.index(self.best_card())) % 4
        self.say("took", seat=self.turn, cards=self.trick, points=count(self.trick))
        self.pause()
        self.transfer(self.trick, self.trick, self.won[self.turn])
        self.tricks += 1
        if self.tricks == 13:
            points = [*map(count, self.won)]
            if 26 in points:
                self.say("moon", seat=points.index(26))
                points = [26 - taken for taken in points]
            self.scores = [score + taken for score, taken in zip(self.scores, points, strict=True)]
            self.end_hand()

    def best_card(self) -> str:
        led = suit_of(self.trick[0])
        return max([card for card in self.trick if suit_of(card) == led], key=HEIGHT.__getitem__)

    def prompt(self, seat: int) -> Phrase:
        if self.pass_by:
            return Phrase("Pick three cards to pass to {seat}", seat=(seat + self.pass_by) % 4)
        return Phrase("Play a card to the trick") if self.trick else Phrase("Lead a card")

    def why_not(self, seat: int, card: str) -> Phrase:
        if self.trick and (led := suit_of(self.trick[0])) in map(suit_of, self.hand[seat]):
            return Phrase("You have {suit}, so you must follow suit.", suit=led)
        if self.trick:
            return Phrase("No points may be played on the first trick.")
        if self.tricks:
            return Phrase("You may not lead a heart until points have been played.")
        return Phrase("The two of clubs leads the first trick.")

    def notes(self) -> list[Phrase]:
        return [Phrase("Suit to follow: {suit}", suit=suit_of(card)) for card in self.trick[:1]]

    def caption(self, cards: Cards) -> Phrase | None:
        return Phrase("Points: {points}", points=count(cards)) if cards.zone.name == "won" else None

    def clues(self, seat: int) -> Iterator[tuple[list[str], int, int]]:
        yield [card for card in DECK if suit_of(card) in self.lacks[seat]], 0, 0

    def rate(self, seat: int, move: Move) -> float:
        """Lead low, stay just under the best card, shed dangerous cards, and empty short suits."""
        if self.pass_by:
            return sum(map(DANGER.__getitem__, move["cards"]))
        card = move["card"]
        if not self.trick or suit_of(card) != suit_of(self.trick[0]):
            length = [*map(suit_of, self.hand[seat])].count(suit_of(card))
            return (DANGER[card] if self.trick else -DANGER[card]) - 2 * length
        if HEIGHT[card] < HEIGHT[self.best_card()]:
            return 100 + DANGER[card]
        if card == "QS":
            return -100
        if not self.tricks or (len(self.trick) == 3 and not count(self.trick)):
            return 100 + DANGER[card]
        return HEIGHT[card] if len(self.trick) == 3 else -HEIGHT[card]


def count(cards: list[str]) -> int:
    return sum(map(POINTS.__getitem__, cards))

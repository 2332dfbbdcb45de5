"""Crazy Eights."""

from ..kit import SUITS, VALUES, CardGame, Cards, Move, Phrase, Zone, option, rank_of, suit_of

MAX_TURNS = 300


def points(card: str) -> int:
    return 50 if rank_of(card) == "8" else min(VALUES[card], 10)


class CrazyEights(CardGame):
    name = "crazy-eights"
    title = Phrase("Crazy Eights")
    aim = Phrase("be first to play all your cards")
    rules = (
        Phrase("Be the first to play all your cards."),
        Phrase(
            "On your turn, play a card that has the rank of the top card, or the suit to follow."
            " An eight fits on anything, and you choose the suit that follows it."
        ),
        Phrase("Or draw one card. Then you may play any card that fits, or pass."),
        Phrase(
            "The cards that you are left with count against you: an eight 50, a court card 10, an"
            " ace 1, and the others their number. After {turns} turns, the fewest points win.",
            turns=MAX_TURNS,
        ),
        Phrase(
            "With special cards, a two makes the next player draw two cards and miss a turn, a"
            " queen skips them, and an ace reverses the order of play."
        ),
    )
    seat_counts = range(2, 8)
    age, minutes = 5, 5
    emblem = ("8C", "8D", "8S", "8H")
    low_wins = True
    own_options = {
        "specials": option(
            Phrase("Special cards"),
            {False: Phrase("only eights are special"), True: Phrase("twos, queens and aces too")},
        )
    }
    labels = {"play": Phrase("Play {card}"), "draw": Phrase("Draw"), "pass": Phrase("Pass")}
    sentences = {
        "played": Phrase("{seat} played {card}"),
        "named": Phrase("{seat} chose {suit}"),
        "drew": Phrase("{seat} drew {cards}"),
        "passed": Phrase("{seat} passed"),
        "skipped": Phrase("{seat} misses a turn"),
        "reversed": Phrase("The order of play is reversed"),
        "reshuffled": Phrase("The discards are shuffled into a new pile"),
    }

    discards = Zone(Phrase("Discards"), seen_by="all", lies="pile")

    def deal(self) -> None:
        for hand in self.hand:
            self.draw(hand, 7 if self.seats == 2 else 5)
        self.suit = suit_of(self.draw(self.discards)[0])
        self.direction = 1
        self.has_drawn = False
        self.turns = 0

    def moves(self, seat: int) -> list[Move]:
        moves: list[Move] = []
        top_rank = rank_of(self.discards[-1])
        for card in self.hand[seat]:
            if rank_of(card) == "8":
                moves += [{"type": "play", "card": card, "suit": suit} for suit in SUITS]
            elif suit_of(card) == self.suit or rank_of(card) == top_rank:
                moves.append({"type": "play", "card": card})
        return [*moves, {"type": "draw" if self.pile and not self.has_drawn else "pass"}]

    def play(self, seat: int, move: Move) -> None:
        if move["type"] == "draw":
            self.pick_up(seat, 1)
            self.has_drawn = True
            return
        self.has_drawn = False
        self.turns += 1
        if move["type"] == "pass":
            self.say("passed", seat=seat)
        else:
            self.discard(seat, move["card"], move.get("suit"))
        self.turn = (self.turn + self.direction) % self.seats
        if not self.hand[seat] or self.turns == MAX_TURNS:
            self.scores = [sum(map(points, hand)) for hand in self.hand]
            self.end_game("turns" if self.hand[seat] else "out")

    def discard(self, seat: int, card: str, named_suit: str | None) -> None:
        self.transfer(card, self.hand[seat], self.discards)
        self.say("played", seat=seat, card=card)
        self.suit = named_suit or suit_of(card)
        if named_suit:
            self.say("named", seat=seat, suit=named_suit)
        if not self.hand[seat]:
            return
        self.refill_pile()
        special = rank_of(card) if self.options["specials"] else None
        if special == "A":
            self.direction = -self.direction
            self.say("reversed")
        elif special in ("2", "Q"):
            self.turn = (seat + self.direction) % self.seats
            if special == "2":
                self.pick_up(self.turn, 2)
            self.say("skipped", seat=self.turn)

    def pick_up(self, seat: int, count: int) -> None:
        cards: list[str] = []
        for _ in range(count):
            cards += self.draw(self.hand[seat])
            self.refill_pile()
        if cards:
            self.say("drew", seat=seat, cards=cards)

    def refill_pile(self) -> None:
        if not self.pile and len(self.discards) > 1:
            self.transfer(self.discards[:-1], self.discards, self.pile)
            self.shuffle(self.pile)
            self.say("reshuffled")

    def prompt(self, seat: int) -> Phrase:
        *plays, last = self.moves(seat)
        if last["type"] == "draw":
            return Phrase("Play a card, or draw") if plays else Phrase("No card fits: draw")
        return Phrase("Play a card, or pass") if plays else Phrase("No card fits: pass")

    def label(self, move: Move) -> Phrase:
        return Phrase("Play {card} and choose {suit}") if "suit" in move else super().label(move)

    def why_not(self, seat: int, card: str) -> Phrase:
        if (rank := rank_of(self.discards[-1])) == "8":
            return Phrase("That card does not fit. Play {suit}, or an eight.", suit=self.suit)
        return Phrase(
            "That card does not fit. Play {suit}, {rank} or an eight.", suit=self.suit, rank=rank
        )

    def notes(self) -> list[Phrase]:
        notes = [Phrase("Suit to follow: {suit}", suit=self.suit)]
        return notes if self.direction == 1 else [*notes, Phrase("Order of play: reversed")]

    def caption(self, cards: Cards) -> Phrase | None:
        is_scored = cards.zone.lies == "hand" and any(self.scores)
        return Phrase("Points: {points}", points=sum(map(points, cards))) if is_scored else None

    def rate(self, seat: int, move: Move) -> float:
        """Play rather than draw, keep eights for last, and stay in the suit that we hold most."""
        if move["type"] != "play":
            return 0
        card = move["card"]
        suit = move.get("suit") or suit_of(card)
        followers = sum(suit_of(each) == suit and rank_of(each) != "8" for each in self.hand[seat])
        return 1 + followers + (0 if "suit" in move else 100 + points(card) / 20)

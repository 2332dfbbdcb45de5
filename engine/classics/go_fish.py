"""Go Fish."""

from collections.abc import Iterator

from ..kit import RANKS, SUITS, CardGame, Cards, Move, Phrase, SeatZone, rank_of

MAX_QUESTIONS = 500
OF_RANK = {rank: {rank + suit for suit in SUITS} for rank in RANKS}


class GoFish(CardGame):
    name = "go-fish"
    title = Phrase("Go Fish")
    aim = Phrase("collect the most sets of four")
    rules = (
        Phrase("Collect books. A book is all four cards of one rank. The most books win."),
        Phrase(
            "On your turn, ask another player for a rank that you hold. If they have any, you get"
            " them all, and ask again."
        ),
        Phrase(
            "If they have none, you go fish: you draw a card. If it is the rank that you asked"
            " for, everyone sees it, and you ask again."
        ),
        Phrase("If your hand is empty, you draw a card, as long as the pile lasts."),
    )
    seat_counts = range(2, 7)
    age, minutes = 4, 10
    emblem = ("3C", "3D", "3S", "3H")
    labels = {"ask": Phrase("Ask {seat} for {rank}")}
    sentences = {
        "asked": Phrase("{seat} asked {other} for {rank}"),
        "gave": Phrase("{seat} gave {other} {cards}"),
        "had_none": Phrase("{seat} has none: go fish!"),
        "drew": Phrase("{seat} drew {card}"),
        "caught": Phrase("{seat} drew {card}, and asks again"),
        "booked": Phrase("{seat} has all four of {rank}!"),
    }

    books = SeatZone(Phrase("Books"), seen_by="all", lies="row")

    def deal(self) -> None:
        self.questions = 0
        # By seat and rank: the fewest and the most cards that the questions so far allow.
        self.least: list[dict[str, int]] = [{} for _ in range(self.seats)]
        self.most: list[dict[str, int]] = [{} for _ in range(self.seats)]
        for hand in self.hand:
            self.draw(hand, 7 if self.seats <= 3 else 5)
        for seat in range(self.seats):
            for rank in RANKS:
                self.lay_down(seat, rank)

    def moves(self, seat: int) -> list[Move]:
        ranks = dict.fromkeys(map(rank_of, self.hand[seat]))
        others = [other for other, hand in enumerate(self.hand) if hand and other != seat]
        return [{"type": "ask", "seat": other, "rank": rank} for rank in ranks for other in others]

    def play(self, seat: int, move: Move) -> None:
        other, rank = int(move["seat"]), move["rank"]
        self.questions += 1
        self.say("asked", seat=seat, other=other, rank=rank)
        self.pause()
        given = [card for card in self.hand[other] if card in OF_RANK[rank]]
        self.least[seat][rank] = self.least[seat].get(rank, 1) + len(given)
        self.most[seat].pop(rank, None)
        self.least[other].pop(rank, None)
        self.most[other][rank] = 0
        if given:
            self.transfer(given, self.hand[other], self.hand[seat], shown=True)
            self.say("gave", seat=other, other=seat, cards=given)
            self.lay_down(seat, rank)
        else:
            self.say("had_none", seat=other)
        asks_again = bool(given) or self.fish(seat, rank)
        for each in (other, seat):
            if not self.hand[each]:
                self.fish(each, None)
        if self.questions == MAX_QUESTIONS or not any(self.hand):
            self.end_game("questions" if any(self.hand) else "books")
            return
        self.turn = seat if asks_again else (seat + 1) % self.seats
        while not self.hand[self.turn]:
            self.turn = (self.turn + 1) % self.seats

    def fish(self, seat: int, wanted: str | None) -> bool:
        """Draw a card if there is one, and return whether it has the rank that was wanted."""
        if not self.pile:
            return False
        card = self.pile[-1]
        is_caught = rank_of(card) == wanted
        self.transfer(card, self.pile, self.hand[seat], shown=is_caught)
        self.say("caught" if is_caught else "drew", seat=seat, card=card)
        if is_caught:
            self.least[seat][rank_of(card)] += 1
        else:
            self.most[seat] = {rank: most + 1 for rank, most in self.most[seat].items() if most < 2}
        self.lay_down(seat, rank_of(card))
        return is_caught

    def lay_down(self, seat: int, rank: str) -> None:
        if OF_RANK[rank].issubset(self.hand[seat]):
            self.transfer(sorted(OF_RANK[rank]), self.hand[seat], self.books[seat])
            self.least[seat].pop(rank, None)
            self.scores[seat] += 1
            self.say("booked", seat=seat, rank=rank)

    def prompt(self, seat: int) -> Phrase:
        return Phrase("Pick a card to ask for")

    def arrange(self, cards: Cards) -> list[list[str]]:
        return [sorted(OF_RANK[rank].intersection(cards)) for rank in RANKS]

    def clues(self, seat: int) -> Iterator[tuple[set[str], int, int]]:
        for rank, cards in OF_RANK.items():
            yield cards, self.least[seat].get(rank, 0), self.most[seat].get(rank, 3)

    def rate(self, seat: int, move: Move) -> float:
        """Ask where we guess that the cards are. One guess is often wrong, and many are not."""
        return not OF_RANK[move["rank"]].isdisjoint(self.hand[int(move["seat"])])

"""A plug-in with moves that the four games lack: values, a card on a zone, a command's word."""

from cardhall.engine.kit import VALUES, CardGame, Move, Phrase, Zone, option


class Auction(CardGame):
    name = "auction"
    title = Phrase("The Auction")
    aim = Phrase("offer the lowest cards")
    rules = (Phrase("Bid or share, and then offer a card. Both count against you."),)
    seat_counts = range(2, 4)
    low_wins = True
    own_options = {  # noqa: RUF012
        "double": option(Phrase("Double"), {False: Phrase("as it is"), True: Phrase("all twice")})
    }
    labels = {  # noqa: RUF012
        "bid": Phrase("Bid {value}"),
        "share": Phrase("Share"),
        "offer": Phrase("Offer {card}"),
    }
    sentences = {  # noqa: RUF012
        "bid": Phrase("{seat} bid {value}"),
        "offered": Phrase("{seat} offered {card}"),
    }

    market = Zone(Phrase("Market"), seen_by="all", lies="row", tap="offer")

    def deal(self) -> None:
        for hand in self.hand:
            self.draw(hand, 3)
        self.bids: list[int] = []

    def moves(self, seat: int) -> list[Move]:
        if len(self.bids) > seat:
            return [{"type": "offer", "card": card} for card in self.hand[seat]]
        return [*({"type": "bid", "value": value} for value in range(14)), {"type": "share"}]

    def seat_note(self, seat: int) -> Phrase | None:
        return Phrase("Has bid {n}", n=self.bids[seat]) if len(self.bids) > seat else None

    def play(self, seat: int, move: Move) -> None:
        if move["type"] != "offer":
            self.bids.append(move.get("value", 0))
            self.say("bid", seat=seat, value=self.bids[-1])
            return
        self.transfer(move["card"], self.hand[seat], self.market)
        self.say("offered", seat=seat, card=move["card"])
        self.scores[seat] = (self.bids[seat] + VALUES[move["card"]]) * (1 + self.options["double"])
        self.turn += 1
        if self.turn == self.seats:
            self.turn = 0
            self.end_hand()

"""A plug-in whose table is unlike the four games': bids, cards played from rows, a deep pile."""

# ruff: noqa: RUF012

from cardhall.engine.kit import VALUES, CardGame, Move, Phrase, SeatZone, Zone


class Market(CardGame):
    name = "market"
    title = Phrase("Market")
    aim = Phrase("own the highest cards")
    rules = (Phrase("Bid, swap with the market, sell, steal, and dig."),)
    seat_counts = range(2, 4)
    labels = {
        "bid": Phrase("Bid {value}"),
        "swap": Phrase("Swap {cards}"),
        "sell": Phrase("Sell {card}"),
        "steal": Phrase("Steal from {seat}"),
        "dig": Phrase("Dig out {card}"),
    }
    sentences = {"moved": Phrase("{seat} made a <b>{kind}</b>")}

    market = Zone(Phrase("Market"), seen_by="all", lies="row")
    cellar = Zone(Phrase("Cellar"), seen_by="all", lies="pile")
    stall = SeatZone(Phrase("Stall"), seen_by="all", lies="row")
    purse = SeatZone(Phrase("Purse"), seen_by="nobody", lies="pile", tap="steal")

    def deal(self) -> None:
        self.turns = 0
        for zone in (*self.hand, *self.stall, *self.purse, self.cellar):
            self.draw(zone, 3)
        self.draw(self.market, 4)

    def moves(self, seat: int) -> list[Move]:
        return [
            [{"type": "bid", "value": value} for value in range(8)],
            [{"type": "swap", "cards": [a, b]} for a in self.hand[seat] for b in self.market],
            [{"type": "sell", "card": card} for card in self.stall[seat]],
            [{"type": "steal", "seat": other} for other in range(self.seats) if other != seat],
            [{"type": "dig", "card": card} for card in self.cellar],
        ][self.turns // self.seats]

    def seat_note(self, seat: int) -> Phrase:
        return Phrase("Stall {number}", number=seat + 1)

    def play(self, seat: int, move: Move) -> None:
        hand = self.hand[seat]
        if move["type"] == "swap":
            given, taken = sorted(move["cards"], key=self.market.__contains__)
            self.transfer(given, hand, self.market)
            self.transfer(taken, self.market, hand)
        elif move["type"] == "sell":
            self.transfer(move["card"], self.stall[seat], self.cellar)
        elif move["type"] == "steal":
            self.transfer(self.purse[move["seat"]][-1], self.purse[move["seat"]], hand)
        elif move["type"] == "dig":
            self.transfer(move["card"], self.cellar, hand)
        self.say("moved", seat=seat, kind=move["type"])
        self.turns += 1
        self.turn = self.turns % self.seats
        if self.turns == 5 * self.seats:
            self.scores = [sum(VALUES[card] for card in hand) for hand in self.hand]
            self.end_hand()

"""A game of so many hands, with a note at each seat and a pile that is put aside."""

from cardhall.engine.kit import CardGame, Phrase, Zone
from cardhall.engine.kit.kit_game import game_for


class OneCard(CardGame):
    name, title, aim, rules = "one-card", Phrase("One Card"), Phrase("score"), ()
    seat_counts = range(2, 3)
    deals = (3, 5)
    labels = {"score": Phrase("Score")}  # noqa: RUF012
    sentences = {"dealt": Phrase("{first_seat} begins")}  # noqa: RUF012

    pile = Zone(Phrase("Pile"), seen_by="nobody", lies="aside")

    def deal(self):
        for hand in self.hand:
            self.draw(hand)
        self.say("dealt", first_seat=self.turn)

    def moves(self, seat):
        return [{"type": "score"}]

    def play(self, seat, move):
        self.scores[seat] += 1000
        self.end_hand()

    def seat_note(self, seat):
        return Phrase("Seat {number}", number=seat)

    def caption(self, cards):
        return Phrase("Yours")


def new_game(**options):
    rules = game_for(OneCard)
    return rules("seed", 2, rules.fill_options(options))


def test_it_ends_after_its_hands_and_has_no_target():
    game = new_game()
    assert [*game.declared_options()] == ["seconds", "deals"]
    for seat in 0, 1, 0:
        game.play(seat, {"type": "score"})
    assert game.result == {"winners": [0], "reason": "deals", "scores": [2000, 1000]}


def test_the_first_table_has_the_deals_sentences_and_each_seats_note_but_no_pile():
    table = new_game(deals=5).table(0, ["Ann", "Ben"], with_news=False)
    assert (table["heading"], table["lines"]) == ("Deal 1 of 5", [{"text": "Ann begins"}])
    captions = {zone["id"]: zone["caption"] for zone in table["zones"]}
    assert captions == {"hand:0": "Seat 0 · Yours", "hand:1": "Seat 1"}

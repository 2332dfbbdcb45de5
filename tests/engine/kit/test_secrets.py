"""Who knows which card, as cards go from zone to zone."""

import pytest

from cardhall.engine.kit import CardGame, Phrase, SeatZone, Zone
from support.kit import ANN, BOB, CY, laid_out

EVERYONE = [ANN, BOB, CY, None]


class Sandbox(CardGame):
    """Its one move does whatever the test has put into `act`."""

    name, title, aim, rules = "sandbox", Phrase("Sandbox"), Phrase("none"), ()
    seat_counts, targets = range(3, 4), (10,)
    labels = {"go": Phrase("Go")}  # noqa: RUF012
    sentences = {"one": Phrase("{card}"), "some": Phrase("{cards}")}  # noqa: RUF012
    row = Zone(Phrase("Row"), seen_by="all", lies="row")
    stack = Zone(Phrase("Stack"), seen_by="top", lies="pile")
    face_down = SeatZone(Phrase("Down"), seen_by="nobody", lies="row")

    def deal(self):
        for hand in self.hand:
            self.draw(hand, 2)

    def moves(self, seat):
        return [{"type": "go"}]

    def play(self, seat, move):
        self.act()


def after(*steps):
    class Scripted(Sandbox):
        def act(self):
            for step in steps:
                step(self)

    return laid_out(Scripted, "2C 3C", "2D 3D", "2H 3H", pile="AS KS QS ...").play("go")


def knowers(game, card):
    """Return who knows where a card is."""

    def knows(viewer):
        zones = game.view(viewer)["zones"].values()
        return any(card in zone["cards"] + zone["known"] for zone in zones)

    return [*filter(knows, EVERYONE)]


def hand_on(card, giver, taker, shown=False):
    return lambda game: game.transfer(card, game.hand[giver], game.hand[taker], shown)


def test_a_dealt_card_is_known_to_its_owner_and_the_pile_to_nobody():
    game = after()
    assert (knowers(game, "2C"), knowers(game, "AS")) == ([ANN], [])
    assert game.zone("hand:0", BOB) == {"count": 2, "cards": [], "known": []}


@pytest.mark.parametrize(("shown", "who"), [(False, [ANN, BOB]), (True, EVERYONE)])
def test_a_card_handed_on_is_known_to_both_and_to_all_if_it_is_shown(shown, who):
    game = after(hand_on("2C", ANN, BOB, shown))
    assert knowers(game, "2C") == who
    assert game.zone("hand:1", ANN) == {"count": 3, "cards": [], "known": ["2C"]}
    assert game.table(CY)["moved"] == [
        {"source": "hand:0", "target": "hand:1", "cards": ["2C" if shown else None]}
    ]


def test_a_card_taken_from_the_table_stays_known_while_others_leave_face_up():
    game = after(
        lambda game: game.draw(game.row),
        lambda game: game.transfer("AS", game.row, game.hand[BOB]),
        lambda game: game.transfer("2D", game.hand[BOB], game.row),
    )
    assert knowers(game, "AS") == EVERYONE


@pytest.mark.parametrize("card", ["2C", "2D"])
def test_whoever_does_not_see_which_card_leaves_a_hand_loses_track_of_all_in_it(card):
    game = after(hand_on("2C", ANN, BOB, shown=True), hand_on(card, BOB, CY))
    assert knowers(game, "2C") == [BOB, CY]


def test_a_card_laid_face_down_is_known_to_whoever_laid_it_and_not_if_it_came_from_the_pile():
    game = after(
        lambda game: game.transfer("2C", game.hand[ANN], game.face_down[ANN]),
        lambda game: game.draw(game.face_down[BOB]),
    )
    assert (knowers(game, "2C"), knowers(game, "AS")) == ([ANN], [])
    assert all(not zone["groups"] for zone in game.table(ANN)["zones"] if "down" in zone["id"])


def test_of_a_stack_only_the_top_is_seen_and_what_has_been_on_top_is_remembered():
    game = after(lambda game: game.draw(game.stack), lambda game: game.draw(game.stack, 2))
    assert game.zone("stack") == {"count": 3, "cards": ["QS"], "known": ["AS"]}


def test_taking_the_top_of_a_stack_turns_up_the_next():
    game = after(
        lambda game: game.draw(game.stack, 3),
        lambda game: game.transfer("QS", game.stack, game.hand[ANN]),
    )
    assert [knowers(game, card) for card in ("QS", "KS", "AS")] == [EVERYONE, EVERYONE, []]


def test_a_revealed_zone_is_face_up_from_then_on_with_all_that_comes_into_it():
    game = after(
        lambda game: game.say("one", card="2C"),
        lambda game: game.pause(),
        lambda game: game.reveal(game.hand[ANN]),
        lambda game: game.say("one", card=game.draw(game.hand[ANN])[0]),
    )
    assert (game.heard(), game.zone("hand:0")["cards"]) == (["a card", "A♠"], ["2C", "3C", "AS"])
    assert knowers(game, "2D") == [BOB]
    assert "2C" not in str(game.table()["stills"])


def test_a_revealed_zone_is_shown_with_the_hands_score_and_is_hidden_again_at_the_next_deal():
    game = after(lambda game: game.reveal(game.hand[ANN]), lambda game: game.end_hand())
    (still,) = game.table(BOB)["stills"]
    assert [zone["groups"] for zone in still["zones"][:3]] == [[["2C", "3C"]], [["2D", "3D"]], []]
    assert knowers(game, "2C") == [ANN]
    assert "2C" not in str(game.table(BOB)["moved"])


def test_known_cards_are_listed_in_an_order_that_says_nothing_of_how_they_lie():
    game = after(
        lambda game: game.draw(game.row, 3),
        lambda game: game.transfer(game.row, game.row, game.pile),
        lambda game: game.shuffle(game.pile),
    )
    assert game.zone("pile")["known"] == ["AS", "KS", "QS"]


def test_an_event_names_a_card_only_to_those_who_knew_it_then():
    game = after(
        lambda game: game.say("one", card="2C"),
        lambda game: game.transfer("2C", game.hand[ANN], game.row),
        lambda game: game.say("some", cards=["2C", "3C"], nested={"3C": [("2D", 1)]}),
    )
    assert (game.heard(ANN), game.heard(BOB)) == (["2♣", "2♣ 3♣"], ["a card", "2 cards"])
    assert game.game.events_for(BOB, game.events) == [
        {"type": "one", "card": None},
        {"type": "some", "cards": ["2C", None], "nested": {}},
    ]
    assert game.game.events_for(ANN, game.events)[1]["nested"] == {"3C": [[None, 1]]}


def test_a_hidden_card_is_blanked_in_facts_too():
    game = after(lambda game: setattr(game, "marked", {"own": ["2C"], "2D": 1, "top": "AS"}))
    assert game.view(ANN)["facts"]["marked"] == {"own": ["2C"], "top": None}
    assert game.view(BOB)["facts"]["marked"] == {"own": [None], "2D": 1, "top": None}


def test_a_still_shows_what_was_known_at_its_moment():
    game = after(
        lambda game: game.draw(game.face_down[ANN]),
        lambda game: game.pause(),
        lambda game: game.transfer("AS", game.face_down[ANN], game.row),
    )
    table = game.table(BOB)
    (still,) = table.pop("stills")
    assert "AS" not in str(still) and "AS" in str(table)


def test_a_caption_is_only_for_those_who_know_every_card_in_its_zone(monkeypatch):
    monkeypatch.setattr(Sandbox, "caption", lambda self, cards: Phrase("{cards}", cards=cards[:]))
    game = after(hand_on(["2C", "3C"], ANN, BOB), hand_on("2H", CY, ANN))

    def captions(viewer):
        return {z["id"]: z["caption"] for z in game.table(viewer)["zones"] if "caption" in z}

    assert (captions(ANN), captions(None)) == ({"hand:0": "2♥"}, {})
    assert captions(CY) == {"hand:0": "2♥", "hand:2": "3♥"}


def test_words_that_peek_at_the_pile_get_a_made_up_card(monkeypatch):
    monkeypatch.setattr(Sandbox, "prompt", lambda self, seat: Phrase("{card}", card=self.pile[-1]))
    prompts = {
        after(lambda game, n=n: game.pile.append(game.pile.pop(n))).table(ANN)["prompt"]
        for n in range(5)
    }
    assert len(prompts) == 1


def test_mistakes_of_a_games_author_are_named():
    with pytest.raises(ValueError, match="'2D' is not in hand:0"):
        after(hand_on("2D", ANN, BOB))
    with pytest.raises(TypeError, match="only numbers, text"):
        after(lambda game: game.say("some", cards={"2C"}))
    with pytest.raises(ValueError, match="cannot have 'mine'"):
        Zone(Phrase("Row"), seen_by="mine", lies="row")

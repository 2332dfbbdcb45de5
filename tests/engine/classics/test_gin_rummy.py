"""The rules of Gin Rummy."""

from functools import cache, partial
from itertools import combinations
from random import Random

import pytest

from cardhall.engine.classics import GinRummy, gin_rummy
from cardhall.engine.kit import DECK, RANKS, SUITS, VALUES, rank_of, suit_of
from support.kit import ANN, BOB, Players, laid_out, played_at_random

deal = partial(laid_out, GinRummy)
# Three melds, and a hand that has none and 66 points.
MELDS = "4C 5C 6C 9D 9H 9S JS QS KS"
JUNK = "AD 3D 5H 7H 7S 8D 10C JD QH 5S"


def knock(anns, bobs, **options):
    """Ann is dealt a spare card in place of her last, takes that up, and knocks with the spare."""
    *kept, last = anns.split()
    spare = next(card for card in DECK[::-1] if card not in f"{anns} {bobs}".split())
    game = deal(" ".join([*kept, spare]), bobs, up=last, **options)
    return game.play(f"take, knock {spare}")


def let_the_hand_die(game):
    game.play("pass, pass")
    while "Nobody has knocked, so nobody scores" not in game.heard():
        game.play("draw").play(f"discard {game.view(game.turn)['hand'][-1]}")


def test_each_gets_ten_cards_and_one_is_turned_up():
    view = Players(GinRummy, 2).view(ANN)
    assert (view["sizes"], len(view["discards"]), view["pile"]) == ([10, 10], 1, 31)


def test_each_in_turn_may_take_the_first_card_and_if_both_pass_the_first_draws():
    game = Players(GinRummy, 2)
    assert (game.turn, game.legal()) == (ANN, {"take", "pass"})
    assert (game.play("pass").turn, game.legal()) == (BOB, {"take", "pass"})
    assert (game.play("pass").turn, game.legal()) == (ANN, {"draw"})


def test_a_card_that_was_taken_may_not_be_discarded_at_once_but_one_that_was_drawn_may():
    game = deal(f"{MELDS} KD", JUNK, up="2H", pile="2S ...").play("pass, take")
    assert game.refusal("discard 2H") == "You may not discard the card that you have just taken."
    assert (game.play("discard QH").turn, game.legal()) == (ANN, {"draw", "take"})
    game.play("draw")
    assert (game.heard(ANN), game.heard(BOB)) == (["Ann drew 2♠"], ["Ann drew a card"])
    assert "discard 2H" in game.play("discard 2S, draw").legal()


@pytest.mark.parametrize(
    ("held", "up", "knocks"),
    [
        (f"{MELDS} KD", "10D", {"KD"}),
        (f"{MELDS} AH", "KD", {"AH"}),
        ("4C 5C 6C 9D 9H 9S 2D 3H 4S KD", "AH", {"KD"}),
        ("4C 5C 6C 9D 9H 9S 2D 3H 4S KD", "2H", set()),
        ("AC 2C 3C 9D 9H 9S JS QS KS KD", "AH", {"KD"}),
        ("QC KC AC 9D 9H 9S 2S 3S 4S KD", "AH", set()),
    ],
    ids=["10 points", "not the card taken", "10 in four", "11", "ace is low", "and never high"],
)
def test_a_player_may_knock_with_ten_points_or_fewer(held, up, knocks):
    game = deal(held, JUNK, up=up).play("take")
    found = {move.removeprefix("knock ") for move in game.legal() if "knock" in move}
    assert found == knocks


def test_the_knocker_scores_the_difference():
    game = knock(f"{MELDS} 2H", JUNK)
    assert (game.heard()[-1], game.scores) == ("Ann knocked and won, with 2 against 66", [64, 0])


def test_the_other_lays_off_on_sets_and_at_both_ends_of_runs_one_after_another():
    game = knock(f"{MELDS} 2H", "2C 3C 7C 9C 10S AD 3D 5H 7H KD", deals=1)
    assert {*game.zone("laid_off")["cards"]} == {"2C", "3C", "7C", "9C", "10S"}
    assert game.scores == [26 - 2, 0]


def test_the_other_breaks_up_a_meld_to_lay_off_more():
    game = knock(f"{MELDS} 2H", "7C 7D 7H 7S 8C AD 3D 5H 10D KD")
    assert game.scores == [29 - 2, 0]


def test_of_equal_layouts_the_knocker_gets_the_one_that_leaves_the_other_most():
    """Her nine cards are three runs or three sets. Bob could add a six to each run."""
    anns = "3C 4C 5C 3D 4D 5D 3H 4H 5H AS"
    assert knock(anns, "6C 7D 6H 9S JS KD QC 10H 8C 2S").scores == [78 - 1, 0]
    assert knock(anns, "3S 5S 9D 9S JS KD QC 10H 8C 7S").scores == [81 - 1, 0]


@pytest.mark.parametrize(("bobs", "points"), [("5D", 25), ("2D", 28)])
def test_with_as_many_points_or_more_the_knocker_is_undercut(bobs, points):
    game = knock(f"{MELDS} 5H", f"AH 2H 3H 7D 7H 7S JD QD KD {bobs}")
    assert (game.scores, game.heard()[-1][:20]) == ([0, points], "Ann knocked but lost")


def test_gin_scores_25_more_and_nothing_is_laid_off():
    game = knock(f"{MELDS} 7C", "3C 8C 9C 10S AD 3D 5H 7H KD 2S", deals=1)
    assert (game.scores, game.zone("laid_off")["count"]) == ([25 + 58, 0], 0)


def test_gin_cannot_be_undercut():
    assert knock(f"{MELDS} 7C", "AH 2H 3H 4H 7D 7H 7S JD QD KD").scores == [25, 0]


def test_both_hands_are_shown_in_their_melds_with_their_points():
    (still,) = knock(f"{MELDS} 2H", "AH AD AS 3C 7H 8D 10C JD QH 5S").table(BOB)["stills"]
    anns, bobs = (zone for zone in still["zones"] if zone["id"].startswith("shown"))
    assert sorted(map(" ".join, anns["groups"])) == ["2H", "4C 5C 6C", "9D 9H 9S", "JS QS KS"]
    assert bobs["groups"][0] == ["AD", "AH", "AS"]
    assert [anns["caption"], bobs["caption"]] == [f"Points outside melds: {n}" for n in (2, 50)]
    assert still["points"] == [48, 0]


@pytest.mark.parametrize(("move", "scores"), [("discard", [0, 0]), ("knock", [64, 0])])
def test_a_discard_that_leaves_two_cards_ends_the_hand_but_a_knock_still_counts(move, scores):
    game = deal(f"{MELDS} 2H", JUNK, up="KD", pile="KH 2C 2D").play(f"pass, pass, draw, {move} KH")
    assert (game.scores, game.view(None)["pile"], game.turn) == (scores, 3, BOB)


def test_the_200th_discard_ends_the_hand():
    game = Players(GinRummy, 2, deals=1)
    for _ in range(200):
        game.play("take").play(f"discard {game.view(game.turn)['hand'][0]}")
    assert (game.result["scores"], game.game.winners(game.result)) == ([0, 0], [])


def test_three_dead_hands_in_a_row_end_the_game():
    game = deal(f"{MELDS} KD", JUNK, up="2H", pile="KH 2C 2D")
    let_the_hand_die(game), let_the_hand_die(game)
    game.play("take, knock KD")
    let_the_hand_die(game), let_the_hand_die(game)
    assert not game.result
    let_the_hand_die(game)
    assert game.result == {"winners": [ANN], "reason": "stalemate", "scores": [64, 0]}


def test_the_first_turn_goes_round_and_100_points_win():
    game = deal(f"{MELDS} KD", JUNK, up="2H").play("take, knock KD")
    assert (game.turn, game.result) == (BOB, None)
    game.play("pass, take, knock KD")
    assert game.result == {"winners": [ANN], "reason": "target", "scores": [128, 0]}


def test_a_stored_game_plays_as_it_always_has():
    def sensible(hand, legal):
        """Moves at random would never lead to a knock."""
        if len(hand) == 10:
            return legal
        left = gin_rummy.points_without(frozenset(hand))
        return [min(legal, key=lambda move: (left[move.split()[1]], "knock" not in move))]

    pinned = ([117, 97], 458, "432005379e27e30b")
    assert played_at_random(GinRummy, 2, "pinned", sensible) == pinned


# Brute force, which shares no code with the game.


def points(cards):
    return sum(min(VALUES[card], 10) for card in cards)


@cache
def is_meld(cards):
    values, suits = sorted(VALUES[card] for card in cards), {card[-1] for card in cards}
    is_run = len(suits) == 1 and values[-1] - values[0] == len(cards) - 1
    return len(cards) >= 3 and (is_run or values[0] == values[-1])


def every_layout(cards):
    """The lowest card is outside the melds, or in one with any of the others."""
    if not cards:
        yield (), frozenset()
        return
    first, *others = sorted(cards)
    for melds, rest in every_layout(others):
        yield melds, rest | {first}
    near = [card for card in others if card[-1] == first[-1] or card[:-1] == first[:-1]]
    for mates in (each for size in range(2, 10) for each in combinations(near, size)):
        if is_meld(meld := frozenset([first, *mates])):
            yield from (((meld, *melds), rest) for melds, rest in every_layout({*others} - meld))


@cache
def fewest_after_laying_off(rest, melds):
    """Try each card on each meld, in every order."""
    after = [
        fewest_after_laying_off(rest - {card}, melds - {meld} | {meld | {card}})
        for card in rest
        for meld in melds
        if is_meld(meld | {card})
    ]
    return min(after, default=points(rest))


def scores_of_a_knock(anns, bobs):
    own = min(points(rest) for _, rest in every_layout(anns))
    others = max(
        min(
            fewest_after_laying_off(rest, frozenset(melds if own else ()))
            for _, rest in every_layout(bobs)
        )
        for melds, left in every_layout(anns)
        if points(left) == own
    )
    if own and others <= own:
        return [0, own - others + 25]
    return [others - own + (0 if own else 25), 0]


@pytest.mark.long
def test_knocks_lay_offs_and_undercuts_agree_with_brute_force():
    """The hands come from a few neighbouring ranks, so that their melds cross."""
    rng, seen = Random(21), dict.fromkeys(["knocked", "undercut", "gin", "laid off"], 0)
    for _ in range(2000):
        lowest, ranks = rng.randint(1, 8), rng.choice([6, 6, 7])
        few = [card for card in DECK if lowest <= VALUES[card] < lowest + ranks]
        # Every other deal is half sorted by suit or by rank, which gives more knocks and gins.
        kinds = {kind: rng.random() for kind in (*RANKS, *SUITS)}
        part, order = rng.choice([rank_of, suit_of]), rng.choice([0, 4])
        up, *dealt = sorted(few, key=lambda card: order * kinds[part(card)] + rng.random())[:21]
        anns, bobs = dealt[:10], dealt[10:]
        game = deal(" ".join(anns), " ".join(bobs), up=up, deals=1).play("take")
        kept = {card: {up, *anns} - {card} for card in anns}
        knocks = [c for c in anns if min(points(rest) for _, rest in every_layout(kept[c])) <= 10]
        assert {move for move in game.legal() if "knock" in move} == {f"knock {c}" for c in knocks}
        if knocks:
            game.play(f"knock {(card := rng.choice(knocks))}")
            assert game.scores == scores_of_a_knock(kept[card], bobs), (kept[card], bobs)
            seen[game.events[-2]["type"]] += 1
            seen["laid off"] += game.zone("laid_off")["count"] > 0
    assert min(seen.values()) >= 30, seen

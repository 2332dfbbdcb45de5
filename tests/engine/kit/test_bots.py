"""The bots of the kit: their guesses, and that they use their seat's knowledge and nothing else."""

from random import Random

import pytest

from cardhall.engine.classics import CrazyEights, GoFish, Hearts
from cardhall.engine.kit import DECK
from cardhall.engine.kit.guessing import Guesser, Playout
from cardhall.engine.kit.zones import all_zones, zone_id
from support.kit import ANN, KIT_GAMES, Players, laid_out


def move_of(game, level, seed=0, share=0.03):
    view, legal = game.view(game.turn), game.game.legal(game.turn)
    return game.game.plan(level, view, legal, Random(seed), share).action


def broken_clues(game, hands):
    return [
        (seat, cards)
        for seat, hand in enumerate(hands)
        for cards, least, most in game.clues(seat)
        if not least <= len({*hand}.intersection(cards)) <= most
    ]


@pytest.mark.long(but=range(len(KIT_GAMES)))
@pytest.mark.parametrize(("seed", "name"), [(n, name) for n in range(40) for name in KIT_GAMES])
def test_a_guess_agrees_with_the_view_and_with_all_clues_which_are_true(seed, name):
    rules, rng = KIT_GAMES[name], Random(seed)
    players = Players(rules, rng.choice(rules.seat_counts), f"guess {seed}")
    for _ in range(100):
        seat, _ = players.play_any(rng)
        if players.result:
            break
        view, real_hands = players.view(seat), [*map(players.hand, range(len(players.names)))]
        guesser = Guesser(rules, view)
        guessed = guesser.game(guesser.guess(rng), Playout(rng))
        assert sorted(card for cards in all_zones(guessed) for card in cards) == sorted(DECK)
        for cards in all_zones(guessed):
            zone = view["zones"][zone_id(cards)]
            assert len(cards) == zone["count"] and {*zone["known"]} <= {*cards}
            assert cards[len(cards) - len(zone["cards"]) :] == zone["cards"]
        assert broken_clues(guessed, real_hands) == broken_clues(guessed, guessed.hand) == []


def test_guesses_put_an_unknown_card_anywhere_about_as_often_as_it_could_be_there():
    rng, view = Random(1), laid_out(CrazyEights, "2C", "3C 4C 5C", up="7H", pile="AS").view(ANN)
    guesser = Guesser(
        type("Six", (CrazyEights,), {"deck": ["2C", "3C", "4C", "5C", "7H", "AS"]}), view
    )
    piles = [guesser.game(guesser.guess(rng), Playout(rng)).pile[0] for _ in range(400)]
    assert all(70 < piles.count(card) < 130 for card in ("3C", "4C", "5C", "AS"))


@pytest.mark.parametrize("name", KIT_GAMES)
def test_a_seeded_expert_repeats_itself(name):
    def moves():
        game, made = Players(KIT_GAMES[name], KIT_GAMES[name].seat_counts[0]), []
        for seed in range(3):
            seat = min(game.game.decisions())
            plan = game.game.plan("expert", game.view(seat), game.game.legal(seat), Random(seed), 0)
            made.append(game.game.play(seat, plan.action))
        return made

    assert moves() == moves()


def test_an_expert_does_the_same_wherever_the_cards_lie_that_it_asks_for():
    def question(bobs, cys, seed):
        return move_of(laid_out(GoFish, "7C 7D 7H 2C", bobs, cys), "expert", seed)

    asked = [question("7S 3C", "4C 5C", seed) for seed in range(6)]
    assert asked == [question("4C 5C", "7S 3C", seed) for seed in range(6)]
    assert {move["seat"] for move in asked} == {1, 2}


def test_an_expert_remembers_who_has_asked_for_a_rank():
    game = laid_out(GoFish, "2C 3C", "7S 4C", "7C 7D 7H 5C", pile="KC KD ...")
    game.play("ask Bob 2, ask Ann 7")
    for seed in range(3):
        assert move_of(game, "expert", seed, 0) == {"type": "ask", "seat": 1, "rank": "7"}


def test_a_game_without_a_rule_of_thumb_gets_a_normal_bot_that_searches():
    class Plain(CrazyEights):
        rate = CrazyEights.__base__.rate

    game = laid_out(Plain, "2H", "3H", up="7H")
    assert game.game.searches("normal") and not Players(Hearts, 4).game.searches("normal")
    assert all(move_of(game, "normal", seed, 0.3)["type"] == "play" for seed in range(3))

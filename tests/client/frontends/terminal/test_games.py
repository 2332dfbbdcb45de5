"""Whole games on the full screen, by keys and by mouse."""

from hashlib import sha256
from itertools import count, cycle

import pytest

from cardhall.client.app.replays import deal_again
from cardhall.engine.cards import card_values
from cardhall.engine.registry import GAMES
from cardhall.engine.replay import replay_moves
from cardhall.engine.twenty_four.dealing import deal
from cardhall.engine.twenty_four.expression import calculation_steps, evaluate
from cardhall.engine.twenty_four.solver import simplest_way
from cardhall.protocol.deal import derive_seed
from support.players import (
    all_cards,
    assert_borders_are_straight,
    cards_to_solve,
    click_a_step,
    hand_of,
    press_draw,
    take_a_turn,
    type_the_answer,
)
from support.terminal import ENTER, F3, cardhall

LARGE, SMALL = (80, 24), (60, 18)


def sit_down_together(ann, bob, game_key):
    """Ann makes the room by keys, and Bob joins it by mouse."""
    ann.wait_for("Make a room")
    bob.wait_for("No room is open")
    ann.press(f"2{game_key}{ENTER}")
    bob.click(ann.wait_for(r"room ([A-Z]{4})")[1])
    ann.wait_for("2 Bob")


def cards_seen_by(record, seat):
    """All that the rules let a seat see before the result."""
    game = deal_again(record)
    seen = set(game.view(seat)["hand"])
    for _ in replay_moves(game, record["moves"]):
        seen |= {*game.view(seat)["hand"], *game.view(seat)["discards"]}
    return seen


def test_two_play_quick_match_and_never_see_each_others_cards(programs, commands):
    hall = commands.serve(seed="7")
    ann = cardhall(programs, "join", hall.address, size=LARGE)
    bob = cardhall(programs, "join", hall.address, "--name", "Bob", size=SMALL)
    ann.wait_for("What is your name")
    ann.press(f"Ann{ENTER}")
    sit_down_together(ann, bob, "1")
    ann.press(ENTER)
    for turn, (terminal, mouse) in enumerate(cycle([(ann, False), (bob, True)])):
        if turn == 4:
            ann.resize(*SMALL)
            bob.resize(*LARGE)
        if not take_a_turn(terminal, mouse):
            break
        assert_borders_are_straight(terminal)
    assert turn > 6
    historian = programs.client(hall, "Historian")
    (game,) = historian.ok("history")["games"]
    record = historian.ok("replay", record=game["id"])["record"]
    for seat, terminal in enumerate((ann, bob)):
        terminal.wait_for("five of")
        before_the_end = [frame for frame in terminal.frames if " · turn " in frame]
        shown = set().union(*map(all_cards, before_the_end))
        hidden = set(record["result"]["hands"][1 - seat]) - cards_seen_by(record, seat)
        assert hidden
        assert len(shown) > 8
        assert shown <= cards_seen_by(record, seat)
        assert b"\a" in terminal.raw
    ann.press("r")
    bob.wait_for("turn 1")


def test_two_race_through_24_points_by_keys_and_by_mouse(screens):
    screens.open_hall()
    ann, bob = screens.join("Ann", LARGE), screens.join("Bob", SMALL)
    sit_down_together(ann, bob, "2")
    ann.press(ENTER)
    for number in range(1, 14):
        if number == 7:
            ann.resize(*SMALL)
            bob.resize(*LARGE)
        press_draw(ann, number)
        press_draw(bob, number, mouse=True)
        values = card_values(cards_to_solve(bob))
        assert_borders_are_straight(bob)
        if number == 5:
            ann.wait_for("F3 give up")
            ann.press(F3 + "y")
            bob.click("give up")
            bob.click("Y give up")
        elif number % 2:
            type_the_answer(ann)
        else:
            for left, operator, right in calculation_steps(simplest_way(values)):
                sign = {"*": "×", "/": "÷"}.get(operator, operator)
                click_a_step(bob, evaluate(left), sign, evaluate(right))
    ann.wait_for("Deal checked")
    record = screens.only_record()
    assert all(record["result"]["scores"])
    assert sum(record["result"]["scores"]) + record["result"]["house"] == 364
    game = deal_again(record)
    for terminal in (ann, bob):
        for frame in terminal.frames:
            for number in range(1, 13):
                if f"round {number} of" in frame:
                    assert not all_cards(frame) & {c for hand in game.hands[number:] for c in hand}
    bob.click("V review")
    bob.wait_for(r"(?s)Round 1:.*Ann: solved after")


@pytest.mark.parametrize(
    ("values", "steps"),
    [
        ([12, 6, 4, 4], ["12/6", "2+4", "6*4"]),
        ([2, 5, 10, 4], ["2*5", "10+10", "20+4"]),
        ([6, 10, 3, 4], ["6*3", "18+10", "28-4"]),
    ],
)
def test_steps_win_a_round(screens, values, steps):
    ann = screens.play("24", ["Ann"], seed_that_deals(values), rounds=1)
    press_draw(ann, 1)
    assert sorted(card_values(cards_to_solve(ann))) == sorted(values)
    ann.press(f"{values[0]}+{values[1]}{ENTER}")
    ann.wait_for(rf"= {values[0] + values[1]}")
    ann.press("\x1a" + "".join(step + ENTER for step in steps))
    ann.wait_for(rf"You win with {sum(values)} points")


def seed_that_deals(values):
    options = GAMES["twenty-four"].fill_options({"rounds": 1})
    for seed in count():
        secret = sha256(f"{seed}/0".encode()).hexdigest()
        if sorted(card_values(deal(derive_seed(secret, [""]), options)[0])) == sorted(values):
            return seed
    return None


def test_three_share_a_keyboard_and_no_hand_is_shown_to_the_wrong_player(screens):
    names = ["Cy", "Ann", "Bob"]
    terminal = screens.play("quick-match", names, seed=2, seconds=0)
    turns = []
    for name in cycle(names):
        text = terminal.wait_for(rf"Pass the keyboard to {name}|Game over").string
        if "Game over" in text:
            break
        assert not hand_of(text)
        first = len(terminal.frames)
        terminal.press(" " if len(turns) % 2 else "x")
        take_a_turn(terminal)
        terminal.wait_for("Pass the keyboard|Game over")
        turns.append((names.index(name), range(first, len(terminal.frames))))
    record = screens.only_record()
    assert [player["name"] for player in record["players"]] == names
    assert len(turns) > 6
    public = cards_seen_by(record, None)
    for index, frame in enumerate(terminal.frames):
        seat = next((seat for seat, frames in turns if index in frames), None)
        if " · turn " in frame:
            covered = seat is None or "Pass the keyboard" in frame
            assert all_cards(frame) <= (public if covered else cards_seen_by(record, seat))
            assert not (covered and hand_of(frame))


def test_playing_alone_asks_for_a_name_and_a_difficulty(programs):
    ann = cardhall(programs, "play", "24", "--seed", 1, "--rounds", 1)
    ann.wait_for("What is your name")
    ann.press(f"Ann{ENTER}")
    ann.wait_for("Difficulty")
    ann.press(ENTER)
    press_draw(ann, 1)
    type_the_answer(ann)
    ann.wait_for("You win with 19 points")


def test_on_one_keyboard_one_draw_deals_for_all_and_turns_go_round(programs):
    terminal = cardhall(programs, "--name", "Ann")
    terminal.click("Share this keyboard")
    terminal.wait_for("Player 1")
    terminal.press(f"{ENTER}ann{ENTER}")
    terminal.wait_for("a name of their own")
    terminal.press(f"Bob{ENTER}{ENTER}")
    terminal.click("24 Points")
    terminal.click("Easy")
    press_draw(terminal, 1)
    terminal.wait_for("Ann: make 24")
    terminal.press(F3 + "y")
    terminal.wait_for("Bob: make 24")
    type_the_answer(terminal)
    terminal.wait_for("Bob took")
    press_draw(terminal, 2)
    terminal.wait_for("Bob: make 24")

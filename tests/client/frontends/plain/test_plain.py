"""Plain mode, by scripts and by a person at a terminal."""

import json

import pytest

from cardhall.client.app.replays import deal_again
from cardhall.engine.cards import card_values
from cardhall.engine.registry import GAMES
from cardhall.engine.twenty_four.solver import solve
from support.clients import seat_together
from support.terminal import ENTER, cardhall


def script_for(commands, game, *flags):
    """Every seat's moves for a whole game, found from the record of one that is left at once."""
    commands.run("play", game, *flags, input="leave\n")
    (summary,) = json.loads(commands.run("history", "--json", "--limit", 1).stdout)
    record = json.loads(commands.run("replay", summary["id"], "--json").stdout)
    table, lines = deal_again(record), []
    while not table.result:
        seat = next(iter(table.decisions()))
        view = table.view(seat)
        action = GAMES[game].fallback(view, table.legal(seat))
        if action["type"] == "pass" and view["round"] % 4:
            action = {"type": "answer", "text": solve(card_values(view["cards"]))}
        table.play(seat, action)
        for_all = action["type"] in table.formalities and seat
        if not (record["players"][seat]["bot"] or for_all):
            lines.append(action.get("text") or " ".join(action.values()).lower())
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("game", "flags"),
    [
        ("quick-match", ["--seed", "4"]),
        ("quick-match", ["--seed", "2", "--name", "Ann", "--name", "Bob", "--name", "Cy"]),
        ("twenty-four", ["--seed", "1"]),
        ("twenty-four", ["--seed", "1", "--name", "Ann", "--name", "Bob"]),
    ],
)
@pytest.mark.long(but=[1, 2])
def test_a_script_plays_a_whole_game_the_same_way_each_time(commands, programs, game, flags):
    script = script_for(commands, game, *flags)
    # One run is a process of its own, so that the two differ in their hash seeds too.
    first, second = (
        runner.run("play", game, "--plain", *flags, input=f"{script}\n")
        for runner in (commands, programs)
    )
    assert (first.returncode, second.returncode) == (0, 0)
    output = first.stdout + first.stderr
    assert output == second.stdout + second.stderr
    assert output.count("Game over") == 1
    assert "not" not in output.partition("Game over")[0].split()
    assert "\x1b" not in output


def test_steps_undo_hints_and_mistakes_are_answered_in_lines(commands):
    script = (
        "DRAW\n11+1\nundo\nundo\n11*1*5*7\n2^3\nhint\n Ｊ + a \n12+5\n17 + 7\ndraw\npass\nreview\n"
    )
    lines = commands.run("play", "24", "--seed", 1, "--rounds", 2, input=script).stdout
    for expected in [
        "11 + 1 = 12. Left: 12 5 7",
        "Left: 11 1 5 7",
        "There is no step to undo.",
        "385, not 24",
        "Aim for",
        "You took 24",
        "You: solved after",
    ]:
        assert expected in lines
    assert "11*1*5*7" in commands.run("history", "--csv").stdout


def test_the_lobby_and_a_room_work_in_lines(programs, served):
    ann = programs.start("join", served.address, "--name", "Ann")
    bob = programs.start("join", served.address, "--name", "Bob")
    bob.wait_for("No room is open")
    ann.type("create 24 points rounds 3 difficulty HARD done")
    code = bob.wait_for(r"New: 7\. (\w{4}) 24 Points.*hard, 3 rounds")[1]
    bob.type(f"join {code.lower()}", "draw", "pass", "say \x1b[1mhi")
    ann.wait_for("Bob sat down")
    ann.type("bot easy", "remove robo", "start", "draw")
    # Bob's script may pass before or after Ann's prompt is printed.
    ann.wait_for(r"(?s)Robo sat down.*Robo left.*Dealt.*Clock: 1:30")
    ann.wait_for(r"(?s)Dealt.*Bob gave up.*Bob: \[1mhi")
    ann.type("leave", "quit")
    assert ann.finish() == 0
    bob.wait_for("Ann left")


def test_a_typed_number_is_an_options_value_and_not_a_place_in_its_list(commands, served):
    script = "create 24 rounds 2 seconds 20 done\n"
    assert "(race, 20 s, 2 rounds)" in commands.run("join", served.address, input=script).stdout


def test_a_wrong_claim_of_impossible_is_explained_and_giving_up_is_a_pass(commands):
    script = "draw\nimpossible\ndraw\nGive up\n"
    lines = commands.run("play", "24", "--seed", 1, "--deal", "any", input=script).stdout
    assert (lines.count("It was not impossible"), lines.count("You gave up")) == (1, 2)


@pytest.mark.long
def test_the_end_of_the_input_does_not_close_a_hall_on_others(programs):
    ann = programs.start("host", "--bind", "127.0.0.1", "--port", 0, "--name", "Ann")
    ann.port = int(ann.wait_for(r"cardhall join 127\.0\.0\.1:(\d+)")[1])
    bob = programs.client(ann, "Bob")
    seat_together([bob], "twenty-four")
    ann.process.stdin.close()
    ann.wait_for("stays open")
    bob.ok("leave")
    assert ann.finish() == 0


def test_at_a_terminal_a_shared_keyboard_covers_each_hand(programs):
    flags = ["--plain", "--name", "A", "--name", "B", "--seed", "1"]
    terminal = cardhall(programs, "play", "quick-match", *flags)
    terminal.wait_for("Pass the keyboard to A")
    assert "Your hand" not in terminal.text
    terminal.press(f"{ENTER}draw{ENTER}")
    card = terminal.wait_for(r"New card: (\w+)")[1]
    terminal.press(f"discard {card}{ENTER}")
    terminal.wait_for("Pass the keyboard to B")
    assert "Your hand" not in terminal.text
    terminal.press("\x03")
    assert terminal.finish() == 0


def test_an_unfinished_game_is_offered_and_a_new_one_records_it_as_abandoned(commands):
    first = commands.run("play", "quick-match", input="draw\n").stdout
    hand = first.splitlines()[-2]
    assert hand.startswith("New card")
    assert hand in commands.run("play", "quick-match", input="yes\n").stdout
    commands.run("play", "24", input="draw\n")
    assert "abandoned" in commands.run("history").stdout

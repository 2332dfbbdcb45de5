"""Words, pastes and keys that people really give the full screen, and a hall that changes."""

import os
import signal
from random import Random

import pytest

from cardhall.engine.twenty_four.practice import Practice
from support.players import cards_to_solve, press_draw
from support.terminal import CTRL_C, ENTER, F2, TAB, cardhall


def play_alone(screens):
    """The first hand is 11, 1, 5 and 7."""
    return screens.play("24", ["Ann"], seed=1, rounds=2, difficulty="easy")


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


def test_typed_words_do_what_their_keys_do(screens):
    ann = play_alone(screens)
    press_draw(ann, 1)
    cards = cards_to_solve(ann)
    for word, shown in [
        ("pass", "Give up this round"),
        ("Next", "Give up this round"),
        ("skip.", "Give up this round"),
        ("help", "Rules of 24 Points"),
        ("quit", "Leave the game"),
    ]:
        ann.press(word + ENTER)
        ann.wait_for(shown)
        ann.press("n")
        assert cards_to_solve(ann) == cards
    ann.press(f"hint{ENTER}")
    ann.wait_for("Aim for")
    ann.press(f"11+1+5+7=24?{ENTER}")
    ann.wait_for("You took 24")
    ann.press(f"next{ENTER}")
    assert cards_to_solve(ann) != cards


def test_pasted_lines_are_steps_and_a_bad_one_stays_in_the_field(screens):
    ann = play_alone(screens)
    press_draw(ann, 1)
    ann.wait_for("Enter step")
    ann.press(pasted("11+1\r\n12+6\r\n18+7"))
    ann.wait_for(r"(?s)11 \+ 1 = 12.*> 12\+6.*There is no 6")
    ann.press("\x15" + pasted("12+5\r17+7"))
    ann.wait_for("You took 24")


def test_practice_asks_before_a_typed_pass(screens):
    ann = screens.show(lambda frontend: frontend.practise(Practice(None, Random("1"), [])))
    ann.wait_for("Enter step")
    ann.press(f"skip{ENTER}")
    ann.wait_for("Give up, and see a solution")
    ann.press("n" + pasted("8*3\n5-5\n24+0\n"))
    ann.wait_for(r"(?s)streak 1.*Right!")


def test_quick_match_takes_other_keyboards_and_says_why_a_key_does_nothing(screens):
    ann = screens.play("quick-match", ["Ann"], seed=1, bots=1, seconds=0)
    ann.wait_for("D draw")
    ann.press("t")
    ann.wait_for("Nothing has been discarded yet")
    ann.press("в")
    ann.wait_for("1-6 discard")
    ann.press("x")
    ann.wait_for("Press a number from 1 to 6")
    ann.press("３")
    ann.wait_for("You discarded")


def test_chat_takes_pasted_lines_and_bytes_that_are_not_utf_8(programs, served):
    bob = programs.client(served, "Bob")
    code = bob.ok("create", game="quick-match")["room"]
    ann = cardhall(programs, "join", served.address, "--name", "Ann", "--room", code)
    ann.wait_for("Waiting for Bob")
    ann.press(F2)
    ann.wait_for("Hints are only for")
    ann.press(TAB + pasted("one\rtwo "))
    os.write(ann._ours, b"gr\xfc\xdf!\r")
    bob.until(lambda: bob.last("chat"))
    assert bob.last("chat")["text"] == "one two gr\ufffd\ufffd!"
    ann.press(CTRL_C)
    assert ann.finish() == 0
    bob.until(lambda: len(bob.room["seats"]) == 1)


def test_an_option_with_fixed_numbers_offers_no_other(screens):
    screens.open_hall()
    ann = screens.join("Ann")
    for label in ("Make a room", "24 Points", "Top card"):
        ann.click(label)
    assert "Another number" not in ann.wait_for("no court cards").string


def test_a_hall_that_dies_during_a_request_leaves_a_lobby_that_hears_ctrl_c(programs):
    hall = programs.serve()
    ann = cardhall(programs, "join", hall.address, "--name", "Ann")
    ann.wait_for("No room is open")
    hall.process.send_signal(signal.SIGSTOP)
    ann.press("5")
    hall.close()
    ann.wait_for("Reconnecting")
    ann.press(CTRL_C)
    assert ann.finish() == 0


@pytest.mark.parametrize("flags", [[], ["--plain"]])
@pytest.mark.long(but=[0])
def test_another_hall_at_a_known_address_gets_no_password_unasked(
    programs, commands, tmp_path, flags
):
    first = commands.serve(password="sesame")
    joining = ["join", first.address, "--name", "Ann", "--password", "sesame"]
    assert "Lobby" in commands.run(*joining).stdout
    first.close()
    second = programs.serve("--password", "sesame", "--data", tmp_path / "other", port=first.port)
    for answer in "ny":
        ann = cardhall(programs, *joining, *flags, size=(60, 18))
        ann.wait_for(r"(?s)Another hall is at.*yet\..*Stay out.*Trust it")
        assert "Ann" not in second.output
        ann.press(answer + ENTER * len(flags))
        if answer == "n":
            assert ann.finish() == 0
    ann.wait_for("Leaderboard")
    ann.press(f"fingerprint{ENTER}" if flags else "f")
    ann.wait_for(r"(\w{4} ){7}\w{4}")

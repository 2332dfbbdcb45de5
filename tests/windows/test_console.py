"""The full screen and Ctrl-C in Wine's console, which is shown on a pseudo-terminal."""

import re

import pytest

from support.clients import seat_together
from support.programs import eventually
from support.terminal import CTRL_C, ENTER, Terminal
from support.wine import on_drive

pytestmark = pytest.mark.long

# Wine's console agrees to obey escape sequences and then prints them, so it is taken for one of
# the old kind, which is driven by calls.
AS_AN_OLD_CONSOLE = """
import prompt_toolkit.input.win32, prompt_toolkit.output.windows10
prompt_toolkit.input.win32._is_win_vt100_input_enabled = lambda: False
prompt_toolkit.output.windows10.is_win_vt100_enabled = lambda: False
"""
HALL = ["--bind", "127.0.0.1", "--port", 0]


@pytest.fixture
def console(windows, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(AS_AN_OLD_CONSOLE)

    def start(*arguments):
        command = windows.command("-P", "-m", "cardhall.cli", *arguments)
        environment = windows.environment(PYTHONPATH=on_drive(tmp_path))
        return windows.keep(Terminal(command, **environment))

    return start


def test_the_host_plays_on_the_full_screen_and_gets_the_menu_back(console, windows, programs):
    ann = console(*HALL, "--name", "Zoë")
    ann.wait_for("Hello, Zoë")
    ann.press(ann.wait_for(r"(\d) +Host a hall")[1])
    ann.wait_for("Who may come in")
    ann.press(ENTER)
    ann.wait_for("Esc leave the hall")  # Wine draws in pieces, and this is the last
    ann.port = int(ann.wait_for(r"cardhall join 127\.0\.0\.1:(\d+)\s")[1])
    bob = programs.client(ann, "Bob")
    ann.wait_for(seat_together([bob], "twenty-four", start=False))
    ann.press(ENTER)
    ann.press(ann.wait_for(r"(\d) +24 Points  ")[1])
    bob.until(lambda: len(bob.room["seats"]) == 2)
    ann.wait_for(r"Zoë \(you")
    # In one burst with its Enter, a console takes the line for a paste.
    ann.press("\t¡año!")
    ann.wait_for("Say: ¡año!")
    ann.press(ENTER)
    bob.until(lambda: bob.last("chat"))
    assert bob.last("chat")["text"] == "¡año!"
    bob.ok("leave")
    ann.press(CTRL_C)
    ann.wait_for("Hello, Zoë")
    ann.press(CTRL_C)
    assert ann.finish() == 0
    eventually(lambda: not windows.running())


def test_ctrl_c_closes_a_hall_with_a_goodbye(console, windows, programs):
    hall = console("serve", *HALL, "--ssh-port", 0)
    hall.port = int(eventually(lambda: re.search(rb"127\.0\.0\.1:(\d+)\.", hall.raw))[1])
    guest = programs.client(hall, "Zoë")
    hall.wait_for("Zoë")
    hall.press(CTRL_C)
    assert guest.farewell() == "shutdown"
    assert hall.finish() == 0
    eventually(lambda: not windows.running())

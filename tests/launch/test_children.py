"""The hall's process draws nothing, outlives its screens, and leaves none behind."""

import os
import signal
from pathlib import Path

import pytest

from cardhall.launch.processes.spawn import (
    HEALTHY_SECONDS,
    MAX_RESTART_DELAY_SECONDS,
    RestartBackoff,
)
from support.clients import seat_together
from support.players import hand_of
from support.programs import children_of, eventually, is_alive
from support.terminal import CTRL_C, ENTER, cardhall

HALL = ("--bind", "127.0.0.1", "--port", 0, "--name", "Ann")


def with_port(host):
    host.port = int(host.wait_for(r"Guests type:  cardhall join 127\.0\.0\.1:(\d+)")[1])
    return host


def is_restored(terminal):
    shown = terminal.raw
    left = shown.rfind(b"?1049l") > shown.rfind(b"?1049h")
    mouse = shown.rfind(b"?1000l") > shown.rfind(b"?1000h")
    return left and mouse and terminal.modes == terminal.modes_before


def test_a_killed_screen_comes_back_to_the_same_hand_while_the_table_goes_on(programs):
    ann = with_port(cardhall(programs, "host", *HALL))
    bob = programs.client(ann, "Bob")
    ann.click(seat_together([bob], start=False))
    bob.until(lambda: len(bob.room["seats"]) == 2)
    bob.ok("start")
    hand = hand_of(ann.wait_for("Bob is to move").string)
    (screen,) = children_of(ann.process.pid)
    os.kill(screen, signal.SIGKILL)
    assert bob.act("draw")["type"] == "ok"
    eventually(lambda: b"?1049h" in ann.raw.partition(b"The screen has stopped")[2])
    assert b"?1049l" in ann.raw.partition(b"The screen has stopped")[0]
    bob.until(lambda: bob.room["seats"][1]["connected"] and children_of(ann.process.pid))
    ann.press(f"\tback{ENTER}")
    bob.until(lambda: bob.last("chat"))
    assert hand_of(ann.wait_for("Bob is to move").string) == hand
    ann.process.terminate()
    assert ann.finish() == 0
    assert is_restored(ann)


@pytest.mark.parametrize("how", ["SIGKILL", "SIGTERM"])
@pytest.mark.long(but=[0])
def test_no_process_outlives_the_hall(programs, how):
    pytest.importorskip("asyncssh")
    ann = with_port(cardhall(programs, "host", *HALL, "--ssh-port", 0, "--password", "sesame"))
    children = children_of(ann.process.pid)
    assert len(children) == 2
    for child in children:
        assert os.getpriority(os.PRIO_PROCESS, child) > os.getpriority(os.PRIO_PROCESS, 0)
        command = Path(f"/proc/{child}/cmdline").read_bytes().split(b"\0")
        assert command[1:] == [b"-P", b"-m", b"cardhall.launch.processes", b""]
    ann.process.send_signal(signal.Signals[how])
    eventually(lambda: not any(map(is_alive, children)))


@pytest.mark.long
def test_the_halls_process_loads_neither_a_screen_nor_ssh(programs):
    pytest.importorskip("asyncssh")
    hall = programs.serve("--ssh-port", 0, env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    assert "cardhall.server.hall" in hall.output
    assert "asyncssh" not in hall.output
    assert "cardhall.client.frontends" not in hall.output


@pytest.mark.long
def test_the_menu_comes_back_after_hosting(programs):
    ann = cardhall(programs, *HALL)
    for _ in range(2):
        ann.click("Host a hall")
        ann.click("Guests with cardhall")
        ann.wait_for("Lobby of Ann's hall")
        ann.press(CTRL_C)
        ann.wait_for("Hello, Ann")
        assert not children_of(ann.process.pid)
    ann.press(CTRL_C)
    assert ann.finish() == 0
    assert is_restored(ann)


@pytest.mark.long
def test_a_script_loses_no_line_on_its_way_into_the_hall_and_out(commands):
    script = "host no leaderboard\nhistory\nback\npractice any\nhint\n"
    run = commands.run(*HALL, input=script)
    steps = ["Leaderboard:", "History:", "Hello, Ann", "Make 24 from"]
    rest = run.stdout
    for step in steps:
        _, found, rest = rest.partition(step)
        assert found, run.stdout
    assert "not on the list" not in run.stdout


@pytest.mark.long
def test_a_line_that_comes_while_the_screen_is_dead_is_kept(programs):
    ann = with_port(programs.start("host", *HALL))
    ann.wait_for("Type a number")
    os.kill(*children_of(ann.process.pid), signal.SIGKILL)
    ann.wait_for("The screen has stopped")
    ann.type("history", "quit")
    assert ann.finish() == 0
    assert ann.output.count("History:") == 1


@pytest.mark.long
def test_ctrl_c_at_a_plain_terminal_asks_once_and_closes_no_door(programs):
    pytest.importorskip("asyncssh")
    ann = with_port(cardhall(programs, "host", *HALL, "--plain", "--ssh-port", 0))
    seat_together([programs.client(ann, "Bob")], "twenty-four")
    children = children_of(ann.process.pid)
    ann.wait_for("Bob")
    ann.press(CTRL_C)
    ann.wait_for("Bob is still playing")
    ann.press(f"no{ENTER}leaderboard{ENTER}")
    ann.wait_for("Leaderboard:")
    assert children_of(ann.process.pid) == children


def test_restarts_slow_down_until_a_child_has_run_for_a_while():
    now = 0
    backoff, delays = RestartBackoff(lambda: now), []
    for _ in range(2000):
        delays.append(backoff.next_delay())
        now += delays[-1] + 1
    assert delays[:3] == [0.25, 0.5, 1]
    assert delays[-1] == MAX_RESTART_DELAY_SECONDS
    now += HEALTHY_SECONDS
    assert backoff.next_delay() == 0.25

"""The SSH server, with real OpenSSH clients."""

import os
import re
import shutil
import signal
import socket
from itertools import cycle

import pytest

from support.clients import seat_together
from support.players import assert_borders_are_straight, hand_of, take_a_turn
from support.programs import children_of
from support.ssh import SshHall, ThreadedSshHall, with_host_keys
from support.terminal import CTRL_C, ENTER

pytest.importorskip("asyncssh")
pytestmark = [
    pytest.mark.skipif(not shutil.which("ssh"), reason="OpenSSH is not installed"),
    pytest.mark.filterwarnings("ignore"),
]


@pytest.fixture(autouse=True)
def host_keys(home):
    with_host_keys(home)


def test_two_guests_play_each_other_in_windows_of_their_own(programs, tmp_path):
    door = SshHall(programs, tmp_path, "--seed", "7")
    ann, bob = door.guest("Ann", (100, 30), key="ann"), door.guest("Bob", (60, 18))
    for guest, seat in ((ann, r"1 Ann \(you"), (bob, r"2 Bob \(you")):
        guest.click("Play now")
        guest.click("1  Quick Match")
        guest.wait_for(seat)
    ann.click("Enter start")
    for turn, guest in enumerate(cycle([ann, bob])):
        if turn == 3:
            bob.resize(80, 24)
        if not take_a_turn(guest, mouse=guest is bob):
            break
        assert_borders_are_straight(guest)
    assert turn > 3
    ann.press(CTRL_C)
    assert ann.finish() == 0
    assert ann.raw.rfind(b"?1049l") > ann.raw.rfind(b"?1049h")
    bob.wait_for("Ann left")
    assert "Traceback" not in door.hall.output


def test_commands_files_and_forwarding_are_refused(programs, tmp_path):
    door, target = ThreadedSshHall(programs, tmp_path), tmp_path / "made"
    command = door.run("ssh", "Ann@127.0.0.1", "touch", target)
    assert "exec request failed" in command.stderr
    assert "subsystem request failed" in door.run("sftp", "Ann@127.0.0.1").stderr
    assert door.run("scp", "-O", __file__, f"Ann@127.0.0.1:{target}").returncode
    assert not target.exists()
    with socket.create_server(("127.0.0.1", 0)) as ours:
        there = f"127.0.0.1:{ours.getsockname()[1]}"
        assert "open failed" in door.run("ssh", "-W", there, "Ann@127.0.0.1").stderr
        back = door.run("ssh", "-oExitOnForwardFailure=yes", "-NR", f"0:{there}", "Ann@127.0.0.1")
        assert "forwarding failed" in back.stderr
    assert "needs a terminal" in door.run("ssh", "-T", "Ann@127.0.0.1").stdout


@pytest.mark.parametrize("key", ["ann", None])
@pytest.mark.long
def test_a_guest_comes_back_by_key_or_code_but_not_by_name(programs, tmp_path, key):
    door = SshHall(programs, tmp_path)
    bob = programs.client(door.hall, "Bob")
    room = seat_together([bob], start=False)
    ann = door.guest("Ann", key=key)
    code = ann.wait_for(r"Your code is (\w{6})")[1]
    ann.click(room)
    ann.wait_for(r"Ann \(you")
    bob.ok("start")
    hand = hand_of(ann.wait_for("Bob is to move").string)
    door.hall.close()
    door = SshHall(programs, tmp_path)
    stranger = door.guest("Ann", key="other", known="yes")
    stranger.wait_for("Ann is here already")
    stranger.press(f"BCDFGH{ENTER}")
    stranger.wait_for("That is not the code")
    ann = door.guest("ann", key=key, known="yes")
    if not key:
        ann.wait_for("Your code:")
        ann.press(f"{code[:3].lower()} {code[3:]}{ENTER}")
    assert hand_of(ann.wait_for("Bob is to move").string) == hand


def test_the_password_holds_and_guesses_count_by_the_guests_address(
    programs, tmp_path, monkeypatch
):
    monkeypatch.setattr("cardhall.protocol.limits.WRONG_PASSWORD_BURST", 10)
    monkeypatch.setattr("cardhall.protocol.limits.WRONG_PASSWORDS_PER_MINUTE", 1)
    monkeypatch.setattr("cardhall.server.players.passwords.MAX_WAIT_SECONDS", 0)
    door = ThreadedSshHall(programs, tmp_path, password="sesame")
    ann, eve = door.guest("Ann"), door.guest("Eve")
    ann.wait_for("The hall's password")
    ann.press(f"sesame{ENTER}")
    ann.wait_for("Lobby")
    eve.wait_for("The hall's password")
    eve.press("".join(f"no {guess}{ENTER}" for guess in range(11)))
    eve.wait_for("(?s)The hall's password.*Too many wrong guesses")
    late = programs.client(door.hall)
    assert late.refused("hello", protocol=1, name="Cy", password="sesame") == "rate_limited"


def test_a_second_login_with_one_key_takes_over_from_the_first(programs, tmp_path):
    door = ThreadedSshHall(programs, tmp_path)
    first = door.guest("Ann", key="ann")
    first.click("History")
    first.wait_for("No game has ended")
    second = door.guest("Ann", key="ann")
    second.wait_for("Welcome, Ann")
    assert first.finish() == 1
    assert b"somewhere else" in first.raw
    second.click("Leaderboard")
    second.wait_for("Nobody is rated")


@pytest.mark.long
def test_a_killed_door_opens_again_and_its_guests_seat_has_waited(programs, tmp_path):
    door = SshHall(programs, tmp_path, "--encrypted-only")
    ann = door.guest("Ann", key="ann")
    ann.click("Play now")
    ann.click("1  Quick Match")
    room = ann.wait_for(r"\b[B-DF-HJ-NP-TV-Z]{4}\b(?=.*Quick Match)|(?<=[Rr]oom )[A-Z]{4}")[0]
    os.kill(*children_of(door.hall.process.pid), signal.SIGKILL)
    door.hall.wait_for("open again")
    assert room in door.guest("Ann", key="ann", known="yes").wait_for(r"Ann \(you").string


@pytest.mark.long
def test_guests_are_told_when_the_hall_closes(programs, tmp_path):
    door = SshHall(programs, tmp_path)
    ann = door.guest("Ann")
    ann.wait_for("Lobby")
    door.hall.process.terminate()
    assert (door.hall.finish(), ann.finish()) == (0, 0)
    assert b"The hall has closed" in ann.raw.rpartition(b"?1049l")[2]


def test_a_port_in_use_is_one_sentence(programs):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        run = programs.run("serve", "--bind", "127.0.0.1", "--port", 0, "--ssh-port", port)
    assert run.returncode == 1
    assert re.fullmatch(f"Port {port} is in use.*--ssh-port.\n", run.stderr)

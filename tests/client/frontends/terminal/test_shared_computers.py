"""Children who share a terminal, and a player who moves to or from one."""

import shutil

import pytest

from support.browser import read_host_key
from support.ssh import ThreadedSshHall
from support.terminal import CTRL_C, ENTER, F3, cardhall

pytestmark = pytest.mark.long
CLASS = ["Ann Kim", "Ben Eze"]


@pytest.fixture
def hall(commands):
    return commands.serve()


@pytest.fixture
def host(hall, programs):
    return programs.client(hall, "Teacher", host_key=read_host_key())


def id_of(host, name):
    return next(each["player"] for each in host.ok("people")["people"] if each["name"] == name)


def own_id(client):
    return client.heard[0]["player"]


def type_line(terminal, question, text):
    terminal.wait_for(question)
    terminal.press(text + ENTER)


def type_move_code(terminal, client):
    terminal.wait_for("F3 I have played")
    terminal.press(F3)
    terminal.click("Type a code")
    type_line(terminal, "The code from", client.ok("move_code")["move_code"])


def test_the_second_child_at_a_computer_gets_a_player_of_their_own(hall, host, programs):
    first = host.ok("open_meet", format="lesson", game="24", roster=CLASS)["meet"]
    terminal = cardhall(programs, "join", hall.address, "--name", "Annie", "--room", first)
    terminal.click("Ann K.")
    terminal.click("Yes, I am")
    terminal.wait_for(r"Ann K. \(you")
    ann = id_of(host, "Ann K.")
    host.ok("steer", meet=first, do="end"), terminal.press(CTRL_C), terminal.finish()

    second = host.ok("open_meet", format="lesson", game="24", roster=CLASS)["meet"]
    terminal = cardhall(programs, "join", hall.address, "--room", second)
    type_line(terminal, "go on as Annie", "")
    terminal.click("Ben E.")
    terminal.click("Yes, I am")
    terminal.wait_for(r"Ben E. \(you")
    assert id_of(host, "Ben E.") != ann
    host.ok("kick", player=id_of(host, "Ben E.")), terminal.finish()

    terminal = cardhall(programs, "join", hall.address)
    terminal.wait_for(r"(?s)Who is playing\?.*Ben E.*Annie.*Someone else")
    terminal.click("Annie")
    terminal.click("Join as Annie")
    terminal.click("Ann K.")
    terminal.click("Yes, I am")
    terminal.wait_for(r"Ann K. \(you")
    assert id_of(host, "Ann K.") == ann


def test_a_ban_holds_for_everyone_at_the_computer(hall, host, programs):
    terminal = cardhall(programs, "join", hall.address, "--name", "Eve")
    terminal.wait_for("Welcome, Eve")
    eve = id_of(host, "Eve")
    host.ok("ban", player=eve), terminal.finish()
    cardhall(programs, "join", hall.address, "--name", "Angel").wait_for("has banned you")


def test_a_code_brings_a_player_to_a_terminal_and_takes_them_on(hall, host, programs):
    ann = programs.client(hall, "Ann")
    terminal = cardhall(programs, "join", hall.address, "--name", "Ann")
    type_move_code(terminal, ann)
    terminal.wait_for("Welcome, Ann")
    terminal.press("w")
    terminal.click("Someone else")
    type_line(terminal, "What is your name", "Ben")
    terminal.wait_for("Welcome, Ben")
    terminal.press("w")
    terminal.click(r"\d +(Ann)")
    terminal.wait_for("Welcome, Ann")
    assert id_of(host, "Ann") == own_id(ann)
    terminal.press("m")
    code = terminal.wait_for(r"\d{4} \d{4}")[0]
    assert own_id(programs.client(hall, "Any name", move_code=code)) == own_id(ann)
    terminal.wait_for("come in again somewhere else")


def test_the_host_in_a_terminal_answers_a_claim_from_another(hall, host, programs):
    ann = programs.client(hall, "Ann")
    terminal = cardhall(programs, "join", hall.address, "--name", "Ann")
    terminal.wait_for("F3 I have played")
    terminal.press(F3)
    terminal.click("Ask the host")
    type_line(terminal, "go on as Ann", "")
    number = terminal.wait_for(r"Your number is (\d+)")[1]
    teacher = cardhall(programs, "manage", hall.address)
    teacher.click("People")
    teacher.click("asks to be let back in")
    teacher.wait_for(rf"number\s{number}")
    teacher.click("Yes: Ann, connected now")
    terminal.wait_for("Welcome, Ann")
    assert id_of(host, "Ann") == own_id(ann)


@pytest.mark.skipif(not shutil.which("ssh"), reason="OpenSSH is not installed")
@pytest.mark.filterwarnings("ignore")
def test_a_code_brings_a_player_to_ssh_where_their_key_keeps_them(programs, tmp_path):
    door = ThreadedSshHall(programs, tmp_path)
    ann = programs.client(door.hall, "Ann")
    guest = door.guest("Ann", key="ann")
    type_move_code(guest, ann)
    guest.wait_for("Welcome, Ann")
    again = door.guest("Ann", key="ann")
    again.wait_for("Welcome, Ann")
    again.press("m")
    code = again.wait_for(r"\d{4} \d{4}")[0]
    assert own_id(programs.client(door.hall, "Any name", move_code=code)) == own_id(ann)

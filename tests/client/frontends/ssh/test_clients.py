"""The SSH clients that people really have, and the names that they really give."""

import re
import shutil
import subprocess
import time
from contextlib import closing

import pytest

from support.programs import Programs
from support.ssh import SshHall, ThreadedSshHall, with_host_keys
from support.terminal import CTRL_C, ENTER, Terminal

pytest.importorskip("asyncssh")
pytestmark = pytest.mark.filterwarnings("ignore")


@pytest.fixture(scope="module")
def door(tmp_path_factory):
    """One for all: none of these guests changes it."""
    folder = tmp_path_factory.mktemp("door")
    with closing(Programs()) as programs:
        yield SshHall(programs, folder, "--data", with_host_keys(folder), "--no-discovery")


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def looks_around(guest, name):
    guest.wait_for(f"Welcome, {name}")
    guest.click("Leaderboard")
    guest.wait_for("Nobody is rated")
    guest.press(CTRL_C)
    assert guest.finish() == 0


@needs("dbclient")
@pytest.mark.parametrize("with_key", [False, True])
def test_dropbear(programs, door, tmp_path, with_key):
    key = tmp_path / "key"
    if with_key:
        subprocess.run(["dropbearkey", "-t", "ed25519", "-f", key], check=True, capture_output=True)
    command = ["dbclient", "-y", "-y", "-i", key, "-p", door.port, f"Bear{+with_key}@127.0.0.1"]
    guest = programs.keep(Terminal(command, HOME=str(tmp_path), SSH_AUTH_SOCK=""))
    guest.wait_for("another computer" if with_key else "cut off")
    looks_around(guest, "Bear")


@needs("plink")
@pytest.mark.parametrize("seconds", [0, pytest.param(20, marks=pytest.mark.long)])
def test_putty_however_long_it_stands_at_press_return(programs, door, tmp_path, seconds):
    command = ["plink", "-ssh", "-noagent", "-t", "-P", door.port, f"Putty{seconds}@127.0.0.1"]
    guest = programs.keep(Terminal(command, HOME=str(tmp_path), PUTTYDIR=str(tmp_path)))
    guest.wait_for("Store key in cache")
    guest.press(f"n{ENTER}")
    guest.wait_for("Press Return")
    time.sleep(seconds)
    guest.press(ENTER)
    looks_around(guest, "Putty")


@needs("ssh")
@pytest.mark.parametrize(
    "flags",
    [
        "-oHostKeyAlgorithms=ecdsa-sha2-nistp256 -oKexAlgorithms=ecdh-sha2-nistp256",
        "-oHostKeyAlgorithms=rsa-sha2-256 -oKexAlgorithms=diffie-hellman-group14-sha256 -C",
    ],
)
def test_openssh_without_ed25519(door, tmp_path, flags):
    guest = door.guest("Old", flags=[*flags.split(), f"-oUserKnownHostsFile={tmp_path / 'known'}"])
    looks_around(guest, "Old")


@needs("ssh")
@pytest.mark.parametrize("typed", ["sesame", "🙂"])
def test_a_client_with_passwords_only_may_give_the_halls(programs, tmp_path, typed):
    door = ThreadedSshHall(programs, tmp_path, password="sesame")
    guest = door.guest("Ann", flags=["-oPreferredAuthentications=password"])
    guest.wait_for("password:")
    guest.press(f"{typed}{ENTER}")
    if typed != "sesame":
        guest.wait_for("The hall's password")
        guest.press(f"sesame{ENTER}")
    guest.wait_for("Welcome, Ann")


@needs("ssh")
@pytest.mark.parametrize("name", ["Ann🙂", "علي2"])
def test_a_name_that_saslprep_refuses_is_welcome(door, name):
    door.guest(name, key="key").wait_for("Lobby")
    door.hall.wait_for(re.escape(name))


@needs("ssh")
def test_a_name_that_is_not_utf8_is_told_what_to_do(door):
    run = subprocess.run(["ssh", *door.options(), b"J\xfcrgen@127.0.0.1"], capture_output=True)
    assert b"another plain name" in run.stderr

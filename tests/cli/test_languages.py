"""Who reads which language at the command line, and the help that they read."""

import inspect
import os
import re
import shutil

import click
import pytest
from click.testing import CliRunner

from cardhall.cli.click_messages import CLICK_MESSAGES
from cardhall.cli.main import cardhall as root
from cardhall.language import ENGLISH, use_language
from support.ssh import SshHall
from support.terminal import CTRL_C, cardhall

PSEUDO_LANGUAGE = {"LANG": "en_XA.UTF-8", "LC_ALL": "", "LC_MESSAGES": "", "LANGUAGE": ""}


@pytest.mark.parametrize("command", ["", *root.commands])
def test_no_help_has_english_left_or_is_longer_than_a_screen_or_two(command):
    with use_language(ENGLISH):
        run = CliRunner().invoke(root, [*command.split(), "--help", "--language", "en-XA"])
    rest = re.sub(r"(?s)⟦.*?⟧(?!.?⟧|[^⟦]*⟧)", "", run.output)
    assert re.sub(r"(?m)^  [\w-]+( \S+)?", "", rest).strip() == ""
    assert len(CliRunner().invoke(root, [*command.split(), "--help"]).output.splitlines()) < 48


def test_a_terminal_reads_the_systems_language_and_a_pipe_english(programs, commands):
    terminal = cardhall(programs, "solve", 1, 1, 1, 1, **PSEUDO_LANGUAGE)
    terminal.wait_for("⟦1 1 1 1 cánnót")
    piped = commands.run("solve", 1, 1, 1, 1, env={**os.environ, **PSEUDO_LANGUAGE})
    assert piped.stdout == "1 1 1 1 cannot make 24.\n"
    assert "⟦" in commands.run("--language", "en_XA", "solve", 1, 1, 1, 1).stdout


def test_mistakes_are_told_in_the_language_asked_for(commands):
    assert commands.run("play", "--language", "en-XA", "--colour").stderr.startswith("⟦Nó súch")
    assert "--language must be en (English)" in commands.run("--language", "tlh").stderr


def test_a_script_reads_clicks_own_words_for_a_number_and_a_person_ours(commands):
    line = ["play", "--bots", "many"]
    assert "is not a valid integer range" in commands.run(*line).stderr
    assert "is not a valid number" in commands.run(*line, "--language", "en").stderr


def test_click_still_says_what_the_catalogues_have():
    source = "".join(
        map(inspect.getsource, (click.core, click.exceptions, click.types, click.parser))
    )
    assert [each.template for each in CLICK_MESSAGES if f'"{each.template}"' not in source] == []


def test_the_hosts_screen_in_its_own_process_has_the_language_too(programs):
    here = ("--bind", "127.0.0.1", "--port", 0)
    host = cardhall(programs, "host", "--name", "Ann", *here, **PSEUDO_LANGUAGE)
    host.wait_for("⟦Pláý nów")
    host.press(CTRL_C)
    assert host.finish() == 0


@pytest.mark.skipif(not shutil.which("ssh"), reason="OpenSSH is not installed")
def test_each_ssh_guest_reads_the_language_that_their_client_sends(programs, tmp_path):
    pytest.importorskip("asyncssh")
    door = SshHall(programs, tmp_path)
    ann = door.guest("Ann", flags=["-oSetEnv=LC_MESSAGES=en_XA.UTF-8"])
    ann.wait_for("⟦Pláý nów")
    door.guest("Bob").wait_for("Play now")
    ann.press(CTRL_C)
    ann.wait_for("⟦Ýóúr códé")

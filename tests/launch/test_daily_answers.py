"""The commands that read a folder do not give the daily hands away to someone who may play them."""

from datetime import date

import pytest

from cardhall.launch.names import save_name


@pytest.fixture
def record(commands, served):
    """The id of a guest's try at today's hands, in this computer's hall."""
    ann = commands.client(served, "Ann")
    ann.ok("daily", date=str(date.today())), ann.act("draw"), ann.answer(), ann.ok("leave")
    return ann.ok("history")["games"][0]["id"]


def test_a_guests_answers_are_shown_once_the_host_has_played(commands, served, record):
    for source in ([], ["--hall", served.address]):
        assert "play them first" in commands.run("replay", record, "--json", *source).stderr
        sheet = commands.run("history", "--csv", *source)
        assert (sheet.returncode, record in sheet.stdout) == (0, False)
    assert "1 game of daily hands" in commands.run("history").stderr
    assert record in commands.run("history", "--csv", "--data", served.folder).stdout
    commands.run("daily", input="draw\npass\n" * 5 + "leave\n")
    assert commands.run("replay", record, "--json").returncode == 0
    sheet = commands.run("history", "--csv")
    assert (record in sheet.stdout, sheet.stderr) == (True, "")


def test_a_host_who_played_in_their_hall_is_known_by_their_name(commands, record):
    save_name("Bob")
    assert commands.run("replay", record, "--json").returncode == 1
    save_name("Ann")
    assert commands.run("replay", record, "--json").returncode == 0

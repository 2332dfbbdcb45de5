"""The release's clients at today's hall, and today's at the release's hall."""

import json
import re
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from public.dialogue import dialogue_of
from public.outputs import columns_and_keys
from public.test_outputs import HEADER, KEYS
from public.test_transcripts import RELEASED
from public.transcript import play

from cardhall.engine.twenty_four import solutions
from support.clients import seat_together
from support.programs import Program

pytestmark = pytest.mark.long
each_game = pytest.mark.parametrize("game", ["quick-match", "twenty-four"])

PLAYER = Path(__file__).with_name("library_player.py")
SHORT = {"quick-match": ["--seconds", 0], "twenty-four": ["--rounds", 2]}
ASKED = r"Game over|Your turn|type draw|Your hand: (?P<hand>.*)\.\nDiscard|24 from (?P<values>.*)\."


@pytest.fixture(params=["old clients", "old hall"])
def mixed(request, programs, release):
    """A hall of one version, with the programs and the Python of the other."""
    if request.param == "old hall":
        return SimpleNamespace(hall=release.serve(), guests=programs, python=sys.executable)
    return SimpleNamespace(hall=programs.serve(), guests=release, python=release.python)


def answer_until_the_end(person, read):
    while (asked := person.wait_for(ASKED, read))[0] != "Game over":
        read += asked.end()
        if asked["hand"]:
            suits = [card[-1] for card in asked["hand"].split()]
            person.type(min(asked["hand"].split(), key=lambda card: suits.count(card[-1])))
        elif asked["values"]:
            person.type(solutions([int(value) for value in asked["values"].split()])[0])
        else:
            person.type("draw")


@each_game
def test_a_person_plays_in_plain_mode(mixed, game):
    ann = mixed.guests.start("join", mixed.hall.address, "--name", "Ann")
    ann.type(f"create {game} {'rounds 2' if game == 'twenty-four' else ''} done")
    code = ann.wait_for(r"in room (\w{4})")[1]
    strategy = ["--strategy", PLAYER] if game == "quick-match" else ["--level", "easy"]
    bot = mixed.guests.start("bot", mixed.hall.address, "--room", code, "--games", 1, *strategy)
    bot.wait_for("sat down")
    ann.type("start")
    answer_until_the_end(ann, ann.wait_for("sat down").end())
    ann.type("review", "leave", "history", "1", "all", "back", "leaderboard", "quit")
    assert (ann.finish(), bot.finish()) == (0, 0), ann.output + bot.output
    assert re.search(r"(?s)Deal checked\..*Replay of.*Game over.*rating +games", ann.output)


@each_game
def test_a_program_plays_through_the_library(mixed, game):
    player = mixed.guests.keep(Program([mixed.python, "-P", PLAYER, mixed.hall.address, game]))
    assert (player.finish(), player.output) == (0, "Deal checked.\n" * 2)


@each_game
def test_bots_of_both_versions_play_each_other(mixed, programs, release, game):
    orders = ["bot", mixed.hall.address, "--game", game, "--games", 1, *SHORT[game]]
    guest = mixed.guests.start(*orders, "--name", "Guest", "--level", "expert")
    guest.wait_for("sat down")
    others = release if mixed.guests is programs else programs
    native = others.start(*orders, "--name", "Native")
    assert (guest.finish(), native.finish()) == (0, 0), guest.output + native.output
    assert "Deal checked." in guest.output
    listed = mixed.guests.run("history", "--json", "--hall", mixed.hall.address).stdout
    assert [who["name"] for who in json.loads(listed)[0]["players"]] == ["Guest", "Native"]


@pytest.mark.parametrize("operations", ["all", "no-division", "add-subtract"])
@pytest.mark.parametrize("stars", ["any", 1, 2, 3, "rising"])
def test_the_release_never_calls_chosen_hands_unfair(programs, release, operations, stars):
    hall = programs.serve()
    ann = programs.client(hall, "Ann")
    options = {"operations": operations, "stars": stars, "rounds": 1, "seconds": 0.2}
    code = seat_together([ann], "24", start=False, **options)
    bot = release.start("bot", hall.address, "--room", code, "--games", 1)
    bot.wait_for("sat down")
    ann.ok("start")
    assert bot.finish() == 0, bot.output
    classic = (operations, stars) == ("all", "any")
    assert ("Deal checked" if classic else "Deal not checked") in bot.output


@pytest.mark.parametrize("name", RELEASED)
def test_the_pinned_dialogues_are_the_releases(release, tmp_path, name):
    transcript = play("\n".join(RELEASED[name]), release, tmp_path / "hall")
    assert dialogue_of(transcript) == RELEASED[name]


def test_the_other_pinned_files_are_the_releases(release, tmp_path):
    pinned = PLAYER.with_name("released")
    schema = (release.source / "docs/protocol.schema.json").read_text("utf-8")
    assert (pinned / "protocol.schema.json").read_text("utf-8") == schema
    commands = release.keep(Program([release.python, "-P", PLAYER.with_stem("describe_commands")]))
    assert (commands.finish(), commands.output) == (
        0,
        (pinned / "commands.json").read_text("utf-8"),
    )
    assert columns_and_keys(release, tmp_path) == (HEADER.split(","), KEYS)

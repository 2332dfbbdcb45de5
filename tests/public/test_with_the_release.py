"""A release's clients at today's hall, and today's clients at a release's hall."""

import json
import re

import pytest
from public.releases import FIRST, LIBRARY_PLAYER, each_release, python_of

from cardhall.engine.twenty_four import solutions
from support.clients import seat_together
from support.programs import Program

pytestmark = [pytest.mark.long, each_release]
each_game = pytest.mark.parametrize("game", ["quick-match", "twenty-four"])

SHORT_GAME_FLAGS = {"quick-match": ["--seconds", 0], "twenty-four": ["--rounds", 2]}
PROMPT = r"Your turn|type draw|Your hand: (?P<hand>.*)\.\nDiscard|Make 24 from (?P<values>.*)\."


@pytest.fixture
def hall(mixed):
    return mixed.server.serve()


def answer_until_the_end(person, read=0, end="Game over"):
    """Answer every prompt that is printed after the first `read` characters, up to `end`."""
    while not (asked := person.wait_for(f"(?P<end>{end})|{PROMPT}", read))["end"]:
        read += asked.end()
        if asked["hand"]:
            suits = [card[-1] for card in asked["hand"].split()]
            person.type(min(asked["hand"].split(), key=lambda card: suits.count(card[-1])))
        elif asked["values"]:
            person.type(solutions([int(value) for value in asked["values"].split()])[0])
        else:
            person.type("draw")


@each_game
def test_a_person_plays_in_plain_mode(mixed, hall, game):
    ann = mixed.guests.start("join", hall.address, "--name", "Ann")
    ann.type(f"create {game} {'rounds 2' if game == 'twenty-four' else ''} done")
    code = ann.wait_for(r"in room (\w{4})")[1]
    strategy = ["--strategy", LIBRARY_PLAYER] if game == "quick-match" else ["--level", "easy"]
    bot = mixed.guests.start("bot", hall.address, "--room", code, "--games", 1, *strategy)
    bot.wait_for("sat down")
    ann.type("start")
    answer_until_the_end(ann, ann.wait_for("sat down").end())
    ann.type("review", "leave", "history", "1", "all", "back", "leaderboard", "quit")
    assert (ann.finish(), bot.finish()) == (0, 0), ann.output + bot.output
    assert re.search(r"(?s)Deal checked\..*Replay of.*Game over.*rating +games", ann.output)


@each_game
def test_a_program_plays_through_the_library(mixed, hall, game):
    player = mixed.guests.keep(
        Program([python_of(mixed.guests), "-P", LIBRARY_PLAYER, hall.address, game])
    )
    assert (player.finish(), player.output) == (0, "Deal checked.\n" * 2)


@each_game
def test_bots_of_both_versions_play_each_other(mixed, hall, game):
    command = ["bot", hall.address, "--game", game, "--games", 1, *SHORT_GAME_FLAGS[game]]
    guest = mixed.guests.start(*command, "--name", "Guest", "--level", "expert")
    guest.wait_for("sat down")
    native = mixed.server.start(*command, "--name", "Native")
    assert (guest.finish(), native.finish()) == (0, 0), guest.output + native.output
    assert "Deal checked." in guest.output
    listed = mixed.guests.run("history", "--json", "--hall", hall.address).stdout
    assert [player["name"] for player in json.loads(listed)[0]["players"]] == ["Guest", "Native"]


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
    # The first release does not know these options, so it cannot repeat a deal that uses them.
    can_check = release.commit != FIRST or (operations, stars) == ("all", "any")
    assert ("Deal checked" if can_check else "Deal not checked") in bot.output

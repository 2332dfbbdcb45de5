"""The games of the kit in plain mode."""

import re

import pytest

from cardhall.engine.classics import CLASSICS
from cardhall.engine.kit import kit_game

OFFER = r"(?m)^(?:Moves: 1 ([^,\n]*?)[,.]|.*(?:such as|You can type): (.*?)(?:, | or |$))"


@pytest.mark.long
@pytest.mark.parametrize("rules", CLASSICS, ids=lambda game: game.name)
def test_each_game_is_played_to_its_end_by_typing_what_is_offered(programs, rules):
    options = ["--deals", 1] if rules.targets else []
    names = [word for name in "ABCD"[: rules.seat_counts[0]] for word in ("--name", name * 3)]
    game, read = programs.start("play", rules.name, "--seed", 3, *names, *options), 0
    while (found := game.wait_for(f"{OFFER}|Game over", read)).lastindex:
        read = len(game.output)
        game.type(found[found.lastindex])
    game.type("rematch", "look")
    game.wait_for("Your hand", read + found.end())
    assert not re.search("not one of your|Which one| -\\d", game.output)
    assert max(map(len, game.output.splitlines()[1:])) < 200


@pytest.mark.long
def test_the_history_and_a_replay_show_the_points_that_were_taken(commands, monkeypatch):
    monkeypatch.setattr(kit_game, "THINKING_SECONDS", 0)
    played = commands.run("play", "crazy-eights", "--name", "Ann", input="1\n" * 400).stdout
    scores = dict(re.findall(r"(?m)^(\w+): (\d+) points?$", played))
    history = commands.run("history").stdout
    assert re.search(rf"Eights  Ann {scores['You']}\b.*Robo \(bot\) {scores['Robo']}", history)
    replay = commands.run("replay", history.split()[0], input="\n" * 999).stdout
    assert re.search(r"(?s)The game starts.*Ann: \w+ \w+.*Robo: \w+ \w+.*Game over", replay)

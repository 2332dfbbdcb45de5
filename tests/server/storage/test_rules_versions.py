"""A stored game keeps the rules that it was dealt under, beside newer ones."""

import json
from contextlib import closing
from pathlib import Path

import pytest

from cardhall.client.app.replays import deal_again
from cardhall.engine import registry
from cardhall.engine.replay import replay_moves
from cardhall.server.storage.database import StorageError
from cardhall.server.storage.journal import Journal
from support.local_hall import LocalHall

THEN = json.loads((Path(__file__).parents[1] / "formats/1.json").read_bytes())


def dealing_otherwise(old):
    class Newer(old):
        rules_version = old.rules_version + 1
        older_versions = ()

        @classmethod
        def version_for(cls, options):
            return cls.rules_version

        def __init__(self, seed, seats, options):
            super().__init__(seed[::-1], seats, options)

    return Newer


@pytest.fixture
def newer_rules(monkeypatch):
    """Gives a way to forget them again."""
    games, versions = dict(registry.GAMES), registry._VERSIONS

    def forget():
        registry.GAMES.update(games)
        registry._VERSIONS = versions

    monkeypatch.setattr(registry, "_VERSIONS", dict(versions))
    for game in games.values():
        registry.register(dealing_otherwise(game))
    yield forget
    forget()


def test_a_game_that_has_ended_replays_under_its_own_rules(old_folder, newer_rules):
    with closing(LocalHall(old_folder)) as hall:
        eye = hall.player("Eye")
        records = [eye.ok("replay", record=each["id"])["record"] for each in THEN["records"]]
    for record in records:
        game = deal_again(record)
        list(replay_moves(game, record["moves"]))
        assert (type(game), game.result) == (
            registry.rules_for(record["game"], 1),
            record["result"],
        )
        assert type(game).__name__ != "Newer"


def test_a_running_game_goes_on_under_its_own_rules_and_a_new_one_has_the_newer(
    old_folder, newer_rules
):
    with closing(LocalHall(old_folder)) as hall:
        players = [hall.player("Anyone", token=seat["token"]) for seat in THEN["seats"]]
        for player, seat in zip(players, THEN["seats"], strict=True):
            assert seat["view"].items() <= player.view.items()
        while not all(player.state["result"] for player in players):
            for player in players:
                assert not player.state["prompt"] or player.move()["type"] == "ok"
            hall.wait(1)
        assert {player.last("proof")["rules"] for player in players} == {1}
        (zoe,) = hall.table("Zoe", "24", rounds=1)
        zoe.act("draw"), zoe.act("pass")
        assert zoe.last("proof")["rules"] == 5


def test_a_hall_that_lacks_the_rules_of_a_running_game_does_not_open(hall, newer_rules):
    hall.table()
    hall.close()
    newer_rules()
    with pytest.raises(StorageError, match=r"newer cardhall \(rules 2 of 'quick-match'\)"):
        Journal(hall.folder)

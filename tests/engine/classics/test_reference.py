"""docs/game-reference.md names all that each game sends."""

import re
from pathlib import Path

import pytest

from cardhall.engine.classics import CLASSICS
from support.kit import Players

REFERENCE = Path(__file__).parents[3] / "docs" / "game-reference.md"


@pytest.mark.parametrize("rules", CLASSICS)
def test_each_games_actions_events_zones_and_facts_are_listed(rules):
    section = REFERENCE.read_text("utf-8").split(f"### {rules.title}\n")[1].split("\n#")[0]
    rows = dict(re.findall(r"(?m)^\| (\w+) \| (.*) \|$", section))
    view = Players(rules, rules.seat_counts[0]).view(None)
    sent = {
        "actions": rules.labels,
        "events": rules.sentences,
        "zones": {zone.partition(":")[0] for zone in view["zones"]},
        "facts": view["facts"].keys() - {"turn", "hands_played"},
    }
    for kind, names in sent.items():
        assert {*names} <= {*re.findall(r'[`"](\w+)', rows[kind])}, kind

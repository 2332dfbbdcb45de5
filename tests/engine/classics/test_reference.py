"""docs/game-reference.md agrees with what each game sends."""

import re
from pathlib import Path

import pytest

from cardhall.engine.classics import CLASSICS
from support.kit import Players

REFERENCE = Path(__file__).parents[3] / "docs" / "game-reference.md"


@pytest.mark.parametrize("rules", CLASSICS)
def test_all_actions_events_and_zones_are_listed_and_the_listed_facts_exist(rules):
    section = REFERENCE.read_text("utf-8").split(f"### {rules.title}\n")[1].split("\n#")[0]
    rows = dict(re.findall(r"(?m)^\| (\w+) \| (.*) \|$", section))
    view = Players(rules, rules.seat_counts[0]).view(None)
    sent = {
        "actions": rules.labels,
        "events": rules.sentences,
        "zones": {zone.partition(":")[0] for zone in view["zones"]},
    }
    for kind, names in sent.items():
        assert {*names} <= {*re.findall(r'[`"](\w+)', rows[kind])}, kind
    assert {*re.findall(r"`(\w+)`", rows.get("facts", ""))} <= view["facts"].keys()

"""Two halls play the same random evening. One is killed again and again, and nobody can tell."""

import re
from collections import Counter
from random import Random

import pytest

from support.clients import seat_together
from support.evenings import PHONE, wake
from support.local_hall import scratch_hall

NAMES = ["Ann", "Bob", "Cy", "Di", "Eve"]
GAMES = [("24", {"rounds": 1}), ("24", {"rounds": 2}), ("quick-match", {"seconds": 0})]


class Evening:
    """Five people and one room. `seed` alone decides what they do."""

    def __init__(self, hall, seed):
        self.hall, self.chance = hall, Random(seed)
        self.people = {name: hall.player(name, **PHONE) for name in NAMES}
        self.code = seat_together([*self.people.values()][:3], "24", start=False, rounds=1)

    def awake(self):
        return {name: client for name, client in self.people.items() if not client.closed}

    def interrupt(self, kill):
        """Cut everyone off, by a kill or by the network. Return what they see on their return."""
        awake = self.awake()
        if kill:
            self.hall.restart(after=60)
        else:
            # The owner goes last, or the room would pass through the hands of the others.
            for client in sorted(awake.values(), key=self.owns_room):
                client.drop()
        self.people |= {name: wake(self.hall, client) for name, client in awake.items()}
        heard = [client.heard for client in self.awake().values()]
        return [[push for push in pushes if push["type"] != "ok"] for pushes in heard]

    def owns_room(self, client):
        return bool(client.room) and client.room["you"] == client.room["owner"] is not None

    def step(self):
        chance = self.chance
        client = self.people[name := chance.choice(NAMES)]
        game, options = chance.choice(GAMES)
        requests = [
            *[("play", {}), ("start", {}), ("join", {"room": self.code})] * 6,
            *[("sleep", {}), ("chat", {"text": str(chance.randrange(100))})] * 3,
            ("set_options", {"game": game, "options": options, "rotate": chance.random() < 0.7}),
            ("add_bot", {"level": "normal"}),
            ("remove", {"seat": 3}),
            ("allow", {"name": chance.choice(NAMES)}),
            ("review", {}),
            ("leave", {}),
        ]
        request, fields = chance.choice(requests)
        if client.closed:
            self.people[name] = wake(self.hall, client)
        elif request == "sleep":
            client.drop()
        elif request == "play":
            self.play(chance.randrange(20))
        else:
            self.hall.wait(1)  # for the limit on chat
            return client.ask(request, **fields)
        return None

    def play(self, seconds):
        for _ in range(seconds):
            for client in self.awake().values():
                if client.state and client.state["prompt"]:
                    client.answer() if client.view.get("cards") else client.move()
            self.hall.wait(1)


def comparable(evening, seen):
    """Without the room's code, which is random, and the clock, which may gain up to a second."""
    return re.sub(r"'clock': [\d.]+", "", repr(seen).replace(evening.code, "CODE"))


@pytest.mark.parametrize("seeds", [range(3), pytest.param(range(3, 60), marks=pytest.mark.long)])
def test_kills_at_random_points_of_an_evening_change_nothing(seeds, caplog):
    met = Counter()
    for seed in seeds:
        settings = {"seed": str(seed), "grace": 2}
        with scratch_hall(**settings) as first, scratch_hall(**settings) as second:
            calm, killed, when = Evening(first, seed), Evening(second, seed), Random(seed)
            for step in range(150):
                assert comparable(killed, killed.step()) == comparable(calm, calm.step())
                if when.random() < 0.15:
                    seen = comparable(killed, killed.interrupt(kill=True))
                    assert seen == comparable(calm, calm.interrupt(kill=False)), (seed, step)
                    met.update(re.findall(r"'(tally|sitting_out|missed|chat|barred)':", seen))
    assert len(met) == 5
    assert not [record for record in caplog.records if record.exc_info]

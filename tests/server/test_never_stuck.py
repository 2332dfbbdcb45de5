"""Whatever players, the disk and the hall's process do, in any order, every room can go on."""

import logging
from contextlib import ExitStack

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from cardhall.server.players.registry import Player
from support.local_hall import scratch_hall

NAMES = ["Ann", "Bob", "Cat", "Dan"]
# Two are on phones, and two are scripts.
HELLO = {name: {"can": ["switch"], "hold": name < "C"} for name in NAMES}
WHO = st.sampled_from(NAMES)
TABLES = st.sampled_from(
    [
        ("quick-match", {"seconds": 0}),
        ("quick-match", {"seconds": 4}),
        ("24", {"rounds": 2}),
        ("24", {"rounds": 3, "seconds": 4, "deal": "any"}),
        ("24", {"rounds": 2, "mode": "turns"}),
    ]
)


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.opened = ExitStack()
        self.hall = self.opened.enter_context(scratch_hall(seed="never stuck", grace=3))
        self.clients = {name: self.hall.player(name, hold=HELLO[name]["hold"]) for name in NAMES}
        self.faults = []
        self.catcher = logging.Handler()
        self.catcher.emit = lambda record: record.exc_info and self.faults.append(record.exc_info)
        logging.getLogger("cardhall").addHandler(self.catcher)

    def ask(self, name, kind, **fields):
        if not self.clients[name].closed:
            assert self.clients[name].ask(kind, **fields).get("code") != "internal"

    def listed(self):
        return self.hall.hall.lobby.listing.rooms_for(Player("", "Host", bot=False, host=True))

    def games(self):
        """All that a restart must bring back."""
        return {
            code: (table.moves(), table.prompts, table.deadline, table.game.view(0))
            for code, room in self.hall.hall.lobby.rooms.items()
            if (table := room.dealer and room.dealer.table)
        }

    def room_of(self, client):
        """What a connected client was last told of the room that it is in."""
        here = not client.closed and self.hall.hall.players.by_link[client.link].room
        return client.room if here else None

    @initialize(table=TABLES, seats=st.integers(2, 4))
    def begin(self, table, seats):
        for name in NAMES[:seats]:
            self.sit(name, table)
        self.start("Ann")

    @rule(name=WHO, table=TABLES)
    def sit(self, name, table):
        self.ask(name, "sit", game=table[0], options=table[1])

    @rule(name=WHO, which=st.integers(0, 3), watch=st.booleans())
    def join(self, name, which, watch):
        if rooms := self.listed():
            self.ask(name, "join", room=rooms[which % len(rooms)]["room"], watch=watch)

    @rule(name=WHO)
    def leave(self, name):
        self.ask(name, "leave")

    @rule(name=WHO)
    def take_seat(self, name):
        self.ask(name, "take_seat")

    @rule(name=WHO, table=TABLES, rotate=st.booleans())
    def switch(self, name, table, rotate):
        self.ask(name, "set_options", game=table[0], options=table[1], rotate=rotate)

    @rule(name=WHO)
    def add_bot(self, name):
        self.ask(name, "add_bot", level="normal")

    @rule(name=WHO, seat=st.integers(0, 3))
    def remove(self, name, seat):
        self.ask(name, "remove", seat=seat)

    @rule(name=WHO)
    def start(self, name):
        self.ask(name, "start")

    @rule(name=WHO)
    def drop(self, name):
        self.clients[name].drop()

    @rule(name=WHO)
    def come_back(self, name):
        self.clients[name] = self.hall.back(self.clients[name], **HELLO[name])

    @rule(times=st.integers(1, 8), last_first=st.booleans())
    def act(self, times, last_first):
        for _ in range(times):
            if ready := self.ready():
                assert ready[-last_first].move().get("code") in (None, "unavailable")

    @rule(seconds=st.sampled_from([0.3, 1, 3, 6, 61]))
    def wait(self, seconds):
        self.hall.wait(seconds)

    @rule(full=st.booleans())
    def disk(self, full):
        self.hall.fill_disk(full)

    @rule(cleanly=st.booleans(), back=st.lists(WHO, unique=True))
    def restart(self, cleanly, back):
        self.hall.fill_disk(False)
        self.hall.hall.committer.tick(False)
        before = self.games()
        if cleanly:
            self.hall.hall.close()
        self.hall.restart(after=100)
        assert self.games() == before
        for client in self.clients.values():
            client.closed = True
        for name in back:
            self.come_back(name)

    def ready(self):
        clients = [client for client in self.clients.values() if self.room_of(client)]
        return [c for c in clients if c.room["status"] == "playing" and c.state["prompt"]]

    @invariant()
    def everyone_has_been_told_how_things_are(self):
        self.hall.wait(0.25)  # the count of watchers may come so late
        assert not self.faults
        rooms = {room["room"]: room for room in self.listed()}
        for client in self.clients.values():
            if told := self.room_of(client):
                lists = {key: told[key] for key in ("watching", "barred") if key in told}
                own = {
                    key: told[key]
                    for key in ("type", "you", "tally", "games_played")
                    if key in told
                }
                assert told == rooms[told["room"]] | own | lists
                assert not lists or told["you"] == told["owner"] is not None
                assert told["you"] is None or told["seats"][told["you"]]["name"] == client.name

    @invariant()
    def a_room_has_an_owner_who_is_there_or_is_paused(self):
        for room in self.listed():
            here = [n for n, s in enumerate(room["seats"]) if s["connected"] and "level" not in s]
            assert room["owner"] in (here or [None])
            assert here or room["paused"] or room["status"] != "playing"

    def teardown(self):
        try:
            self.finish_every_game()
        finally:
            logging.getLogger("cardhall").removeHandler(self.catcher)
            self.opened.close()

    def finish_every_game(self):
        """Those who are there can finish; a paused game needs only one of its players back."""
        self.hall.fill_disk(False)
        self.hall.wait(1)
        for _ in range(5000):
            running = [room for room in self.listed() if room["status"] == "playing"]
            if not running:
                break
            if ready := self.ready():
                assert ready[0].move()["type"] == "ok"
            elif all(room["paused"] for room in running):
                self.come_back(next(name for name in NAMES if self.clients[name].closed))
            else:
                self.hall.wait(1)
        assert not running
        for client in self.clients.values():
            room = self.room_of(client)
            if room and room["owner"] == room["you"]:
                for _ in range(2):
                    client.ask("add_bot", level="easy")
                client.ok("start")
        for name in NAMES:
            self.come_back(name)
            self.leave(name)
        assert self.listed() == []
        assert self.hall.journal.db.execute("SELECT room FROM running").fetchall() == []
        assert self.hall.journal.db.execute("SELECT code FROM rooms").fetchall() == []
        assert not self.faults


Evening.TestCase.settings = settings(max_examples=80, stateful_step_count=40)
TestNoRoomIsEverStuck = Evening.TestCase

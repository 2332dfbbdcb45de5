"""A real hall is killed again and again while its tables play as fast as they can."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from random import Random
from threading import Semaphore

import pytest

from cardhall.engine.registry import GAMES
from cardhall.engine.replay import replay_moves
from cardhall.protocol.deal import derive_seed
from cardhall.server.storage import records
from cardhall.server.storage.database import open_read_only
from support.clients import SocketClient, seat_together
from support.programs import PATIENCE

TABLES = [
    ("quick-match", 2),
    ("quick-match", 3),
    ("quick-match", 4),
    ("twenty-four", 1),
    ("twenty-four", 3),
]


class Table:
    """Players who remember each move that was acknowledged, and send again one that was not."""

    def __init__(self, programs, hall, number, game, seats):
        self.game = game
        self.players = [programs.client(hall, f"P{number}-{seat}") for seat in range(seats)]
        for player in self.players:
            player.close()
        self.finished = []
        self.moves = None
        self.in_doubt = self.acknowledged = None
        self.sent_again = []

    def play(self, port, moved, rematch):
        with ExitStack() as opened:
            clients = [opened.enter_context(closing(SocketClient(port))) for _ in self.players]
            for client, player in zip(clients, self.players, strict=True):
                assert client.hello(player.name, token=player.token).id == player.id
            self._pick_up(clients)
            while self.moves is not None or rematch:
                if self.moves is None:
                    self._start(clients)
                self._move(clients)
                moved()

    def _pick_up(self, clients):
        if clients[0].room is None:
            if self.moves is not None:
                assert self.in_doubt, "a running game was lost"
                self._note(over=True)
            return
        if self.moves is None:  # the hall stored the start, but could not say so
            self.moves = []
        if self.acknowledged:
            assert self._send(clients, *self.acknowledged) in ("stale", "not_your_turn")
        if self.in_doubt:
            code = self._send(clients, *self.in_doubt)
            assert code in (None, "stale", "not_your_turn")
            self.sent_again.append(code)
            self._note(over=clients[self.in_doubt[0]].state["result"])
        self._catch_up(clients)

    def _start(self, clients):
        if clients[0].room is None:
            seat_together(clients, self.game, start=False, seconds=0)
        clients[clients[0].room["owner"]].ok("start")
        self.moves = []
        self._catch_up(clients)

    def _move(self, clients):
        before = [client.state for client in clients]
        seat, state = next((seat, state) for seat, state in enumerate(before) if state["prompt"])
        action = GAMES[self.game].fallback(state["view"], state["legal"])
        self.in_doubt = seat, state["prompt"], action
        assert self._send(clients, *self.in_doubt) is None or not self.counts(action)
        self._note(over=clients[seat].state["result"])
        for client, state in zip(clients, before, strict=True):
            while client.state is state:
                client.receive()

    def counts(self, action):
        """With several seats, the clock may rightly DRAW for one that is slow."""
        return len(self.players) == 1 or action["type"] not in GAMES[self.game].formalities

    def _note(self, over):
        seat, _, action = self.acknowledged = self.in_doubt
        self.in_doubt = None
        self.moves += [(seat, action)] * self.counts(action)
        if over:
            self.finished.append(self.moves)
            self.moves = self.acknowledged = None

    @staticmethod
    def _send(clients, seat, prompt, action):
        return clients[seat].ask("act", prompt=prompt, action=action).get("code")

    @staticmethod
    def _catch_up(clients):
        for client in clients:
            client.ask("ping")


@pytest.mark.parametrize("kills", [4, pytest.param(200, marks=pytest.mark.long)])
def test_no_acknowledged_move_is_lost_or_played_twice_and_every_game_ends(programs, home, kills):
    chance, hall = Random(kills), programs.serve()
    tables = [Table(programs, hall, number, *table) for number, table in enumerate(TABLES)]
    with ThreadPoolExecutor(len(tables)) as pool:
        for _ in range(kills):
            moved = Semaphore(0)
            playing = [pool.submit(table.play, hall.port, moved.release, True) for table in tables]
            busy = all(moved.acquire(timeout=PATIENCE) for _ in range(chance.randrange(500)))
            time.sleep(chance.uniform(0, 0.005))
            hall.close()
            for each in playing:
                with pytest.raises(ConnectionError):
                    each.result()
            assert busy
            hall = programs.serve()
    for table in tables:
        table.play(hall.port, moved=lambda: None, rematch=False)

    assert programs.client(hall, "Zed").ok("history")["games"]
    with open_read_only(home / "hall") as db:
        assert db.execute("SELECT count(*) FROM running").fetchone() == (0,)
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        for table in tables:
            listed = records.history(db, None, table.players[0].id, None, -1)
            kept = [records.record(db, game["id"]) for game in reversed(listed)]
            assert table.finished == [
                [(m["seat"], m["action"]) for m in record["moves"] if table.counts(m["action"])]
                for record in kept
            ]
            for record in kept:
                seed = derive_seed(record["secret"], record["salts"])
                game = GAMES[record["game"]](seed, len(record["players"]), record["options"])
                list(replay_moves(game, record["moves"]))
                assert game.result is not None and game.result == record["result"]
    games = [moves for table in tables for moves in table.finished]
    again = [code for table in tables for code in table.sent_again]
    print(f"{kills} kills, {len(games)} games, {sum(map(len, games))} moves compared;")
    print(f"{len(again)} sent again, {len(again) - again.count(None)} of them stored already")


def test_an_evening_goes_on_after_a_kill_between_games(programs):
    hall = programs.serve()
    ann, bob = (programs.client(hall, name, hold=True) for name in ("Ann", "Bob"))
    seat_together([bob, ann], "24", start=False, rounds=1)
    for game in (1, 2):
        bob.ok("start", games_played=game - 1, everyone=True)
        for player in (ann, bob):
            player.ok("ping"), player.act("draw")
        bob.answer()
        ann.ok("chat", text=f"{game} to you")
        hall.close()
        hall = programs.serve()
        ann, bob = (programs.client(hall, c.name, token=c.token, hold=True) for c in (ann, bob))
        assert [(row["name"], row["wins"]) for row in bob.room["tally"]] == [
            ("Bob", game),
            ("Ann", 0),
        ]
        assert (bob.room["owner"], len(bob.room["chat"])) == (0, game)

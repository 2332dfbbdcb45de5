"""How long a hall's slowest operations block its event loop, in milliseconds."""

import gc
from contextlib import closing
from datetime import date
from pathlib import Path
from random import Random
from time import perf_counter

from oddities import REQUESTS, odd_fields
from processes import scratch
from solver import HANDS, clear_caches
from stage import TimedClient, TimedHall

from cardhall.engine.cards import RANKS, SUITS
from cardhall.engine.game import Game, Plan
from cardhall.engine.quick_match.rules import QuickMatch
from cardhall.engine.registry import GAMES as RULES
from cardhall.engine.twenty_four.rules import TwentyFour
from cardhall.protocol import limits

GAMES = 1000
SENT_OUTSIDE_A_ROOM = ("create", "sit", "join", "daily")
SENT_BETWEEN_GAMES = ("set_options", "add_bot", "salt", "start")


def milliseconds_since(start: float) -> float:
    return 1000 * (perf_counter() - start)


def time_starts() -> list[float]:
    """Time `start` for 24 Points with four seats, including its commit, with cold solver caches."""
    times = []
    with scratch() as folder, closing(TimedHall(Path(folder))) as hall:
        for _ in range(GAMES):
            owner = hall.player()
            owner.ok("create", game="twenty-four")
            for _ in range(3):
                owner.ok("add_bot", level="normal")
            clear_caches()
            owner.ok("start")
            times.append(owner.blocked_ms)
            owner.ok("leave")
    return times


def longest_game(hall: TimedHall, game: str) -> str:
    """Play a game with as many moves and wrong answers as four can make. Return its record's id."""
    players = [hall.player() for _ in range(4)]
    code = players[0].ok("create", game=game)["room"]
    for player in players[1:]:
        player.ok("join", room=code)
    players[0].ok("start")
    while not players[0].state()["result"]:
        player = next(player for player in players if player.state()["prompt"])
        legal = player.state()["legal"]
        for number in range(10 * (legal[0]["type"] == "answer")):
            wrong = "-".join(card[:-1] for card in player.state()["view"]["cards"])
            player.act(type="answer", text=f"{wrong}={number:𝟗>188}")
        player.act(**(legal[0] if legal[0]["type"] == "draw" else legal[-1]))
    return players[0].ok("history", limit=1)["games"][0]["id"]


def client_ready_for(hall: TimedHall, kind: str, game: str) -> TimedClient:
    """Return a client from whom an ordinary request of this kind would be accepted."""
    if kind in ("about", "hello"):
        return TimedClient(hall)
    client = hall.player()
    if kind in SENT_OUTSIDE_A_ROOM:
        return client
    client.ok("create", game=game)
    while len(client.last["room"]["seats"]) < RULES[game].seat_counts[0]:
        client.ok("add_bot", level="easy")
    if kind not in SENT_BETWEEN_GAMES:
        client.ok("start")
        client.act(type="draw")
    return client


def ordinary_fields(kind: str, client: TimedClient, known: dict) -> dict:
    """Return the fields of an ordinary request of this kind."""
    room, state = client.last.get("room", {}), client.last.get("state", {})
    known = {**known, "commit": room.get("commit"), "prompt": state.get("prompt")}
    if kind != "join":
        del known["room"]  # only a host may name one
    return {key: known[key] for key in REQUESTS[kind]["properties"] if key in known}


def time_odd_requests() -> list[tuple[float, str]]:
    """Time each kind of request at its largest and oddest, with cold caches, in a used hall."""
    times = []
    with scratch() as folder, closing(TimedHall(Path(folder))) as hall:
        for _ in range(limits.MAX_RECORDS_LISTED):
            client_ready_for(hall, "leave", "quick-match").ok("leave")
            client_ready_for(hall, "start", "quick-match")
        # The same settings as in `cardhall serve`.
        gc.freeze()
        gc.set_threshold(20_000)
        for game in RULES:
            known = {
                "protocol": 1,
                "game": game,
                "level": "easy",
                "salt": "s",
                "text": "hi",
                "options": {},
                "action": {"type": "draw"},
                "format": "lesson",
                "do": "start",
                "on": False,
                "class": "5b",
                "meet": "AAAA",
                "limit": limits.MAX_RECORDS_LISTED,
                "date": str(date.today()),
                "record": longest_game(hall, game),
                "room": hall.player().ok("create", game=game, password="sesame")["room"],
            }
            for kind in REQUESTS:
                for oddity, fields in odd_fields(kind, game):
                    client = client_ready_for(hall, kind, game)
                    request = ordinary_fields(
                        kind, client, {**known, "name": f"{next(hall.names)}"}
                    )
                    if "offset" in fields:
                        request["views"] = True
                    clear_caches()
                    reply = client.ask(kind, **(request | fields))
                    assert reply.get("code") not in ("internal", "rate_limited"), (kind, oddity)
                    code = reply.get("code", "ok")
                    times.append((client.blocked_ms, f"{kind} in {game}, {oddity}: {code}"))
                    if client.open:
                        client.ask("leave")
    return times


def timed_plan(game: type[Game], view: dict, legal: list[dict], times: list[float]) -> Plan:
    random, start = Random(0), perf_counter()
    plan = game.plan("expert", view, legal, random)
    times.append(milliseconds_since(start))
    return plan


def time_twenty_four_moves() -> list[float]:
    times: list[float] = []
    for hand in HANDS:
        cards = [RANKS[value - 1] + suit for value, suit in zip(hand, SUITS, strict=True)]
        clear_caches()
        timed_plan(TwentyFour, {"cards": cards}, [{"type": "answer"}, {"type": "pass"}], times)
    return times


def time_quick_match_moves() -> list[float]:
    times: list[float] = []
    for number in range(GAMES):
        game = QuickMatch(str(number), 2 + number % 3, QuickMatch.fill_options({}))
        while not game.result:
            view, legal = game.view(game.turn), game.legal(game.turn)
            game.play(game.turn, timed_plan(QuickMatch, view, legal, times).action)
    return times


def measure() -> dict[str, list[float]]:
    return {
        "starting 24 Points": time_starts(),
        "the largest and oddest requests": [blocked_ms for blocked_ms, _ in time_odd_requests()],
        "expert's move in 24 Points": time_twenty_four_moves(),
        "expert's move in Quick Match": time_quick_match_moves(),
    }


if __name__ == "__main__":
    for blocked_ms, request in sorted(time_odd_requests(), reverse=True)[:20]:
        print(f"{blocked_ms:6.2f} ms  {request}")

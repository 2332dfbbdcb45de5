"""How long the slowest things that a hall does hold up its event loop, in milliseconds."""

import gc
from contextlib import closing
from datetime import date
from pathlib import Path
from random import Random
from time import perf_counter

from oddities import REQUESTS, odd_fields
from processes import scratch
from solver import HANDS, forget
from stage import Actor, Stage

from cardhall.engine.cards import RANKS, SUITS
from cardhall.engine.game import Game, Plan
from cardhall.engine.quick_match.rules import QuickMatch
from cardhall.engine.registry import GAMES as RULES
from cardhall.engine.twenty_four.rules import TwentyFour
from cardhall.protocol import limits

GAMES = 1000
OUTSIDE = ("create", "sit", "join", "daily")
BETWEEN_GAMES = ("set_options", "add_bot", "salt", "start")


def since(start: float) -> float:
    return 1000 * (perf_counter() - start)


def starts() -> list[float]:
    """A `start` of 24 Points for four, with its journal, as if it were the hall's first."""
    times = []
    with scratch() as folder, closing(Stage(Path(folder))) as stage:
        for _ in range(GAMES):
            owner = stage.player()
            owner.ok("create", game="twenty-four")
            for _ in range(3):
                owner.ok("add_bot", level="normal")
            forget()
            owner.ok("start")
            times.append(owner.held)
            owner.ok("leave")
    return times


def longest_game(stage: Stage, game: str) -> str:
    """Its record: as many moves and wrong answers as four players can make."""
    players = [stage.player() for _ in range(4)]
    code = players[0].ok("create", game=game)["room"]
    for player in players[1:]:
        player.ok("join", room=code)
    players[0].ok("start")
    while not players[0].state()["result"]:
        player = next(each for each in players if each.state()["prompt"])
        legal = player.state()["legal"]
        for _ in range(10 * (legal[0]["type"] == "answer")):
            player.act(type="answer", text="𠀀" * 200)
        player.act(**(legal[0] if legal[0]["type"] == "draw" else legal[-1]))
    return players[0].ok("history", limit=1)["games"][0]["id"]


def in_position(stage: Stage, kind: str, game: str) -> Actor:
    """Someone from whom an ordinary request of this kind would be accepted."""
    if kind in ("about", "hello"):
        return Actor(stage)
    actor = stage.player()
    if kind in OUTSIDE:
        return actor
    actor.ok("create", game=game)
    while len(actor.last["room"]["seats"]) < RULES[game].seat_counts[0]:
        actor.ok("add_bot", level="easy")
    if kind not in BETWEEN_GAMES:
        actor.ok("start")
        actor.act(type="draw")
    return actor


def ordinary(kind: str, actor: Actor, known: dict) -> dict:
    room, state = actor.last.get("room", {}), actor.last.get("state", {})
    known = {**known, "commit": room.get("commit"), "prompt": state.get("prompt")}
    if kind != "join":
        del known["room"]  # only a host may name one
    return {key: known[key] for key in REQUESTS[kind]["properties"] if key in known}


def odd_requests() -> list[tuple[float, str]]:
    """Each kind of request at its largest and oddest, with empty caches, in a well-used hall."""
    holds = []
    with scratch() as folder, closing(Stage(Path(folder))) as stage:
        for _ in range(limits.RECORDS_LISTED):
            in_position(stage, "leave", "quick-match").ok("leave")
            in_position(stage, "start", "quick-match")
        # As `cardhall serve` has it.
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
                "limit": limits.RECORDS_LISTED,
                "date": str(date.today()),
                "record": longest_game(stage, game),
                "room": stage.player().ok("create", game=game, password="sesame")["room"],
            }
            for kind in REQUESTS:
                for what, fields in odd_fields(kind, game):
                    actor = in_position(stage, kind, game)
                    request = ordinary(kind, actor, {**known, "name": f"{next(stage.names)}"})
                    if "offset" in fields:
                        request["views"] = True
                    forget()
                    reply = actor.ask(kind, **(request | fields))
                    assert reply.get("code") not in ("internal", "rate_limited"), (kind, what)
                    code = reply.get("code", "ok")
                    holds.append((actor.held, f"{kind} in {game}, {what}: {code}"))
                    if actor.open:
                        actor.ask("leave")
    return holds


def timed_plan(game: type[Game], view: dict, legal: list[dict], times: list[float]) -> Plan:
    chance, start = Random(0), perf_counter()
    plan = game.plan("expert", view, legal, chance)
    times.append(since(start))
    return plan


def twenty_four_moves() -> list[float]:
    times: list[float] = []
    for hand in HANDS:
        cards = [RANKS[value - 1] + suit for value, suit in zip(hand, SUITS, strict=True)]
        forget()
        timed_plan(TwentyFour, {"cards": cards}, [{"type": "answer"}, {"type": "pass"}], times)
    return times


def quick_match_moves() -> list[float]:
    times: list[float] = []
    for number in range(GAMES):
        game = QuickMatch(str(number), 2 + number % 3, QuickMatch.fill_options({}))
        while not game.result:
            view, legal = game.view(game.turn), game.legal(game.turn)
            game.play(game.turn, timed_plan(QuickMatch, view, legal, times).action)
    return times


def measure() -> dict[str, list[float]]:
    return {
        "starting 24 Points": starts(),
        "the largest and oddest requests": [held for held, _ in odd_requests()],
        "expert's move in 24 Points": twenty_four_moves(),
        "expert's move in Quick Match": quick_match_moves(),
    }


if __name__ == "__main__":
    for held, request in sorted(odd_requests(), reverse=True)[:20]:
        print(f"{held:6.2f} ms  {request}")

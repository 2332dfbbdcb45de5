"""How long `expert` thinks, and what twenty tables of experts cost a quiet table."""

import asyncio
from random import Random
from statistics import quantiles
from time import perf_counter

from crowds.guests import Site
from neighbours import hall_in, quiet_table, under_load
from processes import expect, family_kib, rss_kib, scratch

from cardhall.engine.kit.kit_game import KitGame
from cardhall.engine.registry import GAMES, default_seats

KIT_GAMES = [game for game in GAMES.values() if issubclass(game, KitGame)]
MOVES_A_RUN = 5
ALONE_SECONDS, BESIDE_SECONDS = 2, 6


def expert_seconds(rules: type[KitGame], run: int) -> list[float]:
    """Time whole searches on a game that `normal` plays: its first choice, and others at random."""
    rng, choices = Random(run), []
    game = rules(f"bench {run}", default_seats(rules), rules.fill_options({}))
    while not game.result:
        seat = next(iter(game.decisions()))
        view, legal = game.view(seat), game.legal(seat)
        if len(legal) > 1:
            choices.append((view, legal))
        game.play(seat, game.plan("normal", view, legal, rng).action)
    times = []
    for view, legal in [choices[0], *rng.choices(choices, k=MOVES_A_RUN - 1)]:
        began = perf_counter()
        game.plan("expert", view, legal, rng)
        times.append(perf_counter() - began)
    return times


def beside_experts() -> dict[str, float]:
    """The workers' memory is what the hall's children have grown by, which counts no SSH server."""
    with scratch() as home, hall_in(home, hosted=False) as (hall, port, ssh_port):
        site = Site(port, ssh_port, "127.0.0.2")
        alone = asyncio.run(quiet_table(site, ALONE_SECONDS))
        children_before = family_kib(hall) - rss_kib(hall)
        with under_load("experts", site) as load:
            began = perf_counter()
            beside = asyncio.run(quiet_table(site, BESIDE_SECONDS))
            children = family_kib(hall) - rss_kib(hall)
            print(file=load.stdin, flush=True)
            moves = int(expect(load, "done"))
            seconds = perf_counter() - began
    return {
        "alone_p99_ms": quantiles(alone, n=100, method="inclusive")[-1],
        "beside_p99_ms": quantiles(beside, n=100, method="inclusive")[-1],
        "workers_mib": (children - children_before) / 1024,
        "moves_a_second": moves / seconds,
    }

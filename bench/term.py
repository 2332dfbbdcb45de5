"""A class's progress over a term: how long it takes, and whether a game waits for it."""

import asyncio
import json
import subprocess
from base64 import b64decode
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter, time

from crowds.guests import Guest, Site, come_in
from neighbours import hall_in, quiet_table
from processes import CARDHALL, environment, scratch

from cardhall.engine.cards import card_values
from cardhall.engine.registry import GAMES
from cardhall.engine.twenty_four.dealing import deal
from cardhall.engine.twenty_four.difficulty import hardness
from cardhall.engine.twenty_four.solver import solve
from cardhall.protocol.meets import Hand, ReportRow
from cardhall.server.players import host_key
from cardhall.server.storage import meets, pupils
from cardhall.server.storage.journal import Journal
from cardhall.server.storage.shapes import SavedMeet, encode

CLASS = "5b"
PUPILS = 200
LESSONS = (10, 100, 1000)
BUSY_SECONDS = 10
Figures = dict[str, float]


def fill(folder: Path, names: list[str], lessons: int) -> None:
    """Store lessons of 13 newly dealt hands each, with made-up marks, by the hall's own code."""
    chance, options = Random(0), GAMES["twenty-four"].fill_options({})
    with closing(Journal(folder)) as journal, journal.db as db:
        new = (pupils.StoredPupil(0, name, name, "", True, None, False) for name in names)
        abilities = {pupils.add(db, CLASS, pupil): chance.uniform(0.5, 1.3) for pupil in new}
        for number in range(1, lessons + 1):
            opened = time() - 7 * 86400 * (lessons - number)
            meet = SavedMeet(
                number=number,
                code="KQZT",
                format="lesson",
                title="",
                class_=CLASS,
                game="twenty-four",
                options=options,
                roster=[],
                minutes=None,
                secret="",
                seeded=False,
                opened=opened,
                pace="own",
                rounds=13,
                status="over",
            )
            dealt = [(cards, solve(card_values(cards))) for cards in deal(str(number), options)]
            rows = [
                _row(pupil, [_hand(*hand, ability, chance) for hand in enumerate(dealt, 1)])
                for pupil, ability in abilities.items()
            ]
            meets.save(db, meet, encode(meet))
            report = {"info": meets.meet_info(meet), "hands": [], "rows": rows}
            meets.finish(db, meet, report, [*map(meets.pack_row, rows)])


def _hand(number: int, dealt: tuple[list[str], str], ability: float, chance: Random) -> Hand:
    cards, solution = dealt
    solved = chance.random() < ability - 0.6 * hardness(card_values(cards))
    return {
        "round": number,
        "cards": cards,
        "outcome": "solved" if solved else "passed",
        "points": solved * sum(card_values(cards)),
        "seconds": round(chance.uniform(5, 120), 3),
        "answer": solution if solved else "",
        "hinted": chance.random() < 0.05,
        "tries": [{"text": "(1 + 2) * 3 + 4", "reason": "wrong_cards"}] * chance.randrange(3),
    }


def _row(pupil: pupils.StoredPupil, hands: list[Hand]) -> ReportRow:
    return {
        "name": pupil.name,
        "pupil": pupil.name.lower(),
        "pupil_id": pupil.id,
        "player": f"{pupil.id:016}",
        **dict.fromkeys(("bot", "absent", "late", "uncounted"), False),
        "place": 1,
        "points": sum(hand["points"] for hand in hands),
        "solved": sum(hand["outcome"] == "solved" for hand in hands),
        "finished": len(hands),
        "wrong": sum(len(hand["tries"]) for hand in hands),
        "hints": sum(hand["hinted"] for hand in hands),
        "seconds": sum(hand["seconds"] for hand in hands),
        "opposition": 0,
        "hands": hands,
        "games": [],
    }


def from_the_folder(home: str) -> float:
    start = perf_counter()
    command = [*CARDHALL, "report", "--class", CLASS]
    shown = subprocess.check_output(command, env=environment(home))
    assert shown.count(b"\nPupil ") == 2 * PUPILS
    return perf_counter() - start


async def fetch(host: Guest) -> float:
    """Ask for the progress as the page does, and return the seconds until it is all there."""
    start, content, offset = perf_counter(), b"", 0
    while offset is not None:
        chunk = await host.ok("sheet", kind="page", offset=offset, **{"class": CLASS})
        content, offset = content + b64decode(chunk["data"]), chunk["next"]
    seconds = perf_counter() - start
    assert len(json.loads(content)["tables"]["skills"]["rows"]) == PUPILS
    return seconds


async def first_request(site: Site, key: str | None) -> float:
    return await fetch(await come_in(site, host_key=key))


async def moves_meanwhile(site: Site, key: str | None) -> list[float]:
    host = await come_in(site, host_key=key)
    table = asyncio.create_task(quiet_table(site, BUSY_SECONDS))
    while not table.done():
        await fetch(host)
    return table.result()


def in_a_new_hall(home: str, work):
    with hall_in(home, hosted=False) as (_, port, ssh_port):
        site = Site(port, ssh_port, "127.0.0.1")
        return asyncio.run(work(site, host_key.read(Path(home, "hall"))))


def measure(lessons: int, runs: int) -> Figures:
    """Each run is in a new process, so nothing is cached but the file."""
    with scratch() as home:
        fill(Path(home, "hall"), [f"Pupil {number}" for number in range(PUPILS)], lessons)
        moves = in_a_new_hall(home, moves_meanwhile)
        return {
            "folder_ms": 1000 * median(from_the_folder(home) for _ in range(runs)),
            "page_ms": 1000 * median(in_a_new_hall(home, first_request) for _ in range(runs)),
            "move_p50_ms": median(moves),
            "move_p99_ms": quantiles(moves, n=100, method="inclusive")[-1],
            "move_worst_ms": max(moves),
        }

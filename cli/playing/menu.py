"""What `cardhall` alone opens: a name, then play here, host a hall or find one."""

from importlib.util import find_spec
from random import Random

import click
import msgspec

from ...client.app.flows.questions import ask_name
from ...client.app.frontend import Choice, Frontend
from ...client.errors import HallError
from ...engine.game import Refused
from ...engine.twenty_four.practice import Practice
from ..flags import Hosting
from ..home import recall, remember
from .guest import join_hall
from .names import own_name

SSH_PORT = 2422
MOST_NAMES = 4
GRADES = {1: "easy", 2: "medium", 3: "hard"}


async def main_menu(frontend: Frontend, name: str | None, hosting: Hosting) -> None:
    name = await own_name(frontend, name)
    choices = [
        Choice("play", "Play here", _play, "alone or against a bot"),
        Choice("share", "Share this keyboard", _share, "two to four people take turns"),
        Choice("host", "Host a hall", _host, "others on this network join you"),
        Choice("find", "Find a hall", _find, "join one on this network"),
        Choice("practice", "Practise 24 Points", _practise, "endless hands, with hints"),
    ]
    problem, errand = "", None
    title = f"Hello, {name}"
    while errand := await frontend.pick(
        title, choices, marked=errand, problem=problem, back="quit"
    ):
        try:
            await errand(frontend, name, hosting)
            problem = ""
        except (HallError, Refused, click.ClickException) as failure:
            problem = failure.message
        frontend.banner = ""


async def practise(frontend: Frontend, stars: int | None, seed: str | None = None) -> None:
    """The hands that were missed are kept for next time, unless a seed has chosen them."""
    try:
        missed = msgspec.convert(recall("missed") if seed is None else [], list[list[int]])
    except msgspec.ValidationError:
        missed = []
    practice = Practice(stars, Random(seed), missed)
    try:
        await frontend.practise(practice)
    finally:
        if seed is None:
            remember("missed", practice.missed)


async def _play(frontend: Frontend, name: str, hosting: Hosting) -> None:
    from .local import Wishes, play_here

    await play_here(frontend, Wishes(names=[name], seed=hosting.seed, ask_level=True))


async def _share(frontend: Frontend, name: str, hosting: Hosting) -> None:
    from .local import Wishes, play_here

    names: list[str] = []
    while len(names) < MOST_NAMES:
        question = f"Player {len(names) + 1}'s name" + (
            " (or none, to start):" if names[1:] else ":"
        )
        typed = await ask_name(frontend, question, "" if names else name, taken=tuple(names))
        if typed is None:
            return
        if not typed:
            break
        names.append(typed)
    await play_here(frontend, Wishes(names=names, seed=hosting.seed))


async def _host(frontend: Frontend, name: str, hosting: Hosting) -> None:
    from ..hosting.opening import host_hall

    if hosting.ssh_port is None and find_spec("asyncssh"):
        doors = [
            Choice("no", "Guests with cardhall", False),
            Choice("yes", "Also guests with ssh", True, "they install nothing"),
        ]
        if (ssh := await frontend.pick("Who may come in?", doors)) is None:
            return
        hosting = hosting._replace(ssh_port=SSH_PORT if ssh else None)
    await host_hall(frontend, name, hosting)


async def _find(frontend: Frontend, name: str, hosting: Hosting) -> None:
    await join_hall(frontend, name, hosting.discovery, password=hosting.password)


async def _practise(frontend: Frontend, name: str, hosting: Hosting) -> None:
    grades = [Choice("any", "Any hand", 0)]
    grades += [Choice(word, word.capitalize(), n, "★" * n) for n, word in GRADES.items()]
    if (stars := await frontend.pick("Which hands?", grades)) is not None:
        await practise(frontend, stars or None)

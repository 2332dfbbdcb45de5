"""What `cardhall` alone opens: a name, then play here, host a hall or find one."""

from importlib.util import find_spec
from random import Random

import click
import msgspec

from ...client.app.flows.questions import ask_name
from ...client.app.frontend import Choice, Frontend
from ...client.errors import HallError
from ...engine.game import Refused
from ...engine.registry import most_seats
from ...engine.twenty_four.practice import Practice
from ...language import Phrase, tr
from ..console import Console
from ..flags import Hosting
from ..home import recall, remember
from ..names import own_name
from .guest import join_hall

SSH_PORT = 2422
GRADES = {"easy": Phrase("Easy"), "medium": Phrase("Medium"), "hard": Phrase("Hard")}
# By the seats of the largest table.
SHARERS = {4: Phrase("two to four people take turns")}


async def main_menu(console: Console, name: str | None, hosting: Hosting) -> None:
    problem, errand = "", None
    while True:
        async with console.shown() as frontend:
            name = await own_name(frontend, name)
            title, hall = tr("Hello, {name}", name=name), None
            while not hall:
                errand = await frontend.pick(
                    title, _errands(), marked=errand, problem=problem, back=tr("quit")
                )
                if not errand:
                    return
                try:
                    problem, hall = "", await errand(frontend, name, hosting)
                except (HallError, Refused, click.ClickException) as failure:
                    problem = failure.message
                frontend.banner = ""
        problem = await _host(console, name, hall)


def _errands() -> list[Choice]:
    """One that returns a hall's flags wants that hall hosted, which takes the whole console."""
    sharers = SHARERS.get(most_seats(), Phrase("people take turns"))
    return [
        Choice("play", tr("Play here"), _play, tr("alone or against a bot")),
        Choice("share", tr("Share this keyboard"), _share, str(sharers)),
        Choice("host", tr("Host a hall"), _plan_a_hall, tr("others on this network join you")),
        Choice("find", tr("Find a hall"), _find, tr("join one on this network")),
        Choice("practice", tr("Practise 24 Points"), _practise, tr("endless hands, with hints")),
    ]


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
    while len(names) < most_seats():
        if len(names) > 1:
            question = tr("Player {number}'s name (or none, to start):", number=len(names) + 1)
        else:
            question = tr("Player {number}'s name:", number=len(names) + 1)
        typed = await ask_name(frontend, question, "" if names else name, taken=tuple(names))
        if typed is None:
            return
        if not typed:
            break
        names.append(typed)
    await play_here(frontend, Wishes(names=names, seed=hosting.seed))


async def _plan_a_hall(frontend: Frontend, name: str, hosting: Hosting) -> Hosting | None:
    if hosting.ssh_port is None and find_spec("asyncssh"):
        doors = [
            Choice("no", tr("Guests with cardhall"), False),
            Choice("yes", tr("Also guests with ssh"), True, tr("they install nothing")),
        ]
        if (ssh := await frontend.pick(tr("Who may come in?"), doors)) is None:
            return None
        hosting = hosting._replace(ssh_port=SSH_PORT if ssh else None)
    return hosting


async def _host(console: Console, name: str, hosting: Hosting) -> str:
    """What went wrong, if anything."""
    from ..hosting.host import host_hall

    try:
        await host_hall(console, name, hosting)
    except click.ClickException as failure:
        return failure.message
    return ""


async def _find(frontend: Frontend, name: str, hosting: Hosting) -> None:
    await join_hall(frontend, name, hosting.discovery, password=hosting.password)


async def _practise(frontend: Frontend, name: str, hosting: Hosting) -> None:
    grades = [Choice("any", tr("Any hand"), 0)]
    for stars, (word, label) in enumerate(GRADES.items(), 1):
        grades.append(Choice(word, str(label), stars, "★" * stars))
    if (stars := await frontend.pick(tr("Which hands?"), grades)) is not None:
        await practise(frontend, stars or None)

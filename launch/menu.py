"""What `cardhall` alone opens: a name, then something to do."""

from collections.abc import Awaitable, Callable
from importlib.util import find_spec
from typing import Any, NamedTuple

import click

from ..client.app.flows.options import ask_practice
from ..client.app.flows.questions import ask_name, choose_language, language_choice
from ..client.app.frontend import Choice, Frontend, Shortcut
from ..client.errors import HallError
from ..engine.game import Refused
from ..engine.registry import max_seats
from ..language import Phrase, tr
from .alone import practise
from .console import Console
from .join import join_hall
from .names import own_name
from .options import HostingOptions

SSH_PORT = 2422
# By the seats of the largest table.
SHARERS = {4: Phrase("two to four people take turns")}
LOOKING_BACK = ("history", "progress")
# On the full screen. Plain mode keeps the order that scripts count on.
PURPOSES = {
    Phrase("On this computer"): ("play", "daily", "practice", "share"),
    Phrase("With others"): ("find", "host", "lesson"),
    Phrase("Look back"): LOOKING_BACK,
}


class Hall(NamedTuple):
    """One to host, which takes the whole console. `meet` has the fields of `open_meet`."""

    hosting: HostingOptions
    meet: dict[str, Any] | None = None


MenuAction = Callable[[Frontend, str, HostingOptions], Awaitable[Hall | str | None]]


async def main_menu(console: Console, name: str | None, hosting: HostingOptions) -> None:
    news, errand = "", None
    while True:
        async with console.shown() as frontend:
            name = await own_name(frontend, name)
            outcome: Hall | str | None = news
            while not isinstance(outcome, Hall):
                if not (errand := await _choose(console, frontend, name, errand, outcome or "")):
                    return
                try:
                    outcome = await errand(frontend, name, hosting)
                except (HallError, Refused, click.ClickException) as failure:
                    outcome = failure.message
                frontend.banner = ""
        news = await _host(console, name, outcome)


async def _choose(
    console: Console, frontend: Frontend, name: str, last: MenuAction | None, news: str
) -> MenuAction | None:
    errands, by_word = _errands(), list[Shortcut]()
    if console.plain:
        # The list is read out again after everything, so looking back goes by word.
        by_word = [Shortcut("", each) for each in errands if each.word in LOOKING_BACK]
        errands = [each for each in errands if each.word not in LOOKING_BACK]
    return await frontend.pick(
        tr("Hello, {name}", name=name),
        errands if console.plain else _by_purpose(errands),
        shortcuts=lambda: [*by_word, Shortcut("L", language_choice(_change_language))],
        marked=last,
        problem=news,
        back=tr("quit"),
    )


def _errands() -> list[Choice]:
    sharers = SHARERS.get(max_seats(), Phrase("people take turns"))
    return [
        Choice("play", tr("Play here"), _play, tr("alone or against a bot")),
        Choice("share", tr("Share this keyboard"), _share, str(sharers)),
        Choice("host", tr("Host a hall"), _plan_a_hall, tr("others on this network join you")),
        Choice("find", tr("Find a hall"), _find, tr("join one on this network")),
        Choice("practice", tr("Practise 24 Points"), _practise, tr("endless hands, with hints")),
        Choice("daily", tr("Today's hands"), _daily, tr("five, the same for everyone")),
        Choice("lesson", tr("Run a lesson"), _plan_a_lesson, tr("for a class, with marks")),
        Choice("history", tr("History"), _history, tr("replay a game")),
        Choice("progress", tr("Progress"), _progress, tr("your bests and streaks")),
    ]


def _by_purpose(choices: list[Choice]) -> list[Choice]:
    by_word = {choice.word: choice for choice in choices}
    return [
        by_word[word]._replace(heading=str(purpose) if word == words[0] else "")
        for purpose, words in PURPOSES.items()
        for word in words
    ]


async def _host(console: Console, name: str, hall: Hall) -> str:
    """What went wrong, or where the marks are."""
    from .hosting.host import host_hall

    try:
        return await host_hall(console, tr("Teacher") if hall.meet else name, *hall)
    except click.ClickException as failure:
        return failure.message


async def _play(frontend: Frontend, name: str, hosting: HostingOptions) -> None:
    from .play import Wishes, play_here

    await play_here(frontend, Wishes(names=[name], seed=hosting.seed, ask_level=True))


async def _share(frontend: Frontend, name: str, hosting: HostingOptions) -> None:
    from .play import Wishes, play_here

    names: list[str] = []
    while len(names) < max_seats():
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


async def _plan_a_hall(frontend: Frontend, name: str, hosting: HostingOptions) -> Hall | None:
    if hosting.ssh_port is None and find_spec("asyncssh"):
        doors = [
            Choice("no", tr("Guests with cardhall"), False),
            Choice("yes", tr("Also guests with ssh"), True, tr("they install nothing")),
        ]
        if (ssh := await frontend.pick(tr("Who may come in?"), doors)) is None:
            return None
        hosting = hosting._replace(ssh_port=SSH_PORT if ssh else None)
    return Hall(hosting)


async def _plan_a_lesson(frontend: Frontend, name: str, hosting: HostingOptions) -> Hall | None:
    from ..client.app.flows.host.opening import ask_lesson

    return Hall(hosting, fields) if (fields := await ask_lesson(frontend)) else None


async def _find(frontend: Frontend, name: str, hosting: HostingOptions) -> None:
    await join_hall(frontend, name, hosting.discovery, password=hosting.password)


async def _practise(frontend: Frontend, name: str, hosting: HostingOptions) -> None:
    if hands := await ask_practice(frontend):
        await practise(frontend, **hands)


async def _daily(frontend: Frontend, name: str, hosting: HostingOptions) -> str:
    from .alone import play_daily

    return await play_daily(frontend, name)


async def _history(frontend: Frontend, name: str, hosting: HostingOptions) -> None:
    from .alone import show_history

    await show_history(frontend, name)


async def _progress(frontend: Frontend, name: str, hosting: HostingOptions) -> None:
    from .alone import show_progress

    await show_progress(frontend, name)


async def _change_language(frontend: Frontend, name: str, hosting: HostingOptions) -> None:
    await choose_language(frontend)

"""Questions and menus that several flows share."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ....engine.game import LEVELS
from ....language import catalogues, tr
from ....protocol.errors import BadRequest
from ....protocol.text import check_name, lookalike_key
from ...errors import HallError
from ...games.presenter import GamePresenter
from ...games.registry import PRESENTERS
from ...games.typed import word_of
from ..frontend import Choice, Frontend, Menu, Shortcut
from ..language import chosen_tag
from ..session import Session

# JOINED

MOST_NAMED = 3


def language_choice(value: Any) -> Choice:
    """It names the other languages in their own words, for one who cannot read this screen."""
    others = [name for tag, name in catalogues.available().items() if tag != (chosen_tag() or "en")]
    return Choice("language", "/".join(others[:MOST_NAMED]) or tr("Language"), value)


async def choose_language(frontend: Frontend, session: Session | None = None) -> None:
    choices = [Choice(tag, name, tag) for tag, name in catalogues.available().items()]
    if not (tag := await frontend.pick(tr("Language"), choices, marked=frontend.language.tag)):
        return
    frontend.speak(tag)
    frontend.keep_language(tag)
    if session:
        # A hall of the release has only English, and one that is away is told at the next hello.
        session.endpoint.language = tag
        for hall in session.players.values():
            with suppress(HallError):
                await hall.request("language", language=tag)


# JOINED

# No name can be this.
OTHER_LANGUAGE = "\0"


def bot_levels() -> list[Choice]:
    return [Choice(name, str(level.label), name, str(level.note)) for name, level in LEVELS.items()]


async def ask_name(
    frontend: Frontend,
    question: str = "",
    default: str = "",
    problem: str = "",
    taken: tuple[str, ...] = (),
) -> str | None:
    """Once there are two names `taken`, none at all is an answer too."""
    while True:
        instead = None if question or problem else Shortcut("F2", language_choice(OTHER_LANGUAGE))
        asked = question or tr("What is your name?")
        if (name := await frontend.ask(asked, default, problem, instead=instead)) is None:
            return None
        if name == OTHER_LANGUAGE:
            await choose_language(frontend)
            continue
        if len(taken) > 1 and not name.strip():
            return ""
        try:
            if lookalike_key(name := check_name(name)) not in map(lookalike_key, taken):
                return name
            problem = tr("Each player needs a name of their own.")
        except BadRequest as refusal:
            problem = refusal.message


def game_choices() -> list[Choice]:
    return [
        Choice(name, str(presenter.game.title), presenter, str(presenter.game.aim))
        for name, presenter in PRESENTERS.items()
    ]


async def choose_game(frontend: Frontend, assumed: bool = False) -> type[GamePresenter] | None:
    choices = game_choices()
    first = choices[0].value if assumed else None
    return await frontend.pick(tr("Which game?"), choices, assumed=first)


def read_number(text: str) -> float | None:
    try:
        number = float(word_of(text).removesuffix("s").replace(",", "."))
    except ValueError:
        return None
    return int(number) if number.is_integer() else number


# JOINED


async def run_menu(
    frontend: Frontend, session: Session, make: Callable[[], Awaitable[Menu]]
) -> None:
    """Until the host backs out, or is taken to another table."""
    room, problem, word = session.hall.room, "", ""

    def moved() -> bool:
        session.check()
        return session.hall.room not in (None, room)

    while not moved():
        menu = await make()
        marked = next((choice.value for choice in menu.choices() if choice.word == word), None)
        errand = await frontend.choose(replace(menu, problem=problem, marked=marked, until=moved))
        if not errand:
            return
        word = next((choice.word for choice in menu.choices() if choice.value == errand), "")
        try:
            problem = ""
            await errand(frontend, session)
        except HallError as refusal:
            problem = refusal.message

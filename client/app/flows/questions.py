"""Questions that several flows ask."""

from ....engine.game import LEVELS
from ....language import tr
from ....protocol.errors import BadRequest
from ....protocol.text import check_name, likeness
from ...games.presenter import GamePresenter
from ...games.registry import PRESENTERS
from ...games.typed import word_of
from ..frontend import Choice, Frontend, Shortcut
from .languages import choose_language, language_choice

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
            if likeness(name := check_name(name)) not in map(likeness, taken):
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

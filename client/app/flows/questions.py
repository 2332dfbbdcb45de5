"""Questions that several flows ask."""

from ....engine.game import LEVELS
from ....language import tr
from ....protocol.errors import BadRequest
from ....protocol.text import check_name, likeness
from ...games.presenter import GamePresenter
from ...games.registry import PRESENTERS
from ..frontend import Choice, Frontend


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
    question = question or tr("What is your name?")
    while (name := await frontend.ask(question, default, problem)) is not None:
        if len(taken) > 1 and not name.strip():
            return ""
        try:
            if likeness(name := check_name(name)) not in map(likeness, taken):
                return name
            problem = tr("Each player needs a name of their own.")
        except BadRequest as refusal:
            problem = refusal.message
    return None


async def choose_game(frontend: Frontend, assumed: bool = False) -> type[GamePresenter] | None:
    choices = [
        Choice(name, str(presenter.game.title), presenter, str(presenter.game.aim))
        for name, presenter in PRESENTERS.items()
    ]
    first = choices[0].value if assumed else None
    return await frontend.pick(tr("Which game?"), choices, assumed=first)

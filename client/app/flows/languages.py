"""Changing the language."""

from contextlib import suppress
from typing import Any

from ....language import catalogues, tr
from ...errors import HallError
from ..frontend import Choice, Frontend
from ..language import chosen_tag
from ..session import Session

MOST_NAMED = 3


def language_choice(value: Any) -> Choice:
    """It names the other languages in their own words, for one who cannot read this screen."""
    others = [name for tag, name in catalogues.offered().items() if tag != (chosen_tag() or "en")]
    return Choice("language", "/".join(others[:MOST_NAMED]) or tr("Language"), value)


async def choose_language(frontend: Frontend, session: Session | None = None) -> None:
    choices = [Choice(tag, name, tag) for tag, name in catalogues.offered().items()]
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

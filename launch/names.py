"""Finding out the player's name, and keeping the names that have played here."""

from contextlib import suppress
from typing import TYPE_CHECKING, cast

from ..client.errors import Quit
from ..protocol.errors import BadRequest
from ..protocol.text import check_name, name_key
from .console import Console
from .home import load_value, save_value

if TYPE_CHECKING:
    from ..client.app.frontend import Frontend
    from ..client.app.session import KnownNames

DEFAULT_SCRIPT_NAME = "Player"
MAX_KNOWN_NAMES = 40


async def player_name(frontend: "Frontend", given: str | None) -> str:
    """Return the given name, or else ask for one.

    A piped script is not asked, since its lines are moves, and its name is not saved.
    """
    from ..client.app.flows.players import choose_player
    from ..client.app.flows.questions import ask_name

    if frontend.piped:
        return given or DEFAULT_SCRIPT_NAME
    if given:
        name = given
    elif len(names := _load_names()) > 1:
        name = await choose_player(frontend, known_names())
    else:
        name = await ask_name(frontend, default="".join(names))
    if not name:
        raise Quit
    save_name(name)
    return name


async def player_name_on_console(console: Console, given: str | None) -> str:
    """Like `player_name`, but open the full screen only if there is something to ask."""
    if given and not console.plain:
        save_name(given)
        return given
    async with console.open_frontend() as frontend:
        return await player_name(frontend, given)


def save_name(name: str) -> None:
    if valid_name := _valid_name_or_empty(name):
        others = [other for other in _load_names() if name_key(other) != name_key(valid_name)]
        _save_names([valid_name, *others])


def known_names() -> "KnownNames":
    from ..client.app.session import KnownNames

    return KnownNames(_load_names, _save_names)


def _load_names() -> list[str]:
    """Return the latest name, which is all that an older cardhall saves, and then the others."""
    others = load_value("other-names")
    saved = [load_value("name"), *(cast(list[object], others) if isinstance(others, list) else [])]
    return [*dict.fromkeys(filter(None, map(_valid_name_or_empty, saved)))]


def _save_names(names: list[str]) -> None:
    save_value("name", names[0] if names else None)
    save_value("other-names", names[1:MAX_KNOWN_NAMES])


def _valid_name_or_empty(name: object) -> str:
    with suppress(BadRequest):
        return check_name(name) if isinstance(name, str) else ""
    return ""

"""What a room's owner can do, with the questions that it takes."""

from ....engine.game import Options
from ....language import tr
from ...errors import HallError
from ...games.presenter import GamePresenter
from ..frontend import Choice, Errand, Frontend
from ..session import Session
from .options import edit_options
from .questions import bot_levels, game_choices


async def add_bot(frontend: Frontend, session: Session) -> None:
    title, usual = tr("Add a bot"), "normal"
    if level := await frontend.pick(title, bot_levels(), marked=usual, assumed=usual):
        await session.hall.add_bot(level)


async def remove(frontend: Frontend, session: Session) -> None:
    others = [Choice(name, name, name) for name in session.others_seated()]
    others += [Choice(name, name, name, tr("watching")) for name in session.watching]
    costly = session.owns and session.model.playing and session.others_seated()
    warning = [tr("Removing a player during a game counts as a loss for you.")] if costly else []
    name = await frontend.pick(tr("Remove whom?"), [_nobody(), *others], text=lambda: warning)
    # Seats move up when someone leaves, so look again for the one that was meant.
    if (seat := session.others_seated().get(name)) is not None:
        await session.hall.remove(seat)
    elif name in session.watching:
        await session.hall.remove_watcher(name)
        session.tell(tr("{name} no longer watches", name=name))


async def allow(frontend: Frontend, session: Session) -> None:
    if not session.barred:
        raise HallError("not_barred", tr("Nobody is kept out of this room."))
    barred = [Choice(name, name, name) for name in session.barred]
    if name := await frontend.pick(tr("Let whom back in?"), [_nobody(), *barred]):
        await session.hall.allow(name)
        session.tell(tr("{name} may join again", name=name))


async def change_options(frontend: Frontend, session: Session) -> None:
    if not (room := session.model.room):
        return
    if edit := await edit_options(frontend, session.model.presenter, room["options"], tr("Done")):
        await session.hall.set_options(edit.options)


async def switch_game(frontend: Frontend, session: Session) -> None:
    if not (room := session.model.room):
        return
    if room.get("rotate"):
        turn = Choice("rotate", tr("Keep the first turn where it is"), ...)
    else:
        turn = Choice("rotate", tr("Let the first turn go round"), ...)
    games = game_choices()
    other = next((game.value for game in games if game.word != room["game"]), None)
    chosen = await frontend.pick(tr("Which game?"), [*games, turn], marked=other)
    if chosen is ...:
        await rotate(frontend, session)
    elif chosen and chosen.game.name != room["game"]:
        options = _first_options(chosen, session)
        await session.hall.request("set_options", game=chosen.game.name, options=options)


async def rotate(frontend: Frontend, session: Session) -> None:
    if room := session.model.room:
        await session.hall.request("set_options", rotate=not room.get("rotate"))


def _first_options(presenter: type[GamePresenter], session: Session) -> Options:
    """Those that this room last played the game with, or else what suits this keyboard."""
    at_home = presenter.at_home if session.private else {}
    needed = presenter.on_one_keyboard if session.shared else {}
    return {**at_home, **session.model.last_options.get(presenter.game.name, {}), **needed}


def _nobody() -> Choice:
    return Choice("nobody", tr("Nobody"), None)


ERRANDS: dict[str, Errand] = {
    "bot": add_bot,
    "remove": remove,
    "allow": allow,
    "options": change_options,
    "game": switch_game,
    "rotate": rotate,
}

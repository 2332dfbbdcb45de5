"""The menus that open from a room: the owner's, and the review of the last game."""

from collections.abc import Iterator

from ....engine.game import Options, Refused
from ....engine.registry import rules_for
from ....engine.replay import ReviewedRound, review
from ....language import tr
from ....protocol.deal import seed_of
from ...errors import HallError, check_hall_data
from ...games.presenter import Formatter, GamePresenter
from ..frontend import Choice, Errand, Frontend
from ..session import Session
from .options import edit_options
from .questions import bot_levels, game_choices

# JOINED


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


# JOINED


async def review_of(session: Session) -> list[str]:
    """The hall's review, which counts the hints. Without it, one is made from the proof."""
    model = session.model
    proof, game, options = model.proof, model.room and model.room["game"], model.game_options
    if not (proof and game and model.state):
        return [tr("There is no finished game to review yet.")]
    voice = model.voice
    try:
        rounds = await session.hall.review(symbols=voice.symbols)
    except HallError:
        if not (rules := rules_for(game, proof["rules"])):
            return [tr("This game cannot be reviewed: it needs a newer cardhall.")]
        try:
            dealt = rules(seed_of(proof["secret"], proof["salts"]), len(voice.names), options)
            rounds = list(review(dealt, proof["moves"], voice.names, [], voice.notation))
        except Refused:
            return [tr("This game cannot be reviewed: its moves do not fit its deal.")]
    with check_hall_data():
        return [line for each in rounds for line in _lines(each, voice)]


def _lines(played: ReviewedRound, voice: Formatter) -> Iterator[str]:
    indent = "   " if played["title"] else ""
    if played["title"]:
        stars = played["stars"] or 0
        grade = (
            "★" * stars if voice.symbols or not stars else tr("({stars} of 3 stars)", stars=stars)
        )
        title = tr("{title}: {cards}", title=played["title"], cards=voice.cards(played["cards"]))
        yield f"{title}  {grade}".rstrip()
    for effort in played["efforts"]:
        yield indent + tr("{name}: {text}", name=voice.who(effort["seat"]), text=effort["text"])
        yield from (f"{indent}   {advice}" for advice in effort["advice"])
    if played["note"]:
        yield indent + played["note"]

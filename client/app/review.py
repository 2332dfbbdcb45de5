"""The last game of a room, round by round."""

from collections.abc import Iterator

from ...engine.game import Refused
from ...engine.registry import rules_for
from ...engine.review import ReviewedRound, review
from ...language import tr
from ...protocol.deal import seed_of
from ..errors import HallError
from ..games.voice import Voice
from .nonsense import read_from_the_hall
from .session import Session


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
    with read_from_the_hall():
        return [line for each in rounds for line in _lines(each, voice)]


def _lines(played: ReviewedRound, voice: Voice) -> Iterator[str]:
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

"""Games that have ended, played again from their moves: for replays, reviews and reports."""

from typing import NamedTuple

from ...engine.game import Game, Refused, Round
from ...engine.registry import rules_for
from ...engine.replay import replay
from ...language import Phrase, tr
from ...protocol.deal import seed_of
from ...protocol.messages import Record
from ..games.registry import PRESENTERS
from ..games.voice import Voice, spent
from .model import Model

MOVERS = {"clock": Phrase("{move} (by the clock)"), "stand_in": Phrase("{move} (by a stand-in)")}


class Moment(NamedTuple):
    """What has just happened, and the table after it with all cards shown."""

    happened: list[str]
    table: list[str]


def dealt(record: Record) -> Game:
    game = rules_for(record["game"], record["rules"])
    if game is None:
        problem = tr("Game {id} needs a newer cardhall: update.", id=record["id"])
        raise Refused("no_such_game", problem)
    seed = seed_of(record["secret"], record["salts"])
    return game(seed, len(record["players"]), record["options"])


def rounds_of(record: Record) -> list[Round]:
    game = dealt(record)
    return game.rounds(replay(game, record["moves"]))


def moments_of(record: Record, symbols: bool) -> list[Moment]:
    game, presenter = dealt(record), PRESENTERS[record["game"]]
    voice = Voice([player["name"] for player in record["players"]], None, symbols)

    def moment(happened: list[str]) -> Moment:
        views = [game.view(seat) for seat in range(len(voice.names))]
        return Moment(happened, presenter.uncovered(views, record["options"], voice))

    moments = [moment([tr("The game starts")])]
    wrong: list[str] = []
    for number, step in enumerate(replay(game, record["moves"])):
        wrong += [
            tr("{name} tried {answer}", name=voice.names[answer["seat"]], answer=answer["text"])
            for answer in record["wrong_answers"]
            if answer["move"] == number
        ]
        if told := [line for event in step.events if (line := presenter.told(event, voice))]:
            if mover := MOVERS.get(step.by):
                told[0] = tr(mover.template, move=told[0])
            told[0] = f"{spent(step.at)} {told[0]}"
            moments.append(moment(wrong + told))
            wrong = []
    end = game.result and presenter.outcome(game.result, voice)
    moments[-1].happened.append(end or tr("The game was abandoned here."))
    return moments


def review_of(model: Model) -> list[str]:
    """The last game of a room, round by round."""
    if not (model.proof and model.state):
        return [tr("There is no finished game to review yet.")]
    presenter, proof = model.presenter, model.proof
    rules = rules_for(presenter.game.name, proof.get("rules", presenter.game.rules_version))
    if rules is None:
        return [tr("This game cannot be reviewed: it needs a newer cardhall.")]
    seed = seed_of(proof["secret"], proof["salts"])
    try:
        game = rules(seed, len(model.state["names"]), model.game_options)
        return presenter.review(game.rounds(replay(game, proof["moves"])), model.voice)
    except Refused:
        return [tr("This game cannot be reviewed: its moves do not fit its deal.")]

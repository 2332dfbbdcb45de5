"""Games that have ended, played again from their moves: for replays, reviews and reports."""

from typing import NamedTuple

from ...engine.game import Game, Refused, Round
from ...engine.registry import GAMES
from ...engine.replay import replay
from ...protocol.deal import seed_of
from ...protocol.messages import Record
from ..games import FACES
from ..games.words import Voice, spent
from .model import Model

MOVERS = {"clock": " (by the clock)", "stand_in": " (by a stand-in)"}


class Moment(NamedTuple):
    """What has just happened, and the table after it with all cards shown."""

    happened: list[str]
    table: list[str]


def dealt(record: Record) -> Game:
    game = GAMES.get(record["game"])
    if game is None or record["rules"] > game.rules_version:
        raise Refused("no_such_game", f"Game {record['id']} needs a newer cardhall: update.")
    seed = seed_of(record["secret"], record["salts"])
    return game(seed, len(record["players"]), record["options"])


def rounds_of(record: Record) -> list[Round]:
    game = dealt(record)
    return game.rounds(replay(game, record["moves"]))


def moments_of(record: Record, symbols: bool) -> list[Moment]:
    game, words = dealt(record), FACES[record["game"]].words
    voice = Voice([player["name"] for player in record["players"]], None, symbols)

    def moment(happened: list[str]) -> Moment:
        views = [game.view(seat) for seat in range(len(voice.names))]
        return Moment(happened, words.uncovered(views, voice))

    moments = [moment(["The game starts"])]
    wrong: list[str] = []
    for number, step in enumerate(replay(game, record["moves"])):
        wrong += [
            f"{voice.who(answer['seat'])} tried {answer['text']}"
            for answer in record["wrong_answers"]
            if answer["move"] == number
        ]
        if told := [line for event in step.events if (line := words.told(event, voice))]:
            told[0] = f"{spent(step.at)} {told[0]}{MOVERS.get(step.by, '')}"
            moments.append(moment(wrong + told))
            wrong = []
    end = words.outcome(game.result, voice) if game.result else "The game was abandoned here."
    moments[-1].happened.append(end)
    return moments


def review_of(model: Model) -> list[str]:
    """The last game of a room, round by round."""
    if not (model.proof and model.state):
        return ["There is no finished game to review yet."]
    seed = seed_of(model.proof["secret"], model.proof["salts"])
    try:
        game = model.words.game(seed, len(model.state["names"]), model.game_options)
        return model.words.review(game.rounds(replay(game, model.proof["moves"])), model.voice)
    except Refused:
        return ["This game cannot be reviewed: its moves do not fit its deal."]

"""Games that have ended, played again from their moves: for replays, reviews and reports."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ...engine.game import Game, Mover, Options, Refused, Round
from ...engine.registry import rules_for
from ...engine.replay import replay_moves
from ...language import tr
from ...protocol.deal import seed_of
from ...protocol.messages import Record, WrongAnswer
from ..games.presenter import Formatter
from ..games.registry import PRESENTERS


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
    return list(game.rounds(replay_moves(game, record["moves"])))


def moments_of(record: Record, symbols: bool) -> list[Moment]:
    voice = Formatter([player["name"] for player in record["players"]], None, symbols)
    played = dealt(record), record["options"], record["moves"], record["wrong_answers"]
    return moments_in(*played, voice, tr("The game was abandoned here."))


def moments_in(
    game: Game,
    options: Options,
    moves: Iterable[Mapping[str, Any]],
    wrong_answers: Sequence[WrongAnswer],
    voice: Formatter,
    unfinished: str,
) -> list[Moment]:
    """Of a game that has just been dealt. If its moves do not end it, `unfinished` comes last."""
    presenter = PRESENTERS[game.name]

    def moment(happened: list[str]) -> Moment:
        views = [game.view(seat) for seat in range(len(voice.names))]
        return Moment(happened, presenter.uncovered(views, options, voice))

    moments = [moment([tr("The game starts")])]
    wrong: list[str] = []
    for number, step in enumerate(replay_moves(game, moves)):
        wrong += [
            tr("{name} tried {answer}", name=voice.names[answer["seat"]], answer=answer["text"])
            for answer in wrong_answers
            if answer["move"] == number
        ]
        if events := [event for event in step.events if presenter.told(event, voice)]:
            told = [presenter.told(event, voice) for event in events]
            if not presenter.names_mover(events[0]):
                told[0] = _with_mover(told[0], step.by)
            told[0] = f"{voice.notation.duration(step.at)} {told[0]}"
            moments.append(moment(wrong + told))
            wrong = []
    end = game.result and presenter.outcome(game.result, voice)
    moments[-1].happened.append(end or unfinished)
    return moments


def _with_mover(move: str, by: Mover) -> str:
    if by == "clock":
        return tr("{move} (by the clock)", move=move)
    return tr("{move} (by a stand-in)", move=move) if by == "stand_in" else move

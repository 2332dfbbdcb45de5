"""A saved game of the arena as the steps of a replay."""

from msgspec import to_builtins

from ...client.app.replays import Moment
from ...client.bots.arena.saved import SavedGame
from ...client.bots.strategies.strategy import shortened
from ...client.games.registry import PRESENTERS
from ...client.games.voice import Voice
from ...engine.replay import replay
from ...language import tr


def moments_of(saved: SavedGame, symbols: bool) -> list[Moment]:
    game, presenter = saved.after(0), PRESENTERS[saved.game]
    options = game.fill_options(saved.options)
    names = [shortened(name, 24) for name in saved.players]
    voice = Voice(names, None, symbols)

    def table() -> list[str]:
        return presenter.uncovered([*map(game.view, range(len(names)))], options, voice)

    moments = [Moment([tr("The game starts")], table())]
    for step in replay(game, to_builtins(saved.moves)):
        if told := [line for event in step.events if (line := presenter.told(event, voice))]:
            told[0] = f"{voice.notation.duration(step.at)} {told[0]}"
            moments.append(Moment(told, table()))
    if game.result:
        moments[-1].happened.append(presenter.outcome(game.result, voice))
    else:
        fault = shortened(saved.fault or "", 400)
        failed = tr("{name} failed here: {fault}", name=names[saved.seat], fault=fault)
        moments[-1].happened.append(failed)
    return moments

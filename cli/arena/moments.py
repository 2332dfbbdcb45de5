"""A saved game of the arena as the steps of a replay."""

from msgspec import to_builtins

from ...client.app.replays import Moment, moments_in
from ...client.bots.arena.saved import SavedGame
from ...client.bots.strategies.strategy import shortened
from ...client.games.voice import Voice
from ...language import tr


def moments_of(saved: SavedGame, symbols: bool) -> list[Moment]:
    game, names = saved.after(0), [shortened(name, 24) for name in saved.players]
    fault = shortened(saved.fault or "", 400)
    failed = tr("{name} failed here: {fault}", name=names[saved.seat], fault=fault)
    options, voice = game.fill_options(saved.options), Voice(names, None, symbols)
    return moments_in(game, options, to_builtins(saved.moves), [], voice, failed)

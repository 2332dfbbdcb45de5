"""How many bots sit at a table when nobody has said."""

from ...engine.game import Game


def usual_seats(game: type[Game]) -> int:
    """The smallest table of this game that has an opponent, if it has any."""
    return next((count for count in game.seat_counts if count > 1), 1)

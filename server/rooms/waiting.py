"""Whether a table is worth being sent to: its options are ordinary, and its owner does start."""

from ...engine.game import Game, Options, Refused
from ...protocol import limits

WALK_OUTS_KEPT = 100


class Waiting:
    """What a room's guests have been through since its last game."""

    __slots__ = ("_since", "_waited", "_walked_out")

    def __init__(self) -> None:
        self._waited = 0.0
        self._since: float | None = None
        self._walked_out: list[str] = []

    def note(self, guests_wait: bool, now: float) -> None:
        self._waited = self._seconds(now)
        self._since = now if guests_wait else None

    def walked_out(self, player: str) -> None:
        self._walked_out = [player, *self._walked_out][:WALK_OUTS_KEPT]

    def is_hopeful_for(self, player: str, now: float) -> bool:
        return self._seconds(now) < limits.WAITING_SECONDS and player not in self._walked_out

    def _seconds(self, now: float) -> float:
        return self._waited + (0 if self._since is None else now - self._since)


def are_ordinary(options: Options, game: type[Game], asked: Options) -> bool:
    """Whether each was asked for, or is a default, or a choice of the classic game's menus."""
    offered = {
        name: options[name]
        for name, each in game.declared_options().items()
        if each.always_sent and options[name] in each.option.choices
    } | asked
    try:
        return game.fill_options(offered) == options
    except Refused:
        return False

"""Checking and describing the hands that a teacher chooses for a lesson."""

from ...language import tr
from ..cards import card_values
from ..game import HandRules
from .dealing import deal, stars_for_hand
from .solver import solvable, solve
from .types import Options

MAX_QUOTED_VALUES = 8


def _deal(seed: str, options: Options) -> list[list[int]]:
    return [card_values(cards) for cards in deal(seed, options)]


def _objection(values: list[int], options: Options) -> str | None:
    """`stars` is not checked. The other options are promises that the pupils' screens make."""
    hand = " ".join(map(str, values[:MAX_QUOTED_VALUES]))
    if len(values) != 4 or not all(1 <= value <= 13 for value in values):
        return tr("{typed!r} is not a hand: give four numbers from 1 to 13.", typed=hand)
    if max(values) > options["top"]:
        return tr("{hand} has a court card: change it, or make the top card 13.", hand=hand)
    if options["deal"] == "solvable" and not solvable(values):
        return tr("{hand} cannot make 24: change it, or set Deal to Any (--deal any).", hand=hand)
    if "operations" in options and not stars_for_hand(values, options):
        return tr("{hand} needs other operations: change it, or allow more of them.", hand=hand)
    return None


def _describe(values: list[int], options: Options) -> tuple[int | None, str | None]:
    return stars_for_hand(values, options), solve(values, options.get("operations", "all"))


HAND_RULES = HandRules(
    options=("deal", "operations", "top", "stars"),
    level_options=("operations", "top", "stars"),
    deal=_deal,
    objection=_objection,
    describe=_describe,
)

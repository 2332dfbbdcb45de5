"""The options of a game of the kit: those that all have, and its own."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypedDict, cast

from msgspec import Meta

from ...language import Phrase
from ..options import Option, Seconds, clock_option

if TYPE_CHECKING:
    from .card_game import CardGame

CLOCK = clock_option(
    default=60,
    choices={
        60: Phrase("a minute a move"),
        30: Phrase("30 s a move"),
        10: Phrase("10 s a move"),
        0: Phrase("no clock"),
    },
)
DEALS = Option(
    Phrase("Deals"),
    Phrase("End after so many hands; 0 for no limit."),
    default=0,
    choices={
        0: Phrase("until someone reaches the target"),
        1: Phrase("one hand"),
        4: Phrase("four hands at most"),
    },
)


def option(label: Phrase, choices: Mapping[Any, Phrase]) -> Option:
    """Declare an option by its values, each with a short explanation. The first is the default.

    The values are `True` and `False`, or whole numbers, or words in lower case.
    """
    return Option(label, label, next(iter(choices)), choices)


def options_type(game: "type[CardGame]") -> type:
    """Return the TypedDict in which other games declare their options."""
    annotated, literal = cast(Any, Annotated), cast(Any, Literal)
    fields: dict[str, Any] = {"seconds": Annotated[Seconds, CLOCK]}
    if game.targets:
        target = Option(
            Phrase("Target"),
            Phrase("End when someone has so many points."),
            default=game.targets[0],
            choices={each: Phrase("to {points} points", points=each) for each in game.targets},
        )
        # A much longer game's moves would not fit into one message.
        fields["target"] = Annotated[int, Meta(ge=1, le=max(500, *game.targets)), target]
        fields["deals"] = Annotated[int, Meta(ge=0, le=100), DEALS]
    elif game.deals:
        choices = {each: Phrase("hands to play: {count}", count=each) for each in game.deals}
        deals = Option(DEALS.label, DEALS.help, game.deals[0], choices)
        fields["deals"] = Annotated[int, Meta(ge=1, le=max(game.deals)), deals]
    for name, own in game.own_options.items():
        allowed = bool if isinstance(own.default, bool) else literal[tuple(own.choices)]
        fields[name] = annotated[allowed, own]
    return cast(Any, TypedDict)("Options", fields)

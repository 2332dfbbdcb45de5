"""Declaring a game's options, and validating the values that users give.

An option is declared once: as a field of the game's `Options` TypedDict, annotated with an
`Option`. Validation, the command-line flags, the menus and the schema are all made from that.

A `NotRequired` option is left out while it has its default, because an older client reports a deal
as unfair if it has an option that the client does not know.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any, NamedTuple, NotRequired, get_args, get_origin, get_type_hints

import msgspec

from ..language import Phrase, join_and, join_or, tr

Seconds = Annotated[float, msgspec.Meta(ge=0, le=3600)]


class BadOption(Exception):
    """Raised for an invalid option. The message tells the user what is allowed."""


@dataclass(frozen=True, eq=False)
class Option:
    """An option's default, and how menus and flags present it."""

    label: Phrase
    # The help text of the command-line flag.
    help: Phrase
    # None if the default depends on the option that `follows` names.
    default: Any
    # The values that menus offer, each with a short explanation.
    choices: Mapping[Any, Phrase]
    # The error message for an invalid value. Without one, the message lists the `choices`.
    refusal: Phrase | None = None
    # Menus sort the options by this, then by order of declaration. Piped scripts rely on the order.
    place: int = 0
    follows: str | None = None
    # What users read for values that are words. The values are codes, and are never translated.
    labels: Mapping[str, Phrase] = field(default_factory=dict[str, Phrase])

    def value_label(self, value: Any) -> str:
        return str(self.labels.get(value, value))


class DeclaredOption(NamedTuple):
    """An `Option` with what its field says: the `allowed` type, and whether it is required."""

    option: Option
    allowed: Any
    always_sent: bool

    @property
    def plain_type(self) -> type:
        """The type that a flag or a menu reads the value as: `str`, `int` or `float`."""
        info = msgspec.inspect.type_info(self.allowed)
        if isinstance(info, msgspec.inspect.LiteralType):
            return int if all(isinstance(value, int) for value in info.values) else str
        return int if isinstance(info, msgspec.inspect.IntType) else float

    @property
    def bounds(self) -> tuple[float, float] | None:
        """The minimum and the maximum, if every number between them is allowed."""
        info = msgspec.inspect.type_info(self.allowed)
        if isinstance(info, msgspec.inspect.IntType | msgspec.inspect.FloatType):
            return None if info.ge is None or info.le is None else (info.ge, info.le)
        return None


class Preset(NamedTuple):
    """One choice in the menus that sets several options."""

    label: Phrase
    note: Phrase
    options: Mapping[str, Any]


def clock_option(
    default: float | None, choices: Mapping[float, Phrase], follows: str | None = None
) -> Option:
    """Declare the option `seconds`. All games share its flag, and so its texts."""
    return Option(
        Phrase("Clock"),
        Phrase("The clock; 0 for none."),
        default,
        choices,
        Phrase("The option seconds must be a number from 0 (no clock) to 3600."),
        place=1,
        follows=follows,
    )


@cache
def read_declarations(options_type: type) -> dict[str, DeclaredOption]:
    """Return the options that a game's `Options` TypedDict declares, by name."""
    declared: dict[str, DeclaredOption] = {}
    for name, hint in get_type_hints(options_type, include_extras=True).items():
        always_sent = get_origin(hint) is not NotRequired
        allowed = hint if always_sent else get_args(hint)[0]
        declared[name] = DeclaredOption(get_args(allowed)[-1], allowed, always_sent)
    return declared


def validate_options(
    title: Phrase, known: dict[str, DeclaredOption], given: Mapping[str, Any]
) -> dict[str, Any]:
    """Return the given values, normalised, with defaults for the rest, or raise `BadOption`."""
    options = {name: declared.option.default for name, declared in known.items()}
    for name, value in given.items():
        if value is None:
            continue
        if name not in known:
            raise BadOption(
                tr(
                    "{game} has no option {name!r}; it has {known}.",
                    game=title,
                    name=name[:30],
                    known=join_and(known),
                )
            )
        options[name] = _validate_value(name, known[name], value)
    return {
        name: value
        for name, value in options.items()
        if known[name].always_sent or value != known[name].option.default
    }


def _validate_value(name: str, declared: DeclaredOption, value: Any) -> Any:
    option = declared.option
    if isinstance(value, str):
        # Choices may mix words and numbers, as `stars` does. A flag then gives a number as text.
        typed = "-".join(value.strip()[:100].lower().replace("_", " ").split())
        choices = option.choices if declared.plain_type is str else ()
        value = next((choice for choice in choices if str(choice) == typed), typed)
    try:
        value = msgspec.convert(value, declared.allowed)
    except msgspec.ValidationError:
        if option.refusal:
            raise BadOption(str(option.refusal)) from None
        words = join_or(map(str, option.choices))
        raise BadOption(tr("The option {name} must be {words}.", name=name, words=words)) from None
    return int(value) if isinstance(value, float) and value.is_integer() else value

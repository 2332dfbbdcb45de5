"""A game's options: what is declared of each, and how given values are checked.

An option is declared once, as a field of its game's `Options`, annotated with an `Option`. The
check, the flags, the menus and the schema are all made from that. One that is `NotRequired` is left
out while it has its default, since a cardhall from before it calls a deal with it unfair.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any, NamedTuple, NotRequired, get_args, get_origin, get_type_hints

import msgspec

from ..language import Phrase, join_and, join_or, tr


class BadOption(Exception):
    """Its text is a sentence that says what is allowed."""


@dataclass(frozen=True, eq=False)
class Option:
    label: Phrase
    # Of its flag.
    help: Phrase
    # None if it follows from another option.
    default: Any
    # The values that menus offer, each with its meaning.
    choices: Mapping[Any, Phrase]
    # For a value that is not allowed. One that is a choice of words needs none.
    refusal: Phrase | None = None
    # Menus list the options by this, and then as they are declared. Scripts count on that order.
    place: int = 0
    follows: str | None = None
    # For values that are words, which are codes and so are never translated themselves.
    labels: Mapping[str, Phrase] = field(default_factory=dict[str, Phrase])

    def label_of(self, value: Any) -> str:
        return str(self.labels.get(value, value))


class DeclaredOption(NamedTuple):
    """`allowed` is the type that a value must have."""

    option: Option
    allowed: Any
    always_sent: bool

    @property
    def plain_type(self) -> type:
        """`str`, `int` or `float`."""
        info = msgspec.inspect.type_info(self.allowed)
        if isinstance(info, msgspec.inspect.LiteralType):
            return int if all(isinstance(value, int) for value in info.values) else str
        return int if isinstance(info, msgspec.inspect.IntType) else float

    @property
    def bounds(self) -> tuple[float, float] | None:
        """The least and the most, if any number between them is allowed."""
        info = msgspec.inspect.type_info(self.allowed)
        if isinstance(info, msgspec.inspect.IntType | msgspec.inspect.FloatType):
            return None if info.ge is None or info.le is None else (info.ge, info.le)
        return None


class Preset(NamedTuple):
    """One choice in the menus that sets several options."""

    label: Phrase
    note: Phrase
    options: Mapping[str, Any]


Seconds = Annotated[float, msgspec.Meta(ge=0, le=3600)]


def clock_option(
    default: float | None, choices: Mapping[float, Phrase], follows: str | None = None
) -> Option:
    """The option `seconds`, whose flag all games share."""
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
def read_declarations(options: type) -> dict[str, DeclaredOption]:
    declared: dict[str, DeclaredOption] = {}
    for name, hint in get_type_hints(options, include_extras=True).items():
        always_sent = get_origin(hint) is not NotRequired
        allowed = hint if always_sent else get_args(hint)[0]
        declared[name] = DeclaredOption(get_args(allowed)[-1], allowed, always_sent)
    return declared


def validate_options(
    title: Phrase, known: dict[str, DeclaredOption], given: Mapping[str, Any]
) -> dict[str, Any]:
    """The given values in their clean form, and the defaults of the others, or `BadOption`."""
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
        # A choice may be a number among words, which a flag can only give as text.
        typed = "-".join(value.strip()[:100].lower().replace("_", " ").split())
        mixed = declared.plain_type is str
        value = next((each for each in option.choices if mixed and str(each) == typed), typed)
    try:
        value = msgspec.convert(value, declared.allowed)
    except msgspec.ValidationError:
        if option.refusal:
            raise BadOption(str(option.refusal)) from None
        words = join_or(map(str, option.choices))
        raise BadOption(tr("The option {name} must be {words}.", name=name, words=words)) from None
    return int(value) if isinstance(value, float) and value.is_integer() else value

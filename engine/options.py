"""Declaring a game's options, and validating the values that users give.

An option is declared once: as a field of the game's `Options` TypedDict, annotated with an
`Option`. Validation, the command-line flags, the menus and the schema are all made from that.

A `NotRequired` option is left out while it has its default, because an older client reports a deal
as unfair if it has an option that the client does not know.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Annotated, Any, NamedTuple, NotRequired, get_args, get_origin, get_type_hints

import msgspec

from ..language import Phrase, join_and, join_or, tr

Seconds = Annotated[float, msgspec.Meta(ge=0, le=3600)]
TRUTHS = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}
# It is slow, and every command asks it for every option as it starts.
_type_info = cache(msgspec.inspect.type_info)


class BadOption(Exception):
    """Raised for an invalid option. `explain` words the message, with the names it is given."""

    def __init__(self, explain: Callable[["OptionNames"], str]) -> None:
        super().__init__()
        self.explain = explain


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
    # Menus sort the options by this, then by order of declaration. Piped scripts rely on the order.
    place: int = 0
    follows: str | None = None
    # What users read for values that are words. The values are codes, and are never translated.
    labels: Mapping[str, Phrase] = field(default_factory=dict[str, Phrase])

    def value_label(self, value: Any) -> str:
        if isinstance(value, bool):
            return tr("On") if value else tr("Off")
        return str(self.labels.get(value, value))


class DeclaredOption(NamedTuple):
    """An `Option` with what its field says: the `allowed` type, and whether it is required."""

    option: Option
    allowed: Any
    always_sent: bool

    @property
    def plain_type(self) -> type:
        """The type that a flag or a menu reads the value as: `str`, `bool`, `int` or `float`."""
        info = _type_info(self.allowed)
        if isinstance(info, msgspec.inspect.BoolType):
            return bool
        if isinstance(info, msgspec.inspect.LiteralType):
            return int if all(isinstance(value, int) for value in info.values) else str
        return int if isinstance(info, msgspec.inspect.IntType) else float

    @property
    def bounds(self) -> tuple[float, float] | None:
        """The minimum and the maximum, if every number between them is allowed."""
        info = _type_info(self.allowed)
        if isinstance(info, msgspec.inspect.IntType | msgspec.inspect.FloatType):
            return None if info.ge is None or info.le is None else (info.ge, info.le)
        return None


class OptionNames(NamedTuple):
    """What an error calls options and their values: their labels, or what a command line has."""

    known: Mapping[str, DeclaredOption]
    as_flags: bool

    def option(self, name: str) -> str:
        return (
            f"--{name.replace('_', '-')}" if self.as_flags else str(self.known[name].option.label)
        )

    def value(self, name: str, value: Any) -> str:
        return str(as_word(value)) if self.as_flags else self.known[name].option.value_label(value)

    def setting(self, name: str, value: Any) -> str:
        """Return `--deal any`, or `"Deal: Any"`."""
        label, word = self.option(name), self.value(name, value)
        return (
            f"{label} {word}"
            if self.as_flags
            else tr('"{label}: {value}"', label=label, value=word)
        )


class Preset(NamedTuple):
    """One choice in the menus that sets several options."""

    label: Phrase
    note: Phrase
    options: Mapping[str, Any]


def as_word(value: Any) -> Any:
    """Return a boolean as the word of `TRUTHS` that is typed for it, and other values unchanged."""
    return ("on" if value else "off") if isinstance(value, bool) else value


def clock_option(
    default: float | None, choices: Mapping[float, Phrase], follows: str | None = None
) -> Option:
    """Declare the option `seconds`. All games share its flag, and so its texts."""
    return Option(
        Phrase("Clock"),
        Phrase("The clock; 0 for none."),
        default,
        choices,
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
            raise BadOption(partial(_explain_unknown, title, name))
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
        if declared.plain_type is bool:
            value = TRUTHS.get(typed, typed)
    try:
        value = msgspec.convert(value, declared.allowed)
    except msgspec.ValidationError:
        raise BadOption(partial(_explain_allowed, name)) from None
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _explain_unknown(title: Phrase, name: str, names: OptionNames) -> str:
    """No menu or form can ask for an unknown option, so this is for programs, and has no labels."""
    prefix = "--" if names.as_flags else ""
    return tr(
        "{game} has no option {name!r}; it has {known}.",
        game=title,
        name=prefix + name[:30],
        known=join_and(prefix + other for other in names.known),
    )


def _explain_allowed(name: str, names: OptionNames) -> str:
    declared, option = names.known[name], names.option(name)
    if not declared.bounds:
        values = join_or(names.value(name, value) for value in declared.option.choices)
        return tr("{option}: choose {values}.", option=option, values=values)
    fields = {"option": option, "least": declared.bounds[0], "most": declared.bounds[1]}
    if declared.plain_type is int:
        return tr("{option}: choose a whole number from {least} to {most}.", **fields)
    return tr("{option}: choose a number from {least} to {most}.", **fields)

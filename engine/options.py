"""Checking a game's options, with refusals that say what is allowed."""

from typing import Annotated, Any, NamedTuple

import msgspec

from .game import Options, Refused
from .phrases import series


class Option(NamedTuple):
    kind: Any
    allowed: str
    default: Any


def one_of(*choices: str) -> Option:
    """An option that is one of some words; the first is the default."""
    kind = Annotated[str, msgspec.Meta(pattern=f"^({'|'.join(choices)})$")]
    return Option(kind, series(choices, "or"), choices[0])


def clock(default: float | None) -> Option:
    kind = Annotated[float, msgspec.Meta(ge=0, le=3600)]
    return Option(kind, "a number from 0 (no clock) to 3600", default)


def check_options(title: str, known: dict[str, Option], given: Options) -> Options:
    options = {name: option.default for name, option in known.items()}
    for name, value in given.items():
        if value is None:
            continue
        if name not in known:
            has = series(known)
            raise Refused("bad_option", f"{title} has no option {name[:30]!r}; it has {has}.")
        try:
            tidy = value.strip().lower() if isinstance(value, str) else value
            value = msgspec.convert(tidy, known[name].kind)
        except msgspec.ValidationError:
            problem = f"The option {name} must be {known[name].allowed}."
            raise Refused("bad_option", problem) from None
        options[name] = int(value) if isinstance(value, float) and value.is_integer() else value
    return options

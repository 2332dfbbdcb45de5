"""Describing a game and its options as plain data, for clients that do not have the rules."""

from typing import Any, NotRequired, TypedDict

from .game import LEVELS, Game
from .kit.kit_game import KitGame
from .options import DeclaredOption, as_word


class ChoiceInfo(TypedDict):
    value: str | float
    label: str
    note: str


class OptionInfo(TypedDict):
    """An option of a game.

    If `default` is None, the default depends on the option that `follows` names. If there is a
    `range`, any number in it is allowed, not only the `choices`.
    """

    name: str
    label: str
    default: str | float | None
    choices: list[ChoiceInfo]
    follows: NotRequired[str]
    range: NotRequired[list[float]]


class LevelInfo(TypedDict):
    level: str
    label: str
    note: str


class PresetInfo(TypedDict):
    preset: str
    label: str
    note: str
    options: dict[str, Any]


class GameInfo(TypedDict):
    """A game, with all that a client needs to offer it in a menu."""

    game: str
    title: str
    aim: str
    rules: list[str]
    seats: list[int]
    levels: list[LevelInfo]
    options: list[OptionInfo]
    presets: list[PresetInfo]
    daily: bool
    age: NotRequired[int]
    minutes: NotRequired[int]
    # Whether its states have a `table`, from which any client can draw it.
    table: NotRequired[bool]
    emblem: NotRequired[list[str]]
    # The seats of its largest table, which is more than `seats` allows if the owner may add some.
    most_seats: NotRequired[int]
    head_start: NotRequired[bool]


def describe_game(game: type[Game]) -> GameInfo:
    options = sorted(game.declared_options().items(), key=lambda item: item[1].option.place)
    return {
        "game": game.name,
        "title": str(game.title),
        "aim": str(game.aim),
        "rules": [*map(str, game.rules)],
        "seats": [*game.seat_counts],
        "levels": [
            {"level": level, "label": str(label), "note": str(note)}
            for level, (label, note) in LEVELS.items()
        ],
        "options": [_describe_option(name, declared) for name, declared in options],
        "presets": [
            {"preset": name, "label": str(label), "note": str(note), "options": {**values}}
            for name, (label, note, values) in game.presets.items()
        ],
        "daily": game.daily is not None,
        "age": game.age,
        "minutes": game.minutes,
        "table": issubclass(game, KitGame),
        "emblem": [*game.card_game.emblem] if issubclass(game, KitGame) else [],
        "most_seats": game.most_seats(),
        "head_start": game.allows_head_start(game.fill_options({})),
    }


def _describe_option(name: str, declared: DeclaredOption) -> OptionInfo:
    option = declared.option
    info: OptionInfo = {
        "name": name,
        "label": str(option.label),
        # Released clients expect no booleans here. The hall takes these words for them.
        "default": as_word(option.default),
        "choices": [
            {"value": as_word(value), "label": option.value_label(value), "note": str(note)}
            for value, note in option.choices.items()
        ],
    }
    if option.follows:
        info["follows"] = option.follows
    if declared.bounds:
        info["range"] = [*declared.bounds]
    return info

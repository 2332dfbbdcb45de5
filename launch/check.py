"""`cardhall check`: loading a game, checking it and its catalogues, and printing the outcome."""

import inspect
import io
import multiprocessing
import os
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from ..engine.game import Refused
from ..engine.kit import CardGame
from ..engine.kit.kit_game import KitGame
from ..engine.plugins.check import check_game, first_difference, trace
from ..engine.plugins.faults import BadGame, line_of
from ..engine.plugins.loading import file_source, load_games
from ..engine.registry import BUILT_IN, check_name_is_free, find_game
from ..language import catalogues, tr, tr_count
from ..protocol.text import strip_controls


def run_check(target: str, seeds: Sequence[int]) -> bool:
    """Print the outcome for each game of a file, and return whether none has a fault."""
    try:
        games = _load(target)
    except BadGame as fault:
        print(strip_controls(fault.describe(target)))
        return False
    is_sound = True
    for number, rules in enumerate(games):
        lines = [*_faults_in_catalogues(rules)] or _fault_in_play(target, number, rules, seeds)
        is_sound = is_sound and not lines
        no_fault = tr_count(
            "{game}: no fault in {count} game.",
            "{game}: no fault in {count} games.",
            len(seeds),
            game=rules.title,
        )
        print(*map(strip_controls, lines or [no_fault]), sep="\n")
    return is_sound


def _load(target: str) -> list[type[CardGame]]:
    if not (target.endswith(".py") or os.path.isfile(target)):
        if not issubclass(game := find_game(target), KitGame):
            raise Refused("no_such_game", tr("{game} is not made with the kit.", game=game.title))
        return [game.card_game]
    games = load_games(file_source(Path(target).expanduser()))
    for rules in games:
        check_name_is_free(rules, BUILT_IN)
    return games


def _fault_in_play(
    target: str, number: int, rules: type[CardGame], seeds: Sequence[int]
) -> list[str]:
    def how_to_repeat(seed: object) -> str:
        word = f'"{target}"' if " " in target else target
        command = f"cardhall check {word} --seed {seed}"
        return tr("To repeat it: {command}", command=command)

    if fault := check_game(rules, seeds):
        options = ", ".join(f"{name}={value}" for name, value in fault.options.items())
        return [
            fault.message,
            tr(
                "Seats: {seats}. Options: {options}. Moves made: {moves}.",
                seats=fault.seats,
                options=options,
                moves=fault.moves_made,
            ),
            how_to_repeat(fault.seed),
        ]
    # The order of a set of texts is different in each process, unless this variable fixes it.
    os.environ.pop("PYTHONHASHSEED", None)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        elsewhere = pool.submit(_traces, target, number, seeds)
        here = [trace(rules, seed) for seed in seeds]
        for seed, one, other in zip(seeds, here, elsewhere.result(), strict=True):
            if one != other:
                cause = (
                    "The same seed and moves gave another game in another process. Does the order"
                    " of a set decide something? Use `sorted` on it."
                )
                line = line_of(rules, "play" if first_difference(one, other) else "deal")
                return [
                    BadGame(cause, line).describe(inspect.getfile(rules)),
                    how_to_repeat(seed),
                ]
    return []


def _traces(target: str, number: int, seeds: Sequence[int]) -> list[list[int]]:
    sys.stdout = sys.stderr = io.StringIO()  # the game's own prints have been shown once
    rules = _load(target)[number]
    return [trace(rules, seed) for seed in seeds]


def _faults_in_catalogues(rules: type[CardGame]) -> Iterator[str]:
    for tag in catalogues.available():
        if (path := catalogues.plug_in_catalogue(Path(inspect.getfile(rules)), tag)).exists():
            try:
                for english, (text, *_) in catalogues.Catalogue(path).texts.items():
                    if not catalogues.has_known_fields(english, text):
                        yield f"{path}: {text!r} has other fields than {english!r}."
            except (OSError, ValueError) as error:
                yield f"{path}: {error}"

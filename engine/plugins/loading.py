"""Finding the plug-ins of this machine, and running their code."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout, suppress
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from ..home import home
from ..kit import CardGame
from .attributes import mistakes
from .faults import BadGame, as_bad_game, line_of

GROUP = "cardhall.games"


class Source(NamedTuple):
    """A file or an entry point. `load` runs its code, and returns a module or a class."""

    place: str
    load: Callable[[], object]


def installed() -> Iterator[Source]:
    with suppress(OSError, RuntimeError):  # the latter if the user has no home
        folder = home() / "games"
        for name in sorted(os.listdir(folder)):
            if name.endswith(".py") and not name.startswith(("_", ".")):
                yield file_source(folder / name)
    if _has_entry_points():
        from importlib.metadata import entry_points

        list_entries = partial(entry_points, group=GROUP)
        try:
            entries = sorted(list_entries(), key=lambda entry: entry.name)
        except Exception:
            yield Source(GROUP, list_entries)  # it fails again, and is named as any plug-in is
        else:
            yield from (Source(entry.value, entry.load) for entry in entries)


def file_source(path: Path) -> Source:
    return Source(str(path), partial(_run_file, path))


def load_games(source: Source) -> list[type[CardGame]]:
    """Run a plug-in and return its games, or raise `BadGame`."""
    try:
        with redirect_stdout(sys.stderr):  # what it prints must not get into a command's output
            loaded = source.load()
        games = _games_in(loaded)
        for game in games:
            for attribute, cause in mistakes(game):
                raise BadGame(cause, line_of(game, attribute))
    except BadGame:
        raise
    except (Exception, SystemExit) as error:
        module = source.place.partition(":")[0]
        raise as_bad_game(error, source.place, module) from None
    return games


def _run_file(path: Path) -> ModuleType:
    module = ModuleType(f"cardhall_game_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    # Unlike an import, this never uses compiled code, which can be stale just after an edit.
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module


def _has_entry_points() -> bool:
    """Look for the group's name first: importlib.metadata would slow every command by a third."""
    for folder in sys.path:
        with suppress(OSError):
            for name in os.listdir(folder or "."):
                if name.endswith(("dist-info", "egg-info")) and _names_group(folder, name):
                    return True
    return False


def _names_group(folder: str, package: str) -> bool:
    with suppress(OSError), open(os.path.join(folder, package, "entry_points.txt"), "rb") as file:
        return GROUP.encode() in file.read()
    return False


def _games_in(loaded: object) -> list[type[CardGame]]:
    """Return the games that a module defines, but for nameless bases that its games share."""
    found = [loaded]
    if isinstance(loaded, ModuleType):
        values = vars(loaded).values()
        found = [each for each in values if getattr(each, "__module__", "") == loaded.__name__]
    games = {each: None for each in found if isinstance(each, type) and issubclass(each, CardGame)}
    if not games:
        raise BadGame("It has no subclass of CardGame.")
    return [game for game in games if "name" in vars(game) or not game.__subclasses__()]

"""Running a whole schedule: the progress bar, reports of faults, and dropping broken entries."""

import os
import shlex
import subprocess
import sys
from collections import Counter
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import click

from ....language import tr, tr_count
from ....protocol.text import strip_controls
from . import ArenaError
from .pool import WorkerPool
from .referee import LOAD_TIMEOUT_SECONDS, CannotLoad, Outcome
from .results import DroppedEntry, Results
from .saved import SavedGames, make_saved_game
from .schedule import Entry, Schedule
from .standings import Standings

MAX_REPORTS_PER_ENTRY = 5
# With --keep-going, an entry is dropped once it has run over the move time in this many games.
MAX_TIMEOUTS = 5


class _DropEntry(Exception):
    def __init__(self, player: int, reason: str) -> None:
        self.player = player
        self.reason = reason


class Contest:
    """Plays a schedule to its end, and keeps the user informed on standard error."""

    def __init__(self, pool: WorkerPool, keep_going: bool, saved_games: SavedGames) -> None:
        self._pool = pool
        self._keep_going = keep_going
        self._saved_games = saved_games
        self._reported_faults: dict[Entry, set[str]] = {}
        self._reported_slow: set[Entry] = set()
        self._shows_progress = sys.stderr.isatty()

    def run(self, schedule: Schedule) -> Results:
        """Return the results, or raise `ArenaError`.

        Dropping an entry restarts the contest, so that the entry has no effect on the results.
        """
        dropped: list[DroppedEntry] = []
        while True:
            try:
                return Results(schedule, self._play(schedule), dropped)
            except _DropEntry as drop:
                entries = list(schedule.entries)
                dropped.append(DroppedEntry(entries.pop(drop.player), drop.reason))
            self._print(str(dropped[-1]), below_progress_bar=False)
            if len(entries) < schedule.seats:
                raise ArenaError(
                    tr("Too few entries are left for {seats} seats.", seats=schedule.seats)
                )
            schedule = replace(schedule, entries=tuple(entries))

    def _play(self, schedule: Schedule) -> Standings:
        standings = Standings([entry.name for entry in schedule.entries])
        timeouts = Counter[int]()
        self._saved_games.forget_losses()
        progress_bar = click.progressbar(
            length=schedule.games,
            file=sys.stderr,
            hidden=not self._shows_progress,
            show_pos=True,
            update_min_steps=schedule.games // 1000 or 1,
        )
        outcomes = self._pool.play(schedule, self._report_slow_load)
        try:
            with progress_bar, closing(outcomes):
                for outcome in outcomes:
                    standings.add(outcome)
                    if outcome.moves:
                        self._saved_games.record_loss(schedule, outcome)
                    for player, fault in outcome.faults.items():
                        self._report_fault(schedule, outcome, player)
                        timeouts[player] += fault.timed_out
                        if fault.timed_out and timeouts[player] == MAX_TIMEOUTS:
                            self._on_too_many_timeouts(schedule, player)
                    progress_bar.update(1)
        except CannotLoad as error:
            if self._keep_going:
                raise _DropEntry(error.player, error.message) from None
            if schedule.has_spare_entries:
                self._print(tr("An entry cannot be loaded. --keep-going would play without it."))
            raise ArenaError(schedule.entries[error.player].prefix + error.message) from None
        return standings

    def _on_too_many_timeouts(self, schedule: Schedule, player: int) -> None:
        if self._keep_going:
            reason = tr_count(
                "it ran over the move time in {count} game.",
                "it ran over the move time in {count} games.",
                MAX_TIMEOUTS,
            )
            raise _DropEntry(player, reason)
        if schedule.has_spare_entries:
            message = tr(
                "{name} keeps running over the move time. --keep-going would drop it.",
                name=schedule.entries[player].name,
            )
            self._print(message)

    def _report_slow_load(self, entry: Entry) -> None:
        if entry not in self._reported_slow:
            self._reported_slow.add(entry)
            message = tr(
                "Waiting for {name} to load, for up to {seconds} s.",
                name=entry.name,
                seconds=LOAD_TIMEOUT_SECONDS,
            )
            self._print(message)

    def _report_fault(self, schedule: Schedule, outcome: Outcome, player: int) -> None:
        """Print a new fault with the view that caused it, and save the game for debugging."""
        entry, fault = schedule.entries[player], outcome.faults[player]
        reported = self._reported_faults.setdefault(entry, set())
        if fault.message in reported or len(reported) == MAX_REPORTS_PER_ENTRY:
            return
        reported.add(fault.message)
        saved = make_saved_game(schedule, outcome.number, player, fault.moves, fault.message)
        prompts = saved.prompts()
        lines = prompts[-1].as_lines() if prompts else []
        try:
            command = _debug_command(self._saved_games.save(saved), entry.strategy)
            lines.append(tr("Run it again: {command}", command=command))
        except ArenaError as error:
            lines.append(str(error))
        self._print(entry.prefix + fault.message, *(f"  {line}" for line in lines))

    def _print(self, *lines: str, below_progress_bar: bool = True) -> None:
        start = "\n" if self._shows_progress and below_progress_bar else ""
        click.echo(start + "\n".join(map(strip_controls, lines)), err=True)


def _debug_command(file: Path, strategy: str) -> str:
    """Return the command line that runs `strategy` on a saved game.

    The file does not name the strategy, so that opening someone else's file never runs code.
    """
    path = os.path.join(os.curdir, file) if str(file).startswith("-") else str(file)
    argv = ["cardhall", "replay", path, "--debug", strategy]
    return subprocess.list2cmdline(argv) if sys.platform == "win32" else shlex.join(argv)

"""Playing a schedule to its end in front of the user, if need be without its unfit entries."""

import sys
from collections import Counter
from contextlib import closing
from dataclasses import replace

import click

from ....language import tr, tr_count
from ....protocol.text import strip_controls
from ..strategies import StrategyError
from .debugging import command_for, question_lines
from .pool import cores, outcomes
from .referee import LOADING_SECONDS, CannotLoad, Outcome
from .results import Dropped, Results
from .saved import SavedGames, saved_game
from .schedule import Entry, Schedule
from .standings import Standings

MOST_REPORTS = 5  # different faults of one entry
MOST_HANGS = 5


class _Unfit(Exception):
    def __init__(self, player: int, reason: str) -> None:
        self.player = player
        self.reason = reason


class Contest:
    def __init__(self, jobs: int | None, keep_going: bool, shelf: SavedGames) -> None:
        self._jobs = jobs or cores()
        self._keep_going = keep_going
        self._shelf = shelf
        self._reported: dict[Entry, set[str]] = {}
        self._waited_for: set[Entry] = set()
        self._has_bar = sys.stderr.isatty()

    def run(self, schedule: Schedule) -> Results:
        """It starts over after a drop, so that the results bear no trace of the dropped entry."""
        dropped: list[Dropped] = []
        while True:
            try:
                return Results(schedule, self._play(schedule), dropped)
            except _Unfit as unfit:
                entries = list(schedule.entries)
                dropped.append(Dropped(entries.pop(unfit.player), unfit.reason))
            self._tell(str(dropped[-1]), below_bar=False)
            if len(entries) < schedule.seats:
                raise click.ClickException(
                    tr("Too few entries are left for {seats} seats.", seats=schedule.seats)
                )
            schedule = replace(schedule, entries=tuple(entries))

    def _play(self, schedule: Schedule) -> Standings:
        standings = Standings([entry.name for entry in schedule.entries])
        hangs = Counter[int]()
        self._shelf.forget_losses()
        bar = click.progressbar(
            length=schedule.games,
            file=sys.stderr,
            hidden=not self._has_bar,
            show_pos=True,
            update_min_steps=schedule.games // 1000 or 1,
        )
        games = outcomes(schedule, self._jobs, lambda slow: self._wait_for(schedule.entries[slow]))
        try:
            with bar, closing(games):
                for outcome in games:
                    standings.add(outcome)
                    if outcome.moves:
                        self._shelf.consider_loss(schedule, outcome)
                    for player, fault in outcome.faults.items():
                        self._report(schedule, outcome, player)
                        hangs[player] += fault.hung
                        if fault.hung and hangs[player] == MOST_HANGS:
                            self._keeps_hanging(schedule, player)
                    bar.update(1)
        except CannotLoad as failure:
            if self._keep_going:
                raise _Unfit(failure.player, failure.report) from None
            if len(schedule.entries) > schedule.seats:
                self._tell(tr("An entry cannot be loaded. --keep-going would play without it."))
            mark = schedule.entries[failure.player].mark
            raise click.ClickException(mark + failure.report) from None
        except StrategyError as error:
            raise click.ClickException(str(error)) from None
        return standings

    def _wait_for(self, entry: Entry) -> None:
        if entry not in self._waited_for:
            self._waited_for.add(entry)
            self._tell(
                tr(
                    "Waiting for {name} to load, for up to {seconds} s.",
                    name=entry.name,
                    seconds=LOADING_SECONDS,
                )
            )

    def _keeps_hanging(self, schedule: Schedule, player: int) -> None:
        if self._keep_going:
            reason = tr_count(
                "it ran over the move time in {count} game.",
                "it ran over the move time in {count} games.",
                MOST_HANGS,
            )
            raise _Unfit(player, reason)
        if len(schedule.entries) > schedule.seats:
            self._tell(
                tr(
                    "{name} keeps running over the move time. --keep-going would drop it.",
                    name=schedule.entries[player].name,
                )
            )

    def _report(self, schedule: Schedule, outcome: Outcome, player: int) -> None:
        entry, fault = schedule.entries[player], outcome.faults[player]
        reported = self._reported.setdefault(entry, set())
        if fault.report in reported or len(reported) == MOST_REPORTS:
            return
        reported.add(fault.report)
        saved = saved_game(schedule, outcome.number, player, fault.moves, fault.report)
        lines = [line for asked in saved.questions()[-1:] for line in question_lines(asked)]
        try:
            command = command_for(self._shelf.put(saved), entry.strategy)
            lines.append(tr("Run it again: {command}", command=command))
        except click.ClickException as problem:
            lines.append(problem.message)
        self._tell(entry.mark + fault.report, *(f"  {line}" for line in lines))

    def _tell(self, *lines: str, below_bar: bool = True) -> None:
        start = "\n" if self._has_bar and below_bar else ""
        click.echo(start + "\n".join(map(strip_controls, lines)), err=True)

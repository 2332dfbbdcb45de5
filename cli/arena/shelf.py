"""Which of an arena's games are kept as files, and where."""

import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryFile

import click

from ...client.bots.arena.referee import Outcome
from ...client.bots.arena.saved import SavedGame, saved_game
from ...client.bots.arena.schedule import Schedule
from ...engine.game import LEVELS
from ...language import tr
from ..home import home

LOSSES_KEPT = 3  # of each entry
FAULTS_AT_HOME = 500


class Shelf:
    """Without a `folder`, faults go to cardhall's own, so that they can still be run again."""

    def __init__(self, folder: Path | None) -> None:
        self.files: set[Path] = set()
        self._folder = folder or home() / "faults"
        self._losses: dict[int, list[Outcome]] = {}
        if folder:
            try:
                folder.mkdir(parents=True, exist_ok=True)
                TemporaryFile(dir=folder).close()
            except OSError as problem:
                raise self._failure(problem) from None
        else:
            self._clear_out()

    def put(self, saved: SavedGame) -> Path:
        """Its name follows from its content, so it never takes the place of another game."""
        content = saved.as_text().encode()
        owner = "-".join(re.findall(r"\w+", saved.players[saved.seat]))[-40:].strip("-") or "game"
        kind = "lost" if saved.fault is None else "fault"
        file = self._folder / f"{owner}-{kind}-{sha256(content).hexdigest()[:8]}.json"
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        except OSError as problem:
            raise self._failure(problem) from None
        self.files.add(file)
        return file

    def consider_loss(self, schedule: Schedule, outcome: Outcome) -> None:
        """The earliest games are kept, in whichever order the workers finish."""
        levels_only = all(entry.strategy in LEVELS for entry in schedule.entries)
        for player in outcome.losers:
            if levels_only or schedule.entries[player].strategy not in LEVELS:
                losses = [*self._losses.get(player, []), outcome]
                losses.sort(key=lambda loss: loss.number)
                self._losses[player] = losses[: schedule.losses_kept]

    def forget_losses(self) -> None:
        self._losses.clear()

    def put_losses(self, schedule: Schedule) -> None:
        for player, losses in self._losses.items():
            for loss in losses:
                self.put(saved_game(schedule, loss.number, player, loss.moves))

    def _clear_out(self) -> None:
        with suppress(OSError):
            files = sorted(self._folder.glob("*-fault-*.json"), key=lambda f: f.stat().st_mtime)
            for file in files[:-FAULTS_AT_HOME]:
                file.unlink()

    def _failure(self, problem: OSError) -> click.ClickException:
        return click.ClickException(
            tr(
                "No game can be saved in {folder} ({why}): choose another folder with --save.",
                folder=self._folder,
                why=problem.strerror or problem,
            )
        )

"""`cardhall forget`: saying what would go, asking, and saying what is left."""

import sys
from pathlib import Path

import click

from ...language import listing, tr
from ...protocol.text import harmless, name_key
from ...server.meets import archive
from ...server.storage.errors import FolderInUse
from ..record.archive import checked_folder, storage_errors


def erase(data: Path | None, name: str | None, class_: str | None, sure: bool) -> None:
    with storage_errors():
        folder = checked_folder(data)
        try:
            _tell(archive.forget(folder, name, class_, dry_run=True))
            if not sure:
                _ask()
            gone = archive.forget(folder, name, class_)
        except FolderInUse:
            problem = tr("Nothing was erased: close the hall first, and try again.")
            raise click.ClickException(problem) from None
    _say(tr("Erased. Sheets that you have saved, and your own backups, still have them."))
    for copy in gone.copies:
        _say(tr("So does this copy from before an upgrade, until you delete it: {file}", file=copy))


def _tell(going: archive.Forgotten) -> None:
    _say(tr("Pupils: {names}", names=listing(going.pupils)))
    if going.classes:
        _say(tr("Classes: {names}", names=listing(going.classes)))
    _say(
        tr(
            "Lessons and tournaments: {meets}. Games: {games}.",
            meets=going.meets,
            games=going.games,
        )
    )
    if going.other_names:
        kept = tr(
            "Kept, though played on the same device: {names}. Forget each that is the same pupil.",
            names=listing(going.other_names),
        )
        _say(kept)


def _ask() -> None:
    if not sys.stdin.isatty():
        raise click.UsageError(tr("Nothing was erased: add --yes to erase these for good."))
    click.echo(tr("Erase these for good? Type yes:") + " ", nl=False)
    if name_key(sys.stdin.readline()) not in ("yes", "y", name_key(tr("yes"))):
        raise click.ClickException(tr("Nothing was erased."))


def _say(sentence: str) -> None:
    click.echo(harmless(sentence))

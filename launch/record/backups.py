"""`cardhall backup` and `cardhall restore`."""

from pathlib import Path

import click

from ...language import tr
from ...server.storage import backups, restoring
from ...server.storage.database import FolderInUse
from ..home import hall_folder
from .archive import storage_errors
from .asking import confirm, say


def back_up(file: Path, data: Path | None) -> None:
    with storage_errors():
        contents = backups.save(data or hall_folder(), file)
    say(
        tr("Backed up to {file}", file=file),
        contents,
        tr("It has names, marks and the hall's certificate: keep it private."),
    )


def restore_from(file: Path, data: Path | None, confirmed: bool) -> None:
    """Check the backup, say what it would replace, ask unless it is `confirmed`, and restore it."""
    folder = data or hall_folder()
    with storage_errors():
        try:
            with backups.unpack(file) as unpacked, restoring.locked(folder):
                say(tr("The backup: {contents}", contents=backups.describe(unpacked)))
                say(_what_is_replaced(folder))
                if not confirmed:
                    confirm(
                        tr("Restore it? Type yes:"),
                        tr("Nothing was restored: add --yes to restore it."),
                        tr("Nothing was restored."),
                    )
                kept = restoring.restore(unpacked, folder)
        except FolderInUse:
            message = tr("Nothing was restored: close the hall first, and try again.")
            raise click.ClickException(message) from None
    say(*restoring.report(kept))


def _what_is_replaced(folder: Path) -> str:
    contents = restoring.describe_current(folder)
    if contents is None:
        return tr("It replaces a file in {folder} that cannot be read.", folder=folder)
    if not contents:
        return tr("Nothing is stored in {folder} yet.", folder=folder)
    return tr("It replaces this, in {folder}: {contents}", folder=folder, contents=contents)

"""`cardhall forget`: erasing a pupil or a class from the folder of a hall that is closed."""

from pathlib import Path

import click

from ...language import tr
from ...server.storage import forgetting
from ...server.storage.database import FolderInUse
from .archive import checked_folder, storage_errors
from .asking import confirm, say


def erase(data: Path | None, name: str | None, class_: str | None, confirmed: bool) -> None:
    """Say what would be erased, ask unless it is `confirmed`, and erase it."""
    with storage_errors():
        folder = checked_folder(data)
        try:
            say(*forgetting.preview(folder, name, class_))
            if not confirmed:
                confirm(
                    tr("Erase these for good? Type yes:"),
                    tr("Nothing was erased: add --yes to erase these for good."),
                    tr("Nothing was erased."),
                )
            say(*forgetting.forget(folder, name, class_))
        except FolderInUse:
            message = tr("Nothing was erased: close the hall first, and try again.")
            raise click.ClickException(message) from None

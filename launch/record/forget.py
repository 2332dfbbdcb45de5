"""`cardhall forget`: erasing a pupil or a class from the folder of a hall that is closed."""

import sys
from pathlib import Path

import click

from ...language import tr
from ...protocol.text import name_key, strip_controls
from ...server.storage import forgetting
from ...server.storage.database import FolderInUse
from .archive import checked_folder, storage_errors


def erase(data: Path | None, name: str | None, class_: str | None, confirmed: bool) -> None:
    """Say what would be erased, ask unless it is `confirmed`, and erase it."""
    with storage_errors():
        folder = checked_folder(data)
        try:
            say(*forgetting.preview(folder, name, class_))
            if not confirmed:
                _confirm()
            say(*forgetting.forget(folder, name, class_))
        except FolderInUse:
            message = tr("Nothing was erased: close the hall first, and try again.")
            raise click.ClickException(message) from None


def _confirm() -> None:
    if not sys.stdin.isatty():
        raise click.UsageError(tr("Nothing was erased: add --yes to erase these for good."))
    click.echo(tr("Erase these for good? Type yes:") + " ", nl=False)
    if name_key(sys.stdin.readline()) not in ("yes", "y", name_key(tr("yes"))):
        raise click.ClickException(tr("Nothing was erased."))


def say(*lines: str) -> None:
    for line in lines:
        click.echo(strip_controls(line))

"""The commands `backup` and `restore`."""

from pathlib import Path

import click

from ..language import Phrase
from .flags import Folder, data_flag
from .help import command, flag

file_argument = click.argument(
    "file", type=Folder(dir_okay=False, readable=False, path_type=Path), metavar="FILE"
)


@command(
    Phrase("Write all that the hall has stored to one file."),
    Phrase("FILE is a zip, such as backup.zip. The hall may be open."),
)
@file_argument
@data_flag
def backup(file: Path, data: Path | None) -> None:
    from ..launch.record.backups import back_up

    back_up(file, data)


@command(
    Phrase("Replace what the hall has stored by a backup."),
    Phrase("The hall must be closed. What is replaced is kept in its folder."),
)
@file_argument
@flag("--yes", is_flag=True, help=Phrase("Do not ask first."))
@data_flag
def restore(file: Path, yes: bool, data: Path | None) -> None:
    from ..launch.record.backups import restore_from

    restore_from(file, data, yes)

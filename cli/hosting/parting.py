"""What a host is told once the hall has closed: where the marks are."""

import shlex
from contextlib import suppress
from pathlib import Path

from ...language import tr
from ...server.meets import archive
from ...server.storage.errors import StorageError
from ..home import hall_folder


def parting_words(data: Path | None, since: float) -> str:
    with suppress(StorageError):
        for meet in archive.meets(data or hall_folder()):
            where = f" --data {shlex.quote(str(data))}" if data else ""
            command = f"cardhall report {meet['id']}{where} --output marks.xlsx"
            if meet["started"] and meet["status"] != "over":
                return tr(
                    "{meet} waits until the hall is back. Its marks so far:  {command}",
                    meet=meet["meet"],
                    command=command,
                )
            if meet["started"] and (meet["ended"] or 0) >= since:
                return tr("For the marks:  {command}", command=command)
    return ""

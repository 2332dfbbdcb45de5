"""Downloading a backup, and uploading one that replaces the record at the hall's next start."""

import shutil
from datetime import date
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from ...engine.game import Refused
from ...language import tr
from ...protocol import requests
from ..link import Link
from ..storage import backups
from ..storage.copying import replacing
from ..storage.restoring import WAITING
from .call import Call, Steps
from .transfer import decode_chunk, folder_of, missing_chunk, next_chunk, refusing, run_in_thread

MAX_UPLOAD_MEGABYTES = 1000


def backup(call: Call, request: requests.Backup) -> Steps:
    """Return a chunk of a backup. The first request writes it, and the link then keeps it."""
    if not request.offset:
        folder = folder_of(call)
        with refusing(folder, "unavailable"):
            content = yield from run_in_thread(partial(_write_backup, folder))
        today = date.fromtimestamp(call.hall.clock.wall())
        call.link.download = f"cardhall-backup-{today}.zip", content
    return next_chunk(call.link, request.offset or 0)


def restore(call: Call, request: requests.Restore) -> Steps:
    """Take a chunk of a backup, or take back the one that waits. `notes` says whether one does."""
    link, folder = call.link, folder_of(call)
    notes: list[str] = []
    with refusing(folder, "bad_request"):
        if request.cancel:
            (folder / WAITING).unlink(missing_ok=True)
        elif request.data is not None:
            upload = _append(link, folder, request.offset or 0, decode_chunk(request.data))
            if request.more:
                link.backup_upload = upload
                return {}
            notes.append((yield from run_in_thread(partial(_keep_waiting, upload, folder))))
        if (folder / WAITING).exists():
            waiting = tr(
                "An uploaded backup will replace all that the hall has stored, when the hall is"
                " next started. What is played until then is kept only in a copy."
            )
            notes.insert(0, waiting)
    return {"notes": notes}


def _write_backup(folder: Path) -> IO[bytes]:
    with backups.snapshot(folder) as (copy, hall_id):
        out = TemporaryFile()  # noqa: SIM115
        backups.pack(copy, hall_id, folder, out)
        out.flush()
    return out


def _append(link: Link, folder: Path, offset: int, chunk: bytes) -> IO[bytes]:
    """Take the link's upload from it, and add a chunk. The file has no name, so none is left."""
    upload, link.backup_upload = link.backup_upload, None
    if not offset:
        if len(chunk) >= backups.HEADER_BYTES:
            backups.check_header(chunk)
        upload = TemporaryFile(dir=folder)  # noqa: SIM115
    if upload is None or upload.tell() != offset:
        raise missing_chunk()
    if offset + len(chunk) > MAX_UPLOAD_MEGABYTES * 1_000_000:
        message = tr(
            "A backup of over {megabytes} MB needs the command cardhall restore.",
            megabytes=MAX_UPLOAD_MEGABYTES,
        )
        raise Refused("bad_request", message)
    upload.write(chunk)
    return upload


def _keep_waiting(upload: IO[bytes], folder: Path) -> str:
    """Check an upload, keep it for the next start, and return what it holds."""
    name = folder / f"cardhall-upload-{upload.fileno()}.partial"  # two hosts may upload at once
    with upload, replacing(folder / WAITING, name) as file:
        upload.seek(0)
        with file.open("wb") as out:
            shutil.copyfileobj(upload, out)
        with backups.unpack(file) as unpacked:
            return tr("The backup: {contents}", contents=backups.describe(unpacked))

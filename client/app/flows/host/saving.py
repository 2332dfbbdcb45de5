"""Saving a worksheet or a backup from the host's menus."""

import os
import tempfile
from base64 import b64decode
from itertools import count
from pathlib import Path

from .....language import tr
from .....protocol.frames import Message
from ...frontend import Frontend
from ...session import Session


async def save_worksheet(frontend: Frontend, session: Session, fields: Message) -> None:
    """`fields` are those of the request `worksheet`."""
    if file := await _save(frontend, session, "worksheet", fields):
        session.notify(tr("Written to {file}: open it in a browser to print it.", file=file))


async def save_backup(frontend: Frontend, session: Session) -> None:
    if file := await _save(frontend, session, "backup", {}):
        session.notify(tr("Backed up to {file}", file=file))


async def _save(frontend: Frontend, session: Session, kind: str, fields: Message) -> Path | None:
    """Fetch a file and ask where to put it. No other file is replaced."""
    frontend.show_busy(tr("Loading…"))
    pages = [await session.connection.request(kind, **fields)]
    while pages[-1]["next"] is not None:
        pages.append(await session.connection.request(kind, offset=pages[-1]["next"]))
    name = Path(pages[0]["name"])
    numbered = (f"{name.stem}{f'-{n}' if n > 1 else ''}{name.suffix}" for n in count(1))
    answer, problem = next(free for free in numbered if not os.path.lexists(free)), ""
    while answer := await frontend.ask(tr("Save it as:"), answer, problem):
        file = Path(os.path.abspath(os.path.expanduser(answer.strip().strip("\"'"))))
        if os.path.isdir(file):
            file /= name.name
        elif not file.suffix:
            file = file.with_suffix(name.suffix)
        if os.path.lexists(file):
            problem = tr("{file} exists already: choose another name.", file=file)
            continue
        try:
            _write_new(file, [b64decode(page["data"]) for page in pages])
        except OSError as error:
            problem = tr("{file} cannot be written ({why}).", file=file, why=error.strerror)
        else:
            return file
    return None


def _write_new(file: Path, chunks: list[bytes]) -> None:
    """Write a private file, which gets its name only once it is complete."""
    descriptor, partial = tempfile.mkstemp(".partial", ".cardhall-", file.parent)
    try:
        with open(descriptor, "wb") as out:
            out.writelines(chunks)
            out.flush()
            os.fsync(descriptor)
        os.replace(partial, file)
    finally:
        Path(partial).unlink(missing_ok=True)

"""The backup file: writing it, and unpacking and checking one.

It is a zip, whose checksums show damage that SQLite cannot see. Its first member is the database,
with the hall's id as its comment. A bare database, such as an upgrade's copy, is read too.
"""

import errno
import lzma
import os
import secrets
import shutil
import sqlite3
import zlib
from collections.abc import Generator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, is_zipfile

import msgspec

from ...language import tr
from . import database, migrations
from . import rooms as stored_rooms
from .copying import copy_database, replacing
from .database import FILE, Damaged, StorageError, cannot_store
from .journal import check_rules, running_games

# The tokens of SSH guests are derived from these. The host's key is left out, so that finding a
# backup makes nobody the host.
SSH_KEYS = ("ssh_host_key", "ssh_host_key_ecdsa", "ssh_host_key_rsa")
HEADER_BYTES = 100
SQLITE_MAGIC = b"SQLite format 3\0"
ZIP_MAGIC = b"PK\3\4"
ZIP_NAME_OFFSET = 30
# What zipfile raises for a damaged file, besides `OSError`.
ZIP_ERRORS = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)


@contextmanager
def scratch_folder() -> Generator[Path]:
    """Yield a private temporary folder. A failure to write there becomes a `StorageError`."""
    try:
        with TemporaryDirectory(prefix="cardhall-") as scratch:
            yield Path(scratch)
    except (OSError, sqlite3.Error) as error:
        raise cannot_store(Path(gettempdir()), error) from None


def save(folder: Path, file: Path) -> str:
    """Back up a hall's folder to `file`, and return sentences on what it holds."""
    file = Path(os.path.realpath(file))
    with snapshot(folder) as (copy, hall_id):
        partial = file.with_name(f".cardhall-{secrets.token_hex(4)}.partial")
        try:
            _check_replaceable(file, hall_id)
            with replacing(file, partial), partial.open("wb") as out:
                pack(copy, hall_id, folder, out)
        except OSError as error:
            raise cannot_store(file.parent, error) from None
        return describe(copy.parent)


@contextmanager
def snapshot(folder: Path) -> Generator[tuple[Path, str]]:
    """Yield a checked copy of the database, and the hall's id. The hall may be running."""
    with scratch_folder() as scratch:
        copy = scratch / FILE
        with database.open_read_only(folder) as db:
            if db is None:
                message = tr("No hall has kept its games in {folder}: check --data.", folder=folder)
                raise StorageError(message)
            try:
                copy_database(db, copy)
            except sqlite3.Error as error:
                if database.is_full_disk(error):
                    raise cannot_store(scratch.parent, error) from None
                raise
        with _opened_if_intact(copy, database.damaged(folder / FILE)) as db:
            (hall_id,) = db.execute("SELECT id FROM hall").fetchone()
        yield copy, hall_id


def pack(copy: Path, hall_id: str, folder: Path, out: IO[bytes]) -> None:
    with ZipFile(out, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
        archive.write(copy, FILE)
        archive.getinfo(FILE).comment = hall_id.encode()
        for key in SSH_KEYS:
            with suppress(FileNotFoundError):
                archive.write(folder / key, key)


def _check_replaceable(file: Path, hall_id: str) -> None:
    """Another hall's backup is refused too: a new hall's must not replace the one that it needs."""
    if not file.exists() or (file.is_file() and not file.stat().st_size):
        return
    if file.is_file():
        with suppress(KeyError, *ZIP_ERRORS), ZipFile(file) as archive:
            if archive.getinfo(FILE).comment == hall_id.encode():
                return
    raise StorageError(
        tr("{file} exists, and is not a backup of this hall: choose another name.", file=file)
    )


@contextmanager
def unpack(file: Path) -> Generator[Path]:
    """Yield a temporary folder with a backup's files, checked and in the latest format."""
    try:
        with file.open("rb") as source:
            header = source.read(HEADER_BYTES)
    except OSError as error:
        message = tr("{path} cannot be read ({why}).", path=file, why=error.strerror)
        raise StorageError(message) from None
    check_header(header)
    with scratch_folder() as scratch:
        if header.startswith(ZIP_MAGIC):
            _unzip(file, scratch)
        else:
            _copy_bare_database(file, header, scratch / FILE)
        _check_and_migrate(scratch / FILE)
        yield scratch


def check_header(header: bytes) -> None:
    """Raise `StorageError` unless a backup begins with these bytes."""
    name = header[ZIP_NAME_OFFSET:][: len(FILE)]
    is_zip_of_hall = ZIP_MAGIC.startswith(header[:4]) and FILE.encode().startswith(name)
    if not (is_zip_of_hall or SQLITE_MAGIC.startswith(header[:16])):
        raise _foreign()
    if len(header) < HEADER_BYTES:
        raise _cut_short()


def _copy_bare_database(file: Path, header: bytes, copy: Path) -> None:
    log = Path(f"{file}-wal")
    if log.exists() and log.stat().st_size:
        with _as_damage(_damaged()), closing(database.open_for_reading(file)) as db:
            copy_database(db, copy)
        return
    # The header has the number of pages and their size, which is big-endian with 1 for 65,536.
    page_size = int.from_bytes(header[16:18], "little") << 8
    if file.stat().st_size < page_size * int.from_bytes(header[28:32]):
        raise _cut_short()
    shutil.copyfile(file, copy)


def _unzip(file: Path, scratch: Path) -> None:
    try:
        if not is_zipfile(file):  # its directory is at its end
            raise _cut_short()
        with ZipFile(file) as archive:
            for member in archive.infolist():
                if member.file_size > shutil.disk_usage(scratch).free:
                    raise OSError(errno.ENOSPC, "")
                with archive.open(member) as content:
                    if member.filename in (FILE, *SSH_KEYS):
                        with (scratch / member.filename).open("wb") as out:
                            shutil.copyfileobj(content, out)
    except (OSError, *ZIP_ERRORS) as error:
        if isinstance(error, OSError) and database.is_full_disk(error):
            raise
        raise _damaged() from None


def _check_and_migrate(copy: Path) -> None:
    with _as_damage(_damaged()), closing(sqlite3.connect(copy)) as db:
        if db.execute("PRAGMA application_id").fetchone() != (migrations.APPLICATION,):
            raise _foreign()
        if migrations.format_of(db) > migrations.latest():
            raise _too_new()
    with _opened_if_intact(copy, _damaged()) as db:
        list(migrations.migrate(db, migrations.latest()))
        stored_rooms.load_all(db)
        games = running_games(db)
    try:
        check_rules(games, copy)
    except StorageError:
        raise _too_new() from None


@contextmanager
def _opened_if_intact(copy: Path, damaged: StorageError) -> Generator[sqlite3.Connection]:
    with _as_damage(damaged), closing(sqlite3.connect(copy)) as db:
        if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise damaged
        database.has_tables(db, copy)
        database.check(db, copy)
        yield db


@contextmanager
def _as_damage(damaged: StorageError) -> Generator[None]:
    """Raise `damaged` in place of each error that a damaged database can cause."""
    try:
        yield
    except (Damaged, msgspec.DecodeError, UnicodeDecodeError):
        raise damaged from None
    except sqlite3.Error as error:
        if database.is_full_disk(error):
            raise
        raise damaged from None


def describe(folder: Path) -> str:
    """Return sentences on what a folder's database holds, or "" if it has none."""
    query = """
        SELECT (SELECT count(*) FROM classes), (SELECT count(*) FROM meets),
            count(*), max(ended)
        FROM (SELECT ended FROM games UNION ALL SELECT ended FROM meet_games)
    """
    with database.open_read_only(folder) as db:
        if db is None:
            return ""
        classes, meets, games, ended = db.execute(query).fetchone()
    counts = {"classes": classes, "meets": meets, "games": games}
    if not games:
        return tr("Classes: {classes}. Lessons and tournaments: {meets}. No games.", **counts)
    return tr(
        "Classes: {classes}. Lessons and tournaments: {meets}. Games: {games}, the last on {date}.",
        date=datetime.fromtimestamp(ended).isoformat(" ", "minutes"),
        **counts,
    )


def _foreign() -> StorageError:
    return StorageError(tr("That file is not a backup of cardhall: choose another."))


def _cut_short() -> StorageError:
    return StorageError(tr("That backup is cut short: copy it again, or choose another."))


def _damaged() -> StorageError:
    return StorageError(tr("That backup is damaged: copy it again, or choose another."))


def _too_new() -> StorageError:
    return StorageError(tr("That backup was written by a newer cardhall: update."))

"""Why a folder cannot be used, each in one sentence that says what to do."""

import errno
import sqlite3
from pathlib import Path

from ...language import tr


class StorageError(Exception):
    pass


class FolderInUse(StorageError):
    pass


def damaged(path: Path) -> StorageError:
    sentence = tr("{path} is damaged: put back a copy, or move it away to start afresh.", path=path)
    return StorageError(sentence)


def cannot_store(folder: Path, problem: OSError | sqlite3.Error) -> StorageError:
    if is_full_disk(problem):
        sentence = tr("The disk of {folder} is full: free some room and try again.", folder=folder)
    else:
        why = problem.strerror if isinstance(problem, OSError) else problem
        sentence = tr("Nothing can be stored in {folder}: {why}.", folder=folder, why=why)
    return StorageError(sentence)


def name_of(problem: sqlite3.Error) -> str:
    # Text that is not UTF-8 is Python's complaint, which has no name.
    return getattr(problem, "sqlite_errorname", None) or "SQLITE_CORRUPT"


def is_damage(problem: sqlite3.Error) -> bool:
    return name_of(problem).startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR"))


def is_full_disk(problem: OSError | sqlite3.Error) -> bool:
    if isinstance(problem, OSError):
        return problem.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    # SQLite reports a quota, or a limit on the size of files, as a write that failed.
    return name_of(problem) in ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE")

"""What the requests that carry a file in chunks share."""

from base64 import b64decode, b64encode
from collections.abc import Callable, Generator
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import copy_context
from pathlib import Path
from typing import TypeVar

from ...engine.game import Refused
from ...language import tr
from ...protocol.frames import Message
from ..link import Link
from ..storage.database import StorageError, cannot_store
from .call import Call, ThreadJob

T = TypeVar("T")
CHUNK_BYTES = 150_000


def next_chunk(link: Link, offset: int) -> Message:
    """Return the reply with a chunk of the link's download, which is dropped after its last."""
    if not link.download:
        raise missing_chunk()
    name, content = link.download
    size, end = content.seek(0, 2), offset + CHUNK_BYTES
    content.seek(min(offset, size))
    data = b64encode(content.read(CHUNK_BYTES)).decode()
    if end >= size:
        link.download = None
        content.close()
    return {"name": name, "data": data, "next": end if link.download else None}


def decode_chunk(data: str) -> bytes:
    try:
        return b64decode(data, validate=True)
    except ValueError:
        raise Refused("bad_request", tr("The field data must be base64.")) from None


def missing_chunk() -> Refused:
    return Refused("bad_request", tr("A piece of the file is missing: try again."))


def run_in_thread(work: Callable[[], T]) -> Generator[ThreadJob, None, T]:
    """Have the dispatcher run `work` in a thread, in the sender's language."""
    outcome, context = Future[T](), copy_context()

    def run() -> None:
        try:
            outcome.set_result(context.run(work))
        except Exception as error:
            outcome.set_exception(error)

    yield run
    return outcome.result()


def folder_of(call: Call) -> Path:
    return call.hall.committer.journal.path.parent


@contextmanager
def refusing(folder: Path, code: str) -> Generator[None]:
    """Turn a `StorageError` into a refusal with this code."""
    try:
        yield
    except OSError as error:
        raise Refused("unavailable", str(cannot_store(folder, error))) from None
    except StorageError as error:
        raise Refused(code, str(error)) from None

"""The child process that runs the SSH server and draws its guests' screens."""

import asyncio
import gc
import logging
from pathlib import Path

from ...client.errors import HallError
from ...language import tr
from ...server.serve import CannotListen, listen_on
from ..console import run_headless
from .connection import ParentConnection, lower_priority
from .messages import FatalError, LogLine, SshListening, StartSshServer

MAX_LOG_RECORD_LENGTH = 5000


def run_ssh_server(parent: ParentConnection, start: StartSshServer) -> None:
    logging.getLogger().addHandler(_ParentLogHandler(parent))
    run_headless(_serve(parent, start), handle_ctrl_c=False)


async def _serve(parent: ParentConnection, start: StartSshServer) -> None:
    parent.listen(lambda _: None)  # only to learn when the parent has gone
    try:
        from ...client.frontends.ssh.server import serve_ssh
    except ImportError:
        message = tr("The SSH door needs asyncssh: pip install asyncssh, or leave out --ssh-port.")
        parent.send(FatalError(message))
        return
    try:
        with listen_on(start.bind, start.port, "--ssh-port") as listener:
            port = listener.getsockname()[1]
            async with serve_ssh(listener, Path(start.folder), start.hall.endpoint(), start.secret):
                gc.freeze()  # so that garbage collections skip the loaded modules
                lower_priority()
                parent.send(SshListening(port))
                await asyncio.Event().wait()  # until this task is cancelled
    except CannotListen as error:
        parent.send(FatalError(str(error)))
    except HallError as error:
        parent.send(FatalError(error.message))


class _ParentLogHandler(logging.Handler):
    """Sends log records to the parent, since this process has no output of its own."""

    def __init__(self, parent: ParentConnection) -> None:
        super().__init__()
        self._parent = parent

    def emit(self, record: logging.LogRecord) -> None:
        self._parent.send(LogLine(self.format(record)[-MAX_LOG_RECORD_LENGTH:]))

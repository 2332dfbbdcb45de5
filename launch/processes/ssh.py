"""Inside the child that keeps the SSH door and draws its guests' screens."""

import asyncio
import gc
import logging
from pathlib import Path

from ...client.errors import HallError
from ...language import tr
from ...server.serve import CannotListen, listen_on
from ..console import run_headless
from .messages import Failed, Listening, Logged, OpenDoor
from .parent import Parent, endpoint_by, step_back

LONGEST_RECORD = 5000


class _ToParent(logging.Handler):
    def __init__(self, parent: Parent) -> None:
        super().__init__()
        self._parent = parent

    def emit(self, record: logging.LogRecord) -> None:
        self._parent.send(Logged(self.format(record)[-LONGEST_RECORD:]))


def keep_door(parent: Parent, orders: OpenDoor) -> None:
    logging.getLogger().addHandler(_ToParent(parent))
    run_headless(_keep(parent, orders), hears_ctrl_c=False)


async def _keep(parent: Parent, orders: OpenDoor) -> None:
    parent.listen(lambda _: None)
    try:
        from ...client.frontends.ssh.server import ssh_door
    except ImportError:
        problem = tr("The SSH door needs asyncssh: pip install asyncssh, or leave out --ssh-port.")
        return parent.send(Failed(problem))
    try:
        with listen_on(orders.bind, orders.port, "--ssh-port") as listener:
            port, hall = listener.getsockname()[1], endpoint_by(orders.way)
            async with ssh_door(listener, Path(orders.folder), hall, orders.secret):
                gc.freeze()  # so that the door's collections look at its guests only
                step_back()
                parent.send(Listening(port))
                await asyncio.Event().wait()
    except CannotListen as problem:
        parent.send(Failed(str(problem)))
    except HallError as problem:
        parent.send(Failed(problem.message))

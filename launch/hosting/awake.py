"""Keeping the host's machine awake while people are playing."""

import asyncio
import logging
import threading
from collections.abc import Awaitable, Callable
from math import inf
from typing import Literal

from ...server.hall import Hall

CHECK_SECONDS = 5
# Someone who has done nothing for so long has only left a window open.
IDLE_SECONDS = 60 * 60
# The machine's own timer has long run out, so without this it would sleep the moment that the last
# phone is locked.
LINGER_SECONDS = 10 * 60

# The names of wakepy's modes. `presenting` also keeps the screen on, for a projector.
Mode = Literal["running", "presenting"]

log = logging.getLogger(__name__)


async def stay_awake(hall: Hall, sleep: Callable[[float], Awaitable[None]] = asyncio.sleep) -> None:
    """Run until cancelled."""
    held: Mode | None = None
    held_until, release = -inf, threading.Event()
    try:
        while True:
            await sleep(CHECK_SECONDS)
            wanted, now = _wanted_mode(hall), hall.clock.now()
            if wanted == held:
                held_until = now + LINGER_SECONDS
            elif wanted == "presenting" or not held or now >= held_until:
                release.set()
                held, held_until, release = wanted, now + LINGER_SECONDS, threading.Event()
                if held:
                    threading.Thread(target=_hold, args=(held, release), daemon=True).start()
    finally:
        release.set()


def _wanted_mode(hall: Hall) -> Mode | None:
    since = hall.clock.now() - IDLE_SECONDS
    people = [
        player
        for player in hall.players.by_link.values()
        if not player.bot and player.last_active > since
    ]
    meets = [runner.meet for runner in hall.meets.open.values()]
    if any(player.id in meet.enrolment.numbers for meet in meets for player in people):
        return "presenting"
    return "running" if any(player.room for player in people) else None


def _hold(mode: Mode, release: threading.Event) -> None:
    """Run in its own thread: wakepy may block for seconds, and a mode belongs to one thread."""
    try:
        from wakepy import keep

        with {"running": keep.running, "presenting": keep.presenting}[mode](on_fail="pass"):
            release.wait()
    except Exception:
        log.debug("Keeping the machine awake has failed", exc_info=True)

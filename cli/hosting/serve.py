"""`cardhall serve`: a hall that shows only its log."""

import asyncio
import os
import sys
import time

from ...language import tr
from ...server.serve import OpenHall
from ..console import writes_unicode
from ..flags import Hosting
from ..halls import upgrade_told
from .log import log_to_stdout
from .opening import hosted
from .parting import parting_words


async def serve_hall(hosting: Hosting) -> None:
    since = time.time()
    try:
        await _serve(hosting)
    except asyncio.CancelledError:
        if parting := parting_words(hosting.data, since):
            print(parting)
        raise


async def _serve(hosting: Hosting) -> None:
    with log_to_stdout() as log, upgrade_told(lambda line: print(line, flush=True)):
        async with hosted(hosting, "cardhall") as (hall, _, invitation, _):
            host, shown = hall.addresses[0], invitation.lines
            address = f"[{host}]:{hall.port}" if ":" in host else f"{host}:{hall.port}"
            opening = tr("The hall is open on {address}. Ctrl-C closes it.", address=address)
            print(opening, *shown, *_qr_code(hall), sep="\n", flush=True)

            def tell() -> None:
                nonlocal shown
                if invitation.lines != shown:
                    shown = invitation.lines
                    log.say([tr("The hall's address has changed."), *shown, *_qr_code(hall)])
                elif invitation.notice:
                    log.say([invitation.notice])

            invitation.changed = tell
            log.begin()
            await asyncio.Event().wait()


def _qr_code(hall: OpenHall) -> list[str]:
    if not (hall.page_url and sys.stdout.isatty() and writes_unicode()):
        return []
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return []
    from ...client.frontends.plain.console import switch_ansi_on
    from ...client.qr import qr_lines

    return qr_lines(hall.page_url) if switch_ansi_on() else []

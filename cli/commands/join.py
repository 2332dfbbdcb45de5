"""`cardhall join`."""

from typing import Any

import click

from ...language import Phrase, tr
from ..flags import (
    Look,
    accept_key_flag,
    discovery_flag,
    look_flags,
    name_flag,
    password_flag,
    room_flag,
    room_password_flag,
)
from ..wording.help import command, flag


@command(Phrase("Join a hall. Without HOST it searches the network."))
@click.argument("address", metavar="[HOST[:PORT]]", required=False)
@name_flag
@room_flag
@flag("--watch", is_flag=True, help=Phrase("Watch that room instead of sitting down."))
@password_flag
@room_password_flag
@accept_key_flag
@discovery_flag
@look_flags
def join(look: Look, **wishes: Any) -> None:
    from ..playing.guest import join_hall
    from ..running import on_screen

    if wishes["watch"] and not wishes["room"]:
        raise click.UsageError(
            tr("Say which room to watch with --room CODE, or pick it in the lobby.")
        )
    on_screen(look, lambda frontend: join_hall(frontend, **wishes))

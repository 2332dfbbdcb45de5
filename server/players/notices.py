"""Notices: messages from the hall or its host to one guest, which belong to no room."""

from ...language import Phrase
from ..link import Link
from ..outbox import Outbox
from .registry import Player

WAIT_FOR_HOST = Phrase("Wait here until the host lets you in.")
HOST = Phrase("Host")


def notify(outbox: Outbox, link: Link | None, code: str, message: Phrase, **fields: str) -> None:
    """Send a notice. A client that does not support notices gets it as a chat line."""
    if link and "notice" in link.can:
        outbox.send_translated(link, {"type": "notice", "code": code, **fields}, message)
    elif link:
        name, text = HOST.translate(link.language), message.translate(link.language)
        outbox.send(link, {"type": "chat", "name": name, "text": text})


def notify_renamed(outbox: Outbox, player: Player) -> None:
    message = Phrase("You are called {name} from now on.", name=player.name)
    notify(outbox, player.link, "renamed", message, name=player.name)

"""What the hall tells a guest outside any room."""

from ...language import Phrase
from ..link import Link
from ..outbox import Outbox
from .registry import Player

WAIT = Phrase("Wait here until the host lets you in.")
HOST = Phrase("Host")


def notify(outbox: Outbox, link: Link | None, code: str, what: Phrase, **fields: str) -> None:
    """A client that knows no notices is told in its chat."""
    if link and "notice" in link.can:
        outbox.send_translated(link, {"type": "notice", "code": code, **fields}, what)
    elif link:
        name, text = HOST.translate(link.language), what.translate(link.language)
        outbox.send(link, {"type": "chat", "name": name, "text": text})


def tell_new_name(outbox: Outbox, player: Player) -> None:
    what = Phrase("You are called {name} from now on.", name=player.name)
    notify(outbox, player.link, "renamed", what, name=player.name)

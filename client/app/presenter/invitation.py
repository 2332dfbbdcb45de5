"""How others get into the hall or a room, and how to know that it is the right hall."""

from ....language import tr
from ....protocol.identity import format_fingerprint
from ..session import Session


def link_to(session: Session, room: str = "") -> str:
    """The page's address, or that which leads straight into a room. "" without a page."""
    page = session.hall.hall.get("page")
    return f"{page['url'].rstrip('/')}/{room}" if page and not session.private else ""


def other_ways_in(session: Session) -> list[str]:
    page = link_to(session).rstrip("/")
    return [line for line in session.invitation if not (page and page in line)]


def ways_in(session: Session, room: str = "") -> list[str]:
    link = link_to(session, room)
    page = [tr("In a browser:  {address}", address=link)] if link else []
    return [*page, *other_ways_in(session)]


def fingerprint_lines(session: Session) -> list[str]:
    if fingerprint := session.hall.hall.get("fingerprint"):
        advice = tr(
            "If the host's screen shows the same, this is the host's hall, and nobody on the"
            " network can listen in."
        )
        return [format_fingerprint(fingerprint), "", advice]
    return [
        tr(
            "This connection is not encrypted, so it has no fingerprint. If it goes over a network,"
            " others there can read your cards, chat and passwords."
        )
    ]

"""Text on how others can join the hall or a room, and on how to verify the hall."""

from ....language import tr
from ....protocol.identity import format_fingerprint
from ..session import Session


def page_link(session: Session, room: str = "") -> str:
    """Return the address of the hall's page, or of one room on it. "" if there is no page."""
    page = session.connection.hall.get("page")
    return f"{page['url'].rstrip('/')}/{room}" if page and not session.private else ""


def invitation_without_link(session: Session) -> list[str]:
    page = page_link(session).rstrip("/")
    return [line for line in session.invitation if not (page and page in line)]


def invitation_lines(session: Session, room: str = "") -> list[str]:
    link = page_link(session, room)
    page = [tr("In a browser:  {address}", address=link)] if link else []
    return [*page, *invitation_without_link(session)]


async def fingerprint_lines(session: Session) -> list[str]:
    connection = session.connection
    fingerprint = connection.hall.get("fingerprint")
    if connection.is_host and not fingerprint:
        # A host connects unencrypted only on the hall's own machine, where nobody can interfere.
        fingerprint = (await connection.request("about"))["hall"].get("fingerprint")
    if fingerprint and connection.is_host:
        advice = tr("A guest whose screen shows the same is connected to this hall.")
        return [format_fingerprint(fingerprint), "", advice]
    if fingerprint:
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

"""A note in a hall's folder of where it listens, by which this machine's commands find it."""

from contextlib import suppress
from pathlib import Path

FILE = "hall.address"


def note_address(folder: Path, address: tuple[str, int] | None) -> None:
    """Note a host and a port, or that there are none. A full disk must not stop the hall."""
    with suppress(OSError):
        (folder / FILE).unlink(missing_ok=True)
        if address:
            (folder / FILE).write_text("{} {}\n".format(*address), "utf-8")


def noted_address(folder: Path) -> str | None:
    """Return the host and port, with a space between. They hold only while the folder is locked."""
    with suppress(OSError, ValueError):
        return (folder / FILE).read_text("utf-8").strip()
    return None

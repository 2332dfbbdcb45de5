"""The parts of a room's screen that are the same for every game: log, seats, rules, clock."""

from collections.abc import Iterable, Sequence

from ....protocol.messages import RoomInfo
from ...app.model import Note
from ...games.words import WARN_SECONDS, minutes, seat_tags
from ...text import clipped, wrapped
from .canvas import ACCENT, BOLD, CHAT, DIM, WARNING, Canvas, bar

STYLES = {"move": "", "chat": CHAT, "news": DIM, "warning": WARNING}


def draw_log(canvas: Canvas, title: str, notes: Iterable[Note]) -> None:
    inside = canvas.box(title)
    lines = [
        (line, STYLES[note.kind])
        for note in list(notes)[-inside.height :]
        for line in wrapped(note.text, inside.width - 1, " ")
    ]
    for y, (line, style) in enumerate(lines[-inside.height :]):
        inside.write(1, y, line, style)


def draw_seats(canvas: Canvas, room: RoomInfo, most: int) -> None:
    for number in range(most):
        x = canvas.write(0, number, f"{number + 1} ", DIM)
        if number >= len(room["seats"]):
            canvas.write(x, number, "free", DIM)
            continue
        name = clipped(room["seats"][number]["name"], canvas.width - x)
        x = canvas.write(x, number, name, ACCENT if number == room.get("you") else "")
        if len(tags := seat_tags(room, number)) <= canvas.width - x:
            canvas.write(x, number, tags, DIM)


def draw_waiting(canvas: Canvas, room: RoomInfo, most: int, about: Sequence[str]) -> None:
    page = canvas.part(2, 0, canvas.width - 3)
    lines = [line for text in about for line in wrapped(text, page.width, "  ")]
    seats, text = page.stack(most, len(lines))
    draw_seats(seats, room, most)
    for y, line in enumerate(lines):
        text.write(0, y, line)


def draw_rules(canvas: Canvas, game: str, rules: Sequence[str]) -> None:
    page, y = canvas.box(f"Rules of {game}").part(1, 0, canvas.width - 4), 0
    for paragraph in rules:
        y = page.paragraph(y + (bool(y) or page.height > 13), paragraph)


def is_running_out(left: float, total: float) -> bool:
    return left <= min(WARN_SECONDS, total / 2)


def draw_clock(line: Canvas, left: float, total: float) -> int:
    """At the right end of a line. Returns its width."""
    late = is_running_out(left, total)
    text = f"{'! ' if late else ''}{bar(left / total, line.width // 6)} {minutes(left)}"
    line.right(0, text, WARNING if late else BOLD)
    return len(text)

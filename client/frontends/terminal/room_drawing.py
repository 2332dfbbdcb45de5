"""The parts of a room's screen that are the same for every game."""

from collections.abc import Reversible

from ....language import tr
from ...app.model import Note
from ...app.presenter.room import Clock, Ending, RoomPresenter, Tally
from ...qr import qr_size
from ...text import clipped, fitted, width_of, wrapped
from .canvas import ACCENT, BOLD, CHAT, DIM, GOOD, STYLES, WARNING, Canvas, Click, bar
from .cards import draw_button
from .dialogs import fits
from .games.pane import Pane

BESIDE_THE_CODE = 19
NOTE_STYLES = {"move": "", "chat": CHAT, "news": DIM, "notice": ACCENT, "warning": WARNING}


def draw_room(canvas: Canvas, shown: RoomPresenter, pane: Pane | None) -> None:
    side = canvas.part(canvas.width - (21 if canvas.width < 76 else max(26, canvas.width // 3)))
    width = canvas.width - side.width
    table = canvas.part(width=width).box(fitted(shown.title(), width - 5, tr(", ")))
    if not (pane and shown.model.state):
        if _draw_code(table, shown):
            used = _draw_seat_box(side, shown)
        else:
            _draw_waiting(table, shown)
            used = _draw_seat_box(side, shown) if shown.tally() else 0
    elif ending := shown.ending():
        _draw_ending(table.part(1, 0, table.width - 2), ending, pane)
        used = 0 if shown.alone and not shown.tally() else _draw_seat_box(side, shown)
    else:
        if name := shown.cover.waits_for:
            _draw_cover(table, name, shown.cover.lift)
        else:
            pane.draw(table)
        used = pane.draw_side(side)
    title = tr("Moves and chat")
    if not shown.can_chat or width_of(title) > side.width - 5:
        title = tr("Moves")
    _draw_log(side.part(y=used).box(title), shown.session.log)


def draw_clock(line: Canvas, clock: Clock) -> int:
    """At the right end of a line. Returns its width."""
    late = clock.running_out
    text = f"{'! ' if late else ''}{bar(clock.left / clock.total, line.width // 6)} {clock}"
    line.right(0, text, WARNING if late else BOLD)
    return len(text)


def _draw_code(canvas: Canvas, shown: RoomPresenter) -> bool:
    """The room's QR code beside the words of the wait, if they all fit."""
    if not fits(link := shown.link(), canvas, beside=BESIDE_THE_CODE, below=1):
        return False
    columns, rows = qr_size(link)
    top, address = canvas.stack(rows, 1)
    words = top.part(1, 0, top.width - columns - 3)
    lines = [
        line for text in shown.about(with_link=False) for line in [*wrapped(text, words.width), ""]
    ]
    if len(lines) - 1 > rows:
        return False
    for y, line in enumerate(lines, (rows - len(lines) + 1) // 2):
        words.write(0, y, line)
    top.part(top.width - columns - 1, 0, columns).qr(link)
    width = max(columns, width_of(link))
    address.part(address.width - width - 1, 0, width).centre(0, link, BOLD)
    return True


def _draw_seat_box(side: Canvas, shown: RoomPresenter) -> int:
    if tally := shown.tally():
        return _draw_tally(side, tally)
    rows = len(shown.seats()) + shown.free_seats() + 2
    _draw_seats(side.part(height=rows).box(tr("Seats")).part(1), shown)
    return rows


def _draw_tally(side: Canvas, tally: Tally) -> int:
    """Where there is no room for all, those who have gone make way."""
    scores = tally.scores
    if len(scores) + 3 > side.height // 2:
        scores = [score for score in scores if score.here]
    rows = len(scores) + 3
    inside = side.part(height=rows).box(tr("Wins")).middle(side.width - 4)
    for y, (name, wins, mine, here) in enumerate(scores):
        inside.write(0, y, clipped(name, inside.width - 3), ACCENT if mine else "" if here else DIM)
        inside.right(y, str(wins), BOLD)
    inside.write(0, len(scores), clipped(tally.so_far, inside.width), DIM)
    return rows


def _draw_waiting(canvas: Canvas, shown: RoomPresenter) -> None:
    page = canvas.part(2, 0, canvas.width - 3)
    lines = [
        line for text in shown.about(with_link=True) for line in wrapped(text, page.width, "  ")
    ]
    seats, text = page.stack(len(shown.seats()) + shown.free_seats(), len(lines))
    _draw_seats(seats, shown)
    for y, line in enumerate(lines):
        text.write(0, y, line)


def _draw_ending(canvas: Canvas, ending: Ending, pane: Pane) -> None:
    y, deal = canvas.paragraph(canvas.height > 12, ending.outcome, BOLD, centred=True), ending.deal
    for best in ending.beaten:
        y = canvas.paragraph(y, best, GOOD, centred=True)
    below = max(2, len(wrapped(deal.text, canvas.width))) if deal else 0
    if ending.beaten and deal and deal.tone == "good" and canvas.height - y < 8:
        deal, below = None, 0  # the log has it too
    pane.draw_result(canvas.part(y=y, height=canvas.height - y - below), ending.result)
    if deal:
        canvas.paragraph(canvas.height - below, deal.text, STYLES[deal.tone], centred=True)


def _draw_cover(canvas: Canvas, name: str, lift: Click) -> None:
    words, button = canvas.middle(canvas.width - 2).stack(4, 1)
    y = words.paragraph(0, tr("Pass the keyboard to {name}.", name=name), BOLD, centred=True)
    words.paragraph(y + 1, tr("Everyone else, look away."), centred=True)
    draw_button(button, tr("Show my cards"), lift)


def _draw_seats(canvas: Canvas, shown: RoomPresenter) -> None:
    seats = shown.seats()
    for y, seat in enumerate([*seats, *[None] * shown.free_seats()]):
        x = canvas.write(0, y, f"{y + 1} ", DIM)
        if not seat:
            canvas.write(x, y, tr("free"), DIM)
            continue
        x = canvas.write(x, y, clipped(seat.name, canvas.width - x), ACCENT if seat.mine else "")
        if width_of(seat.tags) <= canvas.width - x:
            canvas.write(x, y, seat.tags, DIM)


def _draw_log(canvas: Canvas, notes: Reversible[Note]) -> None:
    lines: list[tuple[str, str]] = []
    for note in reversed(notes):
        parts = wrapped(note.text, canvas.width - 1, " ")
        if lines and len(lines) + len(parts) > canvas.height:
            break
        lines[:0] = [(part, NOTE_STYLES[note.kind]) for part in parts]
    for y, (line, style) in enumerate(lines[-canvas.height :]):
        canvas.write(1, y, line, style)

"""Drawing the parts of a room's screen that are the same for every game."""

from collections.abc import Reversible

from ....language import tr
from ...app.model import LogEntry
from ...app.presenter.room import Clock, ResultSummary, RoomPresenter
from ...app.tally import Tally
from ...qr import qr_size
from ...text import clip_text, join_to_fit, text_width, wrap_text
from .canvas import ACCENT, BOLD, CHAT, DIM, GOOD, STYLES, WARNING, Canvas, Click, progress_bar
from .cards import draw_button
from .dialogs import qr_fits
from .games.pane import Pane

COLUMNS_BESIDE_QR = 19
LOG_STYLES = {
    "move": "",
    "missed": ACCENT,
    "chat": CHAT,
    "news": DIM,
    "notice": ACCENT,
    "warning": WARNING,
}


def draw_room(canvas: Canvas, presenter: RoomPresenter, pane: Pane | None) -> None:
    """Draw the table on the left, and the seats or scores and the log on the right."""
    side = canvas.part(canvas.width - (21 if canvas.width < 76 else max(26, canvas.width // 3)))
    width = canvas.width - side.width
    table = canvas.part(width=width).box(join_to_fit(presenter.title(), width - 5, tr(", ")))
    log, is_still = presenter.log(), presenter.model.stills.current
    if not (pane and presenter.model.state):
        if _draw_invitation(table, presenter):
            used = _draw_seat_box(side, presenter)
        else:
            _draw_waiting(table, presenter)
            used = _draw_seat_box(side, presenter) if presenter.tally() else 0
    elif not is_still and (summary := presenter.result_summary()):
        verdict = _draw_result(table.part(1, 0, table.width - 2), summary, pane)
        log = [entry for entry in log if entry.text != verdict]
        used = 0 if presenter.alone and not presenter.tally() else _draw_seat_box(side, presenter)
    else:
        if not is_still and (name := presenter.cover.next_player):
            _draw_cover(table, name, presenter.cover.reveal)
        else:
            pane.draw(table)
        used = pane.draw_side(side)
    title = tr("Moves and chat")
    if not presenter.can_chat or text_width(title) > side.width - 5:
        title = tr("Moves")
    _draw_log(side.part(y=used).box(title), log)


def draw_clock(line: Canvas, clock: Clock) -> int:
    """Draw the clock at the right end of a line, and return its width."""
    late = clock.running_out
    bar = progress_bar(clock.left / clock.total, line.width // 6)
    text = f"{'! ' if late else ''}{bar} {clock}"
    line.right(0, text, WARNING if late else BOLD)
    return len(text)


def _draw_invitation(canvas: Canvas, presenter: RoomPresenter) -> bool:
    """Draw the room's QR code beside the waiting text. Return False if they do not fit."""
    if not qr_fits(link := presenter.link(), canvas, beside=COLUMNS_BESIDE_QR, below=1):
        return False
    columns, rows = qr_size(link)
    top, address = canvas.stack(rows, 1)
    words = top.part(1, 0, top.width - columns - 3)
    lines = [
        line
        for text in presenter.waiting_lines(with_link=False)
        for line in [*wrap_text(text, words.width), ""]
    ]
    if len(lines) - 1 > rows:
        return False
    for y, line in enumerate(lines, (rows - len(lines) + 1) // 2):
        words.write(0, y, line)
    top.part(top.width - columns - 1, 0, columns).qr(link)
    width = max(columns, text_width(link))
    address.part(address.width - width - 1, 0, width).centre(0, link, BOLD)
    return True


def _draw_seat_box(side: Canvas, presenter: RoomPresenter) -> int:
    """Draw the tally, or else the seats, and return the number of rows used."""
    if tally := presenter.tally():
        return _draw_tally(side, tally)
    rows = len(presenter.seats()) + presenter.free_seats() + 2
    _draw_seats(side.part(height=rows).box(tr("Seats")).part(1), presenter)
    return rows


def _draw_tally(side: Canvas, tally: Tally) -> int:
    """Leave out those who have gone if there is no room for all."""
    scores = tally.scores
    if len(scores) + 3 > side.height // 2:
        scores = [score for score in scores if score.present]
    rows = len(scores) + 3
    inside = side.part(height=rows).box(tally.title).middle(side.width - 4)
    for y, (name, wins, mine, present) in enumerate(scores):
        inside.write(
            0, y, clip_text(name, inside.width - 3), ACCENT if mine else "" if present else DIM
        )
        inside.right(y, str(wins), BOLD)
    inside.write(0, len(scores), clip_text(tally.games_label, inside.width), DIM)
    return rows


def _draw_waiting(canvas: Canvas, presenter: RoomPresenter) -> None:
    page = canvas.part(2, 0, canvas.width - 3)
    lines = [
        line
        for text in presenter.waiting_lines(with_link=True)
        for line in wrap_text(text, page.width, "  ")
    ]
    seats, text = page.stack(len(presenter.seats()) + presenter.free_seats(), len(lines))
    _draw_seats(seats, presenter)
    for y, line in enumerate(lines):
        text.write(0, y, line)


def _draw_result(canvas: Canvas, summary: ResultSummary, pane: Pane) -> str:
    """Return the verdict on the deal if it has been drawn, so that the log can leave it out."""
    y = canvas.paragraph(1 if canvas.height > 12 else 0, summary.outcome, BOLD, centred=True)
    deal = summary.deal
    for best in summary.beaten:
        y = canvas.paragraph(y, best, GOOD, centred=True)
    below = max(2, len(wrap_text(deal.text, canvas.width))) if deal else 0
    if summary.beaten and deal and deal.emphasis == "good" and canvas.height - y < 8:
        deal, below = None, 0
    pane.draw_result(canvas.part(y=y, height=canvas.height - y - below), summary.result)
    if deal:
        canvas.paragraph(canvas.height - below, deal.text, STYLES[deal.emphasis], centred=True)
    return deal.text if deal else ""


def _draw_cover(canvas: Canvas, name: str, reveal: Click) -> None:
    words, button = canvas.middle(canvas.width - 2).stack(4, 1)
    y = words.paragraph(0, tr("Pass the keyboard to {name}.", name=name), BOLD, centred=True)
    words.paragraph(y + 1, tr("Everyone else, look away."), centred=True)
    draw_button(button, tr("Show my cards"), reveal)


def _draw_seats(canvas: Canvas, presenter: RoomPresenter) -> None:
    seats = presenter.seats()
    for y, seat in enumerate([*seats, *[None] * presenter.free_seats()]):
        x = canvas.write(0, y, f"{y + 1} ", DIM)
        if not seat:
            canvas.write(x, y, tr("free"), DIM)
            continue
        x = canvas.write(x, y, clip_text(seat.name, canvas.width - x), ACCENT if seat.mine else "")
        if text_width(seat.tags) <= canvas.width - x:
            canvas.write(x, y, seat.tags, DIM)


def _draw_log(canvas: Canvas, entries: Reversible[LogEntry]) -> None:
    lines: list[tuple[str, str]] = []
    for entry in reversed(entries):
        parts = wrap_text(entry.text, canvas.width - 1, " ")
        if lines and len(lines) + len(parts) > canvas.height:
            break
        lines[:0] = [(part, LOG_STYLES[entry.kind]) for part in parts]
    for y, (line, style) in enumerate(lines[-canvas.height :]):
        canvas.write(1, y, line, style)

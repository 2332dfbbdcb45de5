"""Drawing the scores with the cards that they came from, after a deal and after a game."""

from ......engine.kit.types import TableZone
from ......language import tr
from .....games.table.presenter import TablePresenter
from .....games.table.wording import book_ranks, is_hand, ranking
from .....text import clip_text, text_width, wrap_text
from ...canvas import ACCENT, BOLD, DIM, Canvas
from ..pane import format_seat_label
from .hand import ROW_HEIGHT, SYMBOLS, Look, draw_cards, lay_out

SHEET_WIDTH = 50
NUMBERS_WIDTH = 11


def zone_text(zone: TableZone) -> str:
    """Write a zone's cards in a few columns."""
    if not zone["groups"]:
        return tr("{label}: {value}", label=zone["label"], value=zone["count"])
    cards = " ".join(book_ranks(zone)) or "  ".join(map(SYMBOLS.cards, zone["groups"]))
    return cards if is_hand(zone) else tr("{label}: {value}", label=zone["label"], value=cards)


def draw_sheet(canvas: Canvas, presenter: TablePresenter, lines: list[str]) -> None:
    """Draw the seats, the best first, each with its face-up cards in the best way that fits."""
    table, canvas = presenter.table, canvas.middle(min(SHEET_WIDTH, canvas.width))
    seats = ranking(table["scores"], table["low_wins"])
    zones = [zone for zone in table["zones"] if zone["groups"]]
    shown = {seat: [zone for zone in zones if zone["seat"] == seat] for seat in seats}
    rows = [zone_text(zone) for zone in zones if zone["seat"] is None and zone["lies"] == "row"]
    notes = [part for line in [*lines[-1:], *rows] for part in wrap_text(line, canvas.width)]
    notes = notes[max(0, len(notes) + len(seats) - canvas.height) :]
    spare = canvas.height - len(notes) - len(seats)

    fans = {s: [lay_out(z["groups"], canvas.width, ROW_HEIGHT) for z in shown[s]] for s in seats}
    every_fan = [fan for seat in seats for fan in fans[seat]]
    as_cards = all(fan.card_width for fan in every_fan) and len(every_fan) * 4 <= spare
    texts = {seat: "  ".join(map(zone_text, shown[seat])) for seat in seats}
    below = {
        seat: wrap_text(text, canvas.width - 2) if text else [] for seat, text in texts.items()
    }
    rows_below = len(every_fan) * 4 if as_cards else sum(map(len, below.values()))
    is_inline = rows_below > spare
    for line in reversed(lines[:-1] if not is_inline else []):
        if rows_below + len(parts := wrap_text(line, canvas.width)) >= spare:
            break
        notes, spare = parts + notes, spare - len(parts)

    body, foot = canvas.stack(len(seats) + (0 if is_inline else rows_below), len(notes))
    y = 0
    for seat in seats:
        captions = [z.get("caption") for z in table["zones"] if z["seat"] == seat]
        remark = next(filter(None, captions if "points" in table else []), "")
        remark = (is_inline and texts[seat]) or remark
        _draw_score(body.part(y=y), presenter, seat, remark)
        y += 1
        for fan in fans[seat] if as_cards else ():
            draw_cards(body.part(y=y, height=ROW_HEIGHT - 1), fan, lambda _: Look())
            y += ROW_HEIGHT - 1
        for line in () if as_cards or is_inline else below[seat]:
            body.write(2, y, line)
            y += 1
    for y, line in enumerate(notes):
        foot.centre(y, line)


def _draw_score(row: Canvas, presenter: TablePresenter, seat: int, remark: str) -> None:
    table, is_own = presenter.table, seat == presenter.formatter.own_seat
    labels = map(presenter.seat_view.seat_label, range(len(table["scores"])))
    names = [format_seat_label(label, row.width // 3) for label in labels]
    row.write(0, 0, names[seat], ACCENT if is_own else BOLD)
    x, points = max(map(text_width, names)) + 2, table.get("points")
    row.write(x, 0, clip_text(remark, row.width - x - (NUMBERS_WIDTH if points else 4)))
    row.right(0, str(table["scores"][seat]), BOLD)
    if points:
        row.part(width=row.width - 6).right(0, f"{points[seat]:+}", ACCENT if points[seat] else DIM)

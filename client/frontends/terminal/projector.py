"""Drawing a meet for the projector. It never shows who is last or stuck."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil

from ....language import join_commas, tr
from ....protocol.meets import Board, Standing
from ...app.presenter.meet import MeetPresenter, Progress
from ...app.presenter.standing import arrivals_line, format_points, placed, podium, tie_note
from ...qr import qr_size
from ...text import clip_text, pad_text, text_width, wrap_text
from .canvas import ACCENT, BOLD, DIM, GOOD, Canvas, progress_bar
from .cards import size_for
from .dialogs import qr_fits
from .games.step_editor import draw_cards

COLUMNS_BESIDE_QR = 27
MAX_LEADERS = 5
MAX_PODIUM_STEP_COLUMNS = 22


def draw_projector(canvas: Canvas, presenter: MeetPresenter) -> None:
    status = presenter.board["status"]
    if status == "waiting":
        _draw_welcome(canvas.box(), presenter)
    elif status == "over":
        _draw_podium(canvas.box(tr("The podium")), presenter.board)
    else:
        _draw_running(canvas, presenter)


def draw_arrivals(canvas: Canvas, presenter: MeetPresenter, with_invitation: bool) -> None:
    """List who has joined. If not all fit, list the latest, who are looking for their names."""
    ways = [tr("The code is {code}.", code=presenter.code)]
    ways += presenter.invitation_without_link() if with_invitation else []
    y = canvas.part(height=canvas.height - 3).paragraphs(0, ways)
    y = canvas.paragraph(y + (canvas.height > 8), arrivals_line(presenter.board), BOLD)
    names = presenter.board.get("names") or []
    count = min(len(names), canvas.width * canvas.height // 3)
    while count and y + len(wrap_text(_latest_names(names, count), canvas.width)) > canvas.height:
        count -= 1 + count // 20
    if count:
        canvas.paragraph(y, _latest_names(names, count), ACCENT)


def _latest_names(names: list[str], count: int) -> str:
    # Keep each name on one line.
    whole = [name.replace(" ", "\N{NO-BREAK SPACE}") for name in names[-count:]]
    return join_commas([*["…"] * (count < len(names)), *whole])


def _draw_welcome(canvas: Canvas, presenter: MeetPresenter) -> None:
    link, canvas = presenter.link(), canvas.middle(canvas.width - 2)
    if qr_fits(link, canvas, COLUMNS_BESIDE_QR, 1):
        columns, rows = qr_size(link)
        left = canvas.part(
            width=max(columns, min(text_width(link), canvas.width - COLUMNS_BESIDE_QR))
        )
        code, address = left.stack(rows, len(wrap_text(link, left.width)))
        code.qr(link)
        address.paragraph(0, link, BOLD, centred=True)
        canvas = canvas.part(left.width + 2, code.top - canvas.top)
    elif link:
        canvas = canvas.part(y=canvas.paragraph(0, link, BOLD))
    if canvas.height > 12:
        canvas = canvas.part(y=canvas.paragraph(0, presenter.description(), DIM) + 1)
    draw_arrivals(canvas, presenter, with_invitation=True)


def _draw_running(canvas: Canvas, presenter: MeetPresenter) -> None:
    leaders, solutions = placed(presenter.board), presenter.solutions()
    left = canvas.part(width=canvas.width // 2) if leaders or solutions else canvas
    right = canvas.part(left.width)
    if solutions:
        title, lines = solutions
        inside = right.box(title).middle(right.width - 4)
        inside.paragraphs(inside.paragraphs(0, [tr("The class found:")], DIM), lines, BOLD)
        rows = min(MAX_LEADERS + 2, left.height - 6) if leaders else 0
        left, right = left.part(height=left.height - rows), left.part(y=left.height - rows)
    if leaders:
        inside = right.box(tr("The first five")).middle(right.width - 4)
        _draw_leaders(_draw_tie_note(inside, presenter.board), leaders)
    inside = left.box(presenter.round_clock()).middle(left.width - 4)
    if cards := presenter.board.get("cards"):
        size = size_for(inside)
        hand, done = inside.stack(size.height + 1, min(2, inside.height - size.height - 1))
        draw_cards(hand, size, cards)
        _draw_done(done, presenter.done())
    else:
        _draw_hands(inside.part(y=_draw_done(inside, presenter.done()) + 1), presenter.hands())


def _draw_done(canvas: Canvas, done: Progress) -> int:
    y = canvas.paragraphs(0, [done.label], BOLD)
    canvas.write(0, y, progress_bar(done.fraction, canvas.width), GOOD)
    return y + 1


def _draw_hands(canvas: Canvas, hands: list[Progress]) -> None:
    """Draw a bar for each hand. If they do not fit, use two columns and short labels."""
    columns = 1 if len(hands) <= canvas.height else 2
    rows, width = ceil(len(hands) / columns), (canvas.width + 1) // columns
    labels = [hand.label if columns == 1 else str(index) for index, hand in enumerate(hands, 1)]
    x = max(map(text_width, labels), default=0) + 1
    count_width = max((len(str(hand.total)) for hand in hands), default=0) + 1
    for index, (label, hand) in enumerate(zip(labels, hands, strict=True)):
        row = canvas.part(index // rows * width, index % rows, width - 1, 1)
        row.write(0, 0, pad_text(label, x), DIM)
        row.write(x, 0, progress_bar(hand.fraction, row.width - x - count_width), ACCENT)
        row.right(0, str(hand.done))


def _draw_tie_note(canvas: Canvas, board: Board) -> Canvas:
    """Explain any ties at the bottom, and return the area above that."""
    if not (note := tie_note(placed(board), board)):
        return canvas
    top = max(MAX_LEADERS, canvas.height - len(wrap_text(note, canvas.width)))
    canvas.paragraph(top, note, DIM)
    return canvas.part(height=top)


def _draw_leaders(canvas: Canvas, rows: Sequence[Standing]) -> None:
    gap = 2 if canvas.height > 2 * max(MAX_LEADERS, len(rows)) + 2 else 1
    for index, row in enumerate(rows):
        y, points = index * gap + gap - 1, format_points(row)
        x = canvas.write(0, y, f"{row['place']} ", DIM)
        canvas.write(x, y, clip_text(row["name"], canvas.width - x - len(points) - 1), BOLD)
        canvas.right(y, points, ACCENT)


def _draw_podium(canvas: Canvas, board: Board) -> None:
    """Draw second place to the left of first. Those who share a place share its step."""
    canvas = _draw_tie_note(canvas.middle(canvas.width - 2), board)
    winners = podium(board)
    steps = [[*rows] for _, rows in groupby(winners, lambda row: row["place"])]
    if not steps:
        canvas.centre(canvas.height // 2, tr("Well done, everyone!"), BOLD)
        return
    others = placed(board)[len(winners) :]
    width = min(MAX_PODIUM_STEP_COLUMNS, canvas.width // len(steps))
    rise = 2 if canvas.height >= 16 else 1
    # The rows above the highest step, for the longest list of names.
    head = max(len(rows) - level * rise for level, rows in enumerate(steps))
    head = max(1, min(head, canvas.height - len(steps) * rise - 3))
    stage, below = canvas.stack(head + len(steps) * rise + 3, len(others))
    stage = stage.middle(len(steps) * width)
    for column, level in enumerate([1, 0, 2][: len(steps)] if steps[1:] else [0]):
        rows, top = steps[level], head + level * rise
        step = stage.part(column * width, 0, width)
        names = [row["name"] for row in rows]
        names[top - 1 :] = [join_commas(names[top - 1 :])] if names[top - 1 :] else []
        for y, name in enumerate(names, top - len(names)):
            step.centre(y, clip_text(name, width), BOLD if level else GOOD)
        face = step.part(y=top).box(style=ACCENT)
        face.centre(0, str(rows[0]["place"]), BOLD)
        face.centre(1, tr("points: {points}", points=format_points(rows[0])))
    _draw_leaders(below.middle(MAX_PODIUM_STEP_COLUMNS + 8), others)

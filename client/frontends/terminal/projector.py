"""What a whole class may see. It never shows who is last or stuck."""

from ....language import join_commas, tr
from ....protocol.meets import Row
from ...app.presenter.meet import MeetPresenter, Share
from ...app.presenter.standing import PODIUM, company, points_of
from ...qr import qr_size
from ...text import clipped, padded, width_of, wrapped
from .canvas import ACCENT, BOLD, DIM, GOOD, Canvas, bar
from .cards import size_for
from .dialogs import fits
from .games.step_editor import draw_cards

BESIDE_THE_CODE = 27
LEADERS = 5
WIDEST_STEP = 22


def draw_projector(canvas: Canvas, shown: MeetPresenter) -> None:
    status = shown.board["status"]
    if status == "waiting":
        _draw_welcome(canvas.box(), shown)
    elif status == "over":
        _draw_podium(canvas.box(tr("The podium")), shown.board["rows"])
    else:
        _draw_running(canvas, shown)


def draw_arrivals(canvas: Canvas, shown: MeetPresenter, with_ways_in: bool) -> None:
    """Who has come. When they are too many, the latest, who look for their own names."""
    ways = [tr("The code is {code}.", code=shown.code)]
    ways += shown.other_ways_in() if with_ways_in else []
    y = canvas.part(height=canvas.height - 3).flow(0, ways)
    y = canvas.paragraph(y + (canvas.height > 8), company(shown.board), BOLD)
    names = shown.board.get("names") or []
    count = min(len(names), canvas.width * canvas.height // 3)
    while count and y + len(wrapped(_latest(names, count), canvas.width)) > canvas.height:
        count -= 1 + count // 20
    if count:
        canvas.paragraph(y, _latest(names, count), ACCENT)


def _latest(names: list[str], count: int) -> str:
    # A name is not broken over two lines.
    whole = [name.replace(" ", "\N{NO-BREAK SPACE}") for name in names[-count:]]
    return join_commas([*["…"] * (count < len(names)), *whole])


def _draw_welcome(canvas: Canvas, shown: MeetPresenter) -> None:
    link, canvas = shown.link(), canvas.middle(canvas.width - 2)
    if fits(link, canvas, BESIDE_THE_CODE, 1):
        columns, rows = qr_size(link)
        left = canvas.part(width=max(columns, min(width_of(link), canvas.width - BESIDE_THE_CODE)))
        code, address = left.stack(rows, len(wrapped(link, left.width)))
        code.qr(link)
        address.paragraph(0, link, BOLD, centred=True)
        canvas = canvas.part(left.width + 2, code.top - canvas.top)
    elif link:
        canvas = canvas.part(y=canvas.paragraph(0, link, BOLD))
    if canvas.height > 12:
        canvas = canvas.part(y=canvas.paragraph(0, shown.about(), DIM) + 1)
    draw_arrivals(canvas, shown, with_ways_in=True)


def _draw_running(canvas: Canvas, shown: MeetPresenter) -> None:
    left = canvas.part(width=canvas.width // 2)
    right = canvas.part(left.width)
    if solutions := shown.solutions():
        title, lines = solutions
        inside = right.box(title).middle(right.width - 4)
        inside.flow(inside.flow(0, [tr("The class found:")], DIM), lines, BOLD)
        rows = min(LEADERS + 2, left.height - 6)
        left, right = left.part(height=left.height - rows), left.part(y=left.height - rows)
    _draw_leaders(right.box(tr("The first five")).middle(right.width - 4), shown.board["rows"])
    inside = left.box(shown.round_clock()).middle(left.width - 4)
    if cards := shown.board.get("cards"):
        size = size_for(inside)
        hand, done = inside.stack(size.height + 1, min(2, inside.height - size.height - 1))
        draw_cards(hand, size, cards)
        _draw_done(done, shown.done())
    else:
        _draw_hands(inside.part(y=_draw_done(inside, shown.done()) + 1), shown.hands())


def _draw_done(canvas: Canvas, done: Share) -> int:
    y = canvas.flow(0, [done.label], BOLD)
    canvas.write(0, y, bar(done.part, canvas.width), GOOD)
    return y + 1


def _draw_hands(canvas: Canvas, hands: list[Share]) -> None:
    """In two columns, by their numbers alone, if there are more than lines."""
    columns = 1 if len(hands) <= canvas.height else 2
    rows, width = -(-len(hands) // columns), (canvas.width + 1) // columns
    labels = [hand.label if columns == 1 else str(at) for at, hand in enumerate(hands, 1)]
    x = max(map(width_of, labels), default=0) + 1
    figures = max((len(str(hand.of)) for hand in hands), default=0) + 1
    for at, (label, hand) in enumerate(zip(labels, hands, strict=True)):
        row = canvas.part(at // rows * width, at % rows, width - 1, 1)
        row.write(0, 0, padded(label, x), DIM)
        row.write(x, 0, bar(hand.part, row.width - x - figures), ACCENT)
        row.right(0, str(hand.done))


def _draw_leaders(canvas: Canvas, rows: list[Row]) -> None:
    gap = 2 if canvas.height > 2 * LEADERS + 2 else 1
    for at, row in enumerate(rows):
        y, points = at * gap + gap - 1, points_of(row)
        x = canvas.write(0, y, f"{row['place']} ", DIM)
        canvas.write(x, y, clipped(row["name"], canvas.width - x - len(points) - 1), BOLD)
        canvas.right(y, points, ACCENT)


def _draw_podium(canvas: Canvas, rows: list[Row]) -> None:
    """The second stands left of the first. Equals stand equally high."""
    width, top = min(WIDEST_STEP, canvas.width // PODIUM), rows[:PODIUM]
    rise = 2 if canvas.height >= 16 else 1
    stage, below = canvas.stack(PODIUM * rise + 4, len(rows) - len(top))
    order = [*top[1:2], *top[:1], *top[2:]]
    stage = stage.middle(len(order) * width)
    for at, row in enumerate(order):
        place = row["place"] or PODIUM
        step = stage.part(at * width, (place - 1) * rise, width)
        step.centre(0, row["name"], GOOD if place == 1 else BOLD)
        face = step.part(y=1).box(style=ACCENT)
        face.centre(0, str(place), BOLD)
        face.centre(1, tr("points: {points}", points=points_of(row)))
    _draw_leaders(below.middle(WIDEST_STEP + 8), rows[PODIUM:])
    if not rows:
        canvas.centre(canvas.height // 2, tr("Well done, everyone!"), BOLD)

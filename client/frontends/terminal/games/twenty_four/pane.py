"""The table of 24 Points."""

from functools import partial
from time import monotonic

from ......engine.twenty_four.types import Result
from ......language import tr
from .....games.twenty_four.presenter import TwentyFourPresenter
from .....text import width_of
from ...canvas import ACCENT, BOLD, DIM, MARKED, Canvas, bar
from ...cards import BACK, draw_card, size_for
from ...screen import Key, Notice
from ...tones import STYLES
from ..pane import Controls, Pane, label_of
from .slate import Slate, draw_cards

# Typing that began in one round is dropped until Enter, or until it has paused for so long.
TYPING_PAUSE = 2
KEYS = {"pass": "F3", "impossible": "F5"}


class TwentyFourPane(Pane[TwentyFourPresenter]):
    def __init__(self, controls: Controls, table: TwentyFourPresenter) -> None:
        super().__init__(controls, table)
        self.slate: Slate | None = None
        self._left_over = False
        self._typed_at = 0.0
        self.begin()

    def begin(self) -> None:
        self._left_over |= bool(self.slate and self.slate.field.text)
        table, controls = self.table, self.controls
        self.slate = Slate(table.reader, controls.move, controls.tell) if table.solving else None

    def keys(self) -> list[Key]:
        offers = self.table.offers()
        if draw := offers.get("draw"):
            return [Key("Enter", draw.label, self._draw, ("f3",))]
        if not (self.slate and offers):
            return []
        return self.slate.keys() + [
            Key(KEYS[kind], offer.label, partial(self.controls.accept, offer))
            for kind, offer in offers.items()
        ]

    def typed(self, key: str) -> None:
        self._left_over &= monotonic() < self._typed_at + TYPING_PAUSE
        if key == "enter":
            offers = self.table.offers()
            if self._left_over:
                self._left_over = False
                self.controls.tell(Notice(tr("That came too late for its round.")))
            elif "draw" in offers:
                self._draw()
            elif self.slate and offers:
                self.slate.enter()
            return
        self._typed_at = monotonic()
        if self.slate and not self._left_over:
            self.slate.typed(key)
        elif len(key) == 1 and self.table.begun:
            self._left_over = True

    def paste(self, text: str) -> None:
        if self.slate:
            self.slate.field.paste(text)

    def draw(self, canvas: Canvas) -> None:
        if self.slate:
            self.slate.draw(canvas)
            return
        size = size_for(canvas)
        row, caption, button = canvas.stack(size.height + 1, 3, 1)
        if cards := self.table.cards():
            draw_cards(row, size, cards)
        else:
            for index in range(4):
                draw_card(row.middle(4 * size.width), index * size.width, size, BACK)
        self._draw_caption(caption)
        if draw := self.table.offers().get("draw"):
            button.centre(0, f"   {draw.label}   ", f"{MARKED} {ACCENT}", self._draw)

    def draw_side(self, canvas: Canvas) -> int:
        rows = len(self.table.scores()) + 3
        inside = canvas.part(height=rows).box(tr("Score"))
        self._draw_scores(inside.part(1, 0, inside.width - 2))
        inside.write(1, rows - 3, self.table.still_to_win(), DIM)
        return rows

    def draw_result(self, canvas: Canvas, result: Result) -> None:
        scores, caption = canvas.stack(len(self.table.scores()), 2)
        self._draw_scores(scores.middle(min(44, scores.width - 2)))
        self._draw_caption(caption)

    def _draw_caption(self, canvas: Canvas) -> None:
        text, tone = self.table.caption()
        canvas.middle(canvas.width - 2).paragraph(0, text, STYLES[tone], centred=True)

    def _draw_scores(self, canvas: Canvas) -> None:
        scores = self.table.scores()
        names = [label_of(score.sitter, min(18, canvas.width // 2)) for score in scores]
        x = max(map(width_of, names)) + 1
        for y, (name, score) in enumerate(zip(names, scores, strict=True)):
            style = ACCENT if score.mine else ""
            canvas.write(0, y, name, style)
            canvas.write(x, y, bar(score.share, canvas.width - x - 4, " "), style)
            canvas.right(y, str(score.points), BOLD)

    def _draw(self) -> None:
        self._left_over = False
        self.controls.move({"type": "draw"})

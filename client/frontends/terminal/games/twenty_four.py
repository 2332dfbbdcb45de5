"""24 Points on the full screen: at a table, and in practice."""

from functools import partial
from time import monotonic

from .....engine.twenty_four.rules import TwentyFour
from .....engine.twenty_four.types import Action, Result
from .....language import tr
from ....games.presenter import Misread
from ....games.twenty_four.practice import PracticePresenter
from ....games.twenty_four.presenter import TwentyFourPresenter
from ....games.typed import command_of
from ....text import width_of, wrapped
from ..canvas import ACCENT, BOLD, DIM, STYLES, WARNING, Canvas, bar
from ..cards import BACK, draw_button, draw_card, size_for
from ..dialogs import Scroller, draw_rules
from ..screen import Key, Notice, Screen
from .pane import Controls, Pane, key_for, label_of
from .step_editor import StepEditor, draw_cards

# JOINED

# Typing that began in one round is dropped until Enter, or until it has paused for so long.
TYPING_PAUSE = 2
LONGEST_WORD = 20
KEYS = {"pass": "F3", "impossible": "F5"}


class TwentyFourPane(Pane[TwentyFourPresenter]):
    def __init__(self, controls: Controls, table: TwentyFourPresenter) -> None:
        super().__init__(controls, table)
        self.slate: StepEditor | None = None
        # What was typed for a round that is over.
        self._left_over = ""
        self._typed_at = 0.0
        self.begin()

    def begin(self) -> None:
        self._left_over += self.slate.field.text if self.slate else ""
        table = self.table
        self.slate = (
            StepEditor(table.reader, self.controls, self._entered) if table.solving else None
        )

    @property
    def typing(self) -> bool:
        return bool(self.slate and self.slate.field.text) or self._is_late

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
        if not self._is_late:
            self._left_over = ""
        if key == "enter":
            self._enter()
            return
        self._typed_at = monotonic()
        if self.slate and not self._left_over:
            self.slate.typed(key)
        elif len(key) == 1 and self.table.begun:
            self._left_over = (self._left_over + key)[:LONGEST_WORD]

    def paste(self, text: str) -> None:
        if self.slate:
            self.slate.paste(text)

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
            draw_button(button, draw.label, self._draw)

    def draw_side(self, canvas: Canvas) -> int:
        scores, to_win = len(self.table.scores()), self.table.still_to_win()
        rows = scores + len(wrapped(to_win, canvas.width - 3)) + 2
        inside = canvas.part(height=rows).box(tr("Score"))
        self._draw_scores(inside.part(1, 0, inside.width - 2))
        inside.part(1).paragraph(scores, to_win, DIM)
        return rows

    def draw_result(self, canvas: Canvas, result: Result) -> None:
        rows, lines = len(self.table.scores()), wrapped(self.table.caption().text, canvas.width - 2)
        scores, caption = canvas.stack(
            rows, len(lines) if rows + len(lines) <= canvas.height else 0
        )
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

    @property
    def _is_late(self) -> bool:
        return bool(self._left_over) and monotonic() < self._typed_at + TYPING_PAUSE

    def _enter(self) -> None:
        offers, late, self._left_over = self.table.offers(), self._left_over, ""
        if key := key_for(late):
            self.controls.press(key)
        elif "draw" in offers and command_of(late) in ("", "draw", "next"):
            self._draw()
        elif late:
            self.controls.tell(Notice(tr("That came too late for its round.")))
        elif self.slate and offers:
            self.slate.enter()

    def _entered(self, action: Action) -> None:
        """A typed word asks first, as its key does."""
        if offer := self.table.offers().get(action["type"]):
            self.controls.accept(offer)
        else:
            self.controls.move(action)

    def _draw(self) -> None:
        self._left_over = ""
        self.controls.move({"type": "draw"})


# JOINED


class PracticeScreen(Screen):
    def __init__(self, shown: PracticePresenter) -> None:
        self.shown = shown
        self._begin()

    def heading(self) -> str:
        return self.shown.heading()

    def draw(self, canvas: Canvas) -> None:
        if self.rules:
            draw_rules(canvas, str(TwentyFour.title), self.shown.rules(), self.rules)
            return
        table = canvas.box(self.shown.title())
        if not (outcome := self.shown.outcome):
            self.slate.draw(table)
            return
        size = size_for(table)
        cards, words, button = table.stack(size.height + 1, 3, 1)
        draw_cards(cards, size, self.shown.reader.cards)
        words.paragraph(0, outcome.text, STYLES[outcome.tone], centred=True)
        draw_button(button, tr("NEXT"), self._next)

    def keys(self) -> list[Key]:
        go_on = Key("Esc", tr("go on"), self._go_on)
        if self.giving_up:
            return [Key("Y", tr("give up"), lambda: self._move({"type": "pass"})), go_on]
        if self.rules:
            return [go_on]
        general = [
            Key("F1", tr("rules"), self._show_rules),
            Key("Esc", tr("stop"), lambda: self.close(None)),
        ]
        if self.shown.outcome:
            return [Key("Enter", tr("next hand"), self._next, ("enter", "f3")), *general]
        hint = Key("F2", tr("hint"), self._hint)
        return [*self.slate.keys(), hint, Key("F3", tr("give up"), self._ask_to_give_up), *general]

    def typed(self, key: str) -> None:
        if self.rules and self.rules.press(key):
            return
        if self.rules or self.giving_up:
            self._go_on()
        elif key == "enter":
            self.slate.enter()
        else:
            self.slate.typed(key)

    def paste(self, text: str) -> None:
        if not (self.rules or self.giving_up or self.shown.outcome):
            self.slate.paste(text)

    def _begin(self) -> None:
        self.slate = StepEditor(self.shown.reader, self, self._entered)
        self._go_on()

    def _go_on(self) -> None:
        self.rules: Scroller | None = None
        self.giving_up = False
        self.notice = Notice()

    def _next(self) -> None:
        self.shown.deal()
        self._begin()

    def _show_rules(self) -> None:
        self.rules = Scroller()

    def _hint(self) -> None:
        self.notice = Notice(self.shown.hint(), ACCENT)

    def _ask_to_give_up(self) -> None:
        self.giving_up, self.notice = True, Notice(tr("Give up, and see a solution?"), WARNING)

    def _entered(self, action: Action) -> None:
        if action["type"] == "pass":
            self._ask_to_give_up()
        else:
            self._move(action)

    def _move(self, action: Action) -> None:
        self._go_on()
        try:
            self.shown.settle(action)
        except Misread as problem:
            self.notice = Notice(str(problem), WARNING)

"""Practice on the full screen."""

from ......engine.twenty_four.rules import TwentyFour
from ......engine.twenty_four.types import Action
from ......language import tr
from .....games.scene import Misread
from .....games.twenty_four.practice import PracticePresenter
from ...canvas import ACCENT, WARNING, Canvas
from ...cards import draw_button, size_for
from ...dialogs.page import Scroller
from ...rules import draw_rules
from ...screen import Key, Notice, Screen
from ...tones import STYLES
from .slate import Slate, draw_cards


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
        self.slate = Slate(self.shown.reader, self, self._entered)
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

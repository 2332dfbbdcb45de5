"""24 Points on the full screen: at a table, and in practice."""

from functools import partial
from time import monotonic

from .....engine.twenty_four.rules import TwentyFour
from .....engine.twenty_four.types import Action, Result
from .....language import tr
from ....games.presenter import InvalidInput
from ....games.twenty_four.practice import PracticePresenter
from ....games.twenty_four.presenter import TwentyFourPresenter
from ....games.typed_input import parse_command
from ....text import text_width, wrap_text
from ..canvas import ACCENT, BOLD, DIM, STYLES, WARNING, Canvas, progress_bar
from ..cards import BACK, draw_button, draw_card, size_for
from ..dialogs import Scroller, draw_rules
from ..screen import KeyBinding, Notice, Screen
from .pane import Pane, RoomControls, format_seat_label, key_for_command
from .step_editor import StepEditor, draw_cards

# Typing that began in an earlier round is dropped until Enter, or until it pauses this long.
TYPING_PAUSE_SECONDS = 2
MAX_LATE_TEXT_LENGTH = 20
MOVE_KEYS = {"pass": "F3", "impossible": "F5"}


class TwentyFourPane(Pane[TwentyFourPresenter]):
    def __init__(self, controls: RoomControls, presenter: TwentyFourPresenter) -> None:
        super().__init__(controls, presenter)
        self.editor: StepEditor | None = None
        # What has been typed for a round that is over.
        self._late_text = ""
        self._typed_at = 0.0
        self.on_new_prompt()

    def on_new_prompt(self) -> None:
        self._late_text += self.editor.field.text if self.editor else ""
        presenter = self.presenter
        if presenter.solving:
            self.editor = StepEditor(presenter.parser, self.controls, self._on_move)
        else:
            self.editor = None

    @property
    def is_typing(self) -> bool:
        return bool(self.editor and self.editor.field.text) or self._is_typing_late

    def keys(self) -> list[KeyBinding]:
        available_moves = self.presenter.available_moves()
        if draw := available_moves.get("draw"):
            # Enter itself goes to `_enter`, which first deals with anything that has been typed.
            return [KeyBinding("Enter", draw.label, self._request_next_cards, ("f3",))]
        if not (self.editor and available_moves):
            return []
        return self.editor.keys() + [
            KeyBinding(MOVE_KEYS[kind], move.label, partial(self.controls.choose_move, move))
            for kind, move in available_moves.items()
        ]

    def handle_key(self, key: str) -> None:
        if not self._is_typing_late:
            self._late_text = ""
        if key == "enter":
            self._enter()
            return
        self._typed_at = monotonic()
        if self.editor and not self._late_text:
            self.editor.handle_key(key)
        elif len(key) == 1 and self.presenter.has_begun:
            self._late_text = (self._late_text + key)[:MAX_LATE_TEXT_LENGTH]

    def paste(self, text: str) -> None:
        if self.editor:
            self.editor.paste(text)

    def draw(self, canvas: Canvas) -> None:
        if self.editor:
            self.editor.draw(canvas)
            return
        size = size_for(canvas)
        row, caption, button = canvas.stack(size.height + 1, 3, 1)
        if cards := self.presenter.cards():
            draw_cards(row, size, cards)
        else:
            for index in range(4):
                draw_card(row.middle(4 * size.width), index * size.width, size, BACK)
        self._draw_caption(caption)
        if draw := self.presenter.available_moves().get("draw"):
            draw_button(button, draw.label, self._request_next_cards)

    def draw_side(self, canvas: Canvas) -> int:
        scores, to_win = len(self.presenter.scores()), self.presenter.still_to_win()
        rows = scores + len(wrap_text(to_win, canvas.width - 3)) + 2
        inside = canvas.part(height=rows).box(tr("Score"))
        self._draw_scores(inside.part(1, 0, inside.width - 2))
        inside.part(1).paragraph(scores, to_win, DIM)
        return rows

    def draw_result(self, canvas: Canvas, result: Result) -> None:
        rows = len(self.presenter.scores())
        lines = wrap_text(self.presenter.caption().text, canvas.width - 2)
        scores, caption = canvas.stack(
            rows, len(lines) if rows + len(lines) <= canvas.height else 0
        )
        self._draw_scores(scores.middle(min(44, scores.width - 2)))
        self._draw_caption(caption)

    def _draw_caption(self, canvas: Canvas) -> None:
        text, emphasis = self.presenter.caption()
        canvas.middle(canvas.width - 2).paragraph(0, text, STYLES[emphasis], centred=True)

    def _draw_scores(self, canvas: Canvas) -> None:
        scores = self.presenter.scores()
        if len(scores) > canvas.height:
            scores.sort(key=lambda score: (not score.mine, -score.points))
        names = [
            format_seat_label(score.seat_label, min(18, canvas.width // 2)) for score in scores
        ]
        x = max(map(text_width, names)) + 1
        for y, (name, score) in enumerate(zip(names, scores, strict=True)):
            style = ACCENT if score.mine else ""
            canvas.write(0, y, name, style)
            canvas.write(x, y, progress_bar(score.fraction, canvas.width - x - 4, " "), style)
            canvas.right(y, str(score.points), BOLD)

    @property
    def _is_typing_late(self) -> bool:
        return bool(self._late_text) and monotonic() < self._typed_at + TYPING_PAUSE_SECONDS

    def _enter(self) -> None:
        available_moves = self.presenter.available_moves()
        late = self._late_text
        self._late_text = ""
        if key := key_for_command(late):
            self.controls.press(key)
        elif "draw" in available_moves and parse_command(late) in ("", "draw", "next"):
            self._request_next_cards()
        elif late:
            self.controls.show_notice(Notice(tr("That came too late for its round.")))
        elif self.editor and (available_moves or self.controls.is_offline):
            self.editor.enter()

    def _on_move(self, action: Action) -> None:
        """Send a move from the editor. A typed "pass" asks for confirmation, as its key does."""
        if move := self.presenter.available_moves().get(action["type"]):
            self.controls.choose_move(move)
        elif action["type"] == "answer" or not self.controls.is_offline:
            self.controls.send_move(action)

    def _request_next_cards(self) -> None:
        self._late_text = ""
        self.controls.send_move({"type": "draw"})


class PracticeScreen(Screen):
    """Practice: one hand after another, with no hall."""

    def __init__(self, presenter: PracticePresenter) -> None:
        self.presenter = presenter
        self._begin_hand()

    def heading(self) -> str:
        return self.presenter.heading()

    def draw(self, canvas: Canvas) -> None:
        if self.rules:
            draw_rules(canvas, str(TwentyFour.title), self.presenter.rules(), self.rules)
            return
        inside = canvas.box(self.presenter.title())
        if not (outcome := self.presenter.outcome):
            self.editor.draw(inside)
            return
        size = size_for(inside)
        cards, words, button = inside.stack(size.height + 1, 3, 1)
        draw_cards(cards, size, self.presenter.parser.cards)
        words.paragraph(0, outcome.text, STYLES[outcome.emphasis], centred=True)
        draw_button(button, tr("NEXT"), self._next_hand)

    def keys(self) -> list[KeyBinding]:
        resume = KeyBinding("Esc", tr("go on"), self._resume)
        if self.giving_up:
            return [
                KeyBinding("Y", tr("give up"), lambda: self._finish_hand({"type": "pass"})),
                resume,
            ]
        if self.rules:
            return [resume]
        general = [
            KeyBinding("F1", tr("rules"), self._show_rules),
            KeyBinding("Esc", tr("stop"), lambda: self.close(None)),
        ]
        if self.presenter.outcome:
            return [
                KeyBinding("Enter", tr("next hand"), self._next_hand, ("enter", "f3")),
                *general,
            ]
        hint = KeyBinding("F2", tr("hint"), self._show_hint)
        return [
            *self.editor.keys(),
            hint,
            KeyBinding("F3", tr("give up"), self._ask_to_give_up),
            *general,
        ]

    def handle_key(self, key: str) -> None:
        if self.rules and self.rules.press(key):
            return
        if self.rules or self.giving_up:
            self._resume()
        elif key == "enter":
            self.editor.enter()
        else:
            self.editor.handle_key(key)

    def paste(self, text: str) -> None:
        if not (self.rules or self.giving_up or self.presenter.outcome):
            self.editor.paste(text)

    def _begin_hand(self) -> None:
        self.editor = StepEditor(self.presenter.parser, self, self._on_move)
        self._resume()

    def _resume(self) -> None:
        self.rules: Scroller | None = None
        self.giving_up = False
        self.notice = Notice()

    def _next_hand(self) -> None:
        self.presenter.deal()
        self._begin_hand()

    def _show_rules(self) -> None:
        self.rules = Scroller()

    def _show_hint(self) -> None:
        self.notice = Notice(self.presenter.hint(), ACCENT)

    def _ask_to_give_up(self) -> None:
        self.giving_up, self.notice = True, Notice(tr("Give up, and see a solution?"), WARNING)

    def _on_move(self, action: Action) -> None:
        if action["type"] == "pass":
            self._ask_to_give_up()
        else:
            self._finish_hand(action)

    def _finish_hand(self, action: Action) -> None:
        self._resume()
        try:
            self.presenter.finish_hand(action)
        except InvalidInput as error:
            self.notice = Notice(str(error), WARNING)

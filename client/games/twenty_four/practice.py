"""Practice, in words and on the screen."""

from ....engine.cards import values_of
from ....engine.game import Action
from ....engine.twenty_four import judge
from ....engine.twenty_four.practice import Practice
from ....engine.twenty_four.solving.hardness import stars
from ...frontends.terminal.canvas import ACCENT, BOLD, GOOD, MARKED, WARNING, Canvas
from ...frontends.terminal.cards import size_for
from ...frontends.terminal.screen import Key, Notice, Screen
from ...frontends.terminal.sides import draw_rules
from ..words import Misread, Voice
from .slate import Slate, draw_cards
from .words import TwentyFourWords, star_marks


def outcome_of(practice: Practice, action: Action, voice: Voice) -> str:
    """Settle the hand by a move and say how it went, or raise `Misread`."""
    if action["type"] == "pass":
        return f"A solution is {voice.tidy(practice.give_up())}. This hand will come back."
    if action["type"] != "answer":
        raise Misread("Every hand here can be solved: answer, or give up.")
    verdict = judge(action["text"], values_of(practice.cards))
    if verdict.reason != "correct":
        raise Misread(verdict.message)
    practice.solved()
    return f"Right! {voice.tidy(verdict.expression or '')} = 24."


def describe(practice: Practice) -> str:
    again = ", one that you missed" if practice.again else ""
    return f"{stars(values_of(practice.cards))} of 3 stars{again}"


class PracticeScreen(Screen):
    voice = Voice([], None, symbols=True)

    def __init__(self, practice: Practice) -> None:
        self.practice = practice
        self._begin()

    def heading(self) -> str:
        return f"Practice · streak {self.practice.streak} · best {self.practice.best}"

    def draw(self, canvas: Canvas) -> None:
        if self.rules:
            draw_rules(canvas, str(TwentyFourWords.game.title), TwentyFourWords.rules[:2])
            return
        graded = stars(values_of(self.practice.cards))
        again = " · you missed this one before" if self.practice.again else ""
        table = canvas.box(f"Make 24 · {star_marks(graded)}{again}")
        if not self.outcome.text:
            self.slate.draw(table)
            return
        size = size_for(table)
        cards, words, button = table.stack(size.height + 1, 2, 1)
        draw_cards(cards, size, self.practice.cards)
        words.paragraph(0, *self.outcome, centred=True)
        button.centre(0, "   NEXT   ", f"{MARKED} {ACCENT}", self._next)

    def keys(self) -> list[Key]:
        if self.rules or self.giving_up:
            yes = [Key("Y", "give up", lambda: self._move({"type": "pass"}))] * self.giving_up
            return [*yes, Key("Esc", "go on", self._go_on)]
        general = [
            Key("F1", "rules", self._show_rules),
            Key("Esc", "stop", lambda: self.close(None)),
        ]
        if self.outcome.text:
            return [Key("Enter", "next hand", self._next, ("enter", "f3")), *general]
        hint = Key("F2", "hint", self._hint)
        return [*self.slate.keys(), hint, Key("F3", "give up", self._ask_to_give_up), *general]

    def typed(self, key: str) -> None:
        if self.rules or self.giving_up:
            self._go_on()
        elif key == "enter":
            self.slate.enter()
        else:
            self.slate.typed(key)

    def paste(self, text: str) -> None:
        self.slate.field.paste(text)

    def _begin(self) -> None:
        self.slate = Slate(self.practice.cards, self.voice, self._move, self.tell)
        self.outcome = Notice()
        self._go_on()

    def _go_on(self) -> None:
        self.rules = self.giving_up = False
        self.notice = Notice()

    def _next(self) -> None:
        self.practice.deal()
        self._begin()

    def _show_rules(self) -> None:
        self.rules = True

    def _hint(self) -> None:
        self.notice = Notice(self.voice.tidy(self.practice.hint()), ACCENT)

    def _ask_to_give_up(self) -> None:
        self.giving_up, self.notice = True, Notice("Give up, and see a solution?", WARNING)

    def _move(self, action: Action) -> None:
        self._go_on()
        try:
            style = GOOD if action["type"] == "answer" else BOLD
            self.outcome = Notice(outcome_of(self.practice, action, self.voice), style)
        except Misread as problem:
            self.notice = Notice(str(problem), WARNING)

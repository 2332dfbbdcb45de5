"""The table of 24 Points."""

from functools import partial
from time import monotonic

from ....engine.cards import values_of
from ....engine.game import Result
from ...frontends.terminal.canvas import ACCENT, BOLD, DIM, GOOD, MARKED, Canvas, bar
from ...frontends.terminal.cards import BACK, draw_card, size_for
from ...frontends.terminal.pane import Controls, Pane, Scene
from ...frontends.terminal.screen import Key, Notice
from ...text import width_of
from .slate import Slate, draw_cards
from .words import grade, how_it_went, star_marks

# Typing that began in one round is dropped until Enter, or until it has paused for so long.
TYPING_PAUSE = 2


class TwentyFourPane(Pane):
    def __init__(self, controls: Controls, scene: Scene) -> None:
        super().__init__(controls, scene)
        self.slate = self._new_slate()
        self._left_over = False
        self._typed_at = 0.0

    def update(self, scene: Scene) -> None:
        changed, self.scene = scene.prompt != self.scene.prompt, scene
        if changed:
            self._left_over |= bool(self.slate and self.slate.field.text)
            self.slate = self._new_slate()

    def progress(self) -> str:
        view = self.scene.view
        return (
            f"round {min(view['round'] + (not view['cards']), view['rounds'])} of {view['rounds']}"
        )

    def status(self) -> str:
        view, voice = self.scene.view, self.scene.voice
        if view["seat"] not in view["waiting"]:
            waiting = ", ".join(map(voice.who, view["waiting"]))
            return f"Waiting for {waiting} to {'make 24' if view['cards'] else 'DRAW'}"
        if not view["cards"]:
            return f"Press Enter to DRAW the {'next' if view['round'] else 'first'} cards"
        make = "Make" if voice.me is not None else f"{voice.who(view['seat'])}: make"
        graded = grade(view["cards"]) if self.scene.options["deal"] == "solvable" else 0
        stars = f" {star_marks(graded)}" if graded else ""
        return f"{make} 24 for {sum(values_of(view['cards']))} points{stars}"

    def keys(self) -> list[Key]:
        if self.scene.may("draw"):
            return [Key("Enter", "DRAW", self._draw, ("f3",))]
        if not (self.slate and self.scene.legal):
            return []
        confirm = self.controls.confirm
        give_up = partial(confirm, "Give up this round?", "give up", {"type": "pass"})
        keys = [*self.slate.keys(), Key("F3", "give up", give_up)]
        if self.scene.may("impossible"):
            question = "Say that it is impossible? If it is not, you lose the round."
            keys.append(
                Key(
                    "F5", "impossible", partial(confirm, question, "say so", {"type": "impossible"})
                )
            )
        return keys

    def typed(self, key: str) -> None:
        self._left_over &= monotonic() < self._typed_at + TYPING_PAUSE
        if key == "enter":
            if self._left_over:
                self._left_over = False
                self.controls.tell(Notice("That came too late for its round."))
            elif self.scene.may("draw"):
                self._draw()
            elif self.slate and self.scene.legal:
                self.slate.enter()
            return
        self._typed_at = monotonic()
        if self.slate and not self._left_over:
            self.slate.typed(key)
        elif len(key) == 1 and self.scene.view["round"]:
            self._left_over = True

    def paste(self, text: str) -> None:
        if self.slate:
            self.slate.field.paste(text)

    def draw(self, canvas: Canvas) -> None:
        view, size = self.scene.view, size_for(canvas)
        if self.slate:
            self.slate.draw(canvas)
            return
        cards, words, button = canvas.stack(size.height + 1, 3, 1)
        if view["cards"] or view["last"]:
            draw_cards(cards, size, view["cards"] or view["last"]["cards"])
        else:
            for index in range(4):
                draw_card(cards.middle(4 * size.width), index * size.width, size, BACK)
        if not view["cards"]:
            self._draw_last(words.middle(words.width - 2))
        if self.scene.may("draw"):
            button.centre(0, "   DRAW   ", f"{MARKED} {ACCENT}", self._draw)

    def draw_side(self, canvas: Canvas) -> int:
        view = self.scene.view
        rows = len(view["scores"]) + 4
        inside = canvas.part(height=rows).box("Score")
        self._draw_scores(inside.part(1, 0, inside.width - 2))
        still = view["total"] - sum(view["scores"]) - view["house"]
        inside.write(1, rows - 3, f"{still} still to win", DIM)
        return rows

    def draw_result(self, canvas: Canvas, result: Result) -> None:
        scores, last = canvas.stack(len(result["scores"]) + 1, 2)
        self._draw_scores(scores.middle(min(44, scores.width - 2)))
        self._draw_last(last.middle(last.width - 2))

    def _draw_last(self, canvas: Canvas) -> None:
        view, voice = self.scene.view, self.scene.voice
        if last := view["last"]:
            ours = last["seat"] is not None and voice.me in (last["seat"], None)
            canvas.paragraph(0, how_it_went(last, voice), GOOD if ours else "", centred=True)
        else:
            canvas.paragraph(0, "Use all four cards, each once, with + - × ÷", centred=True)

    def _draw_scores(self, canvas: Canvas) -> None:
        view = self.scene.view
        scores = [*view["scores"], view["house"]]
        widest = min(18, canvas.width // 2)
        names = [*(self.scene.label(seat, widest) for seat in range(len(scores) - 1)), "House"]
        x, full = max(map(width_of, names)) + 1, max(view["total"] / 4, *scores)
        for seat, (name, score) in enumerate(zip(names, scores, strict=True)):
            style = ACCENT if seat == view["seat"] else ""
            canvas.write(0, seat, name, style)
            canvas.write(x, seat, bar(score / full, canvas.width - x - 4, " "), style)
            canvas.right(seat, str(score), BOLD)

    def _new_slate(self) -> Slate | None:
        view, controls = self.scene.view, self.controls
        if self.scene.prompt is None or not view["cards"]:
            return None
        return Slate(view["cards"], self.scene.voice, controls.move, controls.tell)

    def _draw(self) -> None:
        self._left_over = False
        self.controls.move({"type": "draw"})

"""On a shared keyboard: whose hand may be shown, and the cover that hides the others."""

from time import monotonic

from ...app.model import Model
from ...app.session import Session
from .canvas import ACCENT, BOLD, MARKED, Canvas

# The key that ended one turn does not lift the next cover if it bounces or repeats.
REPEAT_SECONDS = 0.6


class Cover:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._lifted_for: Model | None = None
        self._last_key = "", 0.0

    @property
    def hides(self) -> bool:
        return self.session.shared and self.session.model.words.secret_hands

    @property
    def waits_for(self) -> Model | None:
        """The player who must press a key before their hand is shown."""
        in_turn = self.session.in_turn
        if in_turn is not self._lifted_for:
            self._lifted_for = None
        return in_turn if self.hides and not self._lifted_for else None

    def lift(self) -> None:
        self._lifted_for = self.session.in_turn

    def takes(self, key: str) -> bool:
        """Note a key, and say whether it was for the cover."""
        last, at = self._last_key
        self._last_key = key, monotonic()
        if not self.waits_for:
            return False
        if key != last or monotonic() > at + REPEAT_SECONDS:
            self.lift()
        return True

    def draw(self, canvas: Canvas, name: str) -> None:
        words, button = canvas.middle(canvas.width - 2).stack(4, 1)
        y = words.paragraph(0, f"Pass the keyboard to {name}.", BOLD, centred=True)
        words.paragraph(y + 1, "Everyone else, look away.", centred=True)
        button.centre(0, "  Show my cards  ", f"{MARKED} {ACCENT}", self.lift)

"""What takes the keyboard from the game for a moment: a question, the rules, a line of chat."""

from collections.abc import Callable

from .....language import tr
from .....protocol import limits
from ..dialogs.page import Scroller
from ..field import Field
from ..screen import Key


class Aside:
    """Any key that is not its own puts it away, by `close`."""

    def __init__(self, close: Callable[[], None]) -> None:
        self.close = close

    def keys(self) -> list[Key]:
        return [Key("Esc", tr("back to the game"), self.close)]

    def typed(self, key: str) -> None:
        self.close()

    def paste(self, text: str) -> None:
        """For one with a field."""


class Rules(Aside):
    """They are drawn over the table."""

    def __init__(self, close: Callable[[], None]) -> None:
        super().__init__(close)
        self.scroller = Scroller()

    def typed(self, key: str) -> None:
        if not self.scroller.press(key):
            self.close()


class Confirming(Aside):
    def __init__(self, close: Callable[[], None], yes: str, do: Callable[[], object]) -> None:
        super().__init__(close)
        self._yes = yes
        self._do = do

    def keys(self) -> list[Key]:
        return [Key("Y", self._yes, self._confirmed), Key("N", tr("no"), self.close)]

    def _confirmed(self) -> None:
        self.close()
        self._do()


class Chatting(Aside):
    def __init__(self, close: Callable[[], None], say: Callable[[str], None]) -> None:
        super().__init__(close)
        self.field = Field(limits.CHAT_LINE)
        self._say = say

    def keys(self) -> list[Key]:
        back = Key("Esc", tr("back to the game"), self.close, ("esc", "tab"))
        return [Key("Enter", tr("send"), self._send), back]

    def typed(self, key: str) -> None:
        self.field.press(key)

    def paste(self, text: str) -> None:
        self.field.paste(text)

    def _send(self) -> None:
        self.close()
        if self.field.text.strip():
            self._say(self.field.text)

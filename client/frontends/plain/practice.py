"""Practice in lines."""

from ....language import Phrase
from ...games.scene import Misread
from ...games.twenty_four.practice import PracticePresenter
from .lines import Lines

COMMANDS = Phrase("Type an answer like (12/6+4)*4, a step like 12/6, undo, hint, pass or quit.")


async def practise(lines: Lines, shown: PracticePresenter) -> None:
    lines.say(str(COMMANDS))
    while True:
        lines.say(shown.situation())
        while not shown.outcome:
            line = await lines.answer() or "help"
            try:
                lines.say(_reply(shown, line))
            except Misread as problem:
                lines.say(str(problem))
        lines.say(shown.streaks())
        shown.deal()


def _reply(shown: PracticePresenter, line: str) -> str:
    if line.lower() == "help":
        return str(COMMANDS)
    if line.lower() == "hint":
        return shown.hint()
    entered = shown.reader.read(line)
    return entered if isinstance(entered, str) else shown.settle(entered).text

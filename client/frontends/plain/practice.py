"""Practice in lines."""

from ....language import Phrase, tr
from ...games.scene import Misread
from ...games.twenty_four.practice import PracticePresenter
from ...games.typed import command_of
from .lines import Lines

COMMANDS = Phrase("Type an answer like (12/6+4)*4, a step like 12/6, undo, hint, pass or quit.")


async def practise(lines: Lines, shown: PracticePresenter) -> None:
    lines.say(str(COMMANDS), shown.situation())
    # The next hand comes by itself, so one who asks for it does not mean to give it up.
    dealt_unasked = False
    while True:
        line = await lines.answer() or "help"
        word = command_of(line)
        if word == "next" and dealt_unasked:
            lines.say(shown.situation(), tr("That is the next hand. To give it up, type pass."))
            continue
        dealt_unasked &= word in ("help", "?")
        try:
            lines.say(*_reply(shown, line))
        except Misread as problem:
            lines.say(str(problem))
        if shown.outcome:
            shown.deal()
            lines.say(shown.streaks(), shown.situation())
            dealt_unasked = word != "next"


def _reply(shown: PracticePresenter, line: str) -> list[str]:
    match command_of(line):
        case "help" | "?":
            return [str(COMMANDS)]
        case "rules":
            return shown.rules()
        case "look":
            return [shown.situation()]
        case "hint":
            return [shown.hint()]
        case _:
            entered = shown.reader.read(line)
            return [entered if isinstance(entered, str) else shown.settle(entered).text]

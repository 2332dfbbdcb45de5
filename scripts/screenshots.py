"""Play games in a real hall, and save what one player's terminal shows as SVG in docs/."""
# ruff: noqa: E402

import os
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.sax.saxutils import escape

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from pyte.screens import Char

from cardhall.engine.cards import card_values
from cardhall.engine.twenty_four.expression import calculation_steps, evaluate
from cardhall.engine.twenty_four.solver import simplest_way
from support import players
from support.clients import SocketClient, seat_together
from support.programs import Programs
from support.terminal import ENTER, RIGHT, Terminal, cardhall

CELL_WIDTH, CELL_HEIGHT, MARGIN = 10, 20, 12
BACKGROUND = "#16181d"
COLOURS = {"default": "#d7dae0", "brightred": "#ff6b6b", "cyan": "#56d4dd", "green": "#7ee787"}
# Drawn as shapes, because a browser's fonts leave gaps between them.
STROKES = {
    "─": "m0 10h10",
    "│": "m5 0v20",
    "╭": "m5 20v-5q0-5 5-5",
    "╮": "m5 20v-5q0-5-5-5",
    "╰": "m5 0v5q0 5 5 5",
    "╯": "m5 0v5q0 5-5 5",
}
SHADES = {"█": 1, "▒": 0.4, "░": 0.2}


def cell_to_svg(cell: Char, x: int, y: int) -> str:
    colour, box = (
        COLOURS[cell.fg],
        f'x="{x}" y="{y + 1}" width="{CELL_WIDTH}" height="{CELL_HEIGHT - 2}"',
    )
    if cell.data in STROKES:
        return f'<path d="M{x} {y}{STROKES[cell.data]}" stroke="{colour}"/>'
    if cell.data in SHADES:
        return f'<rect {box} fill="{colour}" opacity="{SHADES[cell.data]}"/>'
    background = f'<rect {box} fill="{colour}"/>' if cell.reverse else ""
    style = f'fill="{BACKGROUND if cell.reverse else colour}"' + ' font-weight="bold"' * cell.bold
    text = f'<text x="{x + CELL_WIDTH // 2}" y="{y + 15}" {style}>{escape(cell.data)}</text>'
    return background + (text if cell.data.strip() else "")


def save(terminal: Terminal, name: str) -> None:
    cells = terminal.cells
    width, height = CELL_WIDTH * len(cells[0]) + 2 * MARGIN, CELL_HEIGHT * len(cells) + 2 * MARGIN
    font = 'font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="16"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}"',
        f' {font} text-anchor="middle">',
        "<style>rect{shape-rendering:crispEdges}path{fill:none;stroke-width:1.3}</style>",
        f'<rect width="{width}" height="{height}" rx="8" fill="{BACKGROUND}"/>',
    ]
    for y, row in enumerate(cells):
        top = MARGIN + CELL_HEIGHT * y
        lines.append(
            "".join(cell_to_svg(cell, MARGIN + CELL_WIDTH * x, top) for x, cell in enumerate(row))
        )
    (ROOT / "docs" / f"{name}.svg").write_text("\n".join([*lines, "</svg>\n"]), "utf-8")


def start_game(
    programs: Programs, game: str, bots: int = 1, **options: str
) -> tuple[Terminal, SocketClient]:
    """Seat Ben, who is a scripted client, bots, and Dana, whose terminal is pictured."""
    hall = programs.serve("--title", "Kitchen table", "--seed", "5", "--data", f"hall-{game}")
    ben = programs.client(hall, "Ben")
    code = seat_together([ben], game, start=False, **options)
    dana = cardhall(programs, "join", hall.address, "--name", "Dana", "--room", code)
    dana.wait_for(r"Dana \(you")
    for _ in range(bots):
        ben.ok("add_bot", level="easy")
    ben.ok("start")
    return dana, ben


def picture_quick_match(programs: Programs) -> None:
    dana, ben = start_game(programs, "quick-match")
    for turn in range(3):
        for _ in range(2):
            ben.until(lambda: ben.state["prompt"])
            ben.move()
        if turn < 2:
            players.take_a_turn(dana)
    ben.ok("chat", text="so close!")
    dana.wait_for("(?s)so close!.*D draw  T take")
    save(dana, "quick-match")


def picture_twenty_four(programs: Programs) -> None:
    dana, ben = start_game(programs, "twenty-four", difficulty="medium")
    for number in range(1, 5):
        players.press_draw(dana, number)
        ben.ok("ping")
        ben.act("draw")
        cards = players.cards_to_solve(dana)
        ben.ok("ping")
        if number == 2:
            ben.answer()
        elif number < 4:
            players.type_the_answer(dana)
    steps = calculation_steps(simplest_way(card_values(cards)))
    first, second, _ = (f"{evaluate(left)}{sign}{evaluate(right)}" for left, sign, right in steps)
    dana.press(first + ENTER + second)
    dana.until(lambda text: f"> {second}" in text)
    save(dana, "twenty-four")


def picture_hearts(programs: Programs) -> None:
    dana, ben = start_game(programs, "hearts", bots=2, passing="off")
    for trick in range(3):
        while "←→ choose" not in dana.text:
            ben.ok("ping")
            if ben.state["prompt"]:
                ben.move()
            time.sleep(0.1)
        dana.press(RIGHT)
        dana.wait_for("Enter Play")
        if trick < 2:
            dana.press(ENTER)
            dana.until(lambda text: "←→ choose" not in text)
    save(dana, "hearts")


if __name__ == "__main__":
    with TemporaryDirectory() as home, closing(Programs()) as programs:
        os.environ.update(CARDHALL_HOME=home, CARDHALL_NO_DISCOVERY="1", NO_COLOR="")
        os.chdir(home)
        picture_quick_match(programs)
        picture_twenty_four(programs)
        picture_hearts(programs)

"""Playing by what a terminal shows, as a person would."""

import re

from cardhall.engine.cards import RANKS, SUIT_SYMBOLS, card_values
from cardhall.engine.twenty_four.solver import solve
from support.terminal import ENTER, F3

LETTERS = {symbol: letter for letter, symbol in SUIT_SYMBOLS.items()}
SMALL_CARD = re.compile(r"│(10|[2-9AJQK])([♣♦♥♠]) ?(?=│)")
LARGE_RANK = re.compile(r"│(10|[2-9AJQK]) {3,4}(?=│)")


def drawn_rows(text):
    """Return each row of drawn cards on a screen, as (card, column, line) from left to right."""
    lines, rows = text.split("\n"), []
    for y, line in enumerate(lines[:-1]):
        row = [(m[1] + LETTERS[m[2]], m.start() + 1, y) for m in SMALL_CARD.finditer(line)]
        for m in LARGE_RANK.finditer(line):
            if suit := LETTERS.get(lines[y + 1][m.start() + 3]):
                row.append((m[1] + suit, m.start() + 1, y))
        rows += [row] if row else []
    return rows


def all_cards(text):
    """Return every card that a screen shows, drawn or written."""
    written = re.findall(rf"({'|'.join(RANKS)})([♣♦♥♠])", text)
    drawn = {card for row in drawn_rows(text) for card, *_ in row}
    return drawn | {rank + LETTERS[suit] for rank, suit in written}


def hand_of(text):
    return next((row for row in drawn_rows(text) if len(row) > 3), [])


def take_a_turn(terminal, mouse=False):
    """Play one turn of Quick Match as `normal` would. Return False if the game is over."""
    text = terminal.wait_for(r"D draw  |Game over").string
    if "Game over" in text:
        return False
    suits = [card[-1] for card, *_ in hand_of(text)]
    offer = re.search(r"or take \w+([♣♦♥♠])", text)
    take = offer and suits.count(LETTERS[offer[1]]) == max(map(suits.count, suits))
    if mouse:
        terminal.click("T take" if take else "D draw")
    else:
        terminal.press("t" if take else "d")
    hand = hand_of(terminal.wait_for(r"1-6 discard").string)
    suits = [card[-1] for card, *_ in hand]
    place = min(range(6), key=lambda index: suits.count(suits[index]))
    if mouse:
        terminal.click_at(*hand[place][1:])
    else:
        terminal.press(str(place + 1))
    terminal.until(lambda text: "1-6 discard" not in text and "discard a card" not in text)
    return True


def press_draw(terminal, number, mouse=False):
    terminal.wait_for(rf"(?s)round {number} of.*Enter DRAW")
    if mouse:
        terminal.click(r"   (DRAW)   ")
    else:
        terminal.press(F3 if number % 2 else ENTER)


def cards_to_solve(terminal):
    return [card for card, *_ in hand_of(terminal.wait_for("Enter step").string)]


def type_the_answer(terminal):
    terminal.press(solve(card_values(cards_to_solve(terminal))) + ENTER)


def click_a_step(terminal, left, operator, right):
    """Click two of the numbers that are left, with an operator between them."""
    before = terminal.wait_for(r"left:.*?│")[0]
    terminal.click(rf"left:.*? ({left}) ")
    terminal.click(rf"[│\[] ({re.escape(operator)}) [│\]]")
    terminal.click(rf"left:.*? ({right}) ")
    terminal.until(lambda text: before not in text)


def assert_borders_are_straight(terminal):
    """Check that every row of the screen's boxes has its borders in the same columns."""
    rows, last = terminal.cells, terminal.screen.columns - 1
    lefts = [row[0].data for row in rows]
    top, bottom = lefts.index("╭"), lefts.index("╰")
    assert all(left == "│" for left in lefts[top + 1 : bottom]), terminal.text
    assert all(rows[y][last].data in "╮│╯" for y in range(top, bottom + 1)), terminal.text
    middles = {x for x in range(last) if rows[top][x].data == "╮"}
    for x in middles:
        assert all(rows[y][x].data == "│" for y in range(top + 1, bottom)), terminal.text

"""Two phones, a terminal and a bot at one table, and what the phones get to know."""

import json
import re

import pytest

from cardhall.engine.cards import SUIT_SYMBOLS
from cardhall.engine.registry import GAMES
from cardhall.engine.replay import replay_moves
from cardhall.protocol.deal import seed_of
from support.browser import best_move
from support.players import press_draw, take_a_turn, type_the_answer
from support.terminal import cardhall

SPELT = {"ace": "A", "jack": "J", "queen": "Q", "king": "K"}
SUITS = {symbol: letter for letter, symbol in SUIT_SYMBOLS.items()}


def cards_in(text):
    """As codes, as symbols, or as they are named for a screen reader."""
    named = re.findall(r"(\w+) of (spades|hearts|diamonds|clubs)", text)
    return {
        *re.findall(r'"((?:10|[2-9AJQK])[CDHS])"', text),
        *(rank + SUITS[suit] for rank, suit in re.findall(r"(10|[2-9AJQK])([♣♦♥♠])", text)),
        *(SPELT.get(rank, rank) + suit[0].upper() for rank, suit in named),
    }


def seen_by(tab):
    """For each number of moves made, the cards that this seat has held or seen lying open."""
    proof, room, seat = tab.last("proof"), tab.room, tab.state["view"]["seat"]
    game = GAMES[room["game"]](seed_of(proof["secret"], proof["salts"]), 4, room["options"])

    def open_now():
        return {*game.cards} if game.name == "twenty-four" else {*game.hands[seat], *game.discards}

    seen = [open_now()]
    for _ in replay_moves(game, proof["moves"]):
        seen.append(seen[-1] | open_now())
    return seen


class Spy:
    """Keeps a tab's DOM as it was after each move that the test looked at."""

    def __init__(self, tab):
        self.tab = tab
        self.looks = []

    def look(self):
        html = self.tab.page.content()
        if not self.tab.state["result"]:
            self.looks.append((sum(frame["type"] == "state" for frame in self.tab.heard) - 1, html))

    def assert_nothing_was_hidden(self):
        seen, moves = seen_by(self.tab), -1
        for frame in self.tab.heard:
            moves += frame["type"] == "state"
            if frame.get("result"):
                break
            assert cards_in(json.dumps(frame, ensure_ascii=False)) <= seen[max(moves, 0)], frame
        assert moves == len(seen) - 1
        for moves, html in self.looks:
            assert cards_in(html) <= seen[moves]
        assert any(cards_in(html) for _, html in self.looks)


@pytest.fixture
def table(hall, programs, new_tab):
    def seat_four(title, **options):
        ann = new_tab(hall).come_in("Ann")
        assert ann.page.evaluate("isSecureContext") is False
        ann.make_room(title, **options)
        code = ann.room["room"]
        ben = new_tab(hall, motion="no-preference").come_in("Ben", code.lower())
        ann.sees("li", "Ben")
        terminal = cardhall(programs, "join", hall.address, "--name", "Cy", "--room", code)
        ann.sees("li", "Cy")
        programs.start("bot", hall.address, "--room", code, "--level", "easy", "--name", "Dot")
        ann.sees("li", "Dot")
        ann.press("Start")
        for tab in ann, ben:
            tab.sees(".table")
        return [Spy(ann), Spy(ben)], terminal

    return seat_four


def test_quick_match(table):
    spies, terminal = table("Quick Match")
    ann = spies[0].tab
    while not ann.state["result"]:
        for spy in spies:
            ann.until(lambda spy=spy: spy.tab.state["prompt"] or spy.tab.state["result"])
            while spy.tab.state["prompt"]:
                spy.tab.move()
                spy.look()
        take_a_turn(terminal)
        ann.until(lambda: ann.state["prompt"] or ann.state["result"])
    (winner,) = ann.state["result"]["winners"]
    terminal.wait_for("Game over")
    for seat, spy in enumerate(spies):
        name = ann.state["names"][winner]
        spy.tab.sees(".result", "You win!" if seat == winner else f"{name} wins")
        spy.assert_nothing_was_hidden()


def test_twenty_four(table):
    spies, terminal = table("24 Points", Rounds="3")
    ann, ben = (spy.tab for spy in spies)
    for number, solver in enumerate([ann, ben, terminal], 1):
        press_draw(terminal, number)
        for spy in spies:
            spy.tab.until(lambda spy=spy: best_move(spy.tab.state) == {"type": "draw"})
            spy.look()
            spy.tab.move()
        for spy in spies:
            spy.tab.until(lambda spy=spy: spy.tab.state["view"]["cards"])
            spy.look()
        type_the_answer(terminal) if solver is terminal else solver.move()
        for tab in ann, ben:
            tab.until(lambda tab=tab: not tab.state["view"]["cards"])
    terminal.wait_for("Game over")
    scores = ann.state["result"]["scores"]
    assert [score > 0 for score in scores] == [True, True, True, False]
    for spy in spies:
        spy.tab.sees(".result li", re.compile(rf"Cy\s*{scores[2]}$"))
        spy.assert_nothing_was_hidden()

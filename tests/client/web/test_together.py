"""Phones at a table with other players, and which cards the phones get to know."""

import json
import re

from cardhall.engine.cards import SUIT_SYMBOLS
from cardhall.engine.registry import GAMES
from cardhall.engine.replay import replay_moves
from cardhall.protocol.deal import derive_seed
from support.browser import best_move, play_on
from support.players import press_draw, type_the_answer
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
    game = GAMES[room["game"]](derive_seed(proof["secret"], proof["salts"]), 4, room["options"])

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
        html = self.tab.page.evaluate("document.documentElement.outerHTML")
        if not self.tab.state["result"]:
            self.looks.append((sum(frame["type"] == "state" for frame in self.tab.heard) - 1, html))

    def assert_nothing_was_hidden(self):
        seen, moves = seen_by(self.tab), -1
        for frame in self.tab.heard:
            moves += frame["type"] == "state"
            if frame.get("result"):
                break
            if moves < 0 and "games" in frame:  # rules and pictures name cards, before any deal
                continue
            assert cards_in(json.dumps(frame, ensure_ascii=False)) <= seen[max(moves, 0)], frame
        assert moves == len(seen) - 1
        for moves, html in self.looks:
            assert cards_in(html) <= seen[moves]
        assert any(cards_in(html) for _, html in self.looks)


def phone_with_animations(new_tab, hall, name, code):
    """Unlike the other tabs it animates the cards, and pauses on the last move of a game."""
    tab = new_tab(hall, motion="no-preference")
    tab.page.clock.install()
    tab.come_in(name, code.lower()).speed_up_animations()
    return tab


def skip_the_pause_on_the_last_move(tab):
    tab.until(lambda: tab.state["result"])
    tab.page.clock.fast_forward(2000)


def test_quick_match(hall, programs, new_tab):
    ann, cy, dot = (programs.client(hall, name) for name in ("Ann", "Cy", "Dot"))
    code = ann.ok("create", game="quick-match")["room"]
    ben = phone_with_animations(new_tab, hall, "Ben", code)
    ben.sees(".waiting")
    for other in cy, dot:
        other.ok("join", room=code)
    ann.ok("start")
    ben.sees(".table")
    spy = Spy(ben)

    def look_until_the_end(state):
        spy.look()
        return state["result"]

    play_on([ben, ann, cy, dot], look_until_the_end)
    skip_the_pause_on_the_last_move(ben)
    (winner,) = ben.state["result"]["winners"]
    ben.sees(".result", "You win!" if winner == 1 else f"{ben.state['names'][winner]} wins")
    spy.assert_nothing_was_hidden()


def test_twenty_four_with_two_phones_a_terminal_and_a_bot(hall, programs, new_tab):
    ann = new_tab(hall).come_in("Ann")
    assert ann.page.evaluate("isSecureContext") is False
    ann.make_room("24 Points", Rounds="3")
    code = ann.room["room"]
    terminal = cardhall(programs, "join", hall.address, "--name", "Cy", "--room", code)
    programs.start("bot", hall.address, "--room", code, "--level", "easy", "--name", "Dot")
    ben = phone_with_animations(new_tab, hall, "Ben", code)
    for name in "Ben", "Cy", "Dot":
        ann.sees("li", name)
    ann.press("Start")
    for tab in ann, ben:
        tab.sees(".table")
    spies = [Spy(ann), Spy(ben)]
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
    skip_the_pause_on_the_last_move(ben)
    scores = dict(zip(ann.state["names"], ann.state["result"]["scores"], strict=True))
    assert {name for name, score in scores.items() if score > 0} == {"Ann", "Ben", "Cy"}
    for spy in spies:
        spy.tab.sees(".result li", re.compile(rf"Cy\s*{scores['Cy']}$"))
        spy.assert_nothing_was_hidden()

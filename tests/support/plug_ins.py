"""A tiny game of the kit as text, which a test can break and install."""

from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples/games/thirty_one.py"
TINY = """\
from cardhall.engine.kit import *


class Tiny(CardGame):
    name = "tiny"
    title = Phrase("Tiny")
    aim = Phrase("play the highest card last")
    rules = (Phrase("Each plays three cards."),)
    seat_counts = range(2, 4)
    labels = {"play": Phrase("Play {card}")}
    sentences = {"played": Phrase("{seat} laid {card}")}
    discards = Zone(Phrase("Discards"), seen_by="all", lies="pile")

    def deal(self):
        for hand in self.hand:
            self.draw(hand, 3)

    def moves(self, seat):
        return [{"type": "play", "card": card} for card in self.hand[seat]]

    def play(self, seat, move):
        self.transfer(move["card"], self.hand[seat], self.discards)
        self.say("played", seat=seat, card=move["card"])
        self.scores[seat] = VALUES[move["card"]]
        self.turn = (seat + 1) % self.seats
        if not any(self.hand):
            self.end_hand()
"""


def tiny(old="", new=""):
    """Return the game with one change. A change that has no `old` is added at the end."""
    assert old in TINY
    return TINY.replace(old, new, 1) if old else TINY + new


def install(home, text=TINY, name="tiny.py"):
    (home / "games").mkdir(parents=True, exist_ok=True)
    (path := home / "games" / name).write_text(text, "utf-8")
    return path

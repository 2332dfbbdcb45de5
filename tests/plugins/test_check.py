"""`cardhall check` finds each kind of fault in a small broken game, and names its line."""

import re

import pytest

from cardhall.engine.plugins.check import check_game
from cardhall.engine.plugins.loading import file_source, load_games
from support.plug_ins import TINY, install, tiny

DEAL, PLAY = "def deal(self):", "def play(self, seat, move):"
MOVES = "def moves(self, seat):"


def after(line, added):
    return tiny(line, f"{line}\n        {added}")


def method(header, body):
    return tiny(new=f"\n    def {header}:\n        {body}\n")


# Each with words of the cause, and the text of the line that is named.
FAULTS = {
    "crash": (after(PLAY, "1 / (self.seats - 3)"), "ZeroDivisionError", "1 /"),
    "exit": (after(PLAY, "raise SystemExit"), "SystemExit", "raise"),
    "crash in words": (method("prompt(self, seat)", "self.nope"), "AttributeError", "nope"),
    "crash in a bot": (method("rate(self, seat, move)", "move['x']"), "KeyError", "'x'"),
    "no move": (tiny("if not any(self.hand)", "if False"), "Dead end: seat 0", MOVES),
    "no mover": (method("to_move(self)", "return []"), "Dead end: nobody", "to_move"),
    "no such seat": (tiny("(seat + 1) % self.seats", "seat + 1"), "does not exist", PLAY),
    "endless game": (after(PLAY, "return"), "not over after 5000", PLAY),
    "endless rule of thumb": (
        method("rate(self, seat, move)", "return move['card'] == min(self.hand[seat])").replace(
            PLAY, f"{PLAY}\n        if self.hand[seat][1:] and self.rate(seat, move): return"
        ),
        "rated best",
        "def rate",
    ),
    "endless loop": (after(DEAL, "while self.pile: pass"), "loop is endless", "while"),
    "leak in moves": (
        after(
            MOVES, "if self.pile[-1] < '7': return [{'type': 'play', 'card': self.hand[seat][0]}]"
        ),
        "Leak: the moves",
        MOVES,
    ),
    "leak in a fact": (
        after(PLAY, "self.sums = [sum(map(VALUES.get, hand)) for hand in self.hand]"),
        "can read `self.sums`",
        PLAY,
    ),
    "leak in the deal": (after(DEAL, "self.last = rank_of(self.pile[0])"), "`self.last`", DEAL),
    "leak in an event": (
        tiny('card=move["card"])', 'card=move["card"], next=rank_of(self.pile[-1]))'),
        "nobody has seen",
        PLAY,
    ),
    "leak in a text": (after(DEAL, "self.top = 'top ' + self.pile[-1]"), "within a text", "top"),
    "lost card": (after(PLAY, "list.pop(self.pile)"), "lost or doubled", PLAY),
    "zone appended to": (after(PLAY, "self.discards.append('AS')"), "only with", "append"),
    "zone replaced": (after(DEAL, "self.discards = []"), "is a zone", "= []"),
    "hand replaced": (after(DEAL, "self.hand[0] = []"), "only with", "= []"),
    "unknown field": (tiny('"card": card}', '"card": card, "x": 1}'), "cannot be sent", MOVES),
    "wrong field": (tiny('"card": card}', '"card": card, "seat": 9}'), "cannot be sent", MOVES),
    "no label": (tiny('labels = {"play"', 'labels = {"lay"'), "has no label", "labels"),
    "label with a wrong field": (tiny("Play {card}", "Play {crad}"), "{crad}", "labels"),
    "same label": (
        after(
            MOVES,
            "return [{'type': 'play', 'card': self.hand[seat][0], 'value': n} for n in (1, 2)]",
        ),
        "same label",
        "labels",
    ),
    "no sentence": (tiny('say("played"', 'say("laid"'), "has no 'laid'", "say("),
    "sentence with a wrong field": (tiny("laid {card}", "laid {crad}"), "{crad}", "say("),
    "words that are no Phrase": (method("prompt(self, seat)", "return 'Go'"), "Phrase", "prompt"),
    "note with a wrong field": (
        method("seat_note(self, seat)", "return Phrase('{bid}')"),
        "{bid}",
        "seat_note",
    ),
    "card left out": (method("arrange(self, cards)", "return [cards[1:]]"), "once", "arrange"),
    "shadowing": (after(DEAL, "self.pause = True"), "already in use", "pause"),
    "private fact": (after(DEAL, "self._round = 1"), "cannot see", "_round"),
    "no plain data": (after(DEAL, "self.out = set()"), "only numbers", "set()"),
    "no plain data later": (
        after(DEAL, "self.out = {}; self.out[0] = 1"),
        "`self.out`: A fact",
        DEAL,
    ),
    "score": (tiny('VALUES[move["card"]]', "0.5"), "whole number", PLAY),
    "clue": (method("clues(self, seat)", "yield DECK[:26], 0, 0"), "not 0 to 0", "clues"),
    "random": (after(DEAL, "import random; random.choice(DECK)"), "`random`", "choice"),
    "random in C": (after(PLAY, "import random; random.random()"), "`random`", PLAY),
    "state outside": (
        after(PLAY, "Tiny.age += 1; self.count = Tiny.age"),
        "another game the second time",
        PLAY,
    ),
}


def first_fault(home, text, seeds):
    (rules,) = load_games(file_source(install(home, text)))
    return check_game(rules, seeds)


def test_the_game_that_is_broken_here_has_no_fault_of_its_own(home):
    assert first_fault(home, TINY, range(4)) is None


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[pytest.mark.long] * ("endless" in n)) for n in FAULTS]
)
def test_a_fault_is_found_with_its_line_and_a_seed_that_repeats_it(home, name):
    text, cause, line = FAULTS[name]
    fault = first_fault(home, text, range(1, 11))
    assert cause in fault.message
    assert line in text.splitlines()[int(re.search(r"tiny.py, line (\d+): ", fault.message)[1]) - 1]
    assert first_fault(home, text, [fault.seed]) == fault


def test_the_command_prints_a_fault_and_how_to_repeat_it(home, commands):
    path = install(home, FAULTS["crash"][0])
    run = commands.run("check", path)
    assert run.returncode == 1
    assert run.stdout.splitlines() == [
        f"{path}, line 22: ZeroDivisionError: division by zero",
        "Seats: 3. Options: seconds=0. Moves made: 0.",
        f"To repeat it: cardhall check {path} --seed 1",
    ]


def test_the_command_names_a_broken_catalogue(home, commands):
    install(home, 'msgid "Play {card}"\nmsgstr "Juega {carta}"\n', "tiny.es.po")
    install(home, "nonsense", "tiny.zh.po")
    spanish, chinese = commands.run("check", install(home)).stdout.splitlines()
    assert "tiny.es.po: 'Juega {carta}' has other fields" in spanish
    assert "tiny.zh.po: Syntax error" in chinese


@pytest.mark.long
def test_the_order_of_a_set_is_found_out_in_another_process(home, programs):
    sound = programs.run("check", install(home))
    assert (sound.returncode, sound.stdout) == (0, "Tiny: no fault in 10 games.\n")
    unsorted = after(DEAL, "self.transfer({*self.pile[:9]}, self.pile, self.discards)")
    run = programs.run("check", install(home, unsorted))
    assert run.returncode == 1
    assert "line 14: The same seed and moves gave another game in another process" in run.stdout

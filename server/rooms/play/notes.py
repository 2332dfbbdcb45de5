"""What a game's record holds beside its moves: wrong answers, hints and removals."""

from ....protocol import limits
from ....protocol.text import harmless
from ...links.account import Address
from ...storage.shapes import Hint, Running, WrongAnswer, encode

LONGEST_ANSWER = 200


class Notes:
    __slots__ = ("_stages", "hints", "removals", "wrong_answers")

    def __init__(self, game: Running) -> None:
        self.wrong_answers = game.wrong_answers
        self.hints = game.hints
        self.removals = game.removals
        # By seat: its last prompt that had a hint, and how many it had.
        self._stages: dict[int, tuple[int, int]] = {}

    def add_wrong_answer(self, move: int, seat: int, text: str, reason: str, by: Address) -> bool:
        """Says whether it is kept."""
        most = limits.WRONG_ANSWERS_OVER_BUDGET if by.over_budget else limits.WRONG_ANSWERS_KEPT
        if sum(wrong.seat == seat for wrong in self.wrong_answers) >= most:
            return False
        self.wrong_answers.append(WrongAnswer(move, seat, harmless(text[:LONGEST_ANSWER]), reason))
        by.store(len(encode(self.wrong_answers[-1])))
        return True

    def add_hint(self, move: int, seat: int, prompt: int, stages: int) -> int:
        """The stage to give, from 1. The last one may be asked for again, and is no new hint."""
        last_prompt, given = self._stages.get(seat, (None, 0))
        given = given if last_prompt == prompt else 0
        if given < stages:
            self._stages[seat] = prompt, given + 1
            if Hint(move, seat) not in self.hints:
                self.hints.append(Hint(move, seat))
        return min(given + 1, stages)

    def roll_back(self, moves_made: int) -> None:
        self.wrong_answers = [wrong for wrong in self.wrong_answers if wrong.move <= moves_made]
        self.hints = [hint for hint in self.hints if hint.move <= moves_made]
        self._stages.clear()

"""24 Points in words."""

import unicodedata
from typing import ClassVar

from ....engine.cards import values_of
from ....engine.game import Action, Event, Options, Result, Round, View
from ....engine.twenty_four import judge
from ....engine.twenty_four.answers.steps import StepError, Work
from ....engine.twenty_four.rules import TwentyFour
from ....engine.twenty_four.solving.hardness import stars
from ....engine.twenty_four.solving.solver import solvable
from ....engine.twenty_four.types import CLOCKS
from ..words import Misread, Setting, Voice, Words, spent


def grade(cards: list[str]) -> int:
    """A hand's stars, or 0 if it is impossible: not to be shown while that is the question."""
    values = values_of(cards)
    return stars(values) if solvable(values) else 0


def star_marks(graded: int) -> str:
    return "★" * graded + "☆" * (3 - graded)


def scores_of(table: View | Result, voice: Voice) -> str:
    seats = [f"{voice.who(seat)} {score}" for seat, score in enumerate(table["scores"])]
    return f"Score: {', '.join(seats)}, house {table['house']}."


def how_it_went(last: Event, voice: Voice) -> str:
    solution = last.get("solution") and voice.tidy(last["solution"])
    if last.get("seat") is None:
        missed = f"missed {solution}" if solution else "it was impossible"
        return f"The house took {last['points']}: {missed}"
    how = f"with {solution}" if solution else "for seeing that it was impossible"
    return f"{voice.who(last['seat'])} took {last['points']} {how}"


class TwentyFourWords(Words):
    game = TwentyFour
    aim = "make 24 from four cards"
    rules: ClassVar = [
        "Make 24 from all four cards, each once, with + - * / and brackets. A is 1, J 11, Q 12 and"
        " K 13. Fractions on the way are fine.",
        "Give a whole answer, like (12/6+4)*4, or go a step at a time: 12/6, then 2+4, then 6*4."
        " A wrong answer costs nothing.",
        "Who makes 24 scores the sum of the cards. If all give up, the house does. The highest"
        " score wins; alone, beat the house.",
    ]
    commands = "draw, an answer like (12/6+4)*4, a step like 12/6, undo, pass, impossible"
    offered: ClassVar = {
        "difficulty": Setting(
            "Difficulty",
            {word: f"{clock} s a round" if clock else "no clock" for word, clock in CLOCKS.items()},
        ),
        "mode": Setting("Mode", {"race": "all solve at once", "turns": "one player at a time"}),
        "deal": Setting(
            "Deal", {"solvable": "every round can be solved", "any": "some rounds are impossible"}
        ),
        "rounds": Setting(
            "Rounds", {13: "the whole deck", 10: "shorter", 5: "short", 3: "a taste"}
        ),
        "top": Setting("Top card", {13: "ace to king", 10: "no court cards"}),
        "seconds": Setting("Clock", {0: "no clock", 30: "half a minute", 120: "two minutes"}),
    }
    asked_first = "difficulty"
    on_one_keyboard: ClassVar = {"mode": "turns"}

    def __init__(self, view: View, voice: Voice) -> None:
        super().__init__(view, voice)
        self.work = Work(values_of(view["cards"]))

    def read(self, text: str) -> Action | str:
        word = unicodedata.normalize("NFKC", text).strip().lower()
        word = "pass" if word.replace(" ", "") in ("giveup", "skip", "next") else word
        if word in ("draw", "pass", "impossible"):
            return {"type": word}
        if not self.view["cards"]:
            raise Misread("There are no cards on the table: draw first.")
        if word == "undo":
            if not self.work.undo():
                raise Misread("There is no step to undo.")
            return self._left()
        try:
            answer = self.work.enter(text)
        except StepError as problem:
            # A whole answer is the hall's to refuse, so that it is in the record.
            verdict = judge(text, values_of(self.view["cards"]))
            if verdict.reason in ("not_24", "divide_by_zero", "ambiguous"):
                return {"type": "answer", "text": text}
            raise Misread(str(problem)) from None
        if answer is None:
            return f"{self.voice.tidy(self.work.lines[-1])}. {self._left()}"
        self.work.undo()  # so that the last step can be made again if the hall does not get it
        return {"type": "answer", "text": answer}

    def _left(self) -> str:
        return f"Left: {' '.join(map(str, self.work.numbers))}"

    @staticmethod
    def to_move(view: View) -> list[int]:
        return view["waiting"]

    @staticmethod
    def settings(options: Options) -> str:
        seconds, difficulty = options["seconds"], options["difficulty"]
        clock = f"{seconds} s" if seconds else "no clock"
        parts = [options["mode"], difficulty if CLOCKS.get(difficulty) == seconds else clock]
        parts += ["any deal"] if options["deal"] == "any" else []
        parts += ["no court cards"] if options["top"] < 13 else []
        rounds = options["rounds"]
        parts += [f"{rounds} round{'s' * (rounds > 1)}"] if rounds < 13 else []
        return ", ".join(parts)

    @staticmethod
    def told(event: Event, voice: Voice) -> str:
        match event:
            case {"type": "dealt", "cards": cards}:
                return f"Dealt {voice.cards(cards)}"
            case {"type": "passed", "seat": seat, "away": True}:
                return f"A stand-in passed for {voice.names[seat]}"
            case {"type": "passed", "seat": seat}:
                return f"{voice.who(seat)} gave up"
            case {"type": "timed_out", "seat": seat}:
                return f"{voice.who(seat)} ran out of time"
            case {"type": "round_over"}:
                return how_it_went(event, voice)
            case _:
                return ""

    @staticmethod
    def remark(view: View, action: Action) -> str:
        wrong = action["type"] == "impossible" and solvable(values_of(view["cards"]))
        return "It was not impossible, so that was a pass" if wrong else ""

    @staticmethod
    def situation(view: View, legal: list[Action], voice: Voice) -> list[str]:
        if not (cards := view["cards"]):
            coming = f"Round {view['round'] + 1} of {view['rounds']} is next"
            return [scores_of(view, voice), f"{coming}: type draw." if legal else f"{coming}."]
        values = values_of(cards)
        graded = grade(cards) if legal and {"type": "impossible"} not in legal else 0
        worth = f"{sum(values)} points" + (f", {graded} of 3 stars" if graded else "")
        ask = "Make" if view["seat"] in (voice.me, None) else f"{voice.who(view['seat'])}, make"
        return [
            f"Round {view['round']} of {view['rounds']}: {voice.cards(cards)} ({worth}).",
            f"{ask} 24 from {' '.join(map(str, values))}.",
        ]

    @staticmethod
    def outcome(result: Result, voice: Voice) -> str:
        if result["winners"]:
            best = result["scores"][result["winners"][0]]
            return f"Game over: {voice.wins(result['winners'])} with {best} points!"
        tie = result["reason"] == "tie"
        return f"Game over: {'a tie with the house' if tie else 'the house wins'}."

    @staticmethod
    def standings(result: Result, voice: Voice) -> list[str]:
        return [scores_of(result, voice)]

    @staticmethod
    def uncovered(views: list[View], voice: Voice) -> list[str]:
        table = views[0]
        cards = voice.cards(table["cards"]) or "waiting for DRAW"
        return [f"Round {table['round']} of {table['rounds']}: {cards}", scores_of(table, voice)]

    @staticmethod
    def review(rounds: list[Round], voice: Voice) -> list[str]:
        lines: list[str] = []
        for number, each in enumerate(rounds, 1):
            graded = grade(each.cards)
            shown = "★" * graded if voice.symbols or not graded else f"({graded} of 3 stars)"
            lines.append(f"Round {number}: {voice.cards(each.cards)}  {shown}".rstrip())
            for seat, effort in enumerate(each.efforts):
                time = f" after {spent(effort.seconds)}" if effort.outcome != "no turn" else ""
                answer = f": {voice.tidy(effort.answer)}" if effort.answer else ""
                lines.append(f"   {voice.who(seat)}: {effort.outcome}{time}{answer}")
            if not any(effort.answer for effort in each.efforts):
                lines.append(f"   Missed: {voice.tidy(each.solution) or 'it was impossible'}")
        return lines

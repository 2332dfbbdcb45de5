"""A scene of 24 Points: the round, its cards, the scores, and the moves on offer."""

from functools import cached_property
from typing import ClassVar, NamedTuple

from ....engine.cards import values_of
from ....engine.twenty_four.rules import TwentyFour
from ....engine.twenty_four.solving.solver import solvable
from ....engine.twenty_four.types import Action, Event, Options, Result, View
from ....language import Phrase, listing, tr
from ..presenter import GamePresenter
from ..scene import Line, Offer, Sitter
from ..voice import Voice
from . import words
from .reader import Reader
from .settings import TERMS, departures, is_for_children, pace, term

SIGNS = {"add-subtract": "+ -", "no-division": "+ - ×"}


class Score(NamedTuple):
    """`share` is the length of its bar, from 0 to 1."""

    sitter: Sitter
    points: int
    share: float
    mine: bool


class TwentyFourPresenter(GamePresenter[Action, View, Event, Options, Result]):
    game = TwentyFour
    commands = Phrase("draw, an answer like (12/6+4)*4, a step like 12/6, undo, pass, impossible")
    terms: ClassVar = {word: each.inside for word, each in TERMS.items()}
    option_notes: ClassVar = {
        "difficulty": Phrase("It only sets the clock. The cards are as hard at every level.")
    }
    asked_first = "difficulty"
    on_one_keyboard: ClassVar = {"mode": "turns"}
    needs_company = ("mode",)

    told = staticmethod(words.told)
    outcome = staticmethod(words.outcome)

    @cached_property
    def reader(self) -> Reader:
        return Reader(self.view["cards"], self.voice)

    @property
    def solving(self) -> bool:
        """Whether this player is at work on the cards."""
        return self.scene.prompt is not None and bool(self.view["cards"])

    @property
    def begun(self) -> bool:
        return self.view["round"] > 0

    def cards(self) -> list[str]:
        """This round's, or the last round's until the next is drawn."""
        last = self.view["last"]
        return self.view["cards"] or (last["cards"] if last else [])

    def caption(self) -> Line:
        """What there is to say between rounds."""
        if self.view["cards"]:
            return Line("")
        if not (last := self.view["last"]):
            signs = SIGNS.get(self.view.get("operations", ""), "+ - × ÷")
            return Line(tr("Use all four cards, each once, with {signs}", signs=signs))
        ours = last["seat"] is not None and self.voice.me in (last["seat"], None)
        return Line(words.how_it_went(last, self.voice), "good" if ours else "plain")

    def scores(self) -> list[Score]:
        """The house's is the last."""
        view = self.view
        points = [*view["scores"], view["house"]]
        sitters = [*map(self.scene.sitter, range(len(view["scores"])))]
        sitters.append(Sitter(tr("House")))
        full = max(view["total"] / 4, *points)
        return [
            Score(sitter, score, score / full, seat == view["seat"])
            for seat, (sitter, score) in enumerate(zip(sitters, points, strict=True))
        ]

    def still_to_win(self) -> str:
        won = sum(self.view["scores"]) + self.view["house"]
        return tr("{points} still to win", points=self.view["total"] - won)

    def offers(self) -> dict[str, Offer[Action]]:
        """By the type of their action. An answer is typed instead."""
        claim = tr("Say that it is impossible? If it is not, you lose the round.")
        known: list[Offer[Action]] = [
            Offer({"type": "draw"}, tr("DRAW")),
            Offer({"type": "pass"}, tr("give up"), tr("Give up this round?"), tr("give up")),
            Offer({"type": "impossible"}, tr("impossible"), claim, tr("say so")),
        ]
        return {offer.action["type"]: offer for offer in known if offer.action in self.scene.legal}

    def progress(self) -> str:
        view = self.view
        number = min(view["round"] + (not view["cards"]), view["rounds"])
        return tr("round {number} of {rounds}", number=number, rounds=view["rounds"])

    def status(self) -> str:
        view, cards = self.view, self.view["cards"]
        if (seat := view["seat"]) is None or seat not in view["waiting"]:
            names = listing(map(self.voice.who, view["waiting"]))
            if cards:
                return tr("Waiting for {names} to make 24", names=names)
            return tr("Waiting for {names} to DRAW", names=names)
        if not cards:
            if self.begun:
                return tr("Press Enter to DRAW the next cards")
            return tr("Press Enter to DRAW the first cards")
        points, name = sum(values_of(cards)), self.voice.names[seat]
        if seat == self.voice.me:
            task = tr("Make 24 for {points} points", points=points)
        else:
            task = tr("{name}: make 24 for {points} points", name=name, points=points)
        return f"{task} {words.star_marks(stars)}" if (stars := self._stars) else task

    def situation(self) -> list[str]:
        view, voice, deciding = self.view, self.voice, bool(self.scene.legal)
        if not (cards := view["cards"]):
            coming = {"number": view["round"] + 1, "rounds": view["rounds"]}
            if deciding:
                ask = tr("Round {number} of {rounds} is next: type draw.", **coming)
            else:
                ask = tr("Round {number} of {rounds} is next.", **coming)
            return [words.scores_of(view, voice), ask]
        dealt = {
            "number": view["round"],
            "rounds": view["rounds"],
            "cards": voice.cards(cards),
            "points": sum(values_of(cards)),
        }
        if deciding and (stars := self._stars):
            title = tr(
                "Round {number} of {rounds}: {cards} ({points} points, {stars} of 3 stars).",
                stars=stars,
                **dealt,
            )
        else:
            title = tr("Round {number} of {rounds}: {cards} ({points} points).", **dealt)
        values = words.values_in(cards)
        if (seat := view["seat"]) is None or seat == voice.me:
            return [title, tr("Make 24 from {values}.", values=values)]
        return [title, tr("{name}, make 24 from {values}.", name=voice.names[seat], values=values)]

    def read(self, text: str) -> Action | str:
        return self.reader.read(text)

    def remark(self, action: Action) -> str:
        wrong = action["type"] == "impossible" and solvable(values_of(self.view["cards"]))
        return tr("It was not impossible, so that was a pass") if wrong else ""

    @staticmethod
    def to_move(view: View) -> list[int]:
        return view["waiting"]

    @staticmethod
    def names_mover(event: Event) -> bool:
        return event["type"] in ("timed_out", "passed")

    @classmethod
    def setting_parts(cls, options: Options, opening: bool, alone: bool) -> list[str]:
        mode = [] if alone else [term(options["mode"], opening)]
        if is_for_children(options):
            children = tr("For young children") if opening and alone else tr("for young children")
            return [*mode, children]
        return [*mode, pace(options, opening and alone), *departures(options)]

    @staticmethod
    def standings(result: Result, voice: Voice) -> list[str]:
        return [words.scores_of(result, voice)]

    @staticmethod
    def rivals(result: Result) -> list[str]:
        return [tr("house {points}", points=result["house"])] if len(result["scores"]) == 1 else []

    @classmethod
    def uncovered(cls, views: list[View], options: Options, voice: Voice) -> list[str]:
        view, last = views[0], views[0]["last"]
        if cards := view["cards"] or (last and last["cards"]):
            number, rounds, shown = view["round"], view["rounds"], voice.cards(cards)
            title = tr(
                "Round {number} of {rounds}: {cards}", number=number, rounds=rounds, cards=shown
            )
        else:
            title = tr("Round {number} of {rounds} is next.", number=1, rounds=view["rounds"])
        return [title, words.scores_of(view, voice)]

    @property
    def _stars(self) -> int:
        """None are shown where their lack would give away that a hand is impossible."""
        if "stars" in self.view:
            return self.view["stars"] or 0
        return words.grade(self.view["cards"]) if self.scene.options["deal"] == "solvable" else 0

"""24 Points as a player sees it: the round, the scores, the options, and what has happened."""

from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from ....engine.cards import card_values
from ....engine.twenty_four.difficulty import stars
from ....engine.twenty_four.rules import TwentyFour
from ....engine.twenty_four.solver import solvable
from ....engine.twenty_four.types import CLOCKS, Action, Event, LastRound, Options, Result, View
from ....language import Phrase, join_and, join_commas, tr, tr_count
from ..presenter import Formatter, GamePresenter, Line, Offer, SeatLabel
from .reader import Reader

# JOINED


def grade(cards: list[str]) -> int:
    """A hand's stars, or 0 if it is impossible: not to be shown while that is the question."""
    values = card_values(cards)
    return stars(values) if solvable(values) else 0


def star_marks(graded: int) -> str:
    return "★" * graded + "☆" * (3 - graded)


def values_in(cards: list[str]) -> str:
    return " ".join(map(str, card_values(cards)))


def scores_of(table: View | Result, voice: Formatter) -> str:
    seats = join_commas(f"{voice.who(seat)} {score}" for seat, score in enumerate(table["scores"]))
    return tr("Score: {seats}, house {house}.", seats=seats, house=table["house"])


def how_it_went(last: LastRound, voice: Formatter) -> str:
    seat, points = last.get("seat"), last["points"]
    way = voice.arithmetic(last.get("solution") or "")
    if seat is None:
        if way:
            return tr("The house took {points}: missed {solution}", points=points, solution=way)
        return tr("The house took {points}: it was impossible", points=points)
    if seat == voice.me:
        if way:
            return tr("You took {points} with {solution}", points=points, solution=way)
        return tr("You took {points} for seeing that it was impossible", points=points)
    name = voice.names[seat]
    if way:
        return tr("{name} took {points} with {solution}", name=name, points=points, solution=way)
    return tr("{name} took {points} for seeing that it was impossible", name=name, points=points)


def told(event: Event, voice: Formatter) -> str:
    match event:
        case {"type": "dealt", "cards": cards}:
            return tr("Dealt {cards}", cards=voice.cards(cards))
        case {"type": "passed", "seat": seat}:
            name = voice.names[seat]
            if event.get("away"):
                return tr("A stand-in passed for {name}", name=name)
            return tr("You gave up") if seat == voice.me else tr("{name} gave up", name=name)
        case {"type": "timed_out", "seat": seat}:
            return voice.timed_out(seat)
        case {"type": "round_over"}:
            return how_it_went(event, voice)
        case _:
            return ""


def outcome(result: Result, voice: Formatter) -> str:
    if not (winners := result["winners"]):
        tie = result["reason"] == "tie"
        return tr("Game over: a tie with the house.") if tie else tr("Game over: the house wins.")
    points = result["scores"][winners[0]]
    if winners == [voice.me]:
        return tr("Game over: You win with {points} points!", points=points)
    return tr_count(
        "Game over: {names} wins with {points} points!",
        "Game over: {names} win with {points} points!",
        len(winners),
        names=join_and(map(voice.who, winners)),
        points=points,
    )


# JOINED


class Term(NamedTuple):
    """A word as it is inside a line, and as it is at the start of one."""

    inside: Phrase
    opening: Phrase


TERMS = {
    "easy": Term(Phrase("easy"), Phrase("Easy")),
    "medium": Term(Phrase("medium"), Phrase("Medium")),
    "hard": Term(Phrase("hard"), Phrase("Hard")),
    "race": Term(Phrase("race"), Phrase("Race")),
    "turns": Term(Phrase("turns"), Phrase("Turns")),
    "solvable": Term(Phrase("solvable"), Phrase("Solvable")),
    "any": Term(Phrase("any"), Phrase("Any")),
}
OPERATIONS = {"add-subtract": Phrase("add and subtract"), "no-division": Phrase("no division")}


def term(word: str, opening: bool) -> str:
    return str(TERMS[word].opening if opening else TERMS[word].inside)


def is_for_children(options: Any) -> bool:
    return all(
        options.get(name) == value for name, value in TwentyFour.presets["children"].options.items()
    )


def departures(options: Options) -> list[str]:
    """How the deal differs from the usual one."""
    parts: list[str] = []
    if options["deal"] == "any":
        parts.append(tr("any deal"))
    if options["top"] < 13:
        parts.append(tr("no court cards"))
    if options["rounds"] < 13:
        parts.append(tr_count("{count} round", "{count} rounds", options["rounds"]))
    if operations := OPERATIONS.get(options.get("operations", "")):
        parts.append(str(operations))
    if isinstance(stars := options.get("stars"), int):
        parts.append(tr_count("{count} star", "{count} stars", stars))
    elif stars == "rising":
        parts.append(tr("rising stars"))
    return parts


def pace(options: Options, opening: bool) -> str:
    seconds, difficulty = options["seconds"], options["difficulty"]
    if CLOCKS.get(difficulty) == seconds:
        word = term(difficulty, opening)
        return word if seconds else tr("{difficulty}: no clock", difficulty=word)
    if seconds:
        return tr("{seconds} s", seconds=seconds)
    return tr("No clock") if opening else tr("no clock")


# JOINED

SIGNS = {"add-subtract": "+ -", "no-division": "+ - ×"}


class Score(NamedTuple):
    """`share` is the length of its bar, from 0 to 1."""

    sitter: SeatLabel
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

    told = staticmethod(told)
    outcome = staticmethod(outcome)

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
        return Line(how_it_went(last, self.voice), "good" if ours else "plain")

    def scores(self) -> list[Score]:
        """The house's is the last."""
        view = self.view
        points = [*view["scores"], view["house"]]
        sitters = [*map(self.scene.sitter, range(len(view["scores"])))]
        sitters.append(SeatLabel(tr("House")))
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
            names = join_commas(map(self.voice.who, view["waiting"]))
            if cards:
                return tr("Waiting for {names} to make 24", names=names)
            return tr("Waiting for {names} to DRAW", names=names)
        if not cards:
            if self.begun:
                return tr("Press Enter to DRAW the next cards")
            return tr("Press Enter to DRAW the first cards")
        points, name = sum(card_values(cards)), self.voice.names[seat]
        if seat == self.voice.me:
            task = tr("Make 24 for {points} points", points=points)
        else:
            task = tr("{name}: make 24 for {points} points", name=name, points=points)
        return f"{task} {star_marks(stars)}" if (stars := self._stars) else task

    def situation(self) -> list[str]:
        view, voice, deciding = self.view, self.voice, bool(self.scene.legal)
        if not (cards := view["cards"]):
            coming = {"number": view["round"] + 1, "rounds": view["rounds"]}
            if deciding:
                ask = tr("Round {number} of {rounds} is next: type draw.", **coming)
            else:
                ask = tr("Round {number} of {rounds} is next.", **coming)
            return [scores_of(view, voice), ask]
        dealt = {
            "number": view["round"],
            "rounds": view["rounds"],
            "cards": voice.cards(cards),
            "points": sum(card_values(cards)),
        }
        if deciding and (stars := self._stars):
            title = tr(
                "Round {number} of {rounds}: {cards} ({points} points, {stars} of 3 stars).",
                stars=stars,
                **dealt,
            )
        else:
            title = tr("Round {number} of {rounds}: {cards} ({points} points).", **dealt)
        values = values_in(cards)
        if (seat := view["seat"]) is None or seat == voice.me:
            return [title, tr("Make 24 from {values}.", values=values)]
        return [title, tr("{name}, make 24 from {values}.", name=voice.names[seat], values=values)]

    def read(self, text: str) -> Action | str:
        return self.reader.read(text)

    def remark(self, action: Action) -> str:
        wrong = action["type"] == "impossible" and solvable(card_values(self.view["cards"]))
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
    def standings(result: Result, voice: Formatter) -> list[str]:
        return [scores_of(result, voice)]

    @staticmethod
    def rivals(result: Result) -> list[str]:
        return [tr("house {points}", points=result["house"])] if len(result["scores"]) == 1 else []

    @classmethod
    def uncovered(cls, views: list[View], options: Options, voice: Formatter) -> list[str]:
        view, last = views[0], views[0]["last"]
        if cards := view["cards"] or (last and last["cards"]):
            number, rounds, shown = view["round"], view["rounds"], voice.cards(cards)
            title = tr(
                "Round {number} of {rounds}: {cards}", number=number, rounds=rounds, cards=shown
            )
        else:
            title = tr("Round {number} of {rounds} is next.", number=1, rounds=view["rounds"])
        return [title, scores_of(view, voice)]

    @property
    def _stars(self) -> int:
        """None are shown where their lack would give away that a hand is impossible."""
        if "stars" in self.view:
            return self.view["stars"] or 0
        return grade(self.view["cards"]) if self.scene.options["deal"] == "solvable" else 0

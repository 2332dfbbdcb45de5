"""The presenter of 24 Points: its rounds, scores, options and events."""

from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from ....engine.cards import card_values
from ....engine.twenty_four.difficulty import stars
from ....engine.twenty_four.rules import TwentyFour
from ....engine.twenty_four.solver import solvable
from ....engine.twenty_four.types import CLOCKS, Action, Event, LastRound, Options, Result, View
from ....language import Phrase, join_and, join_commas, tr, tr_count
from ..presenter import AvailableMove, Formatter, GamePresenter, Line, SeatLabel
from .answer_parser import AnswerParser


class _Wording(NamedTuple):
    """A word as it is written in mid-line, and at the start of a line."""

    inline: Phrase
    capitalised: Phrase


WORDINGS = {
    "easy": _Wording(Phrase("easy"), Phrase("Easy")),
    "medium": _Wording(Phrase("medium"), Phrase("Medium")),
    "hard": _Wording(Phrase("hard"), Phrase("Hard")),
    "race": _Wording(Phrase("race"), Phrase("Race")),
    "turns": _Wording(Phrase("turns"), Phrase("Turns")),
    "solvable": _Wording(Phrase("solvable"), Phrase("Solvable")),
    "any": _Wording(Phrase("any"), Phrase("Any")),
}
OPERATION_NAMES = {"add-subtract": Phrase("add and subtract"), "no-division": Phrase("no division")}

OPERATOR_SIGNS = {"add-subtract": "+ -", "no-division": "+ - ×"}


class Score(NamedTuple):
    """A row of the score table. `fraction` is the length of its bar, from 0 to 1."""

    seat_label: SeatLabel
    points: int
    fraction: float
    mine: bool


class TwentyFourPresenter(GamePresenter[Action, View, Event, Options, Result]):
    game = TwentyFour
    move_help = Phrase("draw, an answer like (12/6+4)*4, a step like 12/6, undo, pass, impossible")
    inline_labels: ClassVar = {word: wording.inline for word, wording in WORDINGS.items()}
    option_notes: ClassVar = {
        "difficulty": Phrase("It only sets the clock. The cards are as hard at every level.")
    }
    main_option = "difficulty"
    shared_keyboard_options: ClassVar = {"mode": "turns"}
    multiplayer_options = ("mode",)

    @cached_property
    def parser(self) -> AnswerParser:
        return AnswerParser(self.view["cards"], self.formatter)

    @property
    def solving(self) -> bool:
        """Whether there are cards that this player has to solve."""
        return self.seat_view.prompt is not None and bool(self.view["cards"])

    @property
    def has_begun(self) -> bool:
        return self.view["round"] > 0

    def cards(self) -> list[str]:
        """Return this round's cards, or the last round's until the next are drawn."""
        last = None if self._is_held_back else self.view["last"]
        return self.view["cards"] or (last["cards"] if last else [])

    def caption(self) -> Line:
        """Return the line to show below the cards between rounds."""
        if self.view["cards"]:
            return Line("")
        if self._is_held_back:
            return Line(self.status(), "strong")
        if not (last := self.view["last"]):
            signs = OPERATOR_SIGNS.get(self.view.get("operations", ""), "+ - × ÷")
            return Line(tr("Use all four cards, each once, with {signs}", signs=signs))
        ours = last["seat"] is not None and self.formatter.own_seat in (last["seat"], None)
        return Line(_describe_round(last, self.formatter), "good" if ours else "plain")

    def scores(self) -> list[Score]:
        """Return each seat's score, and then the house's."""
        view = self.view
        points = [*view["scores"], view["house"]]
        seat_labels = [*map(self.seat_view.seat_label, range(len(view["scores"])))]
        seat_labels.append(SeatLabel(tr("House")))
        longest_bar = max(view["total"] / 4, *points)
        return [
            Score(seat_label, score, score / longest_bar, seat == view["seat"])
            for seat, (seat_label, score) in enumerate(zip(seat_labels, points, strict=True))
        ]

    def still_to_win(self) -> str:
        won = sum(self.view["scores"]) + self.view["house"]
        return tr("{points} still to win", points=self.view["total"] - won)

    def available_moves(self) -> dict[str, AvailableMove[Action]]:
        """Return the legal moves by action type, except the answer, which is typed."""
        claim = tr("Say that it is impossible? If it is not, you lose the round.")
        moves: list[AvailableMove[Action]] = [
            AvailableMove({"type": "draw"}, tr("DRAW")),
            AvailableMove(
                {"type": "pass"}, tr("give up"), tr("Give up this round?"), tr("give up")
            ),
            AvailableMove({"type": "impossible"}, tr("impossible"), claim, tr("say so")),
        ]
        return {move.action["type"]: move for move in moves if move.action in self.seat_view.legal}

    def progress(self) -> str:
        view = self.view
        number = min(view["round"] + (not view["cards"] and not self._is_held_back), view["rounds"])
        return tr("round {number} of {rounds}", number=number, rounds=view["rounds"])

    def status(self) -> str:
        view, cards = self.view, self.view["cards"]
        if (seat := view["seat"]) is None or seat not in view["waiting"]:
            names = join_commas(map(self.formatter.name_of, view["waiting"]))
            if self._is_held_back:
                return tr("Head start for {names}", names=names)
            if cards:
                return tr("Waiting for {names} to make 24", names=names)
            return tr("Waiting for {names} to DRAW", names=names)
        if not cards:
            if self.has_begun:
                return tr("Press Enter to DRAW the next cards")
            return tr("Press Enter to DRAW the first cards")
        points, name = sum(card_values(cards)), self.formatter.names[seat]
        if seat == self.formatter.own_seat:
            task = tr("Make 24 for {points} points", points=points)
        else:
            task = tr("{name}: make 24 for {points} points", name=name, points=points)
        task = f"{task} {star_marks(stars)}" if (stars := self._stars) else task
        return tr("Head start! {task}", task=task) if view.get("head_start") else task

    def situation_lines(self) -> list[str]:
        view, formatter, deciding = self.view, self.formatter, bool(self.seat_view.legal)
        if self._is_held_back:
            return [self.status()]
        if not (cards := view["cards"]):
            next_round = {"number": view["round"] + 1, "rounds": view["rounds"]}
            if deciding:
                instruction = tr("Round {number} of {rounds} is next: type draw.", **next_round)
            else:
                instruction = tr("Round {number} of {rounds} is next.", **next_round)
            return [_score_line(view, formatter), instruction]
        fields = {
            "number": view["round"],
            "rounds": view["rounds"],
            "cards": formatter.cards(cards),
            "points": sum(card_values(cards)),
        }
        if deciding and (stars := self._stars):
            title = tr(
                "Round {number} of {rounds}: {cards} ({points} points, {stars} of 3 stars).",
                stars=stars,
                **fields,
            )
        else:
            title = tr("Round {number} of {rounds}: {cards} ({points} points).", **fields)
        values = format_values(cards)
        title = tr("Head start! {task}", task=title) if view.get("head_start") else title
        if (seat := view["seat"]) is None or seat == formatter.own_seat:
            return [title, tr("Make 24 from {values}.", values=values)]
        return [
            title,
            tr("{name}, make 24 from {values}.", name=formatter.names[seat], values=values),
        ]

    def parse_move(self, text: str) -> Action | str:
        return self.parser.parse(text)

    def remark_on(self, action: Action) -> str:
        wrong = action["type"] == "impossible" and solvable(card_values(self.view["cards"]))
        return tr("It was not impossible, so that was a pass") if wrong else ""

    @staticmethod
    def seats_to_move(view: View) -> list[int]:
        return view["waiting"]

    @staticmethod
    def describe_event(event: Event, formatter: Formatter) -> str:
        match event:
            case {"type": "dealt", "cards": cards, "seats": seats} if formatter.own_seat is None:
                names = join_and(formatter.names[seat] for seat in seats if seat is not None)
                return tr("Dealt {cards} to {names}", cards=formatter.cards(cards), names=names)
            case {"type": "dealt", "cards": cards}:
                return tr("Dealt {cards}", cards=formatter.cards(cards))
            case {"type": "passed", "seat": seat}:
                name = formatter.names[seat]
                if event.get("away"):
                    return tr("A stand-in passed for {name}", name=name)
                if seat == formatter.own_seat:
                    return tr("You gave up")
                return tr("{name} gave up", name=name)
            case {"type": "timed_out", "seat": seat}:
                return formatter.timed_out(seat)
            case {"type": "round_over"}:
                return _describe_round(event, formatter)
            case _:
                return ""

    @classmethod
    def outcome(cls, result: Result, formatter: Formatter) -> str:
        if not (winners := TwentyFour.winners(result)):
            if len(result["scores"]) > 1:
                return tr("Game over: nobody wins.")
            if result["reason"] == "tie":
                return tr("Game over: a tie with the house.")
            return tr("Game over: the house wins.")
        points = result["scores"][winners[0]]
        if winners == [formatter.own_seat]:
            return tr("Game over: You win with {points} points!", points=points)
        return tr_count(
            "Game over: {names} wins with {points} points!",
            "Game over: {names} win with {points} points!",
            len(winners),
            names=join_and(map(formatter.name_of, winners)),
            points=points,
        )

    @staticmethod
    def says_who_moved(event: Event) -> bool:
        return event["type"] in ("timed_out", "passed")

    @classmethod
    def setting_parts(cls, options: Options, capitalised: bool, alone: bool) -> list[str]:
        mode = [] if alone else [_wording(options["mode"], capitalised)]
        if _is_for_children(options):
            if capitalised and alone:
                return [tr("For young children")]
            return [*mode, tr("for young children")]
        return [*mode, _clock_setting(options, capitalised and alone), *_unusual_settings(options)]

    @staticmethod
    def standings(result: Result, formatter: Formatter) -> list[str]:
        return [_score_line(result, formatter)]

    @staticmethod
    def unseated_rivals(result: Result) -> list[str]:
        return [tr("house {points}", points=result["house"])] if len(result["scores"]) == 1 else []

    @classmethod
    def replay_lines(cls, views: list[View], options: Options, formatter: Formatter) -> list[str]:
        view = next((view for view in views if view["cards"]), views[0])
        last = view["last"]
        if cards := view["cards"] or (last and last["cards"]):
            number, rounds, shown = view["round"], view["rounds"], formatter.cards(cards)
            title = tr(
                "Round {number} of {rounds}: {cards}", number=number, rounds=rounds, cards=shown
            )
        else:
            title = tr("Round {number} of {rounds} is next.", number=1, rounds=view["rounds"])
        return [title, _score_line(view, formatter)]

    @property
    def _is_held_back(self) -> bool:
        """Whether another seat has the cards, and this one must wait for them."""
        return bool(self.view.get("head_start")) and not self.view["cards"]

    @property
    def _stars(self) -> int:
        """The stars to show: 0 wherever a lack of stars would reveal an impossible hand."""
        if "stars" in self.view:
            return self.view["stars"] or 0
        if self.seat_view.options["deal"] == "solvable":
            return _count_stars(self.view["cards"])
        return 0


def _count_stars(cards: list[str]) -> int:
    """Return a hand's stars, or 0 if it is impossible."""
    values = card_values(cards)
    return stars(values) if solvable(values) else 0


def star_marks(count: int) -> str:
    return "★" * count + "☆" * (3 - count)


def format_values(cards: list[str]) -> str:
    return " ".join(map(str, card_values(cards)))


def _score_line(table: View | Result, formatter: Formatter) -> str:
    seats = join_commas(
        f"{formatter.name_of(seat)} {score}" for seat, score in enumerate(table["scores"])
    )
    return tr("Score: {seats}, house {house}.", seats=seats, house=table["house"])


def _describe_round(last: LastRound, formatter: Formatter) -> str:
    seat, points = last.get("seat"), last["points"]
    solution = formatter.arithmetic(last.get("solution") or "")
    if seat is None:
        if solution:
            return tr(
                "The house took {points}: missed {solution}", points=points, solution=solution
            )
        return tr("The house took {points}: it was impossible", points=points)
    if seat == formatter.own_seat:
        if solution:
            return tr("You took {points} with {solution}", points=points, solution=solution)
        return tr("You took {points} for seeing that it was impossible", points=points)
    name = formatter.names[seat]
    if solution:
        return tr(
            "{name} took {points} with {solution}", name=name, points=points, solution=solution
        )
    return tr("{name} took {points} for seeing that it was impossible", name=name, points=points)


def _wording(word: str, capitalised: bool) -> str:
    return str(WORDINGS[word].capitalised if capitalised else WORDINGS[word].inline)


def _is_for_children(options: Any) -> bool:
    return all(
        options.get(name) == value for name, value in TwentyFour.presets["children"].options.items()
    )


def _unusual_settings(options: Options) -> list[str]:
    """Describe the options of the deal that differ from their defaults."""
    parts: list[str] = []
    if options["deal"] == "any":
        parts.append(tr("any deal"))
    if options["top"] < 13:
        parts.append(tr("no court cards"))
    if options["rounds"] < 13:
        parts.append(tr_count("{count} round", "{count} rounds", options["rounds"]))
    if operations := OPERATION_NAMES.get(options.get("operations", "")):
        parts.append(str(operations))
    if isinstance(stars := options.get("stars"), int):
        parts.append(tr_count("{count} star", "{count} stars", stars))
    elif stars == "rising":
        parts.append(tr("rising stars"))
    return parts


def _clock_setting(options: Options, capitalised: bool) -> str:
    seconds, difficulty = options["seconds"], options["difficulty"]
    if CLOCKS.get(difficulty) == seconds:
        word = _wording(difficulty, capitalised)
        return word if seconds else tr("{difficulty}: no clock", difficulty=word)
    if seconds:
        return tr("{seconds} s", seconds=seconds)
    return tr("No clock") if capitalised else tr("no clock")

"""The rules of 24 Points."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, ClassVar

from ...language import Phrase, tr
from ..cards import Notation, card_values
from ..game import Game, GameTypes, Mover, Refused, Round, RoundHeading, Step, Timer
from ..options import BadOption, Preset
from . import bots, chosen, coach
from .answers import TRY_REASONS, judge
from .dealing import deal, stars_for_hand, uses_graded_hands
from .solver import solvable, solve
from .steps import read_lines
from .tokens import normalise_answer
from .types import CLOCKS, Action, Event, LastRound, Options, Result, View

# Once one seat has asked for the next cards, the others have this long to do so.
DRAW_SECONDS = 5
# In a race without a clock, the time for the last seat in a round after a person has passed.
LAST_SOLVER_SECONDS = 60


class TwentyFour(Game[Action, View, Event, Options, Result]):
    name = "twenty-four"
    title = Phrase("24 Points")
    nicknames = ("24",)
    aim = Phrase("make 24 from four cards")
    rules = (
        Phrase(
            "Make 24 from all four cards, each once, with + - * / and brackets. A is 1, J 11, Q 12"
            " and K 13. Fractions on the way are fine."
        ),
        Phrase(
            "Give a whole answer, like (12/6+4)*4, or go a step at a time: 12/6, then 2+4, then"
            " 6*4. A wrong answer costs nothing."
        ),
        Phrase(
            "Who makes 24 scores the sum of the cards. If all give up, the house does. The highest"
            " score wins; alone, beat the house."
        ),
    )
    types = GameTypes(Action, View, Event, Options, Result)
    rules_version = 4
    older_versions = (1, 2, 3)
    presets: ClassVar = {
        "children": Preset(
            Phrase("For young children"),
            Phrase("easy sums with + and -, no court cards, no clock"),
            {"operations": "add-subtract", "stars": 1, "top": 10, "rounds": 5, "seconds": 0},
        )
    }
    daily: ClassVar = {"rounds": 5, "stars": "rising"}
    bests_option = "difficulty"
    seat_counts = range(1, 5)
    extra_seats = 4
    age, minutes = 8, 10
    checked_view_keys = ("round", "cards", "scores", "house", "total")
    formalities = ("draw",)
    answers = ("answer",)
    hand_rules = chosen.HAND_RULES

    fallback = staticmethod(bots.fallback)
    plan = staticmethod(bots.plan)
    bot_delay = staticmethod(bots.bot_delay)
    hints = staticmethod(coach.hints)
    describe_effort = staticmethod(coach.describe_effort)

    def __init__(self, seed: str, seats: int, options: Options) -> None:
        self.options = options
        self.hands = deal(seed, options)
        self.total = sum(sum(card_values(hand)) for hand in self.hands)
        self.round = 0
        self.cards: list[str] = []  # empty between rounds
        self.scores = [0] * seats
        self.house = 0  # the points of the rounds that nobody solved
        # Between rounds, the seats that have yet to draw. In a round, those that have not passed,
        # in the order of their turns.
        self.remaining = list(range(seats))
        self.head_starts: list[int] = options.get("head_starts", [])
        # In a round, the seats that do not see the cards until another's head start is over.
        self.held_back: list[int] = []
        self.person_passed = False
        self.last: LastRound | None = None
        self.result = None

    @classmethod
    def version_for(cls, options: Options) -> int:
        if "head_starts" in options:
            return 4
        return 3 if "hands" in options else 2 if uses_graded_hands(options) else 1

    @staticmethod
    def allows_head_start(options: Options) -> bool:
        return options["mode"] == "race"

    @staticmethod
    def resolve_options(options: Any) -> Options:
        if options["seconds"] is None:
            options["seconds"] = CLOCKS[options["difficulty"]]
        if options["rounds"] is None:
            options["rounds"] = options["top"]
        if uses_graded_hands(options) and options["deal"] == "any":
            name = "operations" if "operations" in options else "stars"
            raise BadOption(
                lambda names: tr(
                    "{setting} deals only hands that can be solved, so it does not go"
                    " with {other}.",
                    setting=names.setting(name, options[name]),
                    other=names.setting("deal", "any"),
                )
            )
        if options["rounds"] > options["top"] and not uses_graded_hands(options):
            raise BadOption(
                lambda names: tr(
                    "{option}: without court cards there are cards for 10 rounds at most.",
                    option=names.option("rounds"),
                )
            )
        return options

    @staticmethod
    def parse_action(action: Mapping[str, Any]) -> Action:
        match action:
            case {"type": "draw"}:
                return {"type": "draw"}
            case {"type": "pass"}:
                return {"type": "pass"}
            case {"type": "impossible"}:
                return {"type": "impossible"}
            case {"type": "answer", "text": str(text)}:
                return {"type": "answer", "text": normalise_answer(text)}
            case {"type": "answer"}:
                message = tr("An answer needs its text, such as (12/6+4)*4.")
            case _:
                message = tr("The moves of 24 Points are draw, answer, pass and impossible.")
        raise Refused("illegal_move", message)

    @staticmethod
    def read(view: View, lines: Sequence[str]) -> dict[str, Any]:
        if not view["cards"]:
            raise Refused("illegal_move", tr("There are no cards on the table: DRAW first."))
        return read_lines(card_values(view["cards"]), lines)

    @property
    def waiting(self) -> list[int]:
        """The seats that may act now."""
        if self.held_back:
            return [seat for seat in self.remaining if seat not in self.held_back]
        one_at_a_time = self.cards and self.options["mode"] == "turns"
        return self.remaining[:1] if one_at_a_time else self.remaining.copy()

    def play(self, seat: int, action: Action, by: Mover = "person") -> list[Event]:
        if seat not in self.waiting:
            raise Refused("not_your_turn", tr("It is not your turn."))
        kind = action["type"]
        if not self.cards:
            if kind != "draw":
                raise Refused("illegal_move", tr("There are no cards on the table: DRAW first."))
            return self._draw(seat)
        if kind == "draw":
            raise Refused("illegal_move", tr("The cards are on the table: answer, or pass."))
        if action["type"] == "answer":
            text = action.get("text", "")
            verdict = judge(text, card_values(self.cards))
            if verdict.reason != "correct":
                tried = text if verdict.reason in TRY_REASONS else ""
                raise Refused("wrong_answer", verdict.message, verdict.reason, tried)
            return [self._end_round(seat, verdict.expression)]
        if kind == "impossible":
            if self.options["deal"] != "any":
                raise Refused("illegal_move", tr("At this table every round can be solved."))
            if not solvable(card_values(self.cards)):
                return [self._end_round(seat, None)]
        if self.held_back and by == "clock":  # it is the head start that has run out, not the round
            return [self._show_cards_to_next()]
        # A mistaken claim that the hand is impossible counts as a pass.
        return self._pass(seat, by)

    def _draw(self, seat: int) -> list[Event]:
        self.remaining.remove(seat)
        if self.remaining:
            return []
        seats = len(self.scores)
        first = self._starting_seat() if self.options["mode"] == "turns" else 0
        self.remaining = [(first + offset) % seats for offset in range(seats)]
        self.cards = self.hands[self.round]
        self.round += 1
        self.person_passed = False
        if self.head_starts:
            self.held_back = self.remaining.copy()
            return [self._show_cards_to_next()]
        return [{"type": "dealt", "cards": self.cards.copy()}]

    def _show_cards_to_next(self) -> Event:
        """Let in those held back who have the longest head start. Watchers come with the last."""
        longest = max(self.head_starts[seat] for seat in self.held_back)
        seats = [seat for seat in self.held_back if self.head_starts[seat] == longest]
        self.held_back = [seat for seat in self.held_back if seat not in seats]
        watchers = [] if self.held_back else [None]
        return {"type": "dealt", "cards": self.cards.copy(), "seats": [*seats, *watchers]}

    def _starting_seat(self) -> int:
        """Return who tries first: each seat in turn, then the lowest score in leftover rounds."""
        seats = len(self.scores)
        if self.round < len(self.hands) - len(self.hands) % seats:
            return self.round % seats
        return self.scores.index(min(self.scores))

    def _pass(self, seat: int, by: Mover) -> list[Event]:
        self.remaining.remove(seat)
        self.person_passed |= by == "person"
        events: list[Event]
        if by == "clock":
            events = [{"type": "timed_out", "seat": seat}]
        elif by == "stand_in":
            events = [{"type": "passed", "seat": seat, "away": True}]
        else:
            events = [{"type": "passed", "seat": seat}]
        if not self.remaining:
            solution = solve(card_values(self.cards), self.options.get("operations", "all"))
            events.append(self._end_round(None, solution))
        elif not self.waiting:
            events.append(self._show_cards_to_next())
        return events

    def _end_round(self, seat: int | None, solution: str | None) -> Event:
        """Give the round's points to `seat`, or to the house if it is None."""
        points = sum(card_values(self.cards))
        if seat is None:
            self.house += points
        else:
            self.scores[seat] += points
        self.last = {"cards": self.cards, "seat": seat, "points": points, "solution": solution}
        self.cards, self.held_back = [], []
        self.remaining = list(range(len(self.scores)))
        if self.round == len(self.hands):
            self._end_game()
        return {"type": "round_over", **self.last, "cards": self.last["cards"].copy()}

    def _end_game(self) -> None:
        best = max(self.scores)
        winners = [seat for seat, score in enumerate(self.scores) if score == best]
        reason = "score"
        if len(self.scores) == 1 and best <= self.house:
            winners, reason = [], "tie" if best == self.house else "house"
        self.remaining = []
        self.result = {
            "winners": winners,
            "reason": reason,
            "scores": self.scores.copy(),
            "house": self.house,
        }

    def decisions(self) -> dict[int, Hashable]:
        return dict.fromkeys(self.waiting, (self.round, bool(self.cards)))

    def legal(self, seat: int) -> list[Action]:
        if seat not in self.waiting:
            return []
        if not self.cards:
            return [{"type": "draw"}]
        claims: list[Action] = [{"type": "impossible"}] if self.options["deal"] == "any" else []
        return [{"type": "answer"}, {"type": "pass"}, *claims]

    def timer(self) -> Timer | None:
        if not self.cards:
            someone_drew = 0 < len(self.remaining) < len(self.scores)
            return Timer(("draw", self.round), DRAW_SECONDS) if someone_drew else None
        if self.held_back:
            longest = max(self.head_starts[seat] for seat in self.held_back)
            lead = min(seconds for seconds in self.head_starts if seconds > longest) - longest
            return Timer(("head start", self.round, longest), lead)
        seconds = self.options["seconds"]
        if self.options["mode"] == "turns":
            return Timer((self.round, self.remaining[0]), seconds) if seconds else None
        if not seconds and self.person_passed and len(self.remaining) == 1:
            seconds = LAST_SOLVER_SECONDS
        return Timer(self.round, seconds) if seconds else None

    def view(self, seat: int | None) -> View:
        # Where hands may be impossible, showing stars would reveal which ones are.
        show_stars = self.cards and self.options["deal"] == "solvable"
        view: View = {
            "game": "twenty-four",
            "seat": seat,
            "round": self.round,
            "rounds": len(self.hands),
            "total": self.total,
            "cards": self.cards.copy(),
            "stars": stars_for_hand(card_values(self.cards), self.options) if show_stars else None,
            "scores": self.scores.copy(),
            "house": self.house,
            "waiting": self.waiting,
            "last": self.last and {**self.last, "cards": self.last["cards"].copy()},
        }
        if "operations" in self.options:
            view["operations"] = self.options["operations"]
        if self.held_back:
            view["head_start"] = True
            if seat is None or seat in self.held_back:
                view["cards"], view["stars"] = [], None
        return view

    @staticmethod
    def events_for(seat: int | None, events: list[Event]) -> list[Event]:
        return [event for event in events if "seats" not in event or seat in event["seats"]]

    @staticmethod
    def waits_for_people(view: View) -> bool:
        return not view["cards"] and len(view["waiting"]) == len(view["scores"])

    @staticmethod
    def winners(result: Result) -> list[int]:
        return result["winners"] if any(result["scores"]) else []

    @staticmethod
    def final_scores(result: Result) -> list[int]:
        return result["scores"]

    @staticmethod
    def is_flawless(result: Result) -> bool:
        return not result["house"]

    def rounds(self, steps: Iterable[Step[Event]]) -> Iterable[Round]:
        return coach.summarise_rounds(steps, len(self.scores), self.options)

    def describe_round(self, number: int, played: Round, notation: Notation) -> RoundHeading:
        return coach.describe_round(number, played, self.options, notation)

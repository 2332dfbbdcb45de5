"""`CardGame`, which the author of a game subclasses."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Protocol

from ...language import Phrase
from ..cards import DECK, sort_by_suit
from ..options import Option
from .types import Move
from .zones import Cards, SeatZone, Zone, declared_zones, empty_zone


class Observer(Protocol):
    """Is told what a game does: a `Journal` in a real game, and a `Playout` in a bot's head."""

    def shuffle(self, cards: Cards, /) -> None: ...
    def transfer(self, cards: list[str], source: Cards, target: Cards, shown: bool) -> None: ...
    def reveal(self, cards: Cards) -> None: ...
    def say(self, kind: str, fields: dict[str, Any]) -> None: ...
    def pause(self) -> None: ...
    def end_hand(self, reason: str | None) -> None: ...


class CardGame(ABC):
    """The rules and the words of a card game. docs/making-a-game.md is its manual.

    Cards lie in zones. Every other attribute that the game sets is a fact, which all may know.

    The methods for words and bots are called on a copy that is built from one seat's view, with
    the hidden cards dealt anew. So they cannot give a card away.
    """

    name: ClassVar[str]
    title: ClassVar[Phrase]
    aim: ClassVar[Phrase]
    rules: ClassVar[tuple[Phrase, ...]]
    seat_counts: ClassVar[range]
    # For the lobby: the youngest age that it suits, and how long a game takes.
    age: ClassVar[int] = 8
    minutes: ClassVar[int] = 10
    # Up to five cards, as its picture in the lobby.
    emblem: ClassVar[tuple[str, ...]] = ()
    # Increase it when the same seed and moves would play differently.
    version: ClassVar[int] = 1
    deck: ClassVar[Sequence[str]] = DECK
    aces_high: ClassVar[bool] = False
    low_wins: ClassVar[bool] = False
    # For a game of several hands: at which scores it can end, or else after how many hands. The
    # usual choice comes first.
    targets: ClassVar[tuple[int, ...]] = ()
    deals: ClassVar[tuple[int, ...]] = ()
    own_options: ClassVar[Mapping[str, Option]] = {}
    # By a move's type, and by an event's. Each is filled in with that move's or event's fields.
    labels: ClassVar[Mapping[str, Phrase]]
    sentences: ClassVar[Mapping[str, Phrase]] = {}

    hand = SeatZone(Phrase("In hand"), seen_by="owner", lies="hand")
    pile = Zone(Phrase("Pile"), seen_by="nobody", lies="pile", tap="draw")

    def __init__(self, seats: int, options: Mapping[str, Any], observer: Observer) -> None:
        self._observer = observer
        self.seats = seats
        self.options = options
        self.scores = [0] * seats
        self.hands_played = 0
        self.turn = 0
        for name, kind in declared_zones(type(self)).items():
            if isinstance(kind, SeatZone):
                setattr(self, name, [empty_zone(kind, seat) for seat in range(seats)])
            else:
                setattr(self, name, empty_zone(kind, None))

    # The rules.

    @abstractmethod
    def deal(self) -> None:
        """Start a hand. The whole deck is in `pile`, shuffled, and `turn` is the seat to begin."""

    def to_move(self) -> Iterable[int]:
        """Return the seats that may move now."""
        return (self.turn,)

    @abstractmethod
    def moves(self, seat: int) -> list[Move]:
        """Return the legal moves of a seat that is to move. There must be at least one."""

    @abstractmethod
    def play(self, seat: int, move: Move) -> None:
        """Make a move, which is one of `moves`."""

    # What the rules can do.

    def transfer(
        self, cards: str | Iterable[str], source: Cards, target: Cards, shown: bool = False
    ) -> None:
        """Put a card, or several, on top of `target`. If `shown`, everyone sees them on the way."""
        cards = [cards] if isinstance(cards, str) else [*cards]
        self._observer.transfer(cards, source, target, shown)

    def draw(self, target: Cards, count: int = 1) -> list[str]:
        """Move cards from the top of `pile`, as far as it lasts, and return them."""
        cards = self.pile[: -count - 1 : -1]
        self._observer.transfer(cards, self.pile, target, False)
        return cards

    def reveal(self, cards: Cards) -> None:
        """Turn a zone face up for everyone, until the next deal."""
        self._observer.reveal(cards)

    def shuffle(self, cards: Cards) -> None:
        self._observer.shuffle(cards)

    def say(self, kind: str, /, **fields: Any) -> None:
        """Announce an event of `sentences`. A card in it is hidden from whoever has not seen it."""
        self._observer.say(kind, fields)

    def pause(self) -> None:
        """Let the players look at the table as it is now, before the rest of this move."""
        self._observer.pause()

    def end_hand(self) -> None:
        """End the hand after this move. In a game of one hand, that is the end of the game."""
        self._observer.end_hand(None)

    def end_game(self, reason: str = "score") -> None:
        """End the game after this move, whatever the target. `reason` is a word for programs."""
        self._observer.end_hand(reason)

    # The words. All have defaults.

    def prompt(self, seat: int) -> Phrase:
        """Tell a seat that is to move what to do."""
        return Phrase("Your turn")

    def label(self, move: Move) -> Phrase:
        return self.labels[move["type"]]

    def why_not(self, seat: int, card: str) -> Phrase:
        """Say why a card in the seat's hand is in none of its moves."""
        return Phrase("That card cannot be played now.")

    def notes(self) -> list[Phrase]:
        """Return what the table shows besides the cards, such as the suit to follow."""
        return []

    def seat_note(self, seat: int) -> Phrase | None:
        """Return a few words that everyone sees at a seat, such as its bid."""
        return None

    def caption(self, cards: Cards) -> Phrase | None:
        """Return a remark on a zone. Only those who know all its cards are shown it."""
        return None

    def arrange(self, cards: Cards) -> list[list[str]]:
        """Return the cards of a hand or a row in the order in which to show them, in groups."""
        if cards.zone.lies != "hand":
            return [cards[:]]
        return [sort_by_suit(cards, self.aces_high)]

    # For bots. Both have defaults.

    def rate(self, seat: int, move: Move) -> float:
        """The rule of thumb: say how good a legal move looks. Higher is better."""
        return 0

    def clues(self, seat: int) -> Iterable[tuple[Collection[str], int, int]]:
        """Say what the moves so far give away about a seat's hand.

        Each clue is some cards, and the fewest and the most of them that the hand can have.
        """
        return ()


def has_several_hands(game: CardGame | type[CardGame]) -> bool:
    return bool(game.targets or game.deals)

"""Finding the move that a typed line means, in a game of which only the legal moves are known.

A line is split into words, and a move fits if it accounts for each of them: as its type, a word of
its label, one of its cards, or its rank, suit, seat or value. The order does not matter.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ....engine.cards import RANKS, SUIT_SYMBOLS, parse_card
from ....engine.kit.types import Move
from ....language import Phrase, join_or, tr, tr_count
from ..presenter import Formatter, InvalidInput
from ..typed_input import normalise_word, parse_command, strip_accents, to_latin_keys
from .wording import SUIT_NAMES

# More moves than this are never listed.
MAX_LISTED = 40
# A list of more moves than this is only given when it is asked for.
MAX_OFFERED = 8

_RANK_NAMES = Phrase("ace, two, three, four, five, six, seven, eight, nine, ten, jack, queen, king")
_FILLERS = Phrase("the, of, for, and, to, please")
_CHINESE = "\u3040-\u9fff"


class Offer(NamedTuple):
    """A legal move as the table offers it: by picking its `cards`, or on its `zone`."""

    action: Move
    label: str
    cards: frozenset[str]
    zone: str | None


class Word(NamedTuple):
    """A typed word, and all that it may stand for."""

    text: str
    card: str | None
    rank: str | None
    suit: str | None


class MoveReader:
    """Reads the lines that are typed for one prompt. A line may complete the one before."""

    def __init__(
        self, offers: list[Offer], hand: list[str], why_not: dict[str, str], formatter: Formatter
    ) -> None:
        self._offers, self._hand, self._why_not = offers, hand, why_not
        self._formatter = formatter
        self._names = [*map(_plain, formatter.names)]
        self._ranks = _vocabulary(_RANK_NAMES, RANKS) | {rank.lower(): rank for rank in RANKS}
        self._suits = {
            word: suit
            for suit, name in SUIT_NAMES.items()
            for word in (suit.lower(), SUIT_SYMBOLS[suit], name.template, _plain(str(name)))
        }
        self._fillers = {*_split_list(_FILLERS.template), *_split_list(str(_FILLERS))}
        # Names may have spaces, and Chinese has none between its words.
        whole = sorted({*self._names, *self._suits, *self._ranks} - {""}, key=len, reverse=True)
        letter = f"[^\\W{_CHINESE}]"
        known = "|".join(
            re.escape(word) if _is_chinese(word) else f"{re.escape(word)}(?!{letter}|[♣♦♥♠])"
            for word in whole
        )
        self._pattern = re.compile(f"{known}|{letter}+[♣♦♥♠]?|[{_CHINESE}♣♦♥♠]")
        self._begun: list[Word] = []
        self._listed: set[int] = set()

    def numbered(self, offers: list[Offer]) -> list[str]:
        """List moves with numbers, which can then be typed for them."""
        listed = {n: offer for n, offer in enumerate(self._offers, 1) if offer in offers}
        self._listed |= listed.keys()
        return [f"{number} {offer.label}" for number, offer in listed.items()]

    @property
    def has_numbers(self) -> bool:
        """Whether a number may be a move's rank or value, so that moves are better not numbered."""
        return any({"rank", "value"} & offer.action.keys() for offer in self._offers)

    def read(self, line: str) -> Move | str:
        """Return the move, or what is missing from it. Raise `InvalidInput` if none fits."""
        words, begun, self._begun = self._split(line), self._begun, []
        if offer := self._by_number(words):
            return offer.action
        if begun and words and not self._fitting(words, exactly=True):
            words = begun + words if self._fitting(begun + words) else words
        if not (fitting := self._fitting(words)):
            raise InvalidInput(self._objection(words))
        if len(meant := self._fitting(words, exactly=True) or fitting) == 1:
            return meant[0].action
        self._begun = words
        return self._question(meant, words)

    def is_move(self, line: str) -> bool:
        """Return whether a line that looks like a command of the room is a move."""
        words = self._split(line)
        return bool(self._fitting(words, exactly=True)) or (
            len(words) > 1 and any(self._is_named(offer, words) for offer in self._fitting(words))
        )

    def _split(self, line: str) -> list[Word]:
        words: list[Word] = []
        for text in self._pattern.findall(_plain(line)):
            word = self._word(text)
            before = words[-2:-1] if words and words[-1].text in self._fillers else []
            last = before[0] if before and word.suit else words[-1] if words else None
            if last and (card := self._card_of(last, word)):  # "7 of hearts", or 红桃7
                words[words.index(last) :] = [Word(card.lower(), card, None, None)]
            else:
                words.append(word)
        return words

    def _word(self, text: str) -> Word:
        latin = to_latin_keys(text)
        forms = (
            latin,
            latin.removesuffix("s"),
            latin.removesuffix("es"),
            f"{latin}s",
            f"{latin}es",
        )
        rank = next((self._ranks[form] for form in forms[:3] if form in self._ranks), None)
        suit = next((self._suits[form] for form in forms if form in self._suits), None)
        card = parse_card(latin)
        # "7s" is a card rather than sevens, but "as" is also the Spanish for an ace.
        return Word(text, card, rank if not card or latin in self._ranks else None, suit)

    def _card_of(self, first: Word, second: Word) -> str | None:
        if first.text in self._names or second.text in self._names:
            return None
        if first.rank and second.suit:
            card = first.rank + second.suit
        elif first.suit and second.rank and _is_chinese(first.text):
            card = second.rank + first.suit
        else:
            return None
        is_two_fields = any({"rank", "suit"} <= offer.action.keys() for offer in self._offers)
        return None if is_two_fields else card

    def _by_number(self, words: list[Word]) -> Offer | None:
        """A number that is also a rank or a value means a move only once they have been listed."""
        if len(words) != 1 or not (text := words[0].text).isdecimal() or len(text) > 4:
            return None
        number, is_plain = int(text), not (words[0].rank or self.has_numbers)
        is_meant = number in self._listed or (is_plain and 1 <= number <= len(self._offers))
        return self._offers[number - 1] if is_meant else None

    def _fitting(self, words: list[Word], exactly: bool = False) -> list[Offer]:
        fitting = [
            offer
            for offer in self._offers
            if all(word.text in self._fillers or self._explains(offer, word) for word in words)
            and any(self._explains(offer, word) for word in words)
        ]
        if not exactly:
            return fitting
        fitting = [offer for offer in fitting if self._is_spelt_out(offer, words)]
        # "discard 5d" also fits "Discard 5♦ and knock".
        return [offer for offer in fitting if self._is_named(offer, words)] or fitting

    def _explains(self, offer: Offer, word: Word) -> bool:
        if word.card in offer.cards or any(_fields_given(offer, word, self._names)):
            return True
        # A card may be given by its rank alone, or by its suit unless the move names one.
        suit = None if {"rank", "suit"} & offer.action.keys() else word.suit
        if any(word.rank == card[:-1] or suit == card[-1] for card in offer.cards):
            return True
        kind = offer.action["type"]
        if kind in (word.text, parse_command(word.text)):
            return True
        if len(word.text) == 1 and not (word.rank or offer.cards):  # "d" for draw
            return kind.startswith(to_latin_keys(word.text)) or word.text in self._label_words(
                offer
            )
        return word.text in self._label_words(offer)

    def _label_words(self, offer: Offer) -> list[str]:
        return self._pattern.findall(_plain(offer.label))

    def _is_spelt_out(self, offer: Offer, words: list[Word]) -> bool:
        """Return whether the words give all the move's fields, or name it if it has none."""
        given = {field for word in words for field in _fields_given(offer, word, self._names)}
        action = offer.action
        if "rank" not in action and not offer.cards <= {word.card for word in words}:
            return False
        if len(action) == 1:
            return self._is_named(offer, words)
        return given >= action.keys() - {"type", "card", "cards"}

    def _is_named(self, offer: Offer, words: list[Word]) -> bool:
        """Return whether the words have the move's type, or every word of its label."""
        typed = {word.text for word in words}
        if offer.action["type"] in {*typed, *map(parse_command, typed)}:
            return True
        label = [*map(self._word, self._label_words(offer))]
        return (
            typed
            >= {
                word.text
                for word in label
                if not (word.card or word.suit or word.rank or word.text in self._names)
            }
            - self._fillers
        )

    def _question(self, fitting: list[Offer], words: list[Word]) -> str:
        cards = [*dict.fromkeys(word.card for word in words if word.card)]
        missing = {len(offer.action.get("cards", ())) - len(cards) for offer in fitting}
        if len(missing) == 1 and (count := missing.pop()) > 0:
            self._begun = [word for word in words if word.card or not (word.rank or word.suit)]
            return tr_count("Add {count} more card.", "Add {count} more cards.", count)
        if len(fitting) <= MAX_OFFERED:
            labels = [each.label for each in fitting] if self.has_numbers else self.numbered(fitting)
            return tr("Which one: {moves}?", moves=join_or(labels))
        return tr("That fits several moves. Type more, as in: {move}", move=fitting[0].label)

    def _objection(self, words: list[Word]) -> str:
        by_rank = any("rank" in offer.action for offer in self._offers)
        for word in words:
            if any(self._explains(offer, word) for offer in self._offers):
                continue
            held = [card for card in self._hand if word.card == card or word.rank == card[:-1]]
            if held and held[0] in self._why_not:
                return self._why_not[held[0]]
            if not held and (word.card or word.rank) and word.text not in self._fillers:
                name = self._formatter.card(word.card) if word.card else word.rank
                rank = word.card[:-1] if word.card else word.rank
                return tr("You hold no {card}.", card=rank if by_rank else name)
        return tr("That is not one of your moves. Type moves for a list.")


def _fields_given(offer: Offer, word: Word, names: Sequence[str]) -> list[str]:
    """Return the fields of a move that a word may stand for."""
    action = offer.action
    name = names[action["seat"]] if "seat" in action else ""
    is_name = word.text == name or (
        len(word.text) > 1
        and not (word.rank or word.card or word.text in names)
        and any(part.startswith(word.text) for part in name.split())
    )
    matches = {
        "rank": action.get("rank") == (word.card[:-1] if word.card else word.rank),
        "suit": action.get("suit") == word.suit,
        "seat": is_name,
        "value": _plain(str(action.get("value"))) == word.text,
    }
    return [field for field, is_given in matches.items() if is_given and field in action]


def _plain(text: str) -> str:
    return strip_accents(normalise_word(text))


def _is_chinese(word: str) -> bool:
    return bool(re.match(f"[{_CHINESE}]", word[-1]))


def _split_list(words: str) -> list[str]:
    return [*map(_plain, re.split("[,，、]", words))]


def _vocabulary(names: Phrase, meanings: Sequence[str]) -> dict[str, str]:
    """Return the meaning of each name in a list, in English and in the reader's language."""
    return {
        word: meaning
        for words in (names.template, str(names))
        for word, meaning in zip(_split_list(words), meanings, strict=False)
    }

"""Building a whole game from one seat's view, by guessing the cards that it cannot see."""

from collections.abc import Collection
from random import Random

import msgspec

from .card_game import CardGame
from .types import View
from .zones import Cards, all_zones, zone_id

# Clues that contradict each other cannot be met, so the search for a deal gives up after so many.
MAX_SWAPS = 300


class Playout:
    """The `Observer` of a guessed game. It records nothing but the end of the hand."""

    def __init__(self, rng: Random) -> None:
        self.hand_is_over = False
        self.shuffle = rng.shuffle

    def transfer(self, cards: list[str], source: Cards, target: Cards, shown: bool) -> None:
        for card in cards:
            source.remove(card)
        target += cards

    def reveal(self, cards: Cards) -> None:
        pass

    def say(self, kind: str, fields: object) -> None:
        pass

    def pause(self) -> None:
        pass

    def end_hand(self, reason: str | None) -> None:
        self.hand_is_over = True


class Guesser:
    """Makes games that agree with a view. A guess is the unknown cards, in the order of dealing."""

    def __init__(self, rules: type[CardGame], view: View) -> None:
        self._rules, self._view = rules, view
        self._facts = msgspec.msgpack.encode(view["facts"])  # each game decodes its own copy
        placed = {card for zone in view["zones"].values() for card in zone["cards"] + zone["known"]}
        self.unknown = [card for card in rules.deck if card not in placed]
        # By a zone's id, its places in a guess.
        self._places: dict[str, range] = {}
        start = 0
        for name, zone in view["zones"].items():
            end = start + zone["count"] - len(zone["cards"]) - len(zone["known"])
            self._places[name], start = range(start, end), end
        self._clues: list[tuple[range, Collection[str], int, int]] | None = None

    def game(self, guess: list[str], playout: Playout) -> CardGame:
        view = self._view
        game = self._rules(len(view["sizes"]), view["options"], playout)
        game.scores = view["scores"].copy()
        vars(game).update(msgspec.msgpack.decode(self._facts))
        zones = zip(all_zones(game), view["zones"].values(), self._places.values(), strict=True)
        for cards, zone, places in zones:
            cards += zone["known"] + guess[places.start : places.stop]
            if zone["known"] and cards.zone.lies == "pile":
                playout.shuffle(cards)
            cards += zone["cards"]
        return game

    def any_game(self) -> CardGame:
        """Return a game for its words, which need no clues. It is the same for the same view."""
        return self.game(self.unknown, Playout(Random(0)))

    def guess(self, rng: Random) -> list[str]:
        """Shuffle the unknown cards, and then swap pairs of them until all the clues are met."""
        if self._clues is None:
            self._clues = self._read_clues()
        guess = self.unknown.copy()
        rng.shuffle(guess)
        for _ in range(MAX_SWAPS):
            if not (broken := self._broken_clues(guess)):
                break
            places, cards, too_many = rng.choice(broken)
            own = [place for place in places if (guess[place] in cards) == too_many]
            others = [
                place
                for place, card in enumerate(guess)
                if place not in places and (card in cards) != too_many
            ]
            if own and others:
                one, other = rng.choice(own), rng.choice(others)
                guess[one], guess[other] = guess[other], guess[one]
        return guess

    def _broken_clues(self, guess: list[str]) -> list[tuple[range, Collection[str], bool]]:
        broken: list[tuple[range, Collection[str], bool]] = []
        for places, cards, least, most in self._clues or ():
            held = len({*guess[places.start : places.stop]}.intersection(cards))
            if not least <= held <= most:
                broken.append((places, cards, held > most))
        return broken

    def _read_clues(self) -> list[tuple[range, Collection[str], int, int]]:
        """Return each hand's clues as far as they concern its unknown cards."""
        game, clues = self.any_game(), list[tuple[range, Collection[str], int, int]]()
        for seat, hand in enumerate(game.hand):
            places, zone = self._places[zone_id(hand)], self._view["zones"][zone_id(hand)]
            for cards, least, most in game.clues(seat) if places else ():
                sure = len({*zone["cards"], *zone["known"]}.intersection(cards))
                unknown = {*self.unknown}.intersection(cards)
                if least > sure or most - sure < min(len(unknown), len(places)):
                    clues.append((places, unknown, least - sure, most - sure))
        return clues

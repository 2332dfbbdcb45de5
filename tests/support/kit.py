"""Playing games of the kit in words, from a seed or from cards that a test has laid out."""

import json
from hashlib import sha256
from random import Random

import pytest

from cardhall.engine.game import Refused
from cardhall.engine.kit import DECK, RANKS
from cardhall.engine.kit.kit_game import KitGame, game_for
from cardhall.engine.registry import GAMES

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
ANN, BOB, CY, DI = range(4)
KIT_GAMES = {name: game.card_game for name, game in GAMES.items() if issubclass(game, KitGame)}


class Players:
    """Ann, Bob and so on at one game. A move is in words: `play 8H S`, `ask Bob 7` or `draw`."""

    def __init__(self, rules, seats, seed="seed", **options):
        game_class = game_for(rules)
        self.game = game_class(seed, seats, game_class.fill_options(options))
        self.names, self.events = NAMES[:seats], []
        self.view = self.game.view

    @property
    def turn(self):
        (seat,) = self.game.decisions()
        return seat

    @property
    def result(self):
        return self.game.result

    @property
    def scores(self):
        return self.view(None)["scores"]

    def play(self, moves, seat=None, by="person"):
        """Make the moves, which commas separate. Each is made by whoever's turn it is."""
        for move in moves.split(","):
            action = self.game.parse_action(_read(move))
            self.events = self.game.play(self.turn if seat is None else seat, action, by)
        return self

    def play_any(self, rng):
        """Make a move at random, and return its seat and the move."""
        seat = rng.choice([*self.game.decisions()])
        move = rng.choice(self.game.legal(seat))
        self.events = self.game.play(seat, move)
        return seat, move

    def refusal(self, move, seat=None):
        with pytest.raises(Refused) as refused:
            self.play(move, seat)
        return refused.value.message

    def legal(self, seat=None):
        return {*map(_write, self.game.legal(self.turn if seat is None else seat))}

    def hand(self, seat):
        return {*self.view(seat)["hand"]}

    def zone(self, name, viewer=None):
        return self.view(viewer)["zones"][name]

    def table(self, viewer=None):
        return self.game.table(viewer, self.names, with_news=True)

    def heard(self, viewer=None):
        """Return what a seat or a watcher is told of the last move."""
        return self.game.sentences(self.game.events_for(viewer, self.events), self.names)


def laid_out(rules, *hands, up="", pile="...", **options):
    """Deal these hands every time, and turn up `up`. `pile` is top first; `...` is all the rest."""
    wanted = [cards.split() for cards in (*hands, up)]
    top = [card for card in pile.split() if card != "..."]
    given = [card for cards in (*wanted, top) for card in cards]
    assert len({*given}) == len(given) and {*given} <= {*DECK}, "a test has misdealt"

    class LaidOut(rules):
        def deal(self):
            def take(target, count=1):
                cards = wanted[-1 if target.seat is None else target.seat]
                self.transfer(cards, self.pile, target)
                return cards

            rest = [card for card in self.pile if card not in given and "..." in pile]
            self.pile[:] = rest + given[::-1]
            self.draw = take
            super().deal()
            del self.draw

    return Players(LaidOut, len(hands), **options)


def cards(text):
    return {*text.split()}


def played_at_random(rules, seats, seed, narrow=None, **options):
    """Return the scores of a game, its number of moves, and a digest of its events and result."""
    players, rng, events = Players(rules, seats, seed, **options), Random(seed), []
    while not players.result:
        # Sorted, since the order of the legal moves is no part of a stored game.
        seat = min(players.game.decisions())
        legal = sorted(players.legal(seat))
        legal = narrow(players.hand(seat), legal) if narrow else legal
        players.play(legal[int(rng.random() * len(legal))], seat)
        events.append(players.game.events_for(seat, players.events))
    digest = sha256(json.dumps([events, players.result], sort_keys=True).encode()).hexdigest()[:16]
    return players.scores, len(events), digest


def _read(text):
    kind, *words = text.split()
    move, named = {"type": kind}, [word for word in words if word in DECK]
    if named:
        move |= {"card": named[0]} if len(named) == 1 else {"cards": named}
    for word in words:
        if word in NAMES:
            move["seat"] = NAMES.index(word)
        elif word not in named:
            move["rank" if word in RANKS else "suit"] = word
    return move


def _write(move):
    seat = [NAMES[move["seat"]]] if "seat" in move else []
    rest = [move[name] for name in ("card", "rank", "suit") if name in move]
    return " ".join([move["type"], *seat, *move.get("cards", ()), *rest])

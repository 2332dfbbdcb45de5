"""Looking for leaks in a game of the kit, without trusting the kit's record of who knows what.

A spy notes what someone at a real table would see. No card may be named to them that they have not
seen, and they must be told exactly the same in a twin game, where unseen cards have changed places.
"""

import json
import re
from random import Random

from cardhall.engine.cards import ASCII_NOTATION
from cardhall.engine.game import Refused
from cardhall.engine.kit.zones import all_zones
from support.kit import Players

CARD = re.compile(r"\b(?:10|[2-9AJQK])[CDHS]\b")
TWINS = 3


class Spy:
    """What one viewer sees. `swap` is a shuffle's number, and cards that change places after it."""

    def __init__(self, viewer, swap=(None, {})):
        self.viewer, self._swap = viewer, swap
        # All that the viewer has seen, in order.
        self.sights = []
        self.seen_this_hand, self.unseen_since_shuffle = set(), set()
        # The cards that may be named now: those of the hand before too, if this move ended it.
        self.nameable = set()
        self.shuffles = 0
        self.revealed = []
        self.game = None

    def watch(self, rules):
        spy = self

        class Watched(rules):
            def deal(self):
                spy.game, spy.seen_this_hand, spy.revealed = self, set(), []
                spy.after_shuffle(self.pile)
                super().deal()

            def shuffle(self, cards):
                super().shuffle(cards)
                if self is spy.game:  # and not a bot's guess
                    spy.after_shuffle(cards)

            def reveal(self, cards):
                super().reveal(cards)
                if self is spy.game:
                    spy.revealed.append(cards)
                    spy.look(self, ())

            def draw(self, target, count=1):
                drawn = super().draw(target, count)
                spy.look(self, ())
                return drawn

            def transfer(self, cards, source, target, shown=False):
                cards = [cards] if isinstance(cards, str) else [*cards]
                super().transfer(cards, source, target, shown)
                spy.look(self, cards if shown else ())

        return Watched

    def after_shuffle(self, cards):
        self.shuffles += 1
        cards[:] = map(self.swapped, cards)
        self.unseen_since_shuffle = {*cards}

    def swapped(self, card):
        number, swap = self._swap
        return swap.get(card, card) if self.shuffles == number else card

    def look(self, game, shown):
        if game is self.game:
            sight = [(len(cards), self._face_up(cards)) for cards in all_zones(game)]
            seen = {*shown, *(card for _, cards in sight for card in cards)}
            self.sights.append((sight, shown))
            self.seen_this_hand |= seen
            self.nameable |= seen
            self.unseen_since_shuffle -= seen

    def _face_up(self, cards):
        is_own = self.viewer is not None and cards.seat == self.viewer
        by_kind = {"all": cards, "top": cards[-1:], "owner": cards if is_own else [], "nobody": []}
        is_revealed = any(cards is each for each in self.revealed)
        return [*by_kind["all" if is_revealed else cards.zone.seen_by]]


def check_secrecy(rules, seed, most_moves=150):
    """Play at random as far as some move, and return how many moments were compared with a twin."""
    rng = Random(seed)
    seats = rng.choice(rules.seat_counts)
    options = {name: rng.choice([*option.choices]) for name, option in rules.own_options.items()}
    spy = Spy(rng.choice([None, *range(seats), *range(seats)]))
    players = Players(spy.watch(rules), seats, seed, **options)
    moves, moments = [], [_moment(players, spy)]
    for _ in range(rng.randrange(most_moves)):
        if not players.result:
            spy.nameable = {*spy.seen_this_hand}
            moves.append(players.play_any(rng))
            moments.append(_moment(players, spy))
    hint = _hint(players, spy.viewer)
    _check_names(hint, spy)
    if players.result:  # the last move opens the hands
        moves.pop()

    compared, unseen = 0, sorted(spy.unseen_since_shuffle)
    for _ in range(TWINS if len(unseen) > 1 else 0):
        chosen = rng.sample(unseen, min(len(unseen), rng.choice([2, 4, 52])))
        swap = dict(zip(chosen, chosen[1:] + chosen[:1], strict=True))
        twin_spy = Spy(spy.viewer, (spy.shuffles, swap))
        twin = Players(twin_spy.watch(rules), seats, seed, **options)
        for (sights, waiting, told), move in zip(moments, [None, *moves], strict=False):
            # The swap may forbid a move, or change what it does for all to see.
            if (move and not _follow(twin, twin_spy, *move)) or twin.result:
                break
            if twin_spy.sights != spy.sights[:sights] or [*twin.game.decisions()] != waiting:
                break
            if twin_spy.shuffles == spy.shuffles:
                assert _told(twin, spy.viewer) == told, f"unseen cards make a difference: {swap}"
                compared += 1
        else:
            assert players.result or _hint(twin, spy.viewer) == hint, "the hint differs"
    return compared


def _follow(twin, spy, seat, move):
    move = move.copy()
    if "card" in move:
        move["card"] = spy.swapped(move["card"])
    if "cards" in move:
        move["cards"] = sorted(map(spy.swapped, move["cards"]))
    try:
        twin.events = twin.game.play(seat, move)
    except Refused:
        return False
    return True


def _told(players, viewer):
    game = players.game
    told = {
        "view": game.view(viewer),
        "legal": [] if viewer is None else game.legal(viewer),
        "events": game.events_for(viewer, players.events),
        "sentences": players.heard(viewer),
        "prompts": [game.decisions(), game.timer()],
        "table": None if players.result else players.table(viewer),
    }
    return json.dumps(told, ensure_ascii=False)


def _hint(players, viewer):
    game = players.game
    hints = game.hints(game.view(viewer), game.legal(viewer)) if viewer in game.decisions() else []
    return " ".join(hints)


def _moment(players, spy):
    """Return how much the spy has seen by now, whose turn it is, and what its viewer is told."""
    _check_names(told := _told(players, spy.viewer), spy)
    return len(spy.sights), [*players.game.decisions()], told


def _check_names(text, spy):
    unseen = {*CARD.findall(ASCII_NOTATION.rewrite(text))} - spy.nameable
    assert not unseen, f"unseen cards are named to {spy.viewer}: {sorted(unseen)}"

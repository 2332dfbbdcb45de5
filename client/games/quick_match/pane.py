"""The table of Quick Match."""

from functools import partial

from ....engine.cards import SUIT_SYMBOLS
from ....engine.game import Result
from ...frontends.terminal.canvas import ACCENT, BOLD, DIM, MARKED, Canvas, Click
from ...frontends.terminal.cards import BACK, LARGE, Size, draw_card, size_for
from ...frontends.terminal.pane import Pane, Scene
from ...frontends.terminal.screen import Key
from .words import by_suit


class QuickMatchPane(Pane):
    # The place in the hand that the arrow keys have marked.
    marked: int | None = None

    def update(self, scene: Scene) -> None:
        if scene.prompt != self.scene.prompt:
            self.marked = None
        self.scene = scene

    @property
    def hand(self) -> list[str]:
        return by_suit(self.scene.view["hand"])

    def progress(self) -> str:
        return f"turn {self.scene.view['turns'] + 1}"

    def status(self) -> str:
        view, voice = self.scene.view, self.scene.voice
        if view["turn"] != view["seat"]:
            return f"{voice.who(view['turn'])} is to move"
        turn = "Your turn" if voice.me is not None else f"{voice.who(view['turn'])}'s turn"
        if len(view["hand"]) > 5:
            return f"{turn}: discard a card"
        take = f", or take {voice.card(view['discards'][-1])}" if view["discards"] else ""
        return f"{turn}: draw{take or ' from the pile'}"

    def keys(self) -> list[Key]:
        if self.scene.may("discard"):
            if self.marked is None:
                return [Key("1-6", "discard"), Key("←→", "pick")]
            card = self.hand[self.marked]
            discard = Key("Enter", f"discard {self.scene.voice.card(card)}", self._discard(card))
            return [discard, Key("←→", "pick")]
        moves = [kind for kind in ("draw", "take") if self.scene.may(kind)]
        return [Key(kind[0].upper(), kind, self._pick_up(kind)) for kind in moves]

    def typed(self, key: str) -> None:
        if not self.scene.may("discard"):
            return
        if key in ("left", "right"):
            start = self.marked if self.marked is not None else -1 if key == "right" else 0
            self.marked = (start + (1 if key == "right" else -1)) % len(self.hand)
        elif key.isdecimal() and 1 <= int(key) <= len(self.hand):
            self.controls.move({"type": "discard", "card": self.hand[int(key) - 1]})

    def draw(self, canvas: Canvas) -> None:
        view, size = self.scene.view, size_for(canvas)
        seats = range(len(view["sizes"]))
        me = view["seat"]
        others = [*seats] if me is None else [*seats[me + 1 :], *seats[:me]]
        own = [] if me is None else [size.height + 1 + (canvas.height > 11)]
        top, middle, *bottom = canvas.stack(len(others), size.height + 1, *own)
        for y, seat in enumerate(others):
            self._draw_seat(top.middle(44).part(y=y), seat)
        self._draw_piles(middle.middle(28), size)
        for part in bottom:
            self._draw_hand(part, size)

    def draw_result(self, canvas: Canvas, result: Result) -> None:
        hands, winners = result["hands"], result["winners"]
        size = size_for(canvas)
        top, rest = canvas.stack(size.height if winners else 0, len(hands))
        for index, card in enumerate(by_suit(hands[winners[0]]) if winners else []):
            draw_card(top.middle(5 * size.width), index * size.width, size, card)
        rest = rest.middle(40)
        for seat, hand in enumerate(hands):
            style = BOLD if seat in winners else ""
            rest.write(1, seat, self.scene.label(seat, rest.width - 21), style)
            rest.write(rest.width - 19, seat, self.scene.voice.cards(by_suit(hand)), style)

    def _draw_seat(self, row: Canvas, seat: int) -> None:
        view = self.scene.view
        moving = seat == view["turn"]
        name = self.scene.label(seat, row.width - 22)
        row.write(0, 0, f"{'›' if moving else ' '} {name}", ACCENT if moving else "")
        known = view["known"][seat]
        backs = "▒ " * (view["sizes"][seat] - len(known))
        row.write(row.width - 19, 0, backs + self.scene.voice.cards(by_suit(known)))

    def _draw_piles(self, canvas: Canvas, size: Size) -> None:
        view = self.scene.view
        piles = (
            ("draw", BACK, f"D draw ({view['pile']})", f"pile ({view['pile']})"),
            ("take", "".join(view["discards"][-1:]), "T take", "discard"),
        )
        for index, (kind, card, active, idle) in enumerate(piles):
            place, click = canvas.part(14 * index, 0, 14), self._pick_up(kind)
            draw_card(place.middle(size.width), 0, size, card, click=click)
            place.centre(size.height, active if click else idle, ACCENT if click else DIM, click)

    def _draw_hand(self, canvas: Canvas, size: Size) -> None:
        hand, gap = self.hand, 2 if size == LARGE else 1
        suits = [card[-1] for card in hand]
        new = self.scene.view["hand"][-1] if len(hand) > 5 else None
        row, x = canvas.middle(len(hand) * size.width + gap * (len(set(suits)) - 1)), 0
        for index, card in enumerate(hand):
            x += gap if index and suits[index] != suits[index - 1] else 0
            click = self._discard(card)
            draw_card(row, x, size, card, ACCENT if card == new else "", click)
            label = f"{index + 1} new" if card == new else f" {index + 1} "
            style = MARKED if index == self.marked else ACCENT if click else DIM
            row.part(x, size.height, size.width).centre(0, label, style, click)
            x += size.width
        best = max(suits, key=suits.count)
        held = f"{SUIT_SYMBOLS[best]} {min(5, suits.count(best))} of 5"
        canvas.centre(size.height + 1, f"{held}: five of a suit win")

    def _pick_up(self, kind: str) -> Click | None:
        return partial(self.controls.move, {"type": kind}) if self.scene.may(kind) else None

    def _discard(self, card: str) -> Click | None:
        action = {"type": "discard", "card": card}
        return partial(self.controls.move, action) if action in self.scene.legal else None

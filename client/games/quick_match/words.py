"""Quick Match in words."""

import unicodedata
from typing import ClassVar

from ....engine.cards import VALUES, read_card
from ....engine.game import Action, Event, Options, Result, Round, View
from ....engine.quick_match.rules import MOST_TURNS, QuickMatch
from ..words import Misread, Setting, Voice, Words, spent


def by_suit(hand: list[str]) -> list[str]:
    """Black and red suits take turns, and a suit never changes its place."""
    return sorted(hand, key=lambda card: ("SHCD".index(card[-1]), VALUES[card]))


class QuickMatchWords(Words):
    game = QuickMatch
    aim = "be first to hold five cards of one suit"
    rules: ClassVar = [
        "Be the first to hold five cards of one suit.",
        "On your turn, draw from the pile or take the card that was just discarded. Then discard"
        " any one of your six cards. You win if the five that are left share a suit.",
        "Everyone sees what you take and what you discard. If your clock runs out, the rest of"
        f" your turn is played for you. After {MOST_TURNS} turns the game is drawn.",
    ]
    commands = "draw, take, discard CARD (as in discard 7h)"
    offered: ClassVar = {
        "seconds": Setting(
            "Clock", {60: "a minute a turn", 30: "30 s a turn", 10: "10 s a turn", 0: "no clock"}
        )
    }
    at_home: ClassVar = {"seconds": 0}
    secret_hands = True

    def read(self, text: str) -> Action:
        typed = unicodedata.normalize("NFKC", text).strip().lower()
        if typed in ("draw", "d", "take", "t"):
            return {"type": "draw" if typed[0] == "d" else "take"}
        if card := read_card(typed.removeprefix("discard")):
            return {"type": "discard", "card": card}
        raise Misread(f"That is no move. The moves are {self.commands}.")

    @staticmethod
    def to_move(view: View) -> list[int]:
        return [view["turn"]]

    @staticmethod
    def settings(options: Options) -> str:
        return f"{options['seconds']} s a turn" if options["seconds"] else "no clock"

    @staticmethod
    def told(event: Event, voice: Voice) -> str:
        match event:
            case {"type": "drew", "seat": seat}:
                return f"{voice.who(seat)} drew"
            case {"type": "took" | "discarded" as verb, "seat": seat, "card": card}:
                return f"{voice.who(seat)} {verb} {voice.card(card)}"
            case {"type": "timed_out", "seat": seat}:
                return f"{voice.who(seat)} ran out of time"
            case {"type": "reshuffled"}:
                return "The discards are shuffled into a new pile"
            case _:
                return ""

    @staticmethod
    def situation(view: View, legal: list[Action], voice: Voice) -> list[str]:
        hand, seat = view["hand"], view["seat"]
        held = f"Your hand: {voice.cards(by_suit(hand))}."
        if legal and legal[0]["type"] == "discard":
            return [f"New card: {voice.card(hand[-1])}. {held}", "Discard one: discard CARD."]
        lines = [
            f"{voice.who(other)} holds {voice.cards(cards)}, taken face up."
            for other, cards in enumerate(view["known"])
            if cards and other != seat
        ]
        lines += [held] if hand else []
        if not legal:
            return [*lines, f"{voice.who(view['turn'])} is to move."]
        turn = "Your turn" if seat == voice.me else f"{voice.who(seat)}'s turn"
        take = f", or take {voice.card(view['discards'][-1])}" if view["discards"] else ""
        return [*lines, f"{turn}: draw from the pile ({view['pile']}){take}."]

    @staticmethod
    def outcome(result: Result, voice: Voice) -> str:
        if not result["winners"]:
            return "Game over: nobody wins, it is a draw."
        return f"Game over: {voice.wins(result['winners'])} with five of a suit!"

    @staticmethod
    def standings(result: Result, voice: Voice) -> list[str]:
        hands = enumerate(result["hands"])
        return [f"{voice.who(seat)}: {voice.cards(by_suit(hand))}" for seat, hand in hands]

    @staticmethod
    def uncovered(views: list[View], voice: Voice) -> list[str]:
        table = views[0]
        top = voice.cards(table["discards"][-1:]) or "none"
        hands = QuickMatchWords.standings({"hands": [view["hand"] for view in views]}, voice)
        return [*hands, f"Pile: {table['pile']} cards. Discard: {top}"]

    @staticmethod
    def review(rounds: list[Round], voice: Voice) -> list[str]:
        return [
            f"{voice.who(seat)}: {effort.outcome} after thinking for {spent(effort.seconds)},"
            f" with {voice.cards(by_suit(effort.answer.split()))}"
            for game in rounds
            for seat, effort in enumerate(game.efforts)
        ]

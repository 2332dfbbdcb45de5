"""What has happened in Quick Match, in sentences."""

from ....engine.cards import by_suit
from ....engine.quick_match.types import Event, Result
from ....language import tr
from ..voice import Voice


def told(event: Event, voice: Voice) -> str:
    match event:
        case {"type": "drew", "seat": seat}:
            return tr("You drew") if seat == voice.me else tr("{name} drew", name=voice.names[seat])
        case {"type": "took", "seat": seat, "card": card}:
            if seat == voice.me:
                return tr("You took {card}", card=voice.card(card))
            return tr("{name} took {card}", name=voice.names[seat], card=voice.card(card))
        case {"type": "discarded", "seat": seat, "card": card}:
            if seat == voice.me:
                return tr("You discarded {card}", card=voice.card(card))
            return tr("{name} discarded {card}", name=voice.names[seat], card=voice.card(card))
        case {"type": "timed_out", "seat": seat}:
            return voice.timed_out(seat)
        case {"type": "reshuffled"}:
            return tr("The discards are shuffled into a new pile")
        case _:
            return ""


def outcome(result: Result, voice: Voice) -> str:
    if not result["winners"]:
        return tr("Game over: nobody wins, it is a draw.")
    if (winner := result["winners"][0]) == voice.me:
        return tr("Game over: You win with five of a suit!")
    return tr("Game over: {name} wins with five of a suit!", name=voice.names[winner])


def hand_lines(hands: list[list[str]], voice: Voice) -> list[str]:
    return [
        tr("{name}: {cards}", name=voice.who(seat), cards=voice.cards(by_suit(hand)))
        for seat, hand in enumerate(hands)
    ]

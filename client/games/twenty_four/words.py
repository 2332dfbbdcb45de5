"""What has happened in 24 Points, in sentences."""

from ....engine.cards import values_of
from ....engine.twenty_four.solving.hardness import stars
from ....engine.twenty_four.solving.solver import solvable
from ....engine.twenty_four.types import Event, LastRound, Result, View
from ....language import all_of, listing, tr, tr_count
from ..voice import Voice


def grade(cards: list[str]) -> int:
    """A hand's stars, or 0 if it is impossible: not to be shown while that is the question."""
    values = values_of(cards)
    return stars(values) if solvable(values) else 0


def star_marks(graded: int) -> str:
    return "★" * graded + "☆" * (3 - graded)


def values_in(cards: list[str]) -> str:
    return " ".join(map(str, values_of(cards)))


def scores_of(table: View | Result, voice: Voice) -> str:
    seats = listing(f"{voice.who(seat)} {score}" for seat, score in enumerate(table["scores"]))
    return tr("Score: {seats}, house {house}.", seats=seats, house=table["house"])


def how_it_went(last: LastRound, voice: Voice) -> str:
    seat, points = last.get("seat"), last["points"]
    way = voice.arithmetic(last.get("solution") or "")
    if seat is None:
        if way:
            return tr("The house took {points}: missed {solution}", points=points, solution=way)
        return tr("The house took {points}: it was impossible", points=points)
    if seat == voice.me:
        if way:
            return tr("You took {points} with {solution}", points=points, solution=way)
        return tr("You took {points} for seeing that it was impossible", points=points)
    name = voice.names[seat]
    if way:
        return tr("{name} took {points} with {solution}", name=name, points=points, solution=way)
    return tr("{name} took {points} for seeing that it was impossible", name=name, points=points)


def told(event: Event, voice: Voice) -> str:
    match event:
        case {"type": "dealt", "cards": cards}:
            return tr("Dealt {cards}", cards=voice.cards(cards))
        case {"type": "passed", "seat": seat}:
            name = voice.names[seat]
            if event.get("away"):
                return tr("A stand-in passed for {name}", name=name)
            return tr("You gave up") if seat == voice.me else tr("{name} gave up", name=name)
        case {"type": "timed_out", "seat": seat}:
            return voice.timed_out(seat)
        case {"type": "round_over"}:
            return how_it_went(event, voice)
        case _:
            return ""


def outcome(result: Result, voice: Voice) -> str:
    if not (winners := result["winners"]):
        tie = result["reason"] == "tie"
        return tr("Game over: a tie with the house.") if tie else tr("Game over: the house wins.")
    points = result["scores"][winners[0]]
    if winners == [voice.me]:
        return tr("Game over: You win with {points} points!", points=points)
    return tr_count(
        "Game over: {names} wins with {points} points!",
        "Game over: {names} win with {points} points!",
        len(winners),
        names=all_of(map(voice.who, winners)),
        points=points,
    )

"""The `room` messages that keep a room's members up to date, with the evening's score."""

from functools import partial
from typing import Protocol

from ...engine.cards import Notation
from ...language import tr, use_language
from ...protocol import limits
from ...protocol.frames import Message
from ...protocol.messages import RoomInfo, TallyRow
from ..accounts import Account, RateLimit
from ..players.registry import Player
from ..scheduler import Task
from ..services import Services
from ..storage.shapes import EndedGame, Entrant, RoomTally, Tally
from ..storage.solo import NewBest
from .seating import Seat, Seating

# JOINED


def count(evening: RoomTally, game: EndedGame) -> None:
    assert game.result
    tally = evening.tally
    for seat, who in enumerate(game.deal.players):
        before = tally.pop(_key_of(who), None) or Tally(who.name, who.bot)
        wins = before.wins + (seat in game.result["winners"])
        tally[_key_of(who)] = Tally(who.name, who.bot, wins, before.games + 1)
    for longest_gone in list(tally)[: -limits.TALLY_ROWS]:
        del tally[longest_gone]


def rows_of(evening: RoomTally, seats: list[Seat]) -> list[TallyRow]:
    seated = {_key_of(seat.entrant()): (number, seat.name) for number, seat in enumerate(seats)}
    rows: list[TallyRow] = []
    for key, each in evening.tally.items():
        seat, name = seated.get(key, (None, each.name))
        rows.append(TallyRow(name=name, bot=each.bot, seat=seat, wins=each.wins, games=each.games))
    return sorted(rows, key=lambda row: -row["wins"])


def _key_of(who: Entrant) -> str:
    """The hall's own bots have no id."""
    return who.player or f"{who.level} {who.name}"


# JOINED

COUNTS_A_SECOND = 4


class Subject(Protocol):
    """A room, as its herald needs it."""

    services: Services
    account: Account
    seating: Seating
    evening: RoomTally
    games_played: int

    def info(self) -> RoomInfo: ...


class RoomUpdates:
    __slots__ = ("_counts", "_later")

    def __init__(self) -> None:
        self._counts = RateLimit(COUNTS_A_SECOND, COUNTS_A_SECOND)
        self._later: Task | None = None

    def tell_all(self, room: Subject) -> None:
        self.stop()
        seating, outbox = room.seating, room.services.outbox
        push = _push(room)
        for number, seat in enumerate(seating.seats):
            if seat.link:
                owns = number == push["owner"] or (seat.player and seat.player.host)
                extras = _for_the_owner(seating) if owns else {}
                if seat.beaten:
                    with use_language(seat.link.language):
                        extras["beaten"] = [
                            {**best._asdict(), "message": _praise(best)} for best in seat.beaten
                        ]
                outbox.send(seat.link, {**push, "you": number, **extras})
        outbox.send_to_all(seating.watching_links(), push)

    def tell_of_watchers(self, room: Subject, newcomer: Player | None) -> None:
        """A newcomer hears at once. The others may hear later, and of several changes in one."""
        services = room.services
        if not self._later and self._counts.try_take(services.clock.now()):
            self.tell_all(room)
            return
        if newcomer:
            services.outbox.send(newcomer.link, _push(room))
        if not self._later:
            tell = Task(partial(self.tell_all, room), room.account)
            self._later = services.scheduler.later(1 / COUNTS_A_SECOND, tell)

    def stop(self) -> None:
        if self._later:
            self._later.cancel()
            self._later = None


def _push(room: Subject) -> Message:
    push: Message = {"type": "room", **room.info()}
    if push["status"] == "over":
        push["games_played"] = room.games_played
        push["tally"] = rows_of(room.evening, room.seating.seats)
    return push


def _praise(best: NewBest) -> str:
    if best.what == "score":
        if best.before is None:
            return tr("Your best score so far: {score}.", score=best.value)
        return tr(
            "A new best score: {score}, up from {before}.", score=best.value, before=best.before
        )
    time = Notation.duration(best.value)
    if best.before is None:
        return tr("Your best time so far: {time}.", time=time)
    before = Notation.duration(best.before)
    return tr("A new best time: {time}, down from {before}.", time=time, before=before)


def _for_the_owner(seating: Seating) -> Message:
    lists = {
        "watching": [watcher.name for watcher in seating.watchers],
        "barred": [*seating.barred.names.values()],
    }
    return {key: names for key, names in lists.items() if names}

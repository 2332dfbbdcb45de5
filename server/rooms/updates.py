"""The `room` messages that tell a room's members about its seats, options and tally."""

from typing import TYPE_CHECKING

from ...engine.cards import Notation
from ...language import tr, use_language
from ...protocol.frames import Message
from ..accounts import RateLimit
from ..players.registry import Player
from ..scheduler import Task
from ..storage.solo import NewBest
from .tally import match_winner, tally_rows

if TYPE_CHECKING:
    from .room import Room

WATCHER_UPDATES_PER_SECOND = 4


class RoomUpdates:
    """Sends one room's `room` messages, and rate limits those that only count its watchers."""

    __slots__ = ("_delayed", "_room", "_watcher_limit")

    def __init__(self, room: "Room") -> None:
        self._room = room
        self._watcher_limit = RateLimit(WATCHER_UPDATES_PER_SECOND, WATCHER_UPDATES_PER_SECOND)
        self._delayed: Task | None = None

    def send_to_all(self, newcomer: Player | None = None) -> None:
        """Send the room to its members. A `newcomer` also gets its recent chat."""
        self.cancel_delayed()
        seating, outbox = self._room.seating, self._room.services.outbox
        common = self._common_message()
        for number, seat in enumerate(seating.seats):
            if seat.link:
                manages_room = number == common["owner"] or (seat.player and seat.player.host)
                extras = self._owner_fields() if manages_room else {}
                if seat.new_bests:
                    with use_language(seat.link.language):
                        extras["beaten"] = [
                            {**best._asdict(), "message": _describe_best(best)}
                            for best in seat.new_bests
                        ]
                if seat.player is newcomer:
                    extras |= self._chat_field(newcomer)
                outbox.send(seat.link, {**common, "you": number, **extras})
        for player in (seat.player for seat in seating.sitting_out):
            if player and player.link:
                # With the commit, their client would miss its salt and call the deal unfair.
                extras = {"commit": None, **self._score_fields()}
                if player is newcomer:
                    extras |= self._chat_field(newcomer)
                outbox.send(player.link, common | extras)
        watchers = (watcher.link for watcher in seating.watchers if watcher is not newcomer)
        outbox.send_to_all(watchers, common)
        if newcomer in seating.watchers:
            outbox.send(newcomer.link, common | self._chat_field(newcomer))

    def send_watcher_change(self, newcomer: Player | None) -> None:
        """Update a new watcher at once. The others may get several changes together, later."""
        services = self._room.services
        if not self._delayed and self._watcher_limit.try_take(services.clock.now()):
            self.send_to_all(newcomer)
            return
        if newcomer:
            services.outbox.send(newcomer.link, self._common_message() | self._chat_field(newcomer))
        if not self._delayed:
            task = Task(self.send_to_all, self._room.account)
            self._delayed = services.scheduler.later(1 / WATCHER_UPDATES_PER_SECOND, task)

    def cancel_delayed(self) -> None:
        if self._delayed:
            self._delayed.cancel()
            self._delayed = None

    def _common_message(self) -> Message:
        room = self._room
        return {"type": "room", **room.info(), **({} if room.dealer else self._score_fields())}

    def _score_fields(self) -> Message:
        room, tally = self._room, self._room.progress.tally
        if not room.games_played:
            return {}
        rows = tally_rows(tally, room.seats, in_match=bool(room.match))
        fields: Message = {"games_played": room.games_played, "tally": rows}
        if winner := match_winner(tally, room.match):
            fields["match_winner"] = winner.name
        return fields

    def _chat_field(self, reader: Player | None) -> Message:
        room = self._room
        lines = reader and room.services.settings.chat and room.chat.lines_for(reader)
        return {"chat": lines} if lines else {}

    def _owner_fields(self) -> Message:
        seating = self._room.seating
        fields = {
            "watching": [watcher.name for watcher in seating.watchers],
            "barred": [*seating.barred.names.values()],
        }
        return {key: names for key, names in fields.items() if names}


def _describe_best(best: NewBest) -> str:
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

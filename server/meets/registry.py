"""All the meets: opening, finding and restoring them."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from ...engine.game import Refused
from ...language import tr
from ...protocol import limits
from ...protocol.requests.host import OpenMeet
from ...protocol.text import room_code
from ..players.player import Player
from ..rooms.lobby import Lobby
from ..storage import meets as stored
from ..storage import records
from ..storage.shapes import Running, SavedMeet
from .formats.lesson import Lesson
from .formats.tournament import Tournament
from .meet import Meet
from .opening import plan
from .runner import Runner

log = logging.getLogger(__name__)


class Meets:
    def __init__(self, lobby: Lobby) -> None:
        # By their codes: the open ones, and the last few that are over, for their boards.
        self.open: dict[str, Runner] = {}
        self._over: dict[str, Runner] = {}
        self._lobby = lobby
        self._services = lobby.services

    def add(self, request: OpenMeet) -> Meet:
        services = self._services
        if len(self.open) >= limits.MEETS:
            raise Refused("hall_full", tr("The hall has all the meets it can hold: end one."))
        number, code = stored.next_number(services.committer.journal.db), self._lobby.free_code()
        meet = self._made(
            plan(request, number, code, services.clock.wall(), services.settings.seed)
        )
        meet.save()
        self._run(meet)
        log.info("%s: opened as a %s", code, request.format)
        return meet

    def find(self, code: str) -> Runner:
        if runner := self.open.get(room_code(code)) or self._over.get(room_code(code)):
            return runner
        problem = tr("There is no meet {code!r} here: check the code.", code=code[:10])
        raise Refused("no_such_meet", problem)

    def behind(self, code: str, player: Player) -> Meet | None:
        """The meet that a `join` means: by its own code, or by that of the player's table."""
        code = room_code(code)
        if not (room := self._lobby.rooms.get(code)):
            runner = self.open.get(code) or self._over.get(code)
            return runner and runner.meet
        own = (meet for meet, number in self.of(player.id) if meet.floor.room_of(number) is room)
        return next(own, None)

    def of(self, player: str) -> Iterator[tuple[Meet, int]]:
        """The open meets of which this player is a member, each with their number in it."""
        for runner in self.open.values():
            if (number := runner.meet.entrance.numbers.get(player)) is not None:
                yield runner.meet, number

    def all(self) -> list[Meet]:
        return [runner.meet for runner in (*self.open.values(), *self._over.values())]

    def join(self, meet: Meet, player: Player, picked: str | None) -> int:
        """Lead a player who is in no room to their table, and return their number."""
        number = meet.entrance.enter(player, picked)
        meet.floor.seat(number, player)
        # Also those that they have left, or a restart might seat them twice.
        for each, _ in self.of(player.id):
            each.try_to_save()
        return number

    def grant_wish(self, meet: Meet, player: Player) -> None:
        """Make the `join` that had to wait. If it is refused now, the player must ask again."""
        if wish := meet.entrance.wishes().pop(player.id, None):
            meet.saved.let_in.append(player.id)
            meet.try_to_save()
            if not player.room:
                with suppress(Refused):
                    self.join(meet, player, wish.picked)

    def restore(self, games: list[Running]) -> None:
        """Take up the open meets, paused, with their running `games`."""
        for saved in stored.open_meets(self._services.committer.journal.db):
            own = [g for g in games if g.deal.place and g.deal.place.meet == saved.number]
            self._services.gate.apart(partial(self._restore, saved, own), lambda: None)

    def close(self) -> None:
        for runner in self.open.values():
            runner.stop()
            runner.meet.try_to_save()

    def _restore(self, saved: SavedMeet, games: list[Running]) -> None:
        services = self._services
        if saved.status == "running":
            saved.status = "paused"
        meet = self._made(saved)
        for game in records.games_of_meet(services.committer.journal.db, saved.number):
            meet.book.add_stored(game)
        for game in games:
            place = game.deal.place
            assert place
            lesson = saved.format == "lesson"
            numbers = [place.table] if lesson else saved.draws[place.round - 1].tables[place.table]
            if dealer := meet.floor.restore(game, numbers).dealer:
                meet.book.games[place] = dealer
        for number, member in enumerate(saved.members):
            if member.player and not member.left and member.player not in services.players.by_id:
                meet.floor.seat(number, Player(member.player, member.short, member.bot))
        self._run(meet)
        log.info("%s: the %s is back", saved.code, saved.format)

    def _made(self, saved: SavedMeet) -> Meet:
        return (Lesson if saved.format == "lesson" else Tournament)(self._lobby, saved)

    def _run(self, meet: Meet) -> None:
        self.open[meet.saved.code] = Runner(meet, self._finished)
        self._over.pop(meet.saved.code, None)
        self._lobby.listing.pin(meet.saved.code, meet.floor.listing())

    def _finished(self, runner: Runner) -> None:
        code = runner.meet.saved.code
        self._over[code] = self.open.pop(code)
        if len(self._over) > limits.MEETS:
            del self._over[next(iter(self._over))]
        self._lobby.listing.pin(code, None)
        log.info("%s: over", code)

"""All the meets: opening, running, finding and restoring them."""

import logging
import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from hashlib import sha256

from ...engine.game import Game, Refused
from ...engine.registry import find_game
from ...language import tr
from ...protocol import limits
from ...protocol.requests import OpenMeet
from ...protocol.text import parse_room_code, strip_controls
from ..accounts import Account
from ..players.registry import Player
from ..rooms.lobby import Lobby
from ..scheduler import Task
from ..storage import meets as stored
from ..storage import records
from ..storage.shapes import SavedGame, SavedMeet
from .boards import PUSH_SECONDS, Audience
from .lesson import Lesson
from .meet import Meet
from .roster import roster_of
from .tournament import Tournament

# JOINED

TABLE = 2
GAMES = 5


def plan(request: OpenMeet, number: int, code: str, now: float, seed: str | None) -> SavedMeet:
    """Raises `Refused`."""
    game = find_game(request.game)
    if request.minutes is not None and not 0 < request.minutes <= limits.MAX_MEET_MINUTES:
        message = tr(
            "The minutes must be above 0, and {most} at most.", most=limits.MAX_MEET_MINUTES
        )
        raise Refused("bad_option", message)
    chosen = f"{seed}/meet/{number}".encode(errors="replace")
    meet = SavedMeet(
        number=number,
        code=code,
        format=request.format,
        title=_tidied(request.title),
        class_=_tidied(request.class_) or None,
        game=game.name,
        options=game.fill_options(request.options or {}),
        roster=roster_of(request.roster or ()),
        minutes=request.minutes,
        secret=secrets.token_hex(32) if seed is None else sha256(chosen).hexdigest(),
        seeded=seed is not None,
        opened=now,
    )
    if request.roster and not meet.roster:
        raise Refused("bad_option", tr("The roster has no names."))
    (_as_a_lesson if request.format == "lesson" else _as_a_tournament)(meet, request, game)
    return meet


def _as_a_lesson(meet: SavedMeet, request: OpenMeet, game: type[Game]) -> None:
    if 1 not in game.seat_counts:
        message = tr("{game} cannot be played alone, so it makes no lesson.", game=game.title)
        raise Refused("bad_option", message)
    if request.table is not None or request.games is not None:
        raise Refused("bad_option", tr("Only a tournament has a table size and a number of games."))
    meet.pace, meet.hints = request.pace or "own", bool(request.hints)


def _as_a_tournament(meet: SavedMeet, request: OpenMeet, game: type[Game]) -> None:
    if request.pace or request.hints:
        raise Refused("bad_option", tr("Only a lesson has a pace and hints."))
    meet.table = TABLE if request.table is None else request.table
    meet.rounds = GAMES if request.games is None else request.games
    # An odd number of entrants may need a table of three.
    if game.seat_counts[0] > 2 or game.seat_counts[-1] < 3:
        message = tr("{game} makes no tournament: it must take two or three.", game=game.title)
        raise Refused("bad_option", message)
    if not 2 <= meet.table <= (most := game.seat_counts[-1]):
        raise Refused("bad_option", tr("A table must have 2 to {most} seats.", most=most))
    if not 1 <= meet.rounds <= limits.MAX_MEET_GAMES:
        message = tr("A tournament must have 1 to {most} games.", most=limits.MAX_MEET_GAMES)
        raise Refused("bad_option", message)


def _tidied(text: str | None) -> str:
    return strip_controls(" ".join((text or "").split()))


# JOINED

log = logging.getLogger(__name__)


class Runner:
    """`finished` is called when the meet is over and its report is stored."""

    def __init__(self, meet: Meet, finished: Callable[["Runner"], None]) -> None:
        self.meet = meet
        self.audience = Audience(meet)
        self.stored = False
        self._finished = finished
        self._scheduler = meet.services.scheduler
        self._account = Account(self._scheduler.hall_account.address)
        self._steps: Iterator[None] | None = None
        self._alarm = self._scheduler.later(PUSH_SECONDS, Task(self._begin, self._account))

    def settle(self) -> Iterator[None]:
        """Yields until the tables have followed all that was changed so far."""
        while self._steps:
            yield
        if not self.stored:
            self._begin()
        while self._steps:
            yield

    def stop(self) -> None:
        self._alarm.cancel()

    def _begin(self) -> None:
        self._alarm.cancel()
        self._steps = self._work()
        self._scheduler.submit_background(Task(self._step, self._account, self._fail))

    def _work(self) -> Iterator[None]:
        meet = self.meet
        if not meet.services.committer.failing:
            try:
                yield from meet.arrange()
                if meet.saved.status == "over":
                    yield from self._wind_up()
                    return
            except Refused as refusal:
                log.warning("%s: held up (%s)", meet.saved.code, refusal.code)
        yield from self.audience.publish()

    def _wind_up(self) -> Iterator[None]:
        yield from self.audience.publish(last=True)
        yield from self.meet.book.refresh()
        yield from self.meet.wind_up()
        self.stored = True
        self._finished(self)

    def _step(self) -> None:
        assert self._steps
        for _ in self._steps:
            self._scheduler.submit_background(Task(self._step, self._account, self._fail))
            return
        self._rest()

    def _rest(self) -> None:
        self._steps = None
        if not self.stored:
            self._alarm = self._scheduler.later(PUSH_SECONDS, Task(self._begin, self._account))

    def _fail(self) -> None:
        """A fault ends the meet, with the marks so far. After a second, it waits for a restart."""
        log.error("%s: failed", self.meet.saved.code)
        was_over = self.meet.saved.status == "over"
        self.meet.end()
        self._rest()
        if was_over:
            self.stop()


# JOINED


class Meets:
    def __init__(self, lobby: Lobby) -> None:
        # By their codes: the open ones, and the last few that are over, for their boards.
        self.open: dict[str, Runner] = {}
        self._over: dict[str, Runner] = {}
        self._lobby = lobby
        self._services = lobby.services

    def add(self, request: OpenMeet) -> Meet:
        services = self._services
        if len(self.open) >= limits.MAX_OPEN_MEETS:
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
        if runner := self.open.get(parse_room_code(code)) or self._over.get(parse_room_code(code)):
            return runner
        message = tr("There is no meet {code!r} here: check the code.", code=code[:10])
        raise Refused("no_such_meet", message)

    def behind(self, code: str, player: Player) -> Meet | None:
        """The meet that a `join` means: by its own code, or by that of the player's table."""
        code = parse_room_code(code)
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

    def restore(self, games: list[SavedGame]) -> None:
        """Take up the open meets, paused, with their running `games`."""
        for saved in stored.open_meets(self._services.committer.journal.db):
            own = [g for g in games if g.deal.place and g.deal.place.meet == saved.number]
            self._services.scheduler.run_isolated(partial(self._restore, saved, own), lambda: None)

    def close(self) -> None:
        for runner in self.open.values():
            runner.stop()
            runner.meet.try_to_save()

    def _restore(self, saved: SavedMeet, games: list[SavedGame]) -> None:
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
        if len(self._over) > limits.MAX_OPEN_MEETS:
            del self._over[next(iter(self._over))]
        self._lobby.listing.pin(code, None)
        log.info("%s: over", code)

"""A room's life: players coming and going, and its games from start to end."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace

from ...engine.game import Game, Options, Refused
from ...language import ENGLISH, Phrase, tr, tr_count
from ...protocol import limits
from ...protocol.frames import Message
from ...protocol.messages import RoomInfo
from ..gate import Task
from ..links.account import Account, Address
from ..players.player import Player
from ..storage import records
from ..storage.shapes import Deal, Ended, Removal, Running, on_the_wire
from .deals import Deals
from .herald import Herald
from .play.dealer import Dealer
from .policy import Policy
from .seating import Seating
from .services import Services
from .waiting import Waiting, are_ordinary

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Room:
    services: Services
    code: str
    # Rooms are numbered as they open.
    number: int
    # The latest rules. A game from the journal is finished by those that it was dealt under.
    game: type[Game]
    options: Options
    password: str | None  # its hash
    deals: Deals
    policy: Policy
    # Pays for its clock, its bots and its record: its opener's, then its last starter's.
    account: Account
    # Tells the lobby that the room has changed or closed.
    changed: Callable[["Room"], None]
    dealer: Dealer | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        self.seating = Seating(self.code, self.services.players)
        self.seats = self.seating.seats
        self.closed = False
        # `sit` sends nobody to a room that has as many players as its opener wanted.
        self.wanted = self.game.seat_counts[-1]
        self.games_played = 0
        self.last_record: int | None = None
        self._next_prompt = 1
        self._herald = Herald()
        self._waiting = Waiting()

    @property
    def joinable(self) -> bool:
        return not (self.dealer or self.closed) and len(self.seats) < self.game.seat_counts[-1]

    def welcomes(self, player: Player, only_if_ordinary: bool) -> bool:
        """Whether `sit` should send them here."""
        if player in self.seating.barred or not self.seating.attended:
            return False
        return not only_if_ordinary or (
            self._waiting.is_hopeful_for(player.id, self.services.clock.now())
            and are_ordinary(self.options, self.game)
        )

    def info(self) -> RoomInfo:
        owner = self.policy.owner(self.seating)
        return {
            "room": self.code,
            "game": self.game.name,
            "options": self.options,
            "status": "playing" if self.dealer else "over" if self.games_played else "waiting",
            "owner": owner and owner.seat,
            "you": None,
            "seats": [seat.info() for seat in self.seats],
            "watchers": len(self.seating.watchers),
            "locked": self.password is not None,
            "paused": bool(self.dealer and self.dealer.paused),
            "commit": self.deals.commit,
        }

    def announce(self, newcomer: Player | None = None) -> None:
        """After any change: settle who sits where and whether the game runs, and tell everyone."""
        if not any(seat.player for seat in self.seats):
            self.close("closed", Phrase("The room has closed: all its players have left."))
            return
        dealer, outbox = self.dealer, self.services.outbox
        if not dealer:
            self.seating.close_up()
        self.seating.settle()
        players = sum(seat.link is not None for seat in self.seats)
        self._waiting.note(players > 1 and not dealer, self.services.clock.now())
        was_paused = dealer and dealer.paused
        if dealer:
            dealer.attend()
        self._herald.tell_all(self)
        if dealer and (was_paused or dealer.paused):
            dealer.show([])  # its clock has started or stopped
        elif dealer and newcomer:
            outbox.send(newcomer.link, dealer.state_for(newcomer.seat))
        elif newcomer and newcomer.seat is not None and self.seats[newcomer.seat].ending:
            outbox.send(newcomer.link, self.seats[newcomer.seat].ending)
        self.changed(self)

    def tell(self, message: Message) -> None:
        self.services.outbox.send_to_all((each.link for each in self.seating.members()), message)

    def join(self, player: Player, watch: bool = False) -> None:
        self.policy.check_entry(self.seating, player, watch)
        if not watch:
            self._check_free_seat()
        elif len(self.seating.watchers) >= limits.WATCHERS:
            problem = tr("Room {code} has all the watchers it can take.", code=self.code)
            raise Refused("room_full", problem)
        self.seating.add(player, watch)
        log.info("%s: %r %s", self.code, player.name, "watches" if watch else "sat down")
        if watch:
            self._watchers_changed(player)
        else:
            self.announce(player)

    def came_back(self, player: Player) -> None:
        self.seating.wake(player)
        self.announce(player)

    def add_bot(self, level: str) -> None:
        self._check_free_seat()
        self.seating.add_bot(level)
        self.announce()

    def set_options(self, options: Options) -> None:
        self._check_between_games()
        self.options = self.game.fill_options(options)
        self.announce()

    def add_salt(self, player: Player, commit: str, salt: str) -> None:
        if player.seat is None:
            raise Refused("bad_request", tr("Only a player with a seat can add a salt."))
        self._check_between_games()
        if commit != self.deals.commit:
            raise Refused("stale", tr("That salt is for another deal."))
        self.seats[player.seat].salt = salt

    def leave(self, player: Player) -> None:
        log.info("%s: %r left", self.code, player.name)
        watched = player.seat is None
        self.seating.let_go(player)
        if watched:
            self._watchers_changed(None)
            return
        if not (self.dealer or player.link is None):
            self._waiting.walked_out(player.id)
        self.announce()

    def dropped(self, player: Player) -> None:
        """A member's connection has ended."""
        if player.seat is None:
            self.leave(player)
            return
        if self.dealer:
            self.seating.pass_on(player)
        else:
            self._hold_or_let_go(player)
        self.announce()

    def remove_seat(self, number: int, by: Player) -> None:
        if not 0 <= number < len(self.seats):
            problem = tr("There is no seat {number} in this room.", number=number)
            raise Refused("bad_request", problem)
        seat = self.seats[number]
        if self.dealer and by.seat is not None and by.seat != number and not seat.given_up:
            self.dealer.notes.removals.append(Removal(number, by.seat))
        if seat.player:
            self._put_out(seat.player, by)
        seat.level = None
        self.announce()

    def remove_watcher(self, name: str, by: Player) -> None:
        if not (watcher := self.seating.watcher_named(name)):
            raise Refused("bad_request", tr("Nobody called {name} is watching.", name=name))
        self._put_out(watcher, by)
        self.announce()

    def allow(self, name: str) -> None:
        if not self.seating.barred.allow(name):
            raise Refused("bad_request", tr("Nobody called {name} is kept out.", name=name))
        self.announce()

    def start(self, payer: Address) -> None:
        self._check_between_games()
        awake = [seat for seat in self.seats if not seat.held]
        if len(awake) < (fewest := self.game.seat_counts[0]):
            problem = tr_count(
                "{game} needs {count} player: wait for one, or add a bot.",
                "{game} needs {count} players: wait for more, or add a bot.",
                fewest,
                game=self.game.title,
            )
            raise Refused("too_few_players", problem)
        deal = Deal(
            game=self.game.name,
            rules=self.game.rules_version,
            options=self.options,
            players=[seat.entrant() for seat in awake],
            seed_source=self.deals.source,
            secret=self.deals.secret,
            salts=[seat.salt for seat in awake],
            started=self.services.clock.wall(),
        )
        dealer = Dealer(self, Running(self.code, self.password, deal, self._next_prompt))
        self.services.committer.begin(dealer)
        for seat in self.seats:
            if seat.held and seat.player:
                self.seating.let_go(seat.player)
        self.seating.close_up()
        self.dealer, self._waiting = dealer, Waiting()
        self._charge_to(payer)
        log.info(
            "%s: %s started for %r", self.code, self.game.title.said_in(ENGLISH), dealer.table.names
        )
        self.announce()

    def restore(self, game: Running) -> None:
        """Take up a game from the journal, paused."""
        self.deals.resume(game.deal.secret, game.games_played)
        self.games_played = game.games_played
        self.dealer = Dealer(self, game)
        self.seating.restore(game)
        self.services.committer.games[self.code] = self.dealer
        self.announce()

    def game_over(self, game: Ended, record: int) -> None:
        assert self.dealer and game.result
        winners = [
            name for n, name in enumerate(self.dealer.table.names) if n in game.result["winners"]
        ]
        log.info("%s: game over, won by %r", self.code, winners or "nobody")
        proof = {"secret": game.deal.secret, "salts": game.deal.salts, "rules": game.deal.rules}
        self.tell({"type": "proof", **proof, "moves": on_the_wire(game.moves)})
        self._next_prompt = self.dealer.table.next_prompt
        for number, seat in enumerate(self.seats):
            seat.salt, seat.ending = "", {**self.dealer.table.state(number, [], None)}
            if seat.player and not seat.link:
                self._hold_or_let_go(seat.player)
        self.dealer.stop()
        self.dealer = None
        self.games_played += 1
        self.last_record = record
        self._pay_for(game)
        self.deals.advance()
        if game.deal.rules != self.game.rules_version:
            self.options = _carried_over(self.options, self.game)
        self.announce()

    def close(self, code: str, why: Phrase) -> None:
        log.info("%s: closed%s", self.code, ", its game abandoned" if self.dealer else "")
        self.closed = True
        self._herald.stop()
        for member in self.seating.members():
            self._tell_left(member, code, why)
            self.seating.let_go(member)
        self.changed(self)
        if dealer := self.dealer:
            self.dealer = None
            dealer.stop()
            if self.code in self.services.committer.games:  # else it is on record already
                self._pay_for(ended := dealer.ended())
                self.services.committer.abandon(ended)

    def end(self, why: Phrase) -> None:
        """Close it from outside the hall, as its host may."""
        self.services.gate.run(Task(lambda: self.close("closed", why), self.account))

    def fail(self) -> None:
        """A fault ends this room and no other."""
        log.error("%s: failed", self.code)
        self.close("failed", Phrase("The room has closed because of a fault in the hall."))

    def _hold_or_let_go(self, player: Player) -> None:
        """A player is not connected, and no game keeps their seat."""
        if player.hold and player.seat is not None:
            self.seating.lend(player)
            give_up = Task(partial(self.leave, player), self.account, self.fail)
            self.seats[player.seat].held = self.services.gate.later(limits.HOLD_SECONDS, give_up)
        else:
            log.info("%s: %r left", self.code, player.name)
            self.seating.let_go(player)

    def _put_out(self, player: Player, by: Player) -> None:
        if player is not by:
            self.seating.barred.add(player.id, player.name)
        self._tell_left(player, "removed", Phrase("The room's owner has removed you."))
        log.info("%s: %r was removed", self.code, player.name)
        self.seating.let_go(player)

    def _watchers_changed(self, newcomer: Player | None) -> None:
        self._herald.tell_of_watchers(self, newcomer)
        if newcomer and self.dealer:
            self.services.outbox.send(newcomer.link, self.dealer.state_for(None))
        self.changed(self)

    def _charge_to(self, payer: Address) -> None:
        self.account.address.rooms -= 1
        self.account.address = payer
        payer.rooms += 1

    def _pay_for(self, game: Ended) -> None:
        """Those who gave the wrong answers have paid for them."""
        if not self.account.address.own:
            self.account.address.store(records.size_of(replace(game, wrong_answers=[])))

    def _check_between_games(self) -> None:
        if self.dealer:
            problem = tr("A game is running in {code}: wait, or watch.", code=self.code)
            raise Refused("already_started", problem)

    def _check_free_seat(self) -> None:
        self._check_between_games()
        if not self.joinable:
            problem = tr("Room {code} is full: watch, or choose another.", code=self.code)
            raise Refused("room_full", problem)

    def _tell_left(self, player: Player, code: str, why: Phrase) -> None:
        left = {"type": "left", "room": self.code, "code": code}
        self.services.outbox.explain(player.link, left, why)


def _carried_over(options: Options, game: type[Game]) -> Options:
    """The options of older rules, as far as the latest take them."""
    kept = {name: value for name, value in options.items() if name in game.declared_options()}
    try:
        return game.fill_options(kept)
    except Refused:
        return game.fill_options({})

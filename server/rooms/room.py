"""A room: how it stands, and what follows when its game ends or it closes."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace

from ...engine.game import Game, Options, Refused
from ...language import Phrase, tr
from ...protocol import limits
from ...protocol.frames import Message
from ...protocol.messages import RoomInfo
from ..accounts import Account
from ..players.registry import Player
from ..scheduler import Task
from ..services import Services
from ..storage import records, solo
from ..storage.shapes import EndedGame, RoomTally, SavedGame, moves_for_protocol
from . import updates
from .dealer import Dealer
from .deals import Deals
from .policy import Policy
from .seating import Seating, Waiting
from .updates import RoomUpdates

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
        self.evening = RoomTally()
        self.last_record: int | None = None
        self.next_prompt = 1
        self._herald = RoomUpdates()
        self.waiting = Waiting()

    @property
    def joinable(self) -> bool:
        shut = self.dealer or self.closed or self.policy.keeps_seats
        return not shut and len(self.seats) < self.game.seat_counts[-1]

    def check_between_games(self) -> None:
        if self.dealer:
            message = tr("A game is running in {code}: wait, or watch.", code=self.code)
            raise Refused("already_started", message)

    def info(self) -> RoomInfo:
        owner = self.policy.owner(self.seating)
        info: RoomInfo = {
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
        if self.evening.rotate:
            info["rotate"] = True
        if self.deals.day:
            info["day"] = self.deals.day
        if self.policy.tag:
            info["meet"] = self.policy.tag
        return info

    def announce(self, newcomer: Player | None = None) -> None:
        """After any change: settle who sits where and whether the game runs, and tell everyone."""
        if not (self.policy.keeps_seats or any(seat.player for seat in self.seats)):
            self.close("closed", Phrase("The room has closed: all its players have left."))
            return
        dealer, outbox = self.dealer, self.services.outbox
        if not (dealer or self.policy.keeps_seats):
            self.seating.close_up()
        self.seating.settle()
        players = sum(seat.link is not None for seat in self.seats)
        self.waiting.note(players > 1 and not dealer, self.services.clock.now())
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

    def announce_watchers(self, newcomer: Player | None = None) -> None:
        self._herald.tell_of_watchers(self, newcomer)
        if newcomer and self.dealer:
            self.services.outbox.send(newcomer.link, self.dealer.state_for(None))
        self.changed(self)

    def tell_left(self, player: Player, code: str, message: Phrase) -> None:
        left = {"type": "left", "room": self.code, "code": code}
        self.services.outbox.send_translated(player.link, left, message)

    def tell(self, message: Message) -> None:
        self.services.outbox.send_to_all((each.link for each in self.seating.members()), message)

    def let_go(self, player: Player) -> None:
        log.info("%s: %r left", self.code, player.name)
        self.seating.let_go(player)

    def send_off(self, player: Player, code: str, message: Phrase) -> None:
        """The others hear of it with the next `announce`."""
        self.tell_left(player, code, message)
        self.let_go(player)

    def hold_or_let_go(self, player: Player) -> None:
        """A player is not connected, and no game keeps their seat."""
        if self.policy.keeps_seats:
            return
        if player.hold and player.seat is not None:
            self.seating.lend(player)
            give_up = Task(partial(self._stop_holding, player), self.account, self.fail)
            self.seats[player.seat].held = self.services.scheduler.later(
                limits.HOLD_SECONDS, give_up
            )
        else:
            self.let_go(player)

    def restore(self, game: SavedGame) -> None:
        """Take up a game from the journal, paused."""
        self.deals.resume(game.deal.secret, game.games_played)
        self.games_played, self.evening = game.games_played, game.evening
        self.dealer = Dealer(self, game)
        self.seating.restore(game)
        self.services.committer.games[self.code] = self.dealer
        self.announce()

    def game_over(self, game: EndedGame, record: int) -> None:
        assert self.dealer and game.result
        winners: list[int] = game.result["winners"]
        names = [self.dealer.table.names[seat] for seat in winners]
        log.info("%s: game over, won by %r", self.code, names or "nobody")
        proof = {"secret": game.deal.secret, "salts": game.deal.salts, "rules": game.deal.rules}
        self.tell({"type": "proof", **proof, "moves": moves_for_protocol(game.moves)})
        self.next_prompt = self.dealer.table.next_prompt
        for number, seat in enumerate(self.seats):
            seat.salt, seat.ending = "", {**self.dealer.table.state(number, [], None)}
            if seat.player and not seat.link:
                self.hold_or_let_go(seat.player)
        if type(self.dealer.table.game) is not self.game:
            self.options = _carried_over(self.options, self.game)
        self.dealer.stop()
        self.dealer = None
        self.games_played += 1
        if not self.policy.keeps_seats:
            updates.count(self.evening, game)
        self.seats[0].beaten = solo.new_bests(self.services.committer.journal.db, game, record)
        self.last_record = record
        self._pay_for(game)
        self.deals.advance()
        self.announce()

    def close(self, code: str, message: Phrase) -> None:
        log.info("%s: closed%s", self.code, ", its game abandoned" if self.dealer else "")
        self.closed = True
        self._herald.stop()
        for member in self.seating.members():
            self.tell_left(member, code, message)
            self.seating.let_go(member)
        self.changed(self)
        if dealer := self.dealer:
            self.dealer = None
            dealer.stop()
            if self.code in self.services.committer.games:  # else it is on record already
                self._pay_for(ended := dealer.ended())
                self.services.committer.abandon_game(ended)

    def end(self, message: Phrase) -> None:
        """Close it from outside the hall, as its host may."""
        self.services.scheduler.run(Task(lambda: self.close("closed", message), self.account))

    def fail(self) -> None:
        """A fault ends this room and no other."""
        log.error("%s: failed", self.code)
        self.close("failed", Phrase("The room has closed because of a fault in the hall."))

    def _stop_holding(self, player: Player) -> None:
        self.let_go(player)
        self.announce()

    def _pay_for(self, game: EndedGame) -> None:
        """Those who gave the wrong answers have paid for them."""
        if not self.account.address.own:
            self.account.address.charge_disk(records.size_of(replace(game, wrong_answers=[])))


def _carried_over(options: Options, game: type[Game]) -> Options:
    """The options of older rules, as far as the latest take them."""
    kept = {name: value for name, value in options.items() if name in game.declared_options()}
    try:
        return game.fill_options(kept)
    except Refused:
        return game.fill_options({})

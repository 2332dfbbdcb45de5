"""One room: its members and its game, and what happens when the game ends or the room closes."""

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
from ..storage.shapes import EndedGame, SavedChat, SavedGame, Tally, moves_for_protocol
from .chat import RecentChat
from .dealer import Dealer
from .deals import Deals
from .policy import Policy
from .seating import Seating, WaitTracker
from .updates import RoomUpdates, add_to_tally

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Room:
    """A place with a code, in which players play one game after another.

    Requests change it through actions.py. While a game runs, `dealer` is in charge of that game.
    """

    services: Services
    code: str
    # Its position in the order in which rooms were opened.
    number: int
    # The latest version of the rules. A restored game is finished under the version that dealt it.
    game_class: type[Game]
    options: Options
    password: str | None  # its hash
    deals: Deals
    policy: Policy
    # Charged for its timers, bots and records. It belongs to the address that started the latest
    # game, or else to the one that opened the room.
    account: Account
    # Tells the lobby that the room has changed or closed.
    on_change: Callable[["Room"], None]
    dealer: Dealer | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        self.seating = Seating(self.code, self.services.players)
        self.seats = self.seating.seats
        self.closed = False
        # `sit` adds nobody to a room that has this many players.
        self.wanted_seats = self.game_class.seat_counts[-1]
        self.games_played = 0
        # The wins and games of those who have played here, the most recent players last.
        self.tally: dict[str, Tally] = {}
        # Whether the first seat moves to the end before each further game.
        self.rotate = False
        self.last_record: int | None = None
        # Prompt numbers continue across games, so a late `act` never fits the next game.
        self.next_prompt = 1
        self.chat = RecentChat(SavedChat())
        self._updates = RoomUpdates(self)
        self.wait_tracker = WaitTracker()

    @property
    def joinable(self) -> bool:
        unavailable = self.dealer or self.closed or self.policy.keeps_seats
        return not unavailable and len(self.seats) < self.game_class.seat_counts[-1]

    def check_between_games(self) -> None:
        if self.dealer:
            message = tr("A game is running in {code}: wait, or watch.", code=self.code)
            raise Refused("already_started", message)

    def info(self) -> RoomInfo:
        owner = self.policy.owner(self.seating)
        info: RoomInfo = {
            "room": self.code,
            "game": self.game_class.name,
            "options": self.options,
            "status": "playing" if self.dealer else "over" if self.games_played else "waiting",
            "owner": owner and owner.seat,
            "you": None,
            "seats": [seat.info() for seat in self.seats],
            "watchers": len(self.seating.watchers),
            "locked": self.password is not None,
            "paused": bool(self.dealer and self.dealer.paused),
            "commit": self.deals.commitment,
        }
        if self.rotate:
            info["rotate"] = True
        if self.deals.day:
            info["day"] = self.deals.day
        if self.policy.meet_tag:
            info["meet"] = self.policy.meet_tag
        return info

    def refresh(self, newcomer: Player | None = None) -> None:
        """Bring everything up to date after a change, and send the result to the members.

        It closes the room if no player is left, renumbers the seats, and pauses or resumes the
        game. A `newcomer`, who has just joined or reconnected, also gets the game's state.
        """
        if not (self.policy.keeps_seats or any(seat.player for seat in self.seats)):
            self.close("closed", Phrase("The room has closed: all its players have left."))
            return
        dealer, outbox = self.dealer, self.services.outbox
        if not (dealer or self.policy.keeps_seats):
            self.seating.remove_empty_seats()
        self.seating.renumber()
        for seat in self.seats:
            if seat.player:
                self.chat.add_reader(seat.player)
        connected = sum(seat.link is not None for seat in self.seats)
        self.wait_tracker.update(connected > 1 and not dealer, self.services.clock.now())
        was_paused = dealer and dealer.paused
        if dealer:
            dealer.update_presence()
        self._updates.send_to_all(newcomer)
        if dealer and (was_paused or dealer.paused):
            # The game's clock has started or stopped. A new game starts paused, so this also sends
            # its first state.
            dealer.send_states([], newcomer)
        elif dealer and newcomer:
            outbox.send(newcomer.link, dealer.state_for(newcomer.seat))
        elif newcomer and newcomer.seat is not None and self.seats[newcomer.seat].final_state:
            outbox.send(newcomer.link, self.seats[newcomer.seat].final_state)
        self.on_change(self)

    def refresh_watchers(self, newcomer: Player | None = None) -> None:
        """Do the part of `refresh` that is needed when only the watchers have changed."""
        if newcomer:
            self.chat.add_reader(newcomer)
        self._updates.send_watcher_change(newcomer)
        if newcomer and self.dealer:
            self.services.outbox.send(newcomer.link, self.dealer.state_for(None))
        self.on_change(self)

    def send_left(self, player: Player, code: str, message: Phrase) -> None:
        """Tell a player that they are no longer in the room, and why."""
        left = {"type": "left", "room": self.code, "code": code}
        self.services.outbox.send_translated(player.link, left, message)

    def broadcast(self, message: Message) -> None:
        links = (member.link for member in self.seating.members())
        self.services.outbox.send_to_all(links, message)

    def remove_member(self, player: Player) -> None:
        log.info("%s: %r left", self.code, player.name)
        self.seating.remove(player)

    def send_away(self, player: Player, code: str, message: Phrase) -> None:
        """Remove a member and tell them why. The others learn of it at the next `refresh`."""
        self.send_left(player, code, message)
        self.remove_member(player)

    def hold_seat_or_remove(self, player: Player) -> None:
        """Handle a player who is disconnected between games. Their seat is held if they asked."""
        if self.policy.keeps_seats:
            return
        if player.hold and player.seat is not None:
            self.seating.lend_ownership(player)
            expire = Task(partial(self._on_hold_expired, player), self.account, self.fail)
            seat = self.seats[player.seat]
            seat.hold_timer = self.services.scheduler.later(limits.SEAT_HOLD_SECONDS, expire)
        else:
            self.remove_member(player)

    def restore(self, game: SavedGame) -> None:
        """Continue a saved game. It stays paused until a player returns."""
        self.deals.resume(game.deal.secret, game.games_played)
        self.games_played = game.games_played
        self.tally, self.rotate = game.evening.tally, game.evening.rotate
        self.dealer = Dealer(self, game)
        self.seating.restore(game)
        self.services.committer.games[self.code] = self.dealer
        self.refresh()

    def on_game_over(self, game: EndedGame, record_number: int) -> None:
        """Send the proof of the shuffle, update the scores, and get ready for the next game."""
        assert self.dealer and game.result
        winners = self.dealer.table.game.winners(game.result)
        names = [self.dealer.table.names[seat] for seat in winners]
        log.info("%s: game over, won by %r", self.code, names or "nobody")
        proof = {"secret": game.deal.secret, "salts": game.deal.salts, "rules": game.deal.rules}
        self.broadcast({"type": "proof", **proof, "moves": moves_for_protocol(game.moves)})
        self.next_prompt = self.dealer.table.next_prompt
        for number, seat in enumerate(self.seats):
            seat.salt = ""
            seat.final_state = {**self.dealer.state_for(number)}
            if seat.player and not seat.link:
                self.hold_seat_or_remove(seat.player)
        if type(self.dealer.table.game) is not self.game_class:
            self.options = _upgrade_options(self.options, self.game_class)
        self.dealer.cancel_timer()
        self.dealer = None
        self.games_played += 1
        if not self.policy.keeps_seats:
            add_to_tally(self.tally, game, winners)
        db = self.services.committer.journal.db
        self.seats[0].new_bests = solo.new_bests(db, game, record_number)  # only when playing alone
        self.last_record = record_number
        self._charge_for_record(game)
        self.deals.advance()
        self.refresh()

    def close(self, code: str, message: Phrase) -> None:
        """Send everyone out, with `code` in their `left`. A running game is abandoned."""
        log.info("%s: closed%s", self.code, ", its game abandoned" if self.dealer else "")
        self.closed = True
        self._updates.cancel_delayed()
        for member in self.seating.members():
            self.send_left(member, code, message)
            self.seating.remove(member)
        self.on_change(self)
        if dealer := self.dealer:
            self.dealer = None
            dealer.cancel_timer()
            # If the committer has let go of the game, it is already recorded.
            if self.code in self.services.committer.games:
                ended = dealer.as_ended_game()
                self._charge_for_record(ended)
                self.services.committer.abandon_game(ended)

    def end(self, message: Phrase) -> None:
        """Close the room from code that is not running as one of the scheduler's tasks."""
        self.services.scheduler.run(Task(lambda: self.close("closed", message), self.account))

    def fail(self) -> None:
        """Close the room after an unexpected exception, so that no other room is affected."""
        log.error("%s: failed", self.code)
        self.close("failed", Phrase("The room has closed because of a fault in the hall."))

    def _on_hold_expired(self, player: Player) -> None:
        self.remove_member(player)
        self.refresh()

    def _charge_for_record(self, game: EndedGame) -> None:
        """Charge for a record's disk space, except for wrong answers: their senders have paid."""
        if not self.account.address.own:
            self.account.address.charge_disk(records.size_of(replace(game, wrong_answers=[])))


def _upgrade_options(options: Options, game: type[Game]) -> Options:
    """Convert the options of older rules to the latest, or else return the defaults."""
    kept = {name: value for name, value in options.items() if name in game.declared_options()}
    try:
        return game.fill_options(kept)
    except Refused:
        return game.fill_options({})

"""A room's life: who sits and watches, who owns it, and its games from start to end."""

import logging
import secrets
from hashlib import sha256

from ...engine.game import Game, Options, Refused
from ...protocol import limits
from ...protocol.deal import commit_of
from ...protocol.frames import Message, pack
from ...protocol.messages import RoomInfo
from ...protocol.text import name_key
from ..links.link import Player
from ..storage.shapes import Deal, Ended, Running, on_the_wire
from .dealer import Dealer
from .seat import Seat
from .services import Services

log = logging.getLogger(__name__)
BOT_NAMES = ("Robo", "Bolt", "Chip", "Gizmo")


class Room:
    def __init__(
        self,
        services: Services,
        code: str,
        game: type[Game],
        options: Options,
        password: str | None,
    ) -> None:
        self.services = services
        self.code = code
        self.game = game
        self.options = options
        self.password = password  # its hash
        self.seats: list[Seat] = []
        self.members: list[Player] = []
        self.owner: Player | None = None
        self.dealer: Dealer | None = None
        self.closed = False
        # `sit` sends nobody to a room that has as many players as its opener wanted.
        self.wanted = game.seat_counts[-1]
        self.games_played = 0
        self._next_prompt = 1
        self._secret = self._new_secret()

    @property
    def joinable(self) -> bool:
        return not self.dealer and len(self.seats) < self.game.seat_counts[-1]

    @property
    def watchers(self) -> int:
        return sum(member.seat is None for member in self.members)

    @property
    def commit(self) -> str | None:
        return commit_of(self._secret) if self.services.settings.seed is None else None

    def info(self) -> RoomInfo:
        return {
            "room": self.code,
            "game": self.game.name,
            "options": self.options,
            "status": "playing" if self.dealer else "over" if self.games_played else "waiting",
            "owner": self.owner and self.owner.seat,
            "you": None,
            "seats": [seat.info() for seat in self.seats],
            "watchers": self.watchers,
            "locked": self.password is not None,
            "paused": bool(self.dealer and self.dealer.paused_at),
            "commit": self.commit,
        }

    def announce(self, newcomer: Player | None = None) -> None:
        """After any change: settle who owns the room and whether it runs, and tell everyone."""
        if not any(seat.player for seat in self.seats):
            self.close("closed", "The room has closed: all its players have left.")
            return
        for number, seat in enumerate(self.seats):
            if seat.player:
                seat.player.seat = number
        if self.owner is None:
            self.owner = next((seat.player for seat in self.seats if seat.link), None)
        dealer = self.dealer
        was_paused = dealer and dealer.paused_at
        if dealer:
            dealer.attend()
        info = self.info()
        for member in self.members:
            self.services.outbox.send(member.link, {"type": "room", **info, "you": member.seat})
        if dealer and (was_paused or dealer.paused_at):
            dealer.show(self.members, [])  # its clock has started or stopped
        elif dealer and newcomer:
            dealer.show([newcomer], [])
        elif newcomer and newcomer.link and newcomer.seat is not None:
            self.services.outbox.frames.append((newcomer.link, self.seats[newcomer.seat].ending))
        self.services.changed(self)

    def tell(self, message: Message) -> None:
        frame = pack(message)
        self.services.outbox.frames += [(each.link, frame) for each in self.members if each.link]

    def join(self, player: Player, watch: bool = False) -> None:
        if watch:
            if self.watchers >= limits.WATCHERS:
                raise Refused("room_full", f"Room {self.code} has all the watchers it can take.")
        else:
            self._check_free_seat()
            self.seats.append(Seat(player.name, player.bot, player))
        player.room = self
        self.members.append(player)
        log.info("%s: %r %s", self.code, player.name, "watches" if watch else "sat down")
        self.announce(player)

    def add_bot(self, level: str) -> None:
        self._check_free_seat()
        taken = {name_key(seat.name) for seat in self.seats}
        name = next(name for name in BOT_NAMES if name_key(name) not in taken)
        self.seats.append(Seat(name, True, level=level))
        self.announce()

    def set_options(self, options: Options) -> None:
        self._check_between_games()
        self.options = self.game.fill_options(options)
        self.announce()

    def add_salt(self, player: Player, commit: str, salt: str) -> None:
        if player.seat is None:
            raise Refused("bad_request", "Only a player with a seat can add a salt.")
        self._check_between_games()
        if commit != self.commit:
            raise Refused("stale", "That salt is for another deal.")
        self.seats[player.seat].salt = salt

    def leave(self, player: Player) -> None:
        log.info("%s: %r left", self.code, player.name)
        if player.seat is not None:
            self._pass_on(player)
            if self.dealer:
                self.seats[player.seat].player = None
            else:
                del self.seats[player.seat]
        self._let_go(player)
        self.announce()

    def remove(self, number: int) -> None:
        if not 0 <= number < len(self.seats):
            raise Refused("bad_request", f"There is no seat {number} in this room.")
        seat = self.seats[number]
        if seat.player:
            self._tell_left(seat.player, "removed", "The room's owner has removed you.")
            self.leave(seat.player)
            return
        if self.dealer:
            seat.level = None
        else:
            del self.seats[number]
        self.announce()

    def dropped(self, player: Player) -> None:
        """A member's connection has ended."""
        if self.dealer and player.seat is not None:
            self._pass_on(player)
            self.announce()
        else:
            self.leave(player)

    def start(self) -> None:
        self._check_between_games()
        if len(self.seats) < (fewest := self.game.seat_counts[0]):
            problem = f"{self.game.title} needs {fewest} players: wait for more, or add a bot."
            raise Refused("too_few_players", problem)
        deal = Deal(
            game=self.game.name,
            rules=self.game.rules_version,
            options=self.options,
            players=[seat.entrant() for seat in self.seats],
            seed_source="random" if self.commit else "chosen",
            secret=self._secret,
            salts=[seat.salt for seat in self.seats],
            started=self.services.clock.wall(),
        )
        dealer = Dealer(self, Running(self.code, self.password, deal, self._next_prompt))
        self.services.committer.begin(dealer)
        self.dealer = dealer
        log.info("%s: %s started for %r", self.code, self.game.title, dealer.names)
        self.announce()

    def restore(self, game: Running) -> None:
        """Take up a game from the journal, paused."""
        self._secret = game.deal.secret
        dealer = self.dealer = Dealer(self, game)
        for number, who in enumerate(game.deal.players):
            seat = Seat(who.name, who.bot, level=None if number in game.given_up else who.level)
            if who.player and number not in game.given_up:
                seat.player = self.services.players.add(Player(who.player, who.name, who.bot))
                seat.player.room = self
                self.members.append(seat.player)
            self.seats.append(seat)
        self.services.committer.games[self.code] = dealer
        self.announce()

    def game_over(self, game: Ended) -> None:
        assert self.dealer and game.result
        winners = [name for n, name in enumerate(self.dealer.names) if n in game.result["winners"]]
        log.info("%s: game over, won by %r", self.code, winners or "nobody")
        proof = {"secret": game.deal.secret, "salts": game.deal.salts, "rules": game.deal.rules}
        self.tell({"type": "proof", **proof, "moves": on_the_wire(game.moves)})
        self._next_prompt = self.dealer.table.next_prompt
        for number, seat in enumerate(self.seats):
            seat.salt, seat.ending = "", pack(self.dealer.state(number, [], None))
            if seat.player and not seat.link:
                self._let_go(seat.player)
        self.dealer.stop()
        self.dealer = None
        self.games_played += 1
        self._secret = self._new_secret()
        self.seats = [seat for seat in self.seats if seat.link or seat.level]
        self.announce()

    def close(self, code: str, message: str) -> None:
        log.info("%s: closed%s", self.code, ", its game abandoned" if self.dealer else "")
        self.closed = True
        for member in self.members.copy():
            self._tell_left(member, code, message)
            self._let_go(member)
        self.services.changed(self)
        if dealer := self.dealer:
            self.dealer = None
            dealer.stop()
            if self.code in self.services.committer.games:  # else it is on record already
                self.services.committer.abandon(dealer.ended())

    def fail(self) -> None:
        """Call it while handling an exception, which then ends this room and no other."""
        log.exception("%s: failed", self.code)
        self.services.committer.commit()
        self.close("failed", "The room has closed because of a fault in the hall.")

    def _check_between_games(self) -> None:
        if self.dealer:
            raise Refused("already_started", f"A game is running in {self.code}: wait, or watch.")

    def _check_free_seat(self) -> None:
        self._check_between_games()
        if not self.joinable:
            raise Refused("room_full", f"Room {self.code} is full: watch, or choose another.")

    def _pass_on(self, player: Player) -> None:
        """If the owner is going, the next connected player owns the room."""
        if player is self.owner and player.seat is not None:
            others = self.seats[player.seat + 1 :] + self.seats[: player.seat]
            self.owner = next((seat.player for seat in others if seat.link), None)

    def _let_go(self, player: Player) -> None:
        self.members.remove(player)
        player.room = player.seat = None
        self.services.players.release(player)

    def _tell_left(self, player: Player, code: str, message: str) -> None:
        left = {"type": "left", "room": self.code, "code": code, "message": message}
        self.services.outbox.send(player.link, left)

    def _new_secret(self) -> str:
        seed = self.services.settings.seed
        if seed is None:
            return secrets.token_hex(32)
        return sha256(f"{seed}/{self.games_played}".encode(errors="replace")).hexdigest()

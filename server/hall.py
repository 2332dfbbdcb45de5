"""The hall, apart from any network: a door hands it links and their messages."""

import logging

from ..engine.game import Refused
from ..protocol import limits
from ..protocol.errors import BadRequest
from ..protocol.frames import Message
from ..protocol.requests import Act, Ping, Request, Salt, Start, check_request, is_id
from .clock import Clock
from .handlers import Desk
from .players.admission import Entrance
from .players.passwords import Guesses
from .rooms.lobby import Lobby
from .settings import Settings
from .storage import ratings
from .storage.committer import Keeper
from .storage.journal import Journal
from .transport.link import Link
from .transport.outbox import Outbox

log = logging.getLogger(__name__)


class Hall:
    def __init__(self, settings: Settings, journal: Journal, clock: Clock) -> None:
        self.clock = clock
        self.outbox = Outbox()
        self.keeper = Keeper(journal, self.outbox, clock)
        self.lobby = Lobby(settings, clock, self.keeper)
        self.entrance = Entrance(self.lobby.outlets, Guesses(clock))
        self.desk = Desk(self.entrance, self.lobby)
        ratings.model()
        while journal.found:
            self.lobby.restore(journal.found.pop())
        self._tick()

    def receive(self, link: Link, message: Message) -> None:
        if not link.open:
            return
        self.keeper.flush_soon()
        if link.heartbeat:
            link.deadline = self.clock.now() + limits.SILENT_SECONDS
        number = message.get("id")
        if number is not None and not is_id(number):
            number = None
        paid = False
        try:
            request = check_request(message, link.player is not None)
            if type(request) is Act and link.player:
                fields = self.desk.act(link.player, request)
            else:
                if not _is_free_if_accepted(link, request):
                    paid = True
                    if not link.requests.spend(self.clock.now()):
                        raise _too_fast()
                fields = self._handle(link, request)
        except (Refused, BadRequest) as refusal:
            allowed = paid or link.requests.spend(self.clock.now())
            self.outbox.refuse(link, number, refusal if allowed else _too_fast())
        except Exception:
            self._fail(link, message)
            fault = Refused("internal", "The hall has run into a fault: tell its host.")
            self.outbox.refuse(link, number, fault)
        else:
            self.outbox.accept(link, number, fields)

    def close(self) -> None:
        """Send everyone away. Running games stay in the journal, paused."""
        self._ticker.cancel()
        playing = list(self.lobby.playing())
        for player in self.lobby.outlets.players.by_id.values():
            player.link = None  # or each would hear of the others going, and inherit their rooms
        for link in list(self.entrance.links):
            self.entrance.dismiss(link, "shutdown", "The hall has closed.")
        for dealer in playing:
            # As after a kill: its players did not go, so its day of waiting starts with the hall.
            dealer.paused_at = None
            self.keeper.changed(dealer.code)
        self.keeper.flush()

    def _handle(self, link: Link, request: Request) -> Message | None:
        if isinstance(request, Ping):
            return None
        self.keeper.commit()
        return self.desk.handle(link, request)

    def _fail(self, link: Link, message: Message) -> None:
        """A fault ends the sender's room, unless the request had nothing to do with it."""
        elsewhere = message["type"] in ("rooms", "history", "replay", "leaderboard")
        if link.player and link.player.room and not elsewhere:
            link.player.room.fail()
        else:
            log.exception("A request from %s failed", link.address)

    def _tick(self) -> None:
        self._ticker = self.clock.later(1, self._tick)
        self.keeper.commit()
        self.keeper.flush_soon()
        self.entrance.dismiss_the_silent()
        self.entrance.guesses.forget_old()
        self.lobby.close_the_forgotten()
        self.lobby.followers &= self.entrance.links
        self.keeper.tick(any(self.lobby.playing()))


def _is_free_if_accepted(link: Link, request: Request) -> bool:
    """What starts a game: `start` itself, and a seat's first salt."""
    player = link.player
    if isinstance(request, Salt) and player and player.room and player.seat is not None:
        return bool(request.salt) and not player.room.seats[player.seat].salt
    return isinstance(request, Start)


def _too_fast() -> Refused:
    return Refused("rate_limited", "Too many requests: slow down.")

"""The hall, apart from any network: a door hands it links and their messages."""

import logging

from ..engine.game import Refused
from ..protocol import limits
from ..protocol.errors import BadRequest
from ..protocol.frames import Message
from ..protocol.requests import Act, Ping, Request, Salt, Start, check_request, is_id
from .clock import Clock
from .handlers import Handlers
from .links.link import Link
from .links.outbox import Outbox
from .players.admission import Admission
from .players.passwords import Guesses
from .rooms.lobby import Lobby
from .settings import Settings
from .storage import ratings
from .storage.committer import Committer
from .storage.journal import Journal

log = logging.getLogger(__name__)


class Hall:
    def __init__(self, settings: Settings, journal: Journal, clock: Clock) -> None:
        self.clock = clock
        self.outbox = Outbox()
        self.committer = Committer(journal, self.outbox, clock)
        self.lobby = Lobby(settings, clock, self.committer)
        self.admission = Admission(self.lobby.services, Guesses(clock))
        self.handlers = Handlers(self.admission, self.lobby)
        ratings.model()
        while journal.found:
            self.lobby.restore(journal.found.pop())
        self._tick()

    def receive(self, link: Link, message: Message) -> None:
        if not link.open:
            return
        self.committer.flush_soon()
        if link.heartbeat:
            link.deadline = self.clock.now() + limits.SILENT_SECONDS
        number = message.get("id")
        if number is not None and not is_id(number):
            number = None
        paid = False
        try:
            request = check_request(message, link.player is not None)
            if type(request) is Act and link.player:
                fields = self.handlers.act(link.player, request)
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
        for player in self.lobby.services.players.by_id.values():
            player.link = None  # or each would hear of the others going, and inherit their rooms
        for link in list(self.admission.links):
            self.admission.dismiss(link, "shutdown", "The hall has closed.")
        for dealer in playing:
            # As after a kill: its players did not go, so its day of waiting starts with the hall.
            dealer.paused_at = None
            self.committer.changed(dealer.code)
        self.committer.flush()

    def _handle(self, link: Link, request: Request) -> Message | None:
        if isinstance(request, Ping):
            return None
        self.committer.commit()
        return self.handlers.handle(link, request)

    def _fail(self, link: Link, message: Message) -> None:
        """A fault ends the sender's room, unless the request had nothing to do with it."""
        elsewhere = message["type"] in ("rooms", "history", "replay", "leaderboard")
        if link.player and link.player.room and not elsewhere:
            link.player.room.fail()
        else:
            log.exception("A request from %s failed", link.address)

    def _tick(self) -> None:
        self._ticker = self.clock.later(1, self._tick)
        self.committer.commit()
        self.committer.flush_soon()
        self.admission.dismiss_the_silent()
        self.admission.guesses.forget_old()
        self.lobby.close_the_forgotten()
        self.lobby.followers &= self.admission.links
        self.committer.tick(any(self.lobby.playing()))


def _is_free_if_accepted(link: Link, request: Request) -> bool:
    """What starts a game: `start` itself, and a seat's first salt."""
    player = link.player
    if isinstance(request, Salt) and player and player.room and player.seat is not None:
        return bool(request.salt) and not player.room.seats[player.seat].salt
    return isinstance(request, Start)


def _too_fast() -> Refused:
    return Refused("rate_limited", "Too many requests: slow down.")

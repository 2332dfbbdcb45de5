"""The hall, apart from any network: a door hands it links, and says when they have input."""

from functools import partial

from ..language import Phrase, catalogues
from ..protocol import limits
from ..protocol.messages import HallInfo, PageInfo
from ..protocol.text import load_name_data
from .accounts import Account
from .clock import Clock
from .handlers.call import Parts
from .handlers.dispatcher import Dispatcher
from .link import Link
from .meets.registry import Meets
from .outbox import Outbox
from .players.admission import Admission
from .players.registry import Players
from .rooms.lobby import Lobby
from .rooms.room import Room
from .scheduler import Scheduler, Task
from .services import Services
from .settings import Settings
from .storage import ratings
from .storage.committer import Committer
from .storage.journal import Journal


class Hall:
    """`capacity` is the most links that it takes, through all its doors together."""

    def __init__(
        self,
        settings: Settings,
        journal: Journal,
        clock: Clock,
        capacity: int = limits.MAX_CONNECTIONS,
    ) -> None:
        self.settings = settings
        self.clock = clock
        self.about: HallInfo = {
            "id": journal.hall_id,
            "title": settings.title,
            "locked": bool(settings.password),
            "chat": settings.chat,
        }
        self.players = Players()
        self.committer = committer = Committer(journal, Outbox(), clock)
        self._scheduler = scheduler = Scheduler(committer, clock)
        services = Services(settings, clock, scheduler, committer.outbox, committer, self.players)
        self.lobby = Lobby(services)
        self.meets = Meets(self.lobby)
        self.admission = Admission(
            settings, clock, committer, self.players, self.lobby.dropped, capacity
        )
        self._dispatcher = Dispatcher(
            Parts(self.about, self.admission, self.lobby, self.meets, services, journal.db)
        )
        scheduler.run(Task(partial(self._open, journal), scheduler.hall_account))

    def warm_up(self) -> None:
        """Load now what the first guest to need it would make every table wait for."""
        ratings.model()
        load_name_data()
        for tag in catalogues.available():
            catalogues.load(tag)

    def describe(self, fingerprint: str | None = None, page: PageInfo | None = None) -> None:
        """Add what its doors know to `about`. What is not given stays as it was."""
        if fingerprint:
            self.about["fingerprint"] = fingerprint
        if page:
            self.about["page"] = page

    def admit(self, link: Link) -> None:
        link.account = Account(self.admission.addresses.get(link.address))
        self._scheduler.run(Task(partial(self.admission.admit, link), link.account))

    def wake(self, link: Link) -> None:
        """Something has come on the link, or it has ended. The hall reads it in its turn."""
        self._dispatcher.wake(link)

    def dismiss(self, link: Link, code: str, message: Phrase) -> None:
        """Say `bye` and hang up. A door may call it at any time, also while it is written to."""
        dismiss = partial(self.admission.dismiss, link, code, message)
        self._scheduler.later(0, Task(dismiss, self._scheduler.hall_account))

    def charge(self, link: Link, seconds: float) -> None:
        """For work that a door has done outside `Link.read`."""
        link.account.charge(seconds, self.clock.stopwatch())

    def rooms(self) -> list[Room]:
        """But for the tables of meets, which only their meets may close."""
        return [room for room in self.lobby.rooms.values() if not room.policy.keeps_seats]

    def seated(self) -> dict[str, str]:
        """The names of the players who are connected and have a seat, by their ids."""
        here = self.players.by_link.values()
        return {player.id: player.name for player in here if player.seat is not None}

    def close(self) -> None:
        """Send everyone away. Running games stay in the journal, paused."""
        self._ticker.cancel()
        self._scheduler.close(Task(self._send_everyone_away, self._scheduler.hall_account))

    def _open(self, journal: Journal) -> None:
        of_meets = [game for game in journal.games_to_restore if game.deal.place]
        while journal.games_to_restore:
            if not (game := journal.games_to_restore.pop()).deal.place:
                self.lobby.restore(game)
        self.meets.restore(of_meets)
        self._tick()

    def _tick(self) -> None:
        self._ticker = self._scheduler.later(1, Task(self._tick, self._scheduler.hall_account))
        self.admission.tick()
        self.lobby.listing.forget_the_gone()
        self.committer.tick(bool(self.lobby.playing))

    def _send_everyone_away(self) -> None:
        for link in list(self.admission.links):
            # Or each would hear of the others going, and inherit their rooms.
            self.players.disconnect(link)
            self.admission.dismiss(link, "shutdown", Phrase("The hall has closed."))
        self.meets.close()
        for room in self.lobby.playing:
            if room.dealer:
                room.dealer.attend()

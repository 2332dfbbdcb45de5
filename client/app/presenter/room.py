"""A room as its player is shown it: waiting, at the table, and after a game."""

from dataclasses import replace
from typing import Any, Literal, NamedTuple

from ....engine.game import Result
from ....language import tr
from ....protocol.messages import RoomInfo
from ...games.presenter import GamePresenter
from ...games.scene import Line, Tone
from ..hints import Hints
from ..session import Session
from .clock import Clock, clock_of
from .cover import Cover
from .invitation import link_to, other_ways_in, ways_in
from .seats import Seat, seats_of

Command = Literal[
    "start", "rematch", "review", "bot", "options", "hint", "remove", "allow", "qr", "chat"
]
VERDICTS: dict[str, Tone] = {"checked": "good", "not_checked": "faint", "failed": "alarm"}


class Ending(NamedTuple):
    result: Result
    outcome: str
    standings: list[str]
    deal: Line | None


class Leaving(NamedTuple):
    """What to ask before the player goes, and what going means just now."""

    question: str
    yes: str
    way: Literal["leave", "step_out", "quit"]


class RoomPresenter:
    """Of the room that the session is in. `covers`: whether a hand waits to be asked for."""

    def __init__(self, session: Session, covers: bool = True) -> None:
        self.session = session
        self.model = session.model
        self.presenter = session.model.presenter
        self.game = self.presenter.game
        self.cover = Cover(session, covers)
        self.hints = Hints(session)
        assert session.model.room
        self._room = session.model.room

    @property
    def room(self) -> RoomInfo:
        """As it last was, for a screen that is still up when its player has left."""
        self._room = self.model.room or self._room
        return self._room

    @property
    def enough_players(self) -> bool:
        return sum(seat["connected"] for seat in self.room["seats"]) >= self.game.seat_counts[0]

    @property
    def alone(self) -> bool:
        """Whether nobody else is at the table, or can come to it."""
        return len(self.room["seats"]) == 1 and (self.session.private or self.model.playing)

    @property
    def can_chat(self) -> bool:
        return self.session.hall.hall.get("chat", True) and not self.session.private

    def table(self) -> GamePresenter | None:
        """The game as whoever is in turn here sees it, but for what the cover hides."""
        model = self.session.in_turn or self.model
        if not model.state:
            return None
        scene = model.scene
        if self.cover.is_down:
            view: Any = self.presenter.without_secrets(scene.view)
            scene = replace(scene, view={**view, "seat": None}, legal=[])
        return self.presenter(scene)

    def ending(self) -> Ending | None:
        if not (self.model.state and (result := self.model.state.get("result"))):
            return None
        presenter, voice, deal = self.presenter, self.model.voice, self.session.deal
        verdict = Line(deal["message"], VERDICTS[deal["verdict"]]) if deal else None
        standings = presenter.standings(result, voice)
        return Ending(result, presenter.outcome(result, voice), standings, verdict)

    def clock(self) -> Clock | None:
        return clock_of(self.model)

    def seats(self) -> list[Seat]:
        return seats_of(self.room, self.session.private)

    def free_seats(self) -> int:
        """Those that others can take."""
        return 0 if self.session.private else self._seats_left

    def link(self) -> str:
        return link_to(self.session, self.room["room"])

    def rules(self) -> list[str]:
        return [str(paragraph) for paragraph in self.game.rules]

    def heading(self) -> str:
        parts = [str(self.game.title)]
        if not self.session.private:
            parts.append(tr("room {code}", code=self.room["room"]))
        if self.model.playing and (table := self.table()):
            parts.append(table.progress())
        return " · ".join(filter(None, parts))

    def title(self) -> str:
        parts = [self.presenter.settings(self.room["options"], opening=True, alone=self.alone)]
        if self.room["watchers"]:
            parts.append(tr("{count} watching", count=self.room["watchers"]))
        return " · ".join(filter(None, parts))

    def about(self, with_link: bool) -> list[str]:
        """For the wait before the first game."""
        session = self.session
        ways = ways_in(session, self.room["room"]) if with_link else other_ways_in(session)
        return [tr("Aim: {aim}.", aim=self.game.aim), *ways]

    def status(self) -> Line:
        model, room, owns = self.model, self.room, self.session.owns
        if model.down:
            return Line(model.down, "warning")
        if model.playing and room.get("paused"):
            return Line(tr("The game is paused"), "warning")
        if name := self.cover.waits_for:
            return Line(tr("{name} is next", name=name), "strong")
        if model.playing and (table := self.table()):
            return Line(table.status(), "strong" if self.session.in_turn else "plain")
        if not self.enough_players:
            if owns:
                return Line(tr("Waiting for another player, or add a bot"), "strong")
            return Line(tr("Waiting for another player"), "strong")
        if owns:
            invite = tr("Another game?") if model.state else tr("Start when everyone is here")
            return Line(invite, "strong")
        if (seat := room.get("owner")) is None:
            return Line(tr("Waiting for the players"))
        return Line(tr("Waiting for {name} to start", name=room["seats"][seat]["name"]))

    def commands(self) -> dict[Command, str]:
        """What can be done now besides the game's moves, each with its label."""
        session, playing = self.session, self.model.playing
        between = session.owns and not playing
        ready = between and self.enough_players
        others = session.others_seated() or session.watching
        may_remove = session.owns and others and not (playing and session.private)
        may_hint = self.hints.allowed and session.deciding and not self.cover.waits_for
        known: list[tuple[Command, str, object]] = [
            ("start", tr("start"), ready and not self.model.state),
            ("rematch", tr("rematch"), ready and self.model.state),
            ("review", tr("review"), not playing and self.model.proof),
            ("bot", tr("add bot"), between and self._seats_left),
            ("options", tr("options"), between),
            ("hint", tr("hint"), may_hint),
            ("remove", tr("remove"), may_remove),
            ("allow", tr("let back in"), session.barred),
            ("qr", tr("QR code"), not playing and self.link()),
            ("chat", tr("chat"), self.can_chat),
        ]
        return {} if self.model.down else {name: label for name, label, open in known if open}

    def leaving(self) -> Leaving:
        if self.model.down:
            return Leaving(tr("Quit? Your seat is kept, if you have one."), tr("quit"), "quit")
        if self.model.playing and self.session.private:
            question = tr("Leave the game? You can go on with it later.")
            return Leaving(question, tr("leave"), "step_out")
        if self.session.private:
            return Leaving(tr("Stop playing?"), tr("stop"), "leave")
        if self.model.playing and self.alone:
            return Leaving(tr("Leave the game for good?"), tr("leave"), "leave")
        if self.model.playing and self.room.get("you") is not None:
            question = tr("Leave the game for good? It will go on without you.")
            return Leaving(question, tr("leave"), "leave")
        return Leaving(tr("Leave the room?"), tr("leave"), "leave")

    @property
    def _seats_left(self) -> int:
        return self.game.seat_counts[-1] - len(self.room["seats"])

"""A room as its player is shown it: waiting, at the table, and after a game."""

from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from ....engine.game import Result
from ....language import tr
from ....protocol.messages import RoomInfo
from ...games.presenter import GamePresenter
from ...games.scene import Line, Tone
from ...games.voice import minutes
from ..hints import Hints
from ..model import Note
from ..session import Session
from .clock import Clock, clock_of
from .commands import Command, Leaving, commands_of, leaving_of
from .cover import Cover
from .evening import Tally, tally_of
from .invitation import link_to, other_ways_in, ways_in
from .seats import Seat, seats_of
from .standing import company, game_of, own_place, title_of_meet, waiting_for

# In lines of the log.
NOTICE_LASTS = 4
VERDICTS: dict[str, Tone] = {"checked": "good", "not_checked": "faint", "failed": "alarm"}


class Ending(NamedTuple):
    result: Result
    outcome: str
    standings: list[str]
    deal: Line | None
    # The personal bests that it has set.
    beaten: list[str]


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
        self._day_begun = False

    @property
    def room(self) -> RoomInfo:
        """As it last was, for a screen that is still up when its player has left."""
        if self.model.room and self.is_current:
            self._room = self.model.room
        return self._room

    @property
    def is_current(self) -> bool:
        """Another table, or another game in this room, needs a presenter of its own."""
        now, then = self.model.room, self._room
        return bool(now and (now["room"], now["game"]) == (then["room"], then["game"]))

    @property
    def enough_players(self) -> bool:
        return sum(seat["connected"] for seat in self.room["seats"]) >= self.game.seat_counts[0]

    @property
    def alone(self) -> bool:
        """Whether nobody else is at the table, or can come to it."""
        return len(self.room["seats"]) == 1 and (self._closed or self.model.playing)

    @property
    def can_chat(self) -> bool:
        return self.session.hall.hall.get("chat", True) and not self.session.private

    def has_just_ended_the_day(self) -> bool:
        """True once after each game of the day's hands, which is when its streak is shown."""
        begun, self._day_begun = self._day_begun, self.room["status"] == "playing"
        return bool(self.room.get("day")) and begun and not self._day_begun

    def is_fresh_notice(self, text: str) -> bool:
        """Whether the host has said it too lately for the next round to wipe it away."""
        latest = [*islice(reversed(self.session.log), NOTICE_LASTS)]
        return Note("notice", text) in latest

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
        beaten = [best["message"] for best in self.room.get("beaten") or []]
        return Ending(result, self.model.outcome(result), standings, verdict, beaten)

    def tally(self) -> Tally | None:
        return None if self.model.playing else tally_of(self.room)

    def clock(self) -> Clock | None:
        return clock_of(self.model)

    def seats(self) -> list[Seat]:
        return seats_of(self.room, self._closed)

    def free_seats(self) -> int:
        """Those that others can take."""
        return 0 if self._closed else self.game.seat_counts[-1] - len(self.room["seats"])

    def link(self) -> str:
        return "" if self._closed else link_to(self.session, self.room["room"])

    def rules(self) -> list[str]:
        return [str(paragraph) for paragraph in self.game.rules]

    def heading(self) -> list[str]:
        """Its parts, the most needed first."""
        meet, board, table = self.room.get("meet"), self.model.board, self.table()
        parts = [title_of_meet(meet) if meet else str(self.game.title)]
        if self.room.get("day"):
            parts = [tr("Today's hands")]
        elif not self._closed:
            parts.append(tr("room {code}", code=self.room["room"]))
        if board and board.clock is not None:
            parts.append(tr("{time} left", time=minutes(board.clock)))
        if board and board.board["round"] and board.board["info"]["format"] == "tournament":
            parts.append(game_of(board.board))
        if board and board.board["round"] and board.board["info"]["pace"] == "together":
            number, rounds = board.board["round"], board.board["info"]["rounds"]
            parts.append(tr("round {number} of {rounds}", number=number, rounds=rounds))
        elif self.model.playing and table:
            parts.append(table.progress())
        return [*filter(None, parts)]

    def place(self) -> str:
        return own_place(self.model.board.board) if self.model.board else ""

    def title(self) -> list[str]:
        """Its parts, the most needed first."""
        watchers = self.room["watchers"]
        watching = tr("{count} watching", count=watchers) if watchers else ""
        settings = self.presenter.setting_parts(self.room["options"], True, self.alone)
        return [*filter(None, [*([place] if (place := self.place()) else settings), watching])]

    def about(self, with_link: bool) -> list[str]:
        """For the wait before the first game."""
        session, aim = self.session, tr("Aim: {aim}.", aim=self.game.aim)
        if self.room.get("meet"):
            return [aim, company(self.model.board.board)] if self.model.board else [aim]
        ways = ways_in(session, self.room["room"]) if with_link else other_ways_in(session)
        return [aim, *ways]

    def status(self) -> Line:
        model, room, owns = self.model, self.room, self.session.owns
        if model.down:
            return Line(model.down, "warning")
        if waiting := waiting_for(model):
            return waiting
        if model.playing and room.get("paused"):
            return Line(tr("The game is paused"), "warning")
        if name := self.cover.waits_for:
            return Line(tr("{name} is next", name=name), "strong")
        if model.playing and (table := self.table()):
            return Line(table.status(), "strong" if self.session.in_turn else "plain")
        if room.get("day"):
            return Line(tr("There are new hands tomorrow"))
        if not self.enough_players:
            if owns and self.session.private:
                return Line(tr("Add a bot to play against"), "strong")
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
        may_hint = self.hints.allowed and self.session.deciding and not self.cover.waits_for
        return commands_of(
            self.session,
            self.room,
            ready=self.enough_players,
            hint=bool(may_hint),
            link=bool(self.link()),
            chat=self.can_chat,
        )

    def leaving(self) -> Leaving:
        return leaving_of(self.session, self.room, self.alone)

    @property
    def _closed(self) -> bool:
        """Whether nobody can come to this table by its code."""
        return self.session.private or bool(self.room.get("meet") or self.room.get("day"))

"""A room as its player sees it: waiting, at the table, and after a game."""

from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from ....engine.game import Result
from ....language import Phrase, join_commas, tr, tr_count
from ....protocol.messages import RoomInfo
from ...games.presenter import GamePresenter, Line, Tone, minutes
from ..model import Model, Note
from ..session import Session
from .commands import Command, Hints, Leaving, commands_of, leaving_of
from .invitation import link_to, other_ways_in, ways_in
from .standing import company, game_of, own_place, title_of_meet, waiting_for

# JOINED

WARN_SECONDS = 10


class Clock(NamedTuple):
    left: float
    total: float
    paused: bool

    def __str__(self) -> str:
        return minutes(self.left)

    @property
    def running_out(self) -> bool:
        return self.left <= min(WARN_SECONDS, self.total / 2)

    @property
    def worth_a_warning(self) -> bool:
        """One that was short from the start is not."""
        return self.total > WARN_SECONDS

    @property
    def next_tick(self) -> float | None:
        """In how many seconds it will read otherwise."""
        return self.left % 1 + 0.01 if self.left and not self.paused else None


def clock_of(model: Model) -> Clock | None:
    left, total = model.clock(), model.state and model.state.get("clock_total")
    if left is None or not total:
        return None
    return Clock(left, total, bool(model.room and model.room.get("paused")))


# JOINED


class Cover:
    """`waits`: whether a hand stays covered until it is asked for. A script has no secrets."""

    def __init__(self, session: Session, waits: bool) -> None:
        self._session = session
        self._waits = waits
        self._has_secrets = session.shared and session.model.presenter.secret_hands
        self._lifted_for: Model | None = None

    @property
    def waits_for(self) -> str | None:
        """The name of the player who must press a key before their hand is shown."""
        in_turn = self._session.in_turn
        if in_turn is not self._lifted_for:
            self._lifted_for = None
        if in_turn and self._waits and self._has_secrets and not self._lifted_for:
            return self._session.players[in_turn].name
        return None

    @property
    def is_down(self) -> bool:
        """Also while the game waits for nobody here."""
        return self._has_secrets and bool(self.waits_for or not self._session.in_turn)

    def lift(self) -> None:
        self._lifted_for = self._session.in_turn


# JOINED


class Score(NamedTuple):
    name: str
    wins: int
    mine: bool
    # Whether they have a seat, and are connected.
    here: bool


class Tally(NamedTuple):
    games: int
    scores: list[Score]

    @property
    def so_far(self) -> str:
        return tr_count("in {count} game", "in {count} games", self.games)

    def __str__(self) -> str:
        wins = join_commas(f"{score.name} {score.wins}" for score in self.scores)
        return tr_count(
            "Wins in {count} game: {wins}.", "Wins in {count} games: {wins}.", self.games, wins=wins
        )


def tally_of(room: RoomInfo) -> Tally | None:
    """Most wins first, and then those who have only just sat down."""
    rows, seats = room.get("tally") or [], room["seats"]
    known = [(row["name"], row["wins"], row["seat"]) for row in rows]
    counted = {row["seat"] for row in rows}
    known += [(seat["name"], 0, at) for at, seat in enumerate(seats) if at not in counted]
    if not rows or len(known) < 2 or room.get("meet"):
        return None
    here = {at for at, seat in enumerate(seats) if seat["connected"]}
    scores = [
        Score(name, wins, seat is not None and seat == room.get("you"), seat in here)
        for name, wins, seat in known
    ]
    return Tally(room.get("games_played", 0), scores)


# JOINED

BOTS = {"easy": Phrase("easy bot"), "normal": Phrase("normal bot"), "expert": Phrase("expert bot")}


class Seat(NamedTuple):
    """`tags` is such as " (you, owner)"."""

    name: str
    tags: str
    mine: bool


def seats_of(room: RoomInfo, private: bool) -> list[Seat]:
    seats: list[Seat] = []
    for number, seat in enumerate(room["seats"]):
        mine = number == room.get("you")
        tags = [tr("you")] if mine else []
        if number == room.get("owner") and not private:
            tags.append(tr("owner"))
        if seat["bot"]:
            tags.append(str(BOTS.get(seat.get("level", "")) or tr("bot")))
        if not seat["connected"]:
            tags.append(tr("left") if seat.get("left") else tr("away"))
        seats.append(Seat(seat["name"], f" ({join_commas(tags)})" if tags else "", mine))
    return seats


# JOINED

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

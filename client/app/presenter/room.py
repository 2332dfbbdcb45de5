"""`RoomPresenter`: a room as its player sees it, before, during and after a game."""

from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from ....engine.game import Result
from ....language import Phrase, join_commas, tr
from ....protocol.messages import RoomInfo
from ...games.presenter import Emphasis, GamePresenter, Line, SeatView, format_duration
from ..model import LogEntry, Model
from ..session import Session
from ..tally import Tally, tally_of
from .commands import Hints, LeaveQuestion, RoomCommand, available_commands, leave_question
from .invitation import invitation_lines, invitation_without_link, page_link
from .room_list import bots_needed, max_seats, missing_players
from .standing import arrivals_line, game_progress, meet_title, meet_wait_status, own_place

WARN_SECONDS = 10
SITTING_OUT = Phrase("This game began without you. You play in the next one.")

BOT_LABELS = {
    "easy": Phrase("easy bot"),
    "normal": Phrase("normal bot"),
    "expert": Phrase("expert bot"),
}

# A notice counts as recent while it is among this many of the last log entries.
RECENT_LOG_ENTRIES = 4
VERDICT_EMPHASIS: dict[str, Emphasis] = {
    "checked": "good",
    "not_checked": "faint",
    "failed": "alarm",
}


class Clock(NamedTuple):
    """The time that is left for a decision, in seconds."""

    left: float
    total: float
    paused: bool

    def __str__(self) -> str:
        return format_duration(self.left)

    @property
    def running_out(self) -> bool:
        return self.left <= min(WARN_SECONDS, self.total / 2)

    @property
    def deserves_bell(self) -> bool:
        """False for a clock that was short from the start."""
        return self.total > WARN_SECONDS

    @property
    def next_tick(self) -> float | None:
        """The seconds until the displayed time changes, or None if it is not running."""
        return self.left % 1 + 0.01 if self.left and not self.paused else None


class Seat(NamedTuple):
    """A seat in the list of a room's players. `tags` is text such as " (you, owner)"."""

    name: str
    tags: str
    mine: bool


class ResultSummary(NamedTuple):
    """What is shown after a game."""

    result: Result
    outcome: str
    standings: list[str]
    deal: Line | None
    # Messages about the personal bests that this game has beaten, and the match that it has won.
    beaten: list[str]


class RoomPresenter:
    """Turns the session's room into headings, a status line and commands.

    It stays with one room and one game: see `is_current`. The game itself is presented by
    `game_presenter()`.
    """

    def __init__(self, session: Session, hides_hands: bool = True) -> None:
        self.session = session
        self.model = session.model
        self.presenter_class = session.model.presenter_class
        self.game = self.presenter_class.game
        self.cover = HandCover(session, hides_hands)
        self.hints = Hints(session)
        assert session.model.room
        self._room = session.model.room
        self._was_playing = False

    @property
    def room(self) -> RoomInfo:
        """The room's last known state, which a screen still needs just after the player left."""
        if self.model.room and self.is_current:
            self._room = self.model.room
        return self._room

    @property
    def is_current(self) -> bool:
        """False once the player is in another room, or the room has switched to another game."""
        current, known = self.model.room, self._room
        return bool(
            current and (current["room"], current["game"]) == (known["room"], known["game"])
        )

    @property
    def enough_players(self) -> bool:
        return not missing_players(self.room, self.session.games)

    @property
    def can_fill_up(self) -> bool:
        """Whether the table lacks players, and has the seats for as many bots."""
        return bots_needed(self.room, self.session.games) > 0

    @property
    def may_fill_up(self) -> bool:
        """Whether the table lacks players, and others can still come."""
        return not (self.enough_players or self._is_closed)

    @property
    def alone(self) -> bool:
        """Whether nobody else is at the table or can join it."""
        return len(self.room["seats"]) == 1 and (self._is_closed or self.model.playing)

    @property
    def sits_out(self) -> bool:
        """Whether every player at this keyboard was away when this game began."""
        names = self.room.get("sitting_out") or []
        return all(player.name in names for player in self.session.players.values())

    @property
    def can_chat(self) -> bool:
        return self.session.connection.hall.get("chat", True) and not self.session.private

    def has_just_ended_the_day(self) -> bool:
        """Return True once after each game of the day's hands, so that the streak is shown."""
        was_playing, self._was_playing = self._was_playing, self.room["status"] == "playing"
        return bool(self.room.get("day")) and was_playing and not self._was_playing

    def is_recent_notice(self, text: str) -> bool:
        """Return whether `text` is a notice so recent that a new round should not clear it."""
        latest = [*islice(reversed(self.session.log), RECENT_LOG_ENTRIES)]
        return LogEntry("notice", text) in latest

    def game_presenter(self) -> GamePresenter | None:
        """Present the game as the player in turn sees it, without what the cover hides."""
        model = self.session.player_in_turn or self.model
        if not model.state:
            return None
        seat_view = model.seat_view
        if self.cover.hides_hand and model.playing:
            seat_view = self._for_everyone(seat_view)
        return self.presenter_class(seat_view)

    def still_presenter(self) -> GamePresenter | None:
        """Present the still that a screen shows now in place of the game, if there is one."""
        if not (shown := self.model.stills.current):
            return None
        seat_view = self.model.seat_view
        table: Any = {**(seat_view.table or {}), **shown.still, "waiting": [], "why_not": {}}
        seat_view = replace(seat_view, table=table, legal=[], new_cards=frozenset())
        if self.session.shared:
            seat_view = self._for_everyone(seat_view)
        return self.presenter_class(seat_view)

    def log(self) -> list[LogEntry]:
        """Return the log, without what has happened after the still that is shown."""
        entries, shown = [*self.session.log], self.model.stills.current
        ahead = self.model.lines_logged - shown.lines_logged if shown else 0
        later: list[LogEntry] = []
        while ahead > 0 and entries:
            later.insert(0, entries.pop())
            ahead -= later[0].kind == "move"
        return entries + [entry for entry in later if entry.kind == "chat"]

    def _for_everyone(self, seat_view: SeatView) -> SeatView:
        seat_view = self.presenter_class.without_secrets(seat_view)
        return replace(seat_view, view={**seat_view.view, "seat": None}, legal=[])

    def result_summary(self) -> ResultSummary | None:
        if not (self.model.state and (result := self.model.state.get("result"))):
            return None
        presenter, formatter, deal = self.presenter_class, self.model.formatter, self.session.deal
        verdict = Line(deal["message"], VERDICT_EMPHASIS[deal["verdict"]]) if deal else None
        standings = presenter.standings(result, formatter)
        beaten = [best["message"] for best in self.room.get("beaten") or []]
        if (tally := self.tally()) and tally.news:
            beaten.append(tally.news)
        return ResultSummary(result, self.model.outcome(result), standings, verdict, beaten)

    def tally(self) -> Tally | None:
        return None if self.model.playing else tally_of(self.room)

    def clock(self) -> Clock | None:
        return game_clock(self.model)

    def seats(self) -> list[Seat]:
        return _seats(self.room, self._is_closed)

    def free_seats(self) -> int:
        """Return the number of seats that others can take."""
        free = max_seats(self.room, self.session.games) - len(self.room["seats"])
        return 0 if self._is_closed else free

    def link(self) -> str:
        return "" if self._is_closed else page_link(self.session, self.room["room"])

    def rules(self) -> list[str]:
        return [str(paragraph) for paragraph in self.game.rules]

    def heading(self) -> list[str]:
        """Return the parts of the screen's heading, the most important first."""
        meet, board = self.room.get("meet"), self.model.board
        game = self.still_presenter() or self.game_presenter()
        parts = [meet_title(meet) if meet else str(self.game.title)]
        if self.room.get("day"):
            parts = [tr("Today's hands")]
        elif not self._is_closed:
            parts.append(tr("room {code}", code=self.room["room"]))
        if board and board.clock is not None:
            parts.append(tr("{time} left", time=format_duration(board.clock)))
        if board and board.board["round"] and board.board["info"]["format"] == "tournament":
            parts.append(game_progress(board.board))
        if board and board.board["round"] and board.board["info"]["pace"] == "together":
            number, rounds = board.board["round"], board.board["info"]["rounds"]
            parts.append(tr("round {number} of {rounds}", number=number, rounds=rounds))
        elif self.model.playing and game:
            parts.append(game.progress())
        return [*filter(None, parts)]

    def place(self) -> str:
        """Return the player's place in the meet, or ""."""
        return own_place(self.model.board.board) if self.model.board else ""

    def title(self) -> list[str]:
        """Return the parts of the table's title, the most important first."""
        watchers = self.room["watchers"]
        watching = tr("{count} watching", count=watchers) if watchers else ""
        settings = self.presenter_class.setting_parts(self.room["options"], True, self.alone)
        if match := self.room.get("match"):
            settings = [*settings, tr("match to {wins}", wins=match)]
        parts = [place] if (place := self.place()) else self.sitting_out_lines() or settings
        return [*filter(None, [*parts, watching])]

    def sitting_out_lines(self) -> list[str]:
        names = self.room.get("sitting_out") or []
        return [tr("{name} sits this game out", name=name) for name in names]

    def waiting_lines(self, with_link: bool) -> list[str]:
        """Return what to show before the first game: its aim, and how others join."""
        session, aim = self.session, tr("Aim: {aim}.", aim=self.game.aim)
        if self.room.get("meet"):
            return [aim, arrivals_line(self.model.board.board)] if self.model.board else [aim]
        if with_link:
            return [aim, *invitation_lines(session, self.room["room"])]
        return [aim, *invitation_without_link(session)]

    def status(self) -> Line:
        """Return the line that says what the player should do, or is waiting for."""
        model, room, is_owner = self.model, self.room, self.session.is_owner
        if model.offline_message:
            return Line(model.offline_message, "warning")
        if waiting := meet_wait_status(model):
            return waiting
        if model.playing and room.get("paused"):
            return Line(tr("The game is paused"), "warning")
        if self.sits_out:
            return Line(str(SITTING_OUT), "strong")
        if name := self.cover.next_player:
            return Line(tr("{name} is next", name=name), "strong")
        if model.playing and (game := self.game_presenter()):
            return Line(game.status(), "strong" if self.session.player_in_turn else "plain")
        if room.get("day"):
            return Line(tr("There are new hands tomorrow"))
        if not self.enough_players:
            if is_owner and (missing := bots_needed(room, self.session.games)) > 1:
                text = tr("Waiting for {count} players, or start with bots", count=missing)
                return Line(text, "strong")
            if is_owner and self.session.private:
                return Line(tr("Add a bot to play against"), "strong")
            if is_owner:
                return Line(tr("Waiting for another player, or add a bot"), "strong")
            return Line(tr("Waiting for another player"), "strong")
        if is_owner and room.get("match_winner"):
            return Line(tr("A new match?"), "strong")
        if is_owner:
            invite = tr("Another game?") if model.state else tr("Start when everyone is here")
            return Line(invite, "strong")
        if (seat := room.get("owner")) is None:
            return Line(tr("Waiting for the players"))
        return Line(tr("Waiting for {name} to start", name=room["seats"][seat]["name"]))

    def commands(self) -> dict[RoomCommand, str]:
        may_hint = (
            self.hints.allowed and self.session.player_deciding and not self.cover.next_player
        )
        return available_commands(
            self.session,
            self.room,
            can_start=self.enough_players or self.can_fill_up,
            can_hint=bool(may_hint),
            has_link=bool(self.link()),
            can_chat=self.can_chat,
        )

    def leave_question(self) -> LeaveQuestion:
        return leave_question(self.session, self.room, self.alone)

    @property
    def _is_closed(self) -> bool:
        """Whether nobody can join this table by its code."""
        return self.session.private or bool(self.room.get("meet") or self.room.get("day"))


class HandCover:
    """Hides each hand on a shared keyboard until its player asks to see it.

    `hides` is false for a piped script, which has nobody to keep secrets from.
    """

    def __init__(self, session: Session, hides: bool) -> None:
        self._session = session
        self._hides = hides
        self._has_secrets = session.shared and session.model.presenter_class.secret_hands
        self._revealed_for: Model | None = None

    @property
    def next_player(self) -> str | None:
        """The name of the player who must press a key before their hand is shown."""
        in_turn = self._session.player_in_turn
        if in_turn is not self._revealed_for:
            self._revealed_for = None
        if in_turn and self._hides and self._has_secrets and not self._revealed_for:
            return self._session.players[in_turn].name
        return None

    @property
    def hides_hand(self) -> bool:
        """True until the hand is revealed, and while it is the turn of nobody at this keyboard."""
        return self._has_secrets and bool(self.next_player or not self._session.player_in_turn)

    def reveal(self) -> None:
        self._revealed_for = self._session.player_in_turn


def game_clock(model: Model) -> Clock | None:
    left, total = model.seconds_left(), model.state and model.state.get("clock_total")
    if left is None or not total:
        return None
    if model.prompt and model.state and model.state["view"].get("head_start"):
        return None  # it counts down the others' wait, and must not hurry this player
    return Clock(left, total, bool(model.room and model.room.get("paused")))


def _seats(room: RoomInfo, private: bool) -> list[Seat]:
    seats: list[Seat] = []
    for number, seat in enumerate(room["seats"]):
        mine = number == room.get("you")
        tags = [tr("you")] if mine else []
        if number == room.get("owner") and not private:
            tags.append(tr("owner"))
        if seat["bot"]:
            tags.append(str(BOT_LABELS.get(seat.get("level", "")) or tr("bot")))
        if seconds := seat.get("head_start"):
            tags.append(tr("{seconds} s head start", seconds=seconds))
        if not seat["connected"]:
            tags.append(tr("left") if seat.get("left") else tr("away"))
        seats.append(Seat(seat["name"], f" ({join_commas(tags)})" if tags else "", mine))
    return seats

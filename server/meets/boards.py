"""A meet's boards, for the host, the projector and the members, and keeping them up to date."""

from collections.abc import Iterator
from functools import cached_property
from math import inf
from typing import NamedTuple

from ...protocol.meets import Board, Hand, LastHand, Row, Standing
from ..link import Link
from ..storage.meets import meet_info
from .lesson import Lesson
from .meet import Meet

MAX_PUBLIC_ROWS = 5
# The host's board flags a pupil who has taken this long, or this many tries, on one hand.
STUCK_SECONDS = 120
STUCK_TRIES = 3

PUSH_INTERVAL_SECONDS = 0.5
# Clients count times down themselves, so a change of time alone is not pushed. Followers still get
# a board this often, to correct their clocks.
RESYNC_SECONDS = 4
BOARDS_PER_STEP = 10
Reader = tuple[Link, bool]  # a link, and whether it gets the public board


class Boards:
    """A meet's boards at one moment. Create it straight after refreshing the scorebook."""

    def __init__(self, meet: Meet) -> None:
        self._meet = meet
        self._saved = saved = meet.saved
        self._rows = meet.scorebook.rows
        self._ranking = meet.scorebook.ranking
        self._connected = set(meet.rooms.connected_members())
        # The part that every member gets. Its size does not grow with the number of members.
        self.common: Board = {
            "meet": saved.code,
            "info": meet_info(saved),
            "status": saved.status,
            "public": True,
            "clock": meet.seconds_left,
            "round": min(saved.round, saved.rounds),
            "entered": len(self._ranking),
            "present": len(self._connected),
            "done": sum(map(meet.is_done, self._ranking)),
            "rows": [Row(**self.standing(number)) for number in self._leaders()],
        }
        if last := self._last_hand():
            self.common["last"] = last
        if saved.pace == "together" and saved.due is not None and saved.status != "over":
            self.common["round_clock"] = max(0, round(saved.due - meet.time.played(), 3))

    def board_for(self, player: str, host: bool, public: bool) -> Board:
        """Return the board that this player may see. Every board that is sent comes from here.

        Only a host can get the board that is not public.
        """
        if host:
            return self._projector_board if public else self._host_board
        number = self._meet.enrolment.numbers.get(player)
        if number is not None and number < len(self._rows):
            return {**self.common, "you": self.standing(number)}
        return self._onlooker_board

    def standing(self, number: int) -> Standing:
        row = self._rows[number]
        return {
            "name": self._saved.members[number].short,
            "place": row["place"],
            "points": row["points"],
            "round": len(row["hands"] or row["games"]),
            "solved": row["solved"],
        }

    @cached_property
    def _onlooker_board(self) -> Board:
        board = self._with_progress.copy()
        if self._saved.status == "waiting":
            board["names"] = [
                self._saved.members[number].short for number in sorted(self._connected)
            ]
        return board

    @cached_property
    def _projector_board(self) -> Board:
        return self._with_cards(self._onlooker_board.copy())

    @cached_property
    def _host_board(self) -> Board:
        board, meet = self._with_cards(self._with_progress.copy()), self._meet
        board["public"], board["locked"] = False, self._saved.locked
        board["rows"] = [
            *map(self._host_row, self._ranking),
            *map(_absent_row, meet.scorebook.absent_names()),
        ]
        waiting = meet.enrolment.join_requests().items()
        board["knocking"] = [{"player": id, "name": request.player.name} for id, request in waiting]
        return board

    @cached_property
    def _with_progress(self) -> Board:
        if self._saved.format != "lesson":
            return self.common
        progress = [0] * self._saved.rounds
        for row in self._rows:
            for index, hand in enumerate(row["hands"]):
                progress[index] += hand["outcome"] not in ("unfinished", "away")
        return {**self.common, "progress": progress}

    def _with_cards(self, board: Board) -> Board:
        meet, saved = self._meet, self._saved
        if isinstance(meet, Lesson) and 0 < saved.round <= saved.rounds and not saved.ended:
            board["cards"] = meet.lesson_scorebook.answer_key[saved.round - 1].cards
        return board

    def _leaders(self) -> list[int]:
        first = self._ranking[:MAX_PUBLIC_ROWS]
        if self._saved.format != "lesson" or not first:
            return first if self._saved.started else []
        best, worst = (self._rows[number]["points"] for number in (first[0], self._ranking[-1]))
        # In a small class the top five would show who is last, so leave out the lowest score.
        cutoff = worst if worst < best else 0
        return [number for number in first if self._rows[number]["points"] > cutoff]

    def _last_hand(self) -> LastHand | None:
        """Return the previous hand and its solutions, in a lesson that goes hand by hand."""
        meet, index = self._meet, min(self._saved.round - 1, self._saved.rounds) - 1
        if not isinstance(meet, Lesson) or index < 0:
            return None
        scorebook = meet.lesson_scorebook
        cards = scorebook.answer_key[index].cards
        return {"round": index + 1, "cards": cards, "solutions": scorebook.solutions(index)}

    def _host_row(self, number: int) -> Row:
        marks, room = self._rows[number], self._meet.rooms.room_of(number)
        hands, working = marks["hands"], self._seconds_on_hand(number)
        if self._meet.is_done(number):
            state = "done"
        elif number not in self._connected:
            state = "away"
        else:
            state = "working" if room and room.dealer else "waiting"
        stuck = working is not None and (
            working >= STUCK_SECONDS or len(hands[-1]["tries"]) >= STUCK_TRIES
        )
        cells = [*map(_hand_status, hands), *(game["outcome"] for game in marks["games"])]
        return {
            **self.standing(number),
            "name": marks["name"],
            "player": marks["player"],
            "bot": marks["bot"],
            "wrong": marks["wrong"],
            "hints": marks["hints"],
            "state": state,
            "working": working,
            "stuck": stuck and state == "working",
            "late": marks["late"],
            "uncounted": marks["uncounted"],
            "room": room and room.code,
            "hands": ["working" if cell == "unfinished" else cell for cell in cells],
        }

    def _seconds_on_hand(self, number: int) -> float | None:
        hands, room = self._rows[number]["hands"], self._meet.rooms.room_of(number)
        if hands and hands[-1]["outcome"] == "unfinished" and room and room.dealer:
            return round(room.dealer.seconds_deciding(0), 1)
        return None


class _LastPush(NamedTuple):
    """When a reader was last sent a board, and that board without its times."""

    at: float
    content: object


class BoardPublisher:
    """Pushes a meet's boards to its members, and to others who follow them."""

    def __init__(self, meet: Meet) -> None:
        self.followers: set[Reader] = set()
        self._meet = meet
        self._last_pushes: dict[Reader, _LastPush] = {}

    def publish(self, last: bool = False) -> Iterator[None]:
        """Push each reader's board if it has changed. The `last` push ignores the rate limit."""
        meet, services = self._meet, self._meet.services
        self.followers = {reader for reader in self.followers if reader[0].open}
        links = filter(None, map(meet.rooms.link_of, meet.rooms.connected_members()))
        readers = self.followers | {(link, True) for link in links if "meet" in link.can}
        self._last_pushes = {
            reader: self._last_pushes.get(reader, _LastPush(-inf, None)) for reader in readers
        }
        if not readers:
            return
        yield from meet.scorebook.refresh()
        boards = Boards(meet)
        for count, (reader, last_push) in enumerate(list(self._last_pushes.items()), 1):
            (link, public), now = reader, services.clock.now()
            player = services.players.by_link.get(link)
            if player and (last or now - last_push.at >= PUSH_INTERVAL_SECONDS):
                board = boards.board_for(player.id, player.host, public)
                stale = now - last_push.at >= RESYNC_SECONDS and board["status"] == "running"
                content = _without_times(board)
                if content != last_push.content or (stale and reader in self.followers):
                    services.outbox.send(link, {"type": "board", **board})
                    self._last_pushes[reader] = _LastPush(now, content)
            if count % BOARDS_PER_STEP == 0 or not public:
                yield


def _hand_status(hand: Hand) -> str:
    return "hinted" if hand["hinted"] and hand["outcome"] == "solved" else hand["outcome"]


def _absent_row(name: str) -> Row:
    return {
        "name": name,
        "place": None,
        "points": 0,
        "round": 0,
        "solved": 0,
        "player": None,
        "bot": False,
        "wrong": 0,
        "hints": 0,
        "state": "absent",
        "working": None,
        "stuck": False,
        "late": False,
        "uncounted": False,
        "room": None,
        "hands": [],
    }


def _without_times(board: Board) -> object:
    """Return a board without its running times, to compare with the last one sent."""
    rows = board["rows"] if board["public"] else [{**row, "working": 0} for row in board["rows"]]
    return {**board, "rows": rows, "clock": 0, "round_clock": "round_clock" in board}

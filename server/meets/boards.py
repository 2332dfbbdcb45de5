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

# JOINED

SHOWN = 5
STUCK_SECONDS = 120
STUCK_TRIES = 3


class Boards:
    """As they stand at one moment. Make it straight after the meet's book was refreshed."""

    def __init__(self, meet: Meet) -> None:
        self._meet = meet
        self._saved = saved = meet.saved
        self._rows = meet.book.rows
        self._ranking = meet.book.ranking
        self._present = set(meet.floor.present())
        # The same for every member, and of a size that does not grow with their number.
        self.common: Board = {
            "meet": saved.code,
            "info": meet_info(saved),
            "status": saved.status,
            "public": True,
            "clock": meet.clock,
            "round": min(saved.round, saved.rounds),
            "entered": len(self._ranking),
            "present": len(self._present),
            "done": sum(map(meet.is_done, self._ranking)),
            "rows": [Row(**self.standing(number)) for number in self._first_five()],
        }
        if last := self._last_hand():
            self.common["last"] = last
        if saved.pace == "together" and saved.due is not None and saved.status != "over":
            self.common["round_clock"] = max(0, round(saved.due - meet.time.played(), 3))

    def board_for(self, player: str, host: bool, public: bool) -> Board:
        """The one way out for a board. Only a host can have the one that is not public."""
        if host:
            return self._for_the_projector if public else self._for_the_host
        number = self._meet.entrance.numbers.get(player)
        if number is not None and number < len(self._rows):
            return {**self.common, "you": self.standing(number)}
        return self._for_onlookers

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
    def _for_onlookers(self) -> Board:
        board = self._with_progress.copy()
        if self._saved.status == "waiting":
            board["names"] = [self._saved.members[number].short for number in sorted(self._present)]
        return board

    @cached_property
    def _for_the_projector(self) -> Board:
        return self._with_cards(self._for_onlookers.copy())

    @cached_property
    def _for_the_host(self) -> Board:
        board, meet = self._with_cards(self._with_progress.copy()), self._meet
        board["public"], board["locked"] = False, self._saved.locked
        board["rows"] = [*map(self._row, self._ranking), *map(_absent, meet.book.absent())]
        wishes = meet.entrance.wishes().items()
        board["knocking"] = [{"player": id, "name": wish.player.name} for id, wish in wishes]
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
            board["cards"] = meet.marks.key[saved.round - 1].cards
        return board

    def _first_five(self) -> list[int]:
        first = self._ranking[:SHOWN]
        if self._saved.format != "lesson" or not first:
            return first if self._saved.started else []
        points = [self._rows[number]["points"] for number in (first[0], self._ranking[-1])]
        # In a small class the first five would end with whoever is last.
        floor = points[1] if points[1] < points[0] else 0
        return [number for number in first if self._rows[number]["points"] > floor]

    def _last_hand(self) -> LastHand | None:
        meet, index = self._meet, min(self._saved.round - 1, self._saved.rounds) - 1
        if not isinstance(meet, Lesson) or index < 0:
            return None
        cards = meet.marks.key[index].cards
        return {"round": index + 1, "cards": cards, "solutions": meet.marks.solutions(index)}

    def _row(self, number: int) -> Row:
        marks, room = self._rows[number], self._meet.floor.room_of(number)
        hands, working = marks["hands"], self._seconds_on_the_hand(number)
        if self._meet.is_done(number):
            state = "done"
        elif number not in self._present:
            state = "away"
        else:
            state = "working" if room and room.dealer else "waiting"
        stuck = working is not None and (
            working >= STUCK_SECONDS or len(hands[-1]["tries"]) >= STUCK_TRIES
        )
        cells = [*map(_cell, hands), *(game["outcome"] for game in marks["games"])]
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

    def _seconds_on_the_hand(self, number: int) -> float | None:
        hands, room = self._rows[number]["hands"], self._meet.floor.room_of(number)
        if hands and hands[-1]["outcome"] == "unfinished" and room and room.dealer:
            return round(room.dealer.seconds_deciding(0), 1)
        return None


def _cell(hand: Hand) -> str:
    return "hinted" if hand["hinted"] and hand["outcome"] == "solved" else hand["outcome"]


def _absent(name: str) -> Row:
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


# JOINED

PUSH_SECONDS = 0.5
# Times run on by themselves, so they are no reason for a push; but followers are set right.
FOLLOWER_SECONDS = 4
BOARDS_A_STEP = 10
Reader = tuple[Link, bool]  # with whether it is the public board that they read


class Sent(NamedTuple):
    at: float
    gist: object


class Audience:
    def __init__(self, meet: Meet) -> None:
        self.followers: set[Reader] = set()
        self._meet = meet
        self._sent: dict[Reader, Sent] = {}

    def publish(self, last: bool = False) -> Iterator[None]:
        """Push each reader's board if it has changed. The `last` one does not wait for its turn."""
        meet, services = self._meet, self._meet.services
        self.followers = {reader for reader in self.followers if reader[0].open}
        links = filter(None, map(meet.floor.link_of, meet.floor.present()))
        readers = self.followers | {(link, True) for link in links if "meet" in link.can}
        self._sent = {reader: self._sent.get(reader, Sent(-inf, None)) for reader in readers}
        if not readers:
            return
        yield from meet.book.refresh()
        boards = Boards(meet)
        for count, (reader, sent) in enumerate(list(self._sent.items()), 1):
            (link, public), now = reader, services.clock.now()
            player = services.players.by_link.get(link)
            if player and (last or now - sent.at >= PUSH_SECONDS):
                board = boards.board_for(player.id, player.host, public)
                stale = now - sent.at >= FOLLOWER_SECONDS and board["status"] == "running"
                gist = _gist(board)
                if gist != sent.gist or (stale and reader in self.followers):
                    services.outbox.send(link, {"type": "board", **board})
                    self._sent[reader] = Sent(now, gist)
            if count % BOARDS_A_STEP == 0 or not public:
                yield


def _gist(board: Board) -> object:
    rows = board["rows"] if board["public"] else [{**row, "working": 0} for row in board["rows"]]
    return {**board, "rows": rows, "clock": 0, "round_clock": "round_clock" in board}

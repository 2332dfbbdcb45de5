"""A room in plain mode: what happens is printed, and each typed line is a move or a command."""

import asyncio

from ....language import join_commas, tr
from ...app.flows.alone import show_day
from ...app.flows.host.desk import show_host_desk
from ...app.flows.room import ROOM_ACTIONS, review_lines, start_game, start_with_bots
from ...app.frontend import Frontend, MenuAction
from ...app.model import Model
from ...app.presenter.invitation import invitation_lines
from ...app.presenter.room import SITTING_OUT, WARN_SECONDS, RoomPresenter, game_clock
from ...app.presenter.standing import meet_title, meet_wait_status
from ...app.session import Session
from ...errors import HallError, Quit
from ...games.presenter import GamePresenter, InvalidInput, format_duration
from ...games.typed_input import parse_command
from .lines import LineIO


class PlainRoom:
    """Runs one visit to a room. What it prints comes from a `RoomPresenter`."""

    def __init__(self, frontend: Frontend, lines: LineIO, session: Session) -> None:
        self.frontend = frontend
        self.lines = lines
        self.session = session
        self.model = session.model
        self.presenter = RoomPresenter(session, hides_hands=not lines.piped)
        # The presenter of the prompt that was printed last. It parses what is typed for it.
        self._game: GamePresenter | None = None
        # Between games: whether we owned the room, and its number of seats, as last printed.
        self._announced_seats: object = None
        # In a meet: the stage at which the player was last told to wait.
        self._announced_wait: object = None
        self._announced_sitting_out = False
        self._in_head_start = False
        self._day_ended = False
        # On a shared keyboard: the player who has been asked to press Enter.
        self._called_player: str | None = None
        self._warning_timer: asyncio.TimerHandle | None = None

    async def run(self) -> None:
        """Read and run the player's lines until they have left the room."""
        session, say = self.session, self.lines.say
        say(_opening_line(self.presenter))
        say(*(entry.text for entry in session.log if entry.kind not in ("news", "notice")))
        session.on_log_entry = lambda entry: say(entry.text)
        try:
            while self._update():
                try:
                    if self._day_ended:
                        await self._run_line("share")
                    elif (line := await self.lines.next(self._on_change)) is not None:
                        await self._run_line(line)
                except InvalidInput as error:
                    say(str(error))
                except HallError as error:
                    session.raise_if_ended()
                    say(error.message)
        finally:
            session.on_log_entry = lambda _: None
            if self._warning_timer:
                self._warning_timer.cancel()

    def _on_change(self) -> bool:
        """Print what is new, and return whether to stop waiting for a line."""
        return not self._update() or self._day_ended

    def _update(self) -> bool:
        """Print what is new, and return whether the player is still in a room."""
        self.session.raise_if_ended()
        if self.model.room:
            self._print_changes()
        return bool(self.model.room)

    def _print_changes(self) -> None:
        if not self.presenter.is_current:
            self.presenter = RoomPresenter(self.session, hides_hands=not self.lines.piped)
            self._game = self._announced_seats = None
            self.lines.say(_opening_line(self.presenter))
        self._day_ended |= self.presenter.has_just_ended_the_day()
        presenter = self.presenter
        announced_prompt = self._game and self._game.seat_view.prompt
        if (
            not self._is_covered()
            and (model := self.session.player_deciding)
            and model.prompt != announced_prompt
        ):
            self._game = presenter.game_presenter()
            self._print_situation(self._game)
            self._schedule_warning(model)
        self._announce_head_start()
        if presenter.sits_out and not self._announced_sitting_out:
            self.lines.say(str(SITTING_OUT))
        self._announced_sitting_out = presenter.sits_out
        if self.model.meet:
            self._print_meet_changes()
        elif presenter.room["status"] == "playing":
            self._announced_seats = None
        elif self._announced_seats != (seats := (self.session.is_owner, len(presenter.seats()))):
            if self._announced_seats is None and (summary := presenter.result_summary()):
                game = presenter.game_presenter()
                self.lines.say(*(game.final_lines() if game else []), *summary.standings)
            self._announced_seats = seats
            self._print_situation()

    def _announce_head_start(self) -> None:
        """Tell those who must wait. Whoever had the head start gets the round's clock after it."""
        state, deciding = self.model.state, self.session.player_deciding
        before, running = self._in_head_start, bool(state and state["view"].get("head_start"))
        self._in_head_start = running
        if running and not (before or deciding):
            self._print_situation()
        elif before and not running and deciding:
            self._schedule_warning(deciding)

    def _print_meet_changes(self) -> None:
        board, room = self.model.board, self.presenter.room
        stage = board and (
            board.board["status"],
            board.board["round"],
            room["room"],
            room["status"],
        )
        wait = meet_wait_status(self.model) and stage
        if wait and wait != self._announced_wait:
            self._print_situation()
        self._announced_wait = wait

    def _is_covered(self) -> bool:
        """Return whether a hand is waiting for its player, and call that player once."""
        called_before, self._called_player = self._called_player, self.presenter.cover.next_player
        if self._called_player and self._called_player != called_before:
            self.lines.clear_screen()
            self.lines.say(*(entry.text for entry in list(self.session.log)[-2:]))
            self.lines.say(
                tr("Pass the keyboard to {name}, then press Enter.", name=self._called_player)
            )
        return bool(self._called_player)

    def _schedule_warning(self, model: Model) -> None:
        def warn() -> None:
            if model.prompt == prompt and (clock := game_clock(model)) and clock.left:
                self.lines.say(tr("Hurry: {time} left.", time=clock))

        prompt = model.prompt
        if self._warning_timer:
            self._warning_timer.cancel()
        if (left := model.seconds_left()) and left > WARN_SECONDS:
            self._warning_timer = asyncio.get_running_loop().call_later(left - WARN_SECONDS, warn)

    def _print_situation(self, game: GamePresenter | None = None) -> None:
        # The place comes on a timer, so a script would see it in one run and not in the next.
        self.lines.say(*situation_lines(self.presenter, not self.lines.piped, game))

    async def _run_line(self, line: str) -> None:
        """Run a command, or else treat the line as a move."""
        first, rest, *_ = *line.split(maxsplit=1), "", ""
        word, session, say = parse_command(first), self.session, self.lines.say
        if word.startswith("/"):  # always a command, whatever the game's moves are called
            word = parse_command(word[1:])
        elif word != "quit" and await self._is_move(word, line):
            await self._move(line)
            return
        if word == "quit":
            if self.lines.piped:
                await self._wait_for_turn()
            raise Quit
        if self._is_covered():
            self.presenter.cover.reveal()
        elif word in ("help", "?"):
            say(*_help_lines(self.presenter))
        elif word == "rules":
            say(*self.presenter.rules())
        elif word == "look":
            say(*situation_lines(self.presenter), *self.presenter.sitting_out_lines())
        elif word == "qr":
            if not self.presenter.link():
                raise InvalidInput(tr("This hall has no page for browsers."))
            self.lines.show_qr(self.presenter.link())
            say(self.presenter.link())
        elif word == "say":
            await session.chat(rest)
        elif word == "leave":
            await session.leave()
        elif word == "sit":
            await session.connection.request("take_seat")
        elif word == "share" and self.presenter.room.get("day"):
            self._day_ended = False
            await show_day(self.frontend, session)
        elif word == "host" and session.connection.is_host:
            await self._run_action(show_host_desk, rest)
        elif word in ROOM_ACTIONS:
            if word in ("game", "rotate", "table", "match", "seats", "headstart"):
                await self._wait_for_turn()
            if not session.can_manage_room:
                raise InvalidInput(tr("Only the room's owner can do that."))
            await self._run_action(ROOM_ACTIONS[word], rest)
        elif word in ("start", "rematch"):
            await self._start()
        elif word == "review":
            await self._wait_for_turn()
            say(*await review_lines(session))
        elif word:
            await self._move(line)

    async def _is_move(self, word: str, line: str) -> bool:
        """A game may have a move such as `share`, or a player may be called Host."""
        has_table = self.model.state and "table" in self.model.state and self.model.seat is not None
        if has_table and self.lines.piped and word not in ("say", "leave", "remove"):
            await self._wait_for_turn()  # a script is ahead of the moves that it answers
        deciding = self.session.player_deciding and not self._is_covered()
        return bool(deciding and self._game and self._game.is_move(line))

    async def _run_action(self, menu_action: MenuAction, rest: str) -> None:
        """Run a flow, with the rest of the line as the answer to its first question."""
        if rest:
            self.lines.put_back(rest)
        await menu_action(self.frontend, self.session)

    async def _start(self) -> None:
        """Start a game. A script waits for the end of the last one, and for enough players."""

        def must_wait() -> bool:
            return self._update() and self.session.is_owner and self.presenter.may_fill_up

        if self.lines.piped:
            await self._wait_for_turn()
            await self.lines.wait_until(lambda: not must_wait())
        elif self.model.playing:
            self._print_situation()
            return
        elif self.session.can_manage_room and self.presenter.can_fill_up:
            await start_with_bots(self.frontend, self.session)
            return
        await start_game(self.frontend, self.session.start)

    async def _move(self, line: str) -> None:
        """Wait for the player's turn, then parse the line and send its move."""
        if self.presenter.sits_out:
            raise InvalidInput(str(SITTING_OUT))
        if self.model.playing and self.model.seat is None:
            raise InvalidInput(tr("You are watching: type help for what you can do."))
        if self.model.meet:
            await self._wait_for_meet()
        elif not self.session.is_owner:
            await self.lines.wait_until(lambda: not self._update() or self.model.state)
        # What a person types offline is for the cards that they see, not for whatever comes next.
        if self.lines.piped or not (self.model.offline_message and self.session.player_in_turn):
            await self._wait_for_turn()
        if self._is_covered():
            return
        model = self.session.player_in_turn
        if not (model and model.prompt and self._game):
            raise InvalidInput(tr("No game is running: type help for what you can do."))
        if parse_command(line.removeprefix("/")) == "hint" and not self._game.is_move(line):
            self.lines.say(await self.presenter.hints.next())
        elif isinstance(parsed := self._game.parse_move(line), str):
            self.lines.say(parsed)
        else:
            await self.session.act(model, model.prompt, parsed)

    async def _wait_for_meet(self) -> None:
        """Keep a script's move for the next prompt. Refuse a person's, which came too late."""

        def ready() -> bool:
            if not self._update() or self.session.player_deciding:
                return True
            meet = self.model.meet
            return bool(meet and meet["format"] == "lesson" and self.presenter.result_summary())

        if self.lines.piped:
            await self.lines.wait_until(ready)
        elif waiting := meet_wait_status(self.model):
            raise InvalidInput(waiting.text)

    async def _wait_for_turn(self) -> None:
        """Wait until a player here can move, or no game is running."""

        def ready() -> bool:
            playing = self._update() and self.presenter.room["status"] == "playing"
            return not playing or bool(self.session.player_deciding)

        await self.lines.wait_until(ready)


def _opening_line(presenter: RoomPresenter) -> str:
    game, room = presenter.game, presenter.room
    fields = {
        "game": game.title,
        "settings": presenter.presenter_class.settings(room["options"], alone=presenter.alone),
        "aim": game.aim,
    }
    if meet := room.get("meet"):
        title = meet_title(meet)
        return tr("{title}, {game} ({settings}): {aim}. Type help for help.", title=title, **fields)
    if presenter.session.private or room.get("day"):
        return tr("{game} ({settings}): {aim}. Type help for help.", **fields)
    return tr(
        "{game} in room {code} ({settings}): {aim}. Type help for help.",
        code=room["room"],
        **fields,
    )


def _help_lines(presenter: RoomPresenter) -> list[str]:
    host = [tr("Host: type host for your desk.")] if "host" in presenter.commands() else []
    if presenter.session.connection.hall["chat"]:
        commands = tr("Also: hint, look, say TEXT, rules, review, qr, help, leave, quit.")
    else:
        commands = tr("Also: hint, look, rules, review, qr, help, leave, quit.")
    return [
        tr("Moves: {moves}.", moves=presenter.presenter_class.move_help),
        commands,
        tr("Owner: start, bot LEVEL, remove NAME, allow NAME, options."),
        tr("Between games: game NAME and rotate for the owner, sit for a watcher."),
        tr("For the owner too: match WINS, headstart NAME SECONDS, seats NUMBER."),
        *host,
    ]


def situation_lines(
    presenter: RoomPresenter, with_place: bool = True, game: GamePresenter | None = None
) -> list[str]:
    """Describe the room or the game, and say what to type. `game` is to read the answer."""
    meet = _meet_lines(presenter, presenter.place() if with_place else "")
    if waiting := meet_wait_status(presenter.model):
        return [*meet, waiting.text]
    if presenter.model.playing and (game := game or presenter.game_presenter()):
        clock = presenter.clock()
        return [
            *game.situation_lines(),
            *([tr("Clock: {time}.", time=clock)] if clock else []),
            *meet,
        ]
    if presenter.room.get("day"):
        return [tr("Type share for your streak, start to play again, review or leave.")]
    seats = join_commas(seat.name + seat.tags for seat in presenter.seats())
    if presenter.model.state:
        invitation = []
    else:
        invitation = invitation_lines(presenter.session, presenter.room["room"])
    tally = [str(tally)] if (tally := presenter.tally()) else []
    return [*tally, tr("Seats: {seats}.", seats=seats), *invitation, _next_step_line(presenter)]


def _meet_lines(presenter: RoomPresenter, place: str) -> list[str]:
    left = presenter.model.board and presenter.model.board.clock
    clock = tr("{time} left", time=format_duration(left)) if left else ""
    return [*filter(None, [join_commas(filter(None, [place, clock]))])]


def _next_step_line(presenter: RoomPresenter) -> str:
    reviewable = bool(presenter.model.proof)
    if "sit" in presenter.commands():
        return tr("Type sit to take a seat, or wait for the owner to start.")
    if not presenter.session.is_owner:
        if reviewable:
            return tr("Wait for the owner to start, or review.")
        return tr("Wait for the owner to start.")
    if presenter.can_fill_up and presenter.game.seat_counts[0] > 2:
        return tr("Wait for more players, or type start to fill the seats with bots.")
    if not presenter.enough_players:
        return tr("Wait for another player, or type bot to add one.")
    if presenter.room.get("match_winner"):
        return tr("Type start for a new match.")
    return tr("Type start to play, or review.") if reviewable else tr("Type start to play.")

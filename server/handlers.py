"""What each request does."""

from ..engine.game import Refused
from ..engine.registry import find_game
from ..protocol import requests as ask
from ..protocol.frames import Message
from ..protocol.messages import HallInfo
from ..protocol.text import harmless
from .links.link import Link, Player
from .players.admission import Admission
from .players.passwords import hashed
from .rooms.lobby import Lobby
from .rooms.room import Room
from .storage import ratings, records

LISTED = 20  # games or ratings, unless more are asked for


class Handlers:
    def __init__(self, admission: Admission, lobby: Lobby) -> None:
        self.admission = admission
        self.lobby = lobby
        self.services = lobby.services
        settings, self.journal = self.services.settings, self.services.committer.journal
        self.about: HallInfo = {
            "id": self.journal.hall_id,
            "title": settings.title,
            "locked": bool(settings.password),
            "chat": settings.chat,
        }

    def act(self, player: Player, request: ask.Act) -> None:
        room = _room_of(player)
        if room.dealer is None:
            why = "Too late: the game is over." if room.games_played else "No game has started."
            raise Refused("not_your_turn", why)
        by = "bot" if player.bot else "person"
        room.dealer.act(player.seat, request.prompt, request.action, by)

    def handle(self, link: Link, request: ask.Request) -> Message | None:
        """Carry out any request but `act`, and return the fields of its `ok`."""
        match request:
            case ask.About():
                return {"hall": self.about}
            case ask.Hello():
                token = self.admission.hello(link, request)
                assert link.player
                who = {"player": link.player.id, "name": link.player.name, "token": token}
                room = link.player.room
                return {**who, "hall": self.about, "room": room and room.code}
            case ask.Rooms(follow=follow):
                if follow:
                    self.lobby.followers.add(link)
                elif follow is not None:
                    self.lobby.followers.discard(link)
                return {"rooms": self.lobby.listed()}
            case ask.History() | ask.Replay() | ask.Leaderboard():
                return self._look_up(request)
            case ask.Create() | ask.Sit() | ask.Join():
                return {"room": self._enter(link, request).code}
            case _:
                return self._in_room(link, request)

    def _look_up(self, request: ask.History | ask.Replay | ask.Leaderboard) -> Message:
        db = self.journal.db
        match request:
            case ask.History(since=since, player=player, before=before, limit=limit):
                return {"games": records.history(db, since, player, before, limit or LISTED)}
            case ask.Replay(record=name):
                return {"record": records.record(db, name)}
            case ask.Leaderboard(game=game, limit=limit):
                name = game and find_game(game).name
                return {"ratings": ratings.leaderboard(db, name, limit or LISTED)}

    def _enter(self, link: Link, request: ask.Create | ask.Sit | ask.Join) -> Room:
        player = link.player
        assert player
        if player.room:
            raise Refused("already_in_room", f"You are in room {player.room.code}: leave it first.")
        if isinstance(request, ask.Join):
            room = self.lobby.find(request.room)
            self.admission.guesses.check(link.address, request.password, room.password, "room")
            room.join(player, bool(request.watch))
            return room
        game, given = find_game(request.game), request.options or {}
        options = game.fill_options(given)
        if isinstance(request, ask.Create):
            password = hashed(request.password) if request.password else None
            room = self.lobby.open(game, options, password)
        else:
            counts = game.seat_counts
            if request.seats is not None and request.seats not in counts:
                problem = f"{game.title} is for {counts[0]} to {counts[-1]} players."
                raise Refused("bad_option", problem)
            asked = {name: value for name, value in options.items() if given.get(name) is not None}
            if not (room := self.lobby.open_table(game, asked)):
                room = self.lobby.open(game, options, None)
                room.wanted = request.seats or room.wanted
        room.join(player)
        return room

    def _in_room(self, link: Link, request: ask.Request) -> None:
        player = link.player
        assert player
        room = _room_of(player)
        match request:
            case ask.Leave():
                room.leave(player)
            case ask.Salt(commit=commit, salt=salt):
                room.add_salt(player, commit, salt)
            case ask.Chat(text=text):
                if not self.services.settings.chat:
                    raise Refused("chat_off", "Chat is turned off in this hall.")
                if not link.chat.spend(self.services.clock.now()):
                    raise Refused("rate_limited", "You are chatting too fast: wait a moment.")
                if text := harmless(text).strip():
                    room.tell({"type": "chat", "name": player.name, "text": text})
            case _ if player is not room.owner:
                raise Refused("not_owner", "Only the room's owner can do that.")
            case ask.Start():
                room.start()
            case ask.AddBot(level=level):
                room.add_bot(level)
            case ask.Remove(seat=seat):
                room.remove(seat)
            case ask.SetOptions(options=options):
                room.set_options(options)
            case _:
                raise NotImplementedError(request)


def _room_of(player: Player) -> Room:
    if player.room is None:
        raise Refused("not_in_room", "You are not in a room: create or join one first.")
    return player.room

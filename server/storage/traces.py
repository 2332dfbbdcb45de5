"""Finding what is stored of the pupils who are to be forgotten. forgetting.py then removes it."""

import sqlite3
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ...engine.game import Refused
from ...language import join_commas, tr
from ...protocol.text import search_key
from . import database, meets, pupils, records
from . import rooms as stored_rooms
from .journal import running_games
from .meets import class_key
from .shapes import Deal, Entrant, SavedRoom

# The tables that keep a name beside a player's id.
NAME_TABLES = ("ratings", "bans", "renamed")


class Entry(NamedTuple):
    """A report's row, or a member or a roster entry of an open meet."""

    meet: int
    class_key: str | None
    has_roster: bool
    pupil_id: int | None
    player: str | None
    name: str


class Traces:
    """All that is stored of one pupil, or of a whole class. Finding it only reads.

    Give a `name`, in one class or in all; a class and a `pupil_id`; or only a class. It raises
    `Refused` if nobody fits.

    Children may have shared a player's id, so outside meets the id and the name together say whose
    something is.
    """

    def __init__(
        self,
        db: sqlite3.Connection,
        name: str | None,
        class_: str | None,
        pupil_id: int | None = None,
    ) -> None:
        if not (name or class_):
            raise no_match(name, class_)
        self._db, self._class_key = db, class_ and class_key(class_)
        # The key of the class, if all of it is to go.
        self.whole_class = self._class_key if not name and pupil_id is None else None
        everyone, entries = pupils.everyone(db), [*_entries(db)]
        named = [
            pupil
            for pupil, own_class in everyone.items()
            if self._class_key in (None, class_key(own_class))
            and pupil_id in (None, pupil.id)
            and (not name or search_key(name) == search_key(pupil.name))
        ]
        self.pupil_ids = {pupil.id for pupil in named}
        # The search keys of their whole names, earlier ones too, and of all names on class lists.
        self.keys = {search_key(each) for pupil in named for each in pupil.all_names}
        listed = {pupil.id: pupil for pupil in everyone if pupil.listed}
        self._listed_keys = {search_key(each) for p in listed.values() for each in p.all_names}
        self._listed_keys |= {
            search_key(e.name) for e in entries if e.has_roster and not e.class_key
        }

        wanted = name and search_key(name)
        self.entries = {entry for entry in entries if self._is_named(entry, wanted)}
        used = self._names_in_meets() + (self._namesakes(wanted) if wanted and not class_ else [])
        # By a player's id, the search keys of the names that these pupils have used with it.
        self._aliases = {player: set[str]() for player, _ in used}
        for player, alias in used:
            self._aliases[player].add(search_key(alias))
        self.entries |= {e for e in entries if e.pupil_id not in listed and self._is_typed(e)}
        self.kept = [entry for entry in entries if entry not in self.entries]
        # Each name that they typed has made a stored pupil too.
        self.pupil_ids |= _ids_in(self.entries) - _ids_in(self.kept)

        self.meets = {entry.meet for entry in self.entries}
        self._classes = {each for pupil, each in everyone.items() if pupil.id in self.pupil_ids}
        if self.whole_class:
            self.meets = {number for number, _ in meets.list_meets(db, class_)}
            self._classes = {c for c in pupils.class_names(db) if class_key(c) == self.whole_class}
        if not (self._classes or self.meets or used):
            raise no_match(name, class_)
        spellings = [each for _, each in used] + [entry.name for entry in self.entries]
        names = [each for each in sorted(spellings) if search_key(each) == wanted]
        self._names = {search_key(each): each for each in (*names, *(p.name for p in named))}
        self._members = {(entry.meet, entry.player) for entry in self.entries if entry.player}
        self._others = self._find_others()
        self.players = {*self._aliases}
        # The ids that nothing which is kept has used.
        self.own_players = self.players - {player for player, _ in self._others}

    def erases(self, player: str | None, name: str) -> bool:
        """Return whether to remove what is stored outside meets under this id and name."""
        return player in self.own_players or self._is_alias(player, name)

    def seats_in(self, deal: Deal) -> list[int]:
        """Return the numbers of these pupils' seats in a game."""

        def is_theirs(entrant: Entrant) -> bool:
            if deal.place:
                return (deal.place.meet, entrant.player) in self._members
            return self.erases(entrant.player, entrant.name)

        return [seat for seat, entrant in enumerate(deal.players) if is_theirs(entrant)]

    def notes_before(self) -> list[str]:
        """Say what would be erased."""
        recorded = {
            game.number: game.deal for p in self.players for game in records.games_of(self._db, p)
        }
        deals = [*recorded.values(), *(game.deal for game in running_games(self._db))]
        counts = {"meets": len(self.meets), "games": sum(bool(self.seats_in(d)) for d in deals)}
        notes = [tr("Pupils: {names}", names=join_commas(sorted(self._names.values())))]
        if self._classes:
            notes.append(tr("Classes: {names}", names=join_commas(sorted(self._classes))))
        notes.append(tr("Lessons and tournaments: {meets}. Games: {games}.", **counts))
        if others := {name for id, name in self._others if not self._is_alias(id, name)}:
            kept = tr(
                "Kept, though played on the same device: {names}."
                " Forget each that is the same pupil.",
                names=join_commas(sorted(others)),
            )
            notes.append(kept)
        return notes

    def _is_named(self, entry: Entry, wanted: str | None) -> bool:
        if self._class_key not in (None, entry.class_key):
            return False
        if self.whole_class or entry.pupil_id:
            return bool(self.whole_class) or entry.pupil_id in self.pupil_ids
        if entry.class_key:  # a member whose name was freed has the name that they came with
            return self._fits(entry.name, ())
        return search_key(entry.name) == wanted

    def _is_typed(self, entry: Entry) -> bool:
        """Return whether it is theirs by id and name, where no stored class list says otherwise."""
        in_reach = self._class_key in (None, entry.class_key) or not entry.class_key
        return in_reach and not self.whole_class and self._is_alias(entry.player, entry.name)

    def _names_in_meets(self) -> list[tuple[str, str]]:
        """Return their ids, each with their name in a meet, and with the short one in its games."""
        used: list[tuple[str, str]] = []
        for entry in self.entries:
            if player := entry.player:
                names = [entry.name, *records.names_in_meet(self._db, entry.meet, player)]
                used += [(player, name) for name in names]
        return used

    def _namesakes(self, key: str) -> list[tuple[str, str]]:
        """Return the ids that have used this name outside meets, each with its spelling."""
        seen = _names_outside_meets(self._db, key)
        for table in NAME_TABLES:
            seen += self._db.execute(f"SELECT player, name FROM {table}")
        return [(player, name) for player, name in seen if player and search_key(name) == key]

    def _find_others(self) -> set[tuple[str, str]]:
        """Return each id of theirs with each name under which it keeps something."""
        found = [(entry.player, entry.name) for entry in self.kept]
        for player in self._aliases:
            outside = _names_outside_meets(self._db, player)
            found += [pair for pair in outside if pair[0] == player and not self._is_alias(*pair)]
        return {(player, name) for player, name in found if player and player in self._aliases}

    def _is_alias(self, player: str | None, name: str) -> bool:
        return player in self._aliases and self._fits(name, self._aliases[player])

    def _fits(self, name: str, aliases: Collection[str]) -> bool:
        """Return whether a name is theirs, or is a short form that fits no other listed pupil."""
        if (key := search_key(name)) in self.keys or key in aliases:
            return True
        fitting = {whole for whole in self._listed_keys if is_short_for(key, whole)}
        return bool(fitting) and fitting <= {*self.keys, *aliases}


def is_short_for(short: str, whole: str) -> bool:
    """Return whether `short` is the given name, alone or with the starts of others: ann, ann k."""
    words, names = short.replace(".", " ").split(), whole.split()
    return words[:1] == names[:1] and all(
        any(name.startswith(word) for name in names[1:]) for word in words[1:]
    )


def no_match(name: str | None, class_: str | None) -> Refused:
    """Return the refusal for a `forget` that matches nobody."""
    if name:
        return Refused("no_such_player", tr("No pupil is called {name!r}.", name=name[:100]))
    if class_:
        return Refused("no_such_meet", tr("No class is called {name!r}.", name=class_[:60]))
    return Refused("bad_request", tr("Say whom to forget: a pupil or a class."))


def notes_after(folder: Path) -> list[str]:
    """Say where the erased pupils can still be found."""
    return [
        tr("Erased. Sheets that you have saved, and your own backups, still have them."),
        *(
            tr("So does this copy, until you delete it: {file}", file=copy)
            for copy in database.copies(folder)
        ),
    ]


def named_in(room: SavedRoom) -> list[tuple[str | None, str]]:
    """Return the id and name of everyone whom a room names. A key with a space is a bot's."""
    return [
        *((seat.player, seat.name) for seat in room.seats),
        *((key, row.name) for key, row in room.progress.tally.items() if " " not in key),
        *room.barred.items(),
        *((line.player, line.name) for line in room.chat.lines),
    ]


def _ids_in(entries: Iterable[Entry]) -> set[int]:
    return {entry.pupil_id for entry in entries if entry.pupil_id}


def _entries(db: sqlite3.Connection) -> Iterator[Entry]:
    query = (
        "SELECT meet, class, json_extract(info, '$.roster'), json_extract(marks, '$.pupil_id'),"
        " player, json_extract(marks, '$.name') FROM marks JOIN meets ON id = meet"
    )
    yield from map(Entry._make, db.execute(query))
    for meet in meets.open_meets(db):
        place = meet.number, meet.class_ and class_key(meet.class_), bool(meet.roster)
        yield from (Entry(*place, m.pupil_id, m.player, m.name) for m in meet.members if m.player)
        yield from (Entry(*place, e.pupil_id, None, e.name) for e in meet.roster if e.name)


def _names_outside_meets(db: sqlite3.Connection, id_or_key: str) -> list[tuple[str | None, str]]:
    """Return the ids and names in all rooms, and in the games of one id or name's key."""
    deals = [game.deal for game in (*records.games_of(db, id_or_key), *running_games(db))]
    seats = [(each.player, each.name) for deal in deals if not deal.place for each in deal.players]
    return seats + [pair for room in stored_rooms.load_all(db) for pair in named_in(room)]

"""Finding what is stored of the pupils who are to be forgotten. forgetting.py then removes it."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ...engine.game import Refused
from ...language import join_commas, tr
from ...protocol.text import search_key
from . import database, meets, pupils, records
from . import rooms as stored_rooms
from .journal import running_games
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
        self._db, self._class_key = db, class_ and meets.class_key(class_)
        self.whole_class = self._class_key if not name and pupil_id is None else None
        everyone = [(each, p) for each in pupils.class_names(db) for p in pupils.of_class(db, each)]
        entries = [*_entries(db)]
        self._listed_keys = {search_key(pupil.name) for _, pupil in everyone if pupil.listed}
        self._listed_keys |= {
            search_key(e.name) for e in entries if e.has_roster and not e.class_key
        }
        named = [
            pupil
            for own_class, pupil in everyone
            if self._class_key in (None, meets.class_key(own_class))
            and pupil_id in (None, pupil.id)
            and (not name or search_key(name) == search_key(pupil.name))
        ]
        self.pupil_ids = {pupil.id for pupil in named}
        self.keys = {*map(search_key, [name] if name else (pupil.name for pupil in named))}
        self._former = {search_key(each) for pupil in named for each in pupil.former.splitlines()}
        self._listed_keys |= self._former if any(pupil.listed for pupil in named) else set()
        self.entries = {entry for entry in entries if self._is_named(entry)}
        # The search keys of the names that these pupils have used, by the player's id.
        self._aliases: dict[str, set[str]] = {}
        used = self._find_aliases(everywhere=not class_)
        self._names = {search_key(n): n for n in (*used, *(pupil.name for pupil in named))}

        listed = {pupil.id for _, pupil in everyone if pupil.listed}
        self.entries |= {e for e in entries if e.pupil_id not in listed and self._is_typed(e)}
        self.kept = [entry for entry in entries if entry not in self.entries]
        # A name that they typed has made a stored pupil too.
        only_theirs = {e.pupil_id for e in self.entries} - {e.pupil_id for e in self.kept}
        self.pupil_ids |= {*filter(None, only_theirs)}
        self._classes = {own_class for own_class, pupil in everyone if pupil.id in self.pupil_ids}
        self.meets = {entry.meet for entry in self.entries}
        if self.whole_class:
            self.meets = {number for number, _ in meets.list_meets(db, class_)}
            self._classes = {
                c for c in pupils.class_names(db) if meets.class_key(c) == self.whole_class
            }
        if not (self._classes or self.meets or self._aliases):
            raise no_match(name, class_)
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

    def is_their_name(self, name: str) -> bool:
        """Return whether this is a pupil's whole name, or a short form that fits no other."""
        return self._fits(search_key(name), self.keys | self._former)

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

    def _is_named(self, entry: Entry) -> bool:
        if self._class_key not in (None, entry.class_key):
            return False
        if self.whole_class or entry.pupil_id:
            return bool(self.whole_class) or entry.pupil_id in self.pupil_ids
        if entry.class_key:  # a member whose name was freed has the name that they came with
            return self.is_their_name(entry.name)
        return search_key(entry.name) in self.keys

    def _is_typed(self, entry: Entry) -> bool:
        """Return whether it is theirs by id and name, where no stored class list says otherwise."""
        in_reach = self._class_key in (None, entry.class_key) or not entry.class_key
        return in_reach and not self.whole_class and self._is_alias(entry.player, entry.name)

    def _find_aliases(self, everywhere: bool) -> list[str]:
        """Note the names that they have played under, and return the whole ones."""
        used = [(entry.player, entry.name) for entry in self.entries]
        for entry in self.entries:
            games = records.games_of(self._db, entry.player, entry.meet) if entry.player else ()
            seats = (entrant for game in games for entrant in game.deal.players)
            used += [(seat.player, seat.name) for seat in seats if seat.player == entry.player]
        if everywhere:
            seen = [pair for key in self.keys for pair in _names_outside_meets(self._db, key)]
            seen += [
                row
                for table in NAME_TABLES
                for row in self._db.execute(f"SELECT player, name FROM {table}")
            ]
            used += [(id, name) for id, name in seen if id and search_key(name) in self.keys]
        for player, name in used:
            if player:
                self._aliases.setdefault(player, {*self._former}).add(search_key(name))
        return sorted({name for _, name in used if search_key(name) in self.keys})

    def _find_others(self) -> set[tuple[str, str]]:
        """Return each id of theirs with each name under which it keeps something."""
        found = [(entry.player, entry.name) for entry in self.kept]
        for player in self._aliases:
            outside = _names_outside_meets(self._db, player)
            found += [pair for pair in outside if pair[0] == player and not self._is_alias(*pair)]
        return {(player, name) for player, name in found if player and player in self._aliases}

    def _is_alias(self, player: str | None, name: str) -> bool:
        return player in self._aliases and self._fits(search_key(name), self._aliases[player])

    def _fits(self, key: str, own_keys: set[str]) -> bool:
        if key in own_keys:
            return True
        fitting = {whole for whole in self._listed_keys if is_short_for(key, whole)}
        return bool(fitting) and fitting <= own_keys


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


def _entries(db: sqlite3.Connection) -> Iterator[Entry]:
    query = (
        "SELECT meet, class, json_extract(info, '$.roster'), json_extract(marks, '$.pupil_id'),"
        " player, json_extract(marks, '$.name') FROM marks JOIN meets ON id = meet"
    )
    yield from map(Entry._make, db.execute(query))
    for meet in meets.open_meets(db):
        place = meet.number, meet.class_ and meets.class_key(meet.class_), bool(meet.roster)
        yield from (Entry(*place, m.pupil_id, m.player, m.name) for m in meet.members if m.player)
        yield from (Entry(*place, e.pupil_id, None, e.name) for e in meet.roster if e.name)


def _names_outside_meets(db: sqlite3.Connection, id_or_key: str) -> list[tuple[str | None, str]]:
    """Return the ids and names in all rooms, and in the games of one id or name's key."""
    deals = [game.deal for game in (*records.games_of(db, id_or_key), *running_games(db))]
    seats = [(each.player, each.name) for deal in deals if not deal.place for each in deal.players]
    return seats + [pair for room in stored_rooms.load_all(db) for pair in named_in(room)]

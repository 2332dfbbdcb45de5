"""Removing a pupil or a class from a hall's file, without leaving a trace in it."""

import sqlite3
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import msgspec

from ...engine.game import Refused
from ...language import tr
from ...protocol.meets import MeetInfo
from ...protocol.text import search_key
from . import meets, records
from . import rooms as stored_rooms
from .database import StorageError, cannot_store
from .journal import Journal
from .shapes import (
    Deal,
    Entrant,
    Member,
    RosterEntry,
    SavedChat,
    SavedGame,
    SavedMeet,
    SavedRoom,
    WrongAnswer,
    encode,
)

# Replaces a forgotten name in a game that others played too.
ANONYMOUS = "?"
Pupil = tuple[str, str | None]  # a name, and the id of the player who used it
# Takes a name's search key and a player id, and returns whether to forget that pupil.
PupilFilter = Callable[[str, str | None], bool]


class Forgotten(NamedTuple):
    """What `forget` has removed, or would remove in a dry run."""

    pupils: list[str]
    classes: list[str]
    meets: int
    games: int
    # The backups that upgrades have made. They are not changed, and may still hold those names.
    copies: list[Path]
    # Other names that have played on the pupil's devices. Their marks and games are kept.
    other_names: list[str]


@dataclass
class _Matches:
    """The pupils to forget, as found so far."""

    names: dict[str, str] = field(default_factory=dict[str, str])  # by search key
    meets: dict[int, MeetInfo] = field(default_factory=dict[int, MeetInfo])
    # The number of each meet that one of these pupils was in, with their id there.
    members: set[tuple[int, str]] = field(default_factory=set[tuple[int, str]])
    # A player id stands for a device, which several pupils may share, so id and name together
    # decide what is removed. By id: the search keys of the names that these pupils used with it.
    names_by_id: dict[str, set[str]] = field(default_factory=dict[str, set[str]])
    # The search keys of the names on all rosters.
    roster_keys: set[str] = field(default_factory=set[str])
    # The ids that were also used for something that is kept.
    shared_ids: set[str] = field(default_factory=set[str])

    def add(self, name: str, player: str | None) -> None:
        if not (player and self.is_pupil(player, name)):
            self.names.setdefault(search_key(name), name)
        if player:
            self.names_by_id.setdefault(player, set()).add(search_key(name))

    def is_pupil(self, player: str | None, name: str) -> bool:
        """Return whether this is one of the pupils, by full name or an unambiguous short one."""
        own, key = self.names_by_id.get(player or "", set()), search_key(name)
        if not own or key in own:
            return bool(own)
        fitting = {full for full in self.roster_keys if _is_short_for(key, full)}
        return bool(fitting) and fitting <= own

    def erases(self, player: str | None, name: str) -> bool:
        """Return whether to remove data that is stored under this id and name."""
        return player in self.names_by_id and (
            player not in self.shared_ids or self.is_pupil(player, name)
        )


def _is_short_for(short: str, full: str) -> bool:
    """Return whether `short` is the given name, alone or with the starts of others: ann, ann k."""
    words, names = short.replace(".", " ").split(), full.split()
    return words[:1] == names[:1] and all(
        any(name.startswith(word) for name in names[1:]) for word in words[1:]
    )


def forget(journal: Journal, name: str | None, class_: str | None, dry_run: bool) -> Forgotten:
    """Remove a pupil from every class or from one, or remove a whole class."""
    db, name, class_ = journal.db, name or None, class_ or None
    if not (name or class_):
        raise no_match(name, class_)
    try:
        with db:
            matches = _remove_from_meets(db, name, class_)
            if not (matches.meets or matches.names_by_id):
                raise no_match(name, class_)
            kept_players = _kept_players(db, journal.games_to_restore, matches)
            matches.shared_ids = {player for _, player in kept_players}
            games = _remove_from_record(db, matches)
            _remove_from_rooms(db, journal.games_to_restore, matches)
            games += _remove_from_running(db, journal.games_to_restore, matches)
            _remove_from_other_tables(db, matches)
            if dry_run:
                db.rollback()
        if not dry_run:
            _vacuum(journal)
    except sqlite3.Error as error:
        raise cannot_store(journal.path.parent, error) from None
    classes = sorted({info["class"] for info in matches.meets.values() if info["class"]})
    copies = sorted(journal.path.parent.glob(f"{journal.path.stem}-format-*"))
    others = sorted(
        {other for other, player in kept_players if not matches.is_pupil(player, other)}
    )
    return Forgotten(
        sorted(matches.names.values()), classes, len(matches.meets), games, copies, others
    )


def no_match(name: str | None, class_: str | None) -> Refused:
    """Return the refusal for a `forget` that matches nobody."""
    if name:
        return Refused("no_such_player", tr("No pupil is called {name!r}.", name=name[:100]))
    if class_:
        return Refused("no_such_meet", tr("No class is called {name!r}.", name=class_[:60]))
    return Refused("bad_request", tr("Say whom to forget: a pupil or a class."))


def _remove_from_meets(db: sqlite3.Connection, name: str | None, class_: str | None) -> _Matches:
    matches, open_meets = _Matches(), {meet.number: meet for meet in meets.open_meets(db)}
    chosen = dict(meets.list_meets(db, class_))
    query = "SELECT pupil FROM marks JOIN meets ON id = meet WHERE json_extract(info, '$.roster')"
    matches.roster_keys = {pupil for (pupil,) in db.execute(query)}
    matches.roster_keys |= {
        search_key(row.name) for meet in open_meets.values() for row in meet.roster
    }

    def remove_from(number: int, should_forget: PupilFilter) -> None:
        if saved := open_meets.get(number):
            removed = _remove_from_open_meet(db, saved, should_forget)
        else:
            removed = _remove_from_report(db, number, should_forget)
        if removed or not name:
            matches.meets[number] = chosen[number]
        for pupil, player in removed:
            matches.add(pupil, player)
        matches.members |= {(number, player) for _, player in removed if player}

    key = name and search_key(name)
    for number in chosen:
        remove_from(number, lambda pupil, _: key in (None, pupil))
    if name and not class_:
        _add_namesakes(db, name, matches)
    for number, info in chosen.items():
        if not name:
            db.execute("DELETE FROM meets WHERE id = ?", (number,))
        elif not info["roster"]:  # without a roster, pupils chose their own names
            remove_from(number, lambda pupil, player: matches.is_pupil(player, pupil))
    return matches


def _kept_players(
    db: sqlite3.Connection, running: list[SavedGame], matches: _Matches
) -> set[tuple[str, str]]:
    """Return the (name, id) pairs that have played on these pupils' devices and are kept."""
    in_meets = [
        (member.name, member.player) for meet in meets.open_meets(db) for member in meet.members
    ]
    deals = [game.deal for game in running if not game.deal.place]
    for player in matches.names_by_id:
        query = "SELECT json_extract(marks, '$.name'), player FROM marks WHERE player = ?"
        in_meets += db.execute(query, (player,))
        deals += _deals_of(db, player)
    seats = [(entrant.name, entrant.player) for deal in deals for entrant in deal.players]
    seats += [pupil for room in stored_rooms.load_all(db) for pupil in _named_in(room)]
    in_games = [(name, player) for name, player in seats if not matches.is_pupil(player, name)]
    return {(name, id) for name, id in in_meets + in_games if id and id in matches.names_by_id}


def _deals_of(db: sqlite3.Connection, id_or_key: str) -> list[Deal]:
    """Return the deals of the games outside meets that were played under an id or a name's key."""
    query = "SELECT deal FROM played JOIN games ON id = game WHERE who = ?"
    return [msgspec.json.decode(deal, type=Deal) for (deal,) in db.execute(query, (id_or_key,))]


def _remove_from_report(
    db: sqlite3.Connection, number: int, should_forget: PupilFilter
) -> list[Pupil]:
    listed = db.execute("SELECT pupil, player FROM marks WHERE meet = ?", (number,)).fetchall()
    if not any(should_forget(pupil, player) for pupil, player in listed):
        return []
    rows = [*meets.report_rows(db, number)]
    removed = [
        (row["name"], row["player"]) for row in rows if should_forget(row["pupil"], row["player"])
    ]
    names = {name for name, _ in removed}
    for game in (game for row in rows for game in row["games"]):
        game["opponents"] = [
            ANONYMOUS if opponent in names else opponent for opponent in game["opponents"]
        ]
    kept = [meets.pack_row(row) for row in rows if not should_forget(row["pupil"], row["player"])]
    meets.replace_rows(db, number, kept)
    return removed


def _remove_from_open_meet(
    db: sqlite3.Connection, meet: SavedMeet, should_forget: PupilFilter
) -> list[Pupil]:
    """Blank pupils in an open meet. Their entries remain, because tables and draws use indexes."""
    removed: list[Pupil] = []
    for number, member in enumerate(meet.members):
        if member.player and should_forget(search_key(member.name), member.player):
            removed.append((member.name, member.player))
            meet.members[number] = Member(
                None, ANONYMOUS, ANONYMOUS, ANONYMOUS, bot=False, left=True
            )
            meet.let_in = [player for player in meet.let_in if player != member.player]
    for number, entry in enumerate(meet.roster):
        if entry.name and should_forget(search_key(entry.name), None):
            removed.append((entry.name, None))
            meet.roster[number] = RosterEntry("", "")
    meets.save(db, meet, encode(meet))
    return removed


def _add_namesakes(db: sqlite3.Connection, name: str, matches: _Matches) -> None:
    """Add the players who have used this name outside any meet."""
    key = search_key(name)
    found = [(each.name, each.player) for deal in _deals_of(db, key) for each in deal.players]
    found += [pupil for room in stored_rooms.load_all(db) for pupil in _named_in(room)]
    for used, player in found:
        if player and search_key(used) == key:
            matches.add(used, player)


def _named_in(room: SavedRoom) -> list[Pupil]:
    """Return everyone whose name a stored room has. A key with a space is one of its bots."""
    return [
        *((seat.name, seat.player) for seat in room.seats),
        *((row.name, key) for key, row in room.progress.tally.items() if " " not in key),
        *((name, player) for player, name in room.barred.items()),
        *((line.name, line.player) for line in room.chat.lines),
    ]


def _remove_from_record(db: sqlite3.Connection, matches: _Matches) -> int:
    """Remove the pupils from recorded games, and return how many games they were in."""
    count = 0
    for tables in records.ALL_GAME_TABLES:
        query = f"SELECT game FROM {tables.played} WHERE who = ?"
        numbers = {n for player in matches.names_by_id for (n,) in db.execute(query, (player,))}
        for number in numbers:
            query = f"SELECT ended, deal, wrong_answers FROM {tables.games} WHERE id = ?"
            ended, stored, stored_wrong = db.execute(query, (number,)).fetchone()
            deal = msgspec.json.decode(stored, type=Deal)
            wrong = msgspec.json.decode(stored_wrong, type=list[WrongAnswer])
            count += _anonymise_seats(deal, wrong, matches)
            if any(entrant.player for entrant in deal.players):
                records.replace_deal(db, tables, number, ended, deal)
                query = f"UPDATE {tables.games} SET wrong_answers = ? WHERE id = ?"
                db.execute(query, (msgspec.json.encode(wrong).decode(), number))
            else:
                db.execute(f"DELETE FROM {tables.games} WHERE id = ?", (number,))
    return count


def _remove_from_running(db: sqlite3.Connection, games: list[SavedGame], matches: _Matches) -> int:
    """Remove the pupils from running games, and return how many games they were in.

    The log holds answers too, so it is deleted, and each game is saved with all its moves.
    """
    count = 0
    for table in ("running", "log"):
        db.execute(f"DELETE FROM {table}")
    for game in games:
        count += _anonymise_seats(game.deal, game.wrong_answers, matches)
        if any(entrant.player for entrant in game.deal.players):
            db.execute("INSERT INTO running VALUES (?, 0, ?)", (game.room, encode(game)))
        else:
            stored_rooms.save(db, game.room, None)
    return count


def _remove_from_rooms(db: sqlite3.Connection, games: list[SavedGame], matches: _Matches) -> None:
    """Remove the pupils from stored rooms. All the chat goes too, since others may name them."""
    playing = {game.room: game.deal.players for game in games}
    for room in stored_rooms.load_all(db):
        entrants = playing.get(room.code, [])
        named = _named_in(room) + [(entrant.name, entrant.player) for entrant in entrants]
        gone = {player for name, player in named if matches.erases(player, name)}
        gone |= room.chat.readers.keys() & (matches.names_by_id.keys() - matches.shared_ids)
        if not gone:
            continue
        # Only the seats of a running game stay, given up. They are in the order of its players.
        leaving = gone - {entrant.player for entrant in entrants}
        room.seats = [seat for seat in room.seats if seat.player not in leaving]
        dealt_in = {None, *(entrant.player for entrant in entrants)}
        in_game = [seat for seat in room.seats if seat.player in dealt_in]
        for seat, entrant in zip(in_game, entrants, strict=False):
            if entrant.player in gone:
                seat.player, seat.name = None, ANONYMOUS
        room.owners = [player for player in room.owners if player not in gone]
        room.barred = {id: name for id, name in room.barred.items() if id not in gone}
        room.progress.tally = {id: row for id, row in room.progress.tally.items() if id not in gone}
        room.chat = SavedChat(count=room.chat.count)
        stored_rooms.save(db, room.code, room if any(seat.player for seat in room.seats) else None)


def _anonymise_seats(deal: Deal, wrong: list[WrongAnswer], matches: _Matches) -> bool:
    """Anonymise the pupils' seats and drop their wrong answers. Return whether they had a seat."""

    def should_forget(entrant: Entrant) -> bool:
        if deal.place:
            return (deal.place.meet, entrant.player) in matches.members
        return matches.erases(entrant.player, entrant.name)

    seats = [seat for seat, entrant in enumerate(deal.players) if should_forget(entrant)]
    for seat in seats:
        deal.players[seat].player, deal.players[seat].name = None, ANONYMOUS
    wrong[:] = [answer for answer in wrong if answer.seat not in seats]
    return bool(seats)


def _remove_from_other_tables(db: sqlite3.Connection, matches: _Matches) -> None:
    for table in ("ratings", "bans", "renamed"):
        for player, name in db.execute(f"SELECT player, name FROM {table}").fetchall():
            if matches.erases(player, name):
                db.execute(f"DELETE FROM {table} WHERE player = ? AND name = ?", (player, name))
    ids = [(player,) for player in matches.names_by_id.keys() - matches.shared_ids]
    tokens = "SELECT token FROM readmitted WHERE player = ?1"
    db.executemany(f"DELETE FROM players WHERE id = ?1 OR id IN ({tokens})", ids)
    db.executemany("DELETE FROM readmitted WHERE player = ?", ids)


def _vacuum(journal: Journal) -> None:
    """Rebuild the file and its log: until then, deleted rows remain in their free space."""
    try:
        journal.db.execute("VACUUM")
        done = journal.truncate_wal()
    except sqlite3.Error:
        done = False
    if not done:
        raise StorageError(
            tr(
                "They are in no report any more, but traces are left in {path}: it could not be"
                " written anew, because the disk is full or another program is reading it.",
                path=journal.path,
            )
        )

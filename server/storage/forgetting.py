"""Removing pupils from a hall's file, without leaving a trace in it."""

import sqlite3
from collections.abc import Collection
from contextlib import closing
from functools import partial
from pathlib import Path

import msgspec

from ...language import tr
from ...protocol.meets import ReportRow
from ...protocol.text import search_key
from . import database, meets, pupils, records
from . import rooms as stored_rooms
from .database import StorageError, cannot_store
from .journal import Journal, running_games
from .meets import ANONYMOUS
from .shapes import Deal, Member, RosterEntry, SavedChat, SavedMeet, SavedRoom, WrongAnswer, encode
from .traces import NAME_TABLES, Traces, is_short_for, named_in, no_match, notes_after


def preview(folder: Path, name: str | None = None, class_: str | None = None) -> list[str]:
    """Say what `forget` would erase. It changes nothing, and raises the same errors."""
    with database.open_read_only(folder) as db:
        if db is None:
            raise no_match(name, class_)
        with database.lock(folder):
            return Traces(db, name, class_).notes_before()


def forget(folder: Path, name: str | None = None, class_: str | None = None) -> list[str]:
    """Erase a pupil from every class or from one, or a whole class, and say what is left.

    Raise `Refused` if nobody fits, and `FolderInUse` if a hall is running in the folder.
    """
    preview(folder, name, class_)
    copies = database.copies(folder)
    with closing(Journal(folder)) as journal:
        try:
            for copy in {*database.copies(folder)} - {*copies}:
                copy.unlink()  # opening the journal has just upgraded the file
            journal.commit(partial(erase, traces=Traces(journal.db, name, class_)))
        except (OSError, sqlite3.Error) as error:
            raise cannot_store(folder, error) from None
        rewrite_file(journal)
    return notes_after(folder)


def erase(db: sqlite3.Connection, traces: Traces) -> None:
    """Remove all that was found, inside a transaction. `rewrite_file` must follow."""
    _erase_from_meets(db, traces)
    _erase_from_record(db, traces)
    _erase_from_rooms(db, traces)
    _erase_from_running(db, traces)
    _erase_from_name_tables(db, traces)
    for pupil_id in traces.pupil_ids:
        pupils.delete(db, pupil_id)
    db.execute("DELETE FROM meets WHERE class = ?", (traces.whole_class,))
    db.execute("DELETE FROM classes WHERE key = ?", (traces.whole_class,))
    ids = [(player,) for player in traces.own_players]
    tokens = "SELECT token FROM readmitted WHERE player = ?1"
    db.executemany(f"DELETE FROM players WHERE id = ?1 OR id IN ({tokens})", ids)
    for table in ("readmitted", "devices"):
        db.executemany(f"DELETE FROM {table} WHERE player = ?", ids)


def rewrite_file(journal: Journal) -> None:
    """Rebuild the file and its log: until then, deleted rows remain in their free space."""
    try:
        journal.truncate_wal()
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


def erase_from_room(room: SavedRoom, deal: Deal | None, traces: Traces) -> bool:
    """Take the pupils out of a room's score and bars, and return whether it had any trace of them.

    All its chat goes too, since others may name them. The caller sees to the seats and the deal.
    """
    is_named = any(traces.erases(*pair) for pair in named_in(room))
    has_read = room.chat.readers.keys() & traces.own_players
    if not (is_named or has_read or (deal and traces.seats_in(deal))):
        return False
    room.barred = {id: name for id, name in room.barred.items() if not traces.erases(id, name)}
    tally = room.progress.tally.items()
    room.progress.tally = {id: row for id, row in tally if not traces.erases(id, row.name)}
    room.chat = SavedChat(count=room.chat.count)
    return True


def anonymise(deal: Deal, wrong: list[WrongAnswer], seats: Collection[int]) -> None:
    for seat in seats:
        deal.players[seat].player, deal.players[seat].name = None, ANONYMOUS
    wrong[:] = [answer for answer in wrong if answer.seat not in seats]


def _erase_from_meets(db: sqlite3.Connection, traces: Traces) -> None:
    gone = {(entry.meet, entry.pupil_id, entry.player, entry.name) for entry in traces.entries}

    def others(number: int, rows: list[ReportRow]) -> list[ReportRow]:
        return [r for r in rows if (number, r.get("pupil_id"), r["player"], r["name"]) not in gone]

    open_meets = {meet.number: meet for meet in meets.open_meets(db)}
    for number in traces.meets:
        if meet := open_meets.get(number):
            _blank_in_open_meet(meet, gone, traces)
            meets.save(db, meet, encode(meet))
        else:
            meets.change_rows(db, number, partial(others, number))
    # A classmate who picked their name by mistake may have finished a game under it.
    for entry in traces.kept:
        if entry.player and entry.has_roster and entry.meet in traces.meets:
            names = records.names_in_meet(db, entry.meet, entry.player)
            if any(_is_borrowed(name, entry.name, traces) for name in names):
                records.rename_in_meet(db, entry.meet, entry.player, entry.name.split()[0])


def _blank_in_open_meet(meet: SavedMeet, gone: Collection[object], traces: Traces) -> None:
    """Their entries remain, because tables and draws use indexes."""
    for number, member in enumerate(meet.members):
        if (meet.number, member.pupil_id, member.player, member.name) in gone:
            meet.members[number] = Member(
                None, ANONYMOUS, ANONYMOUS, ANONYMOUS, bot=False, left=True
            )
            meet.let_in = [player for player in meet.let_in if player != member.player]
        elif _is_borrowed(member.came_as, member.name, traces):
            member.came_as = member.short
    for number, entry in enumerate(meet.roster):
        if (meet.number, entry.pupil_id, None, entry.name) in gone:
            meet.roster[number] = RosterEntry("", "")


def _is_borrowed(used: str, own: str, traces: Traces) -> bool:
    key = search_key(used)
    is_theirs = any(is_short_for(key, whole) for whole in traces.keys)
    return is_theirs and not is_short_for(key, search_key(own))


def _erase_from_record(db: sqlite3.Connection, traces: Traces) -> None:
    for player in traces.players:
        for tables, number, ended, deal in records.games_of(db, player):
            query = f"SELECT wrong_answers FROM {tables.games} WHERE id = ?"
            (stored,) = db.execute(query, (number,)).fetchone()
            wrong = msgspec.json.decode(stored, type=list[WrongAnswer])
            anonymise(deal, wrong, traces.seats_in(deal))
            if any(entrant.player for entrant in deal.players):
                records.replace_deal(db, tables, number, ended, deal)
                query = f"UPDATE {tables.games} SET wrong_answers = ? WHERE id = ?"
                db.execute(query, (msgspec.json.encode(wrong).decode(), number))
            else:
                db.execute(f"DELETE FROM {tables.games} WHERE id = ?", (number,))


def _erase_from_rooms(db: sqlite3.Connection, traces: Traces) -> None:
    deals = {game.room: game.deal for game in running_games(db)}
    for room in stored_rooms.load_all(db):
        if not erase_from_room(room, deal := deals.get(room.code), traces):
            continue
        gone = {seat.player for seat in room.seats if traces.erases(seat.player, seat.name)}
        room.owners = [player for player in room.owners if player not in gone]
        # Only the seats of a running game stay, given up. They are in the order of its players.
        dealt_in = {None, *(entrant.player for entrant in (deal.players if deal else ()))}
        room.seats = [seat for seat in room.seats if seat.player not in gone - dealt_in]
        in_game = [seat for seat in room.seats if seat.player in dealt_in]
        for number in traces.seats_in(deal) if deal else ():
            in_game[number].player, in_game[number].name = None, ANONYMOUS
        stored_rooms.save(db, room.code, room if any(seat.player for seat in room.seats) else None)


def _erase_from_running(db: sqlite3.Connection, traces: Traces) -> None:
    """The log holds answers too, so it keeps only the moves that others' games still need."""
    for game in running_games(db):
        if seats := traces.seats_in(game.deal):
            anonymise(game.deal, game.wrong_answers, seats)
            for table in ("running", "log"):
                db.execute(f"DELETE FROM {table} WHERE room = ?", (game.room,))
            if any(entrant.player for entrant in game.deal.players):
                db.execute("INSERT INTO running VALUES (?, 0, ?)", (game.room, encode(game)))
            else:
                stored_rooms.save(db, game.room, None)
    needed = "SELECT 1 FROM running WHERE running.room = log.room AND saved < id"
    db.execute(f"DELETE FROM log WHERE NOT EXISTS ({needed})")


def _erase_from_name_tables(db: sqlite3.Connection, traces: Traces) -> None:
    """A rating that another child has earned under the same id stays, and gets their name."""
    for player in traces.players - traces.own_players:
        query = "SELECT game, name FROM ratings WHERE player = ?"
        lost = [game for game, name in db.execute(query, (player,)) if traces.erases(player, name)]
        for game in reversed(records.history(db, None, player, None, -1)):
            if game["rated"] and game["game"] in lost:
                name = next(each["name"] for each in game["players"] if each["player"] == player)
                query = "UPDATE ratings SET name = ? WHERE game = ? AND player = ?"
                db.execute(query, (name, game["game"], player))
    for table in NAME_TABLES:
        for player, name in db.execute(f"SELECT player, name FROM {table}").fetchall():
            if traces.erases(player, name):
                db.execute(f"DELETE FROM {table} WHERE player = ? AND name = ?", (player, name))

"""Taking a pupil or a class out of a hall's file, so that no trace of them is left in it."""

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
from .database import StorageError, cannot_store
from .journal import Journal
from .shapes import Deal, Entrant, Listed, Member, Running, SavedMeet, WrongAnswer, encode

# Who sat there, in a game that others played too.
NOBODY = "?"
Pupil = tuple[str, str | None]  # a name, and the id of whoever came under it
# Whether the pupil with this key and this id is to be forgotten.
Test = Callable[[str, str | None], bool]


class Forgotten(NamedTuple):
    pupils: list[str]
    classes: list[str]
    meets: int
    games: int
    # What an upgrade kept of the file. They are not touched, and may still hold those names.
    copies: list[Path]
    # Other names that have played on the pupil's devices. Their marks and games are kept.
    other_names: list[str]


@dataclass
class _Found:
    names: dict[str, str] = field(default_factory=dict[str, str])  # by their keys
    meets: dict[int, MeetInfo] = field(default_factory=dict[int, MeetInfo])
    # The number of each meet that one of these pupils was in, with their id there.
    members: set[tuple[int, str]] = field(default_factory=set[tuple[int, str]])
    # A player id stands for a device, which several pupils may share. So what goes is decided by
    # id and name together: for each id, the keys of the names under which these pupils used it.
    used_as: dict[str, set[str]] = field(default_factory=dict[str, set[str]])
    # The keys of the names of all class lists.
    listed: set[str] = field(default_factory=set[str])
    # The ids that something which stays was played under.
    shared: set[str] = field(default_factory=set[str])

    def add(self, name: str, player: str | None) -> None:
        if not (player and self.is_pupil(player, name)):
            self.names.setdefault(search_key(name), name)
        if player:
            self.used_as.setdefault(player, set()).add(search_key(name))

    def is_pupil(self, player: str | None, name: str) -> bool:
        """Whether it is one of these pupils, in full or by a short name that fits nobody else."""
        own, key = self.used_as.get(player or "", set()), search_key(name)
        if not own or key in own:
            return bool(own)
        fitting = {full for full in self.listed if _is_short_for(key, full)}
        return bool(fitting) and fitting <= own

    def erases(self, player: str | None, name: str) -> bool:
        return player in self.used_as and (player not in self.shared or self.is_pupil(player, name))


def _is_short_for(short: str, full: str) -> bool:
    """Whether it is the given name, alone or with the starts of other names: ann, ann k."""
    words, names = short.replace(".", " ").split(), full.split()
    return words[:1] == names[:1] and all(
        any(name.startswith(word) for name in names[1:]) for word in words[1:]
    )


def forget(journal: Journal, name: str | None, class_: str | None, dry_run: bool) -> Forgotten:
    db, name, class_ = journal.db, name or None, class_ or None
    if not (name or class_):
        raise nobody(name, class_)
    try:
        with db:
            found = _out_of_meets(db, name, class_)
            if not (found.meets or found.used_as):
                raise nobody(name, class_)
            staying = _staying(db, journal.found, found)
            found.shared = {player for _, player in staying}
            games = _out_of_games(db, found) + _out_of_running(db, journal.found, found)
            _out_of_the_rest(db, found)
            if dry_run:
                db.rollback()
        if not dry_run:
            _rewrite(journal)
    except sqlite3.Error as problem:
        raise cannot_store(journal.path.parent, problem) from None
    classes = sorted({info["class"] for info in found.meets.values() if info["class"]})
    copies = sorted(journal.path.parent.glob(f"{journal.path.stem}-format-*"))
    others = sorted({other for other, player in staying if not found.is_pupil(player, other)})
    return Forgotten(sorted(found.names.values()), classes, len(found.meets), games, copies, others)


def nobody(name: str | None, class_: str | None) -> Refused:
    if name:
        return Refused("no_such_player", tr("No pupil is called {name!r}.", name=name[:100]))
    if class_:
        return Refused("no_such_meet", tr("No class is called {name!r}.", name=class_[:60]))
    return Refused("bad_request", tr("Say whom to forget: a pupil or a class."))


def _out_of_meets(db: sqlite3.Connection, name: str | None, class_: str | None) -> _Found:
    found, open_meets = _Found(), {meet.number: meet for meet in meets.open_meets(db)}
    chosen = dict(meets.listed(db, class_))
    query = "SELECT pupil FROM marks JOIN meets ON id = meet WHERE json_extract(info, '$.roster')"
    found.listed = {pupil for (pupil,) in db.execute(query)}
    found.listed |= {search_key(row.name) for meet in open_meets.values() for row in meet.roster}

    def take_out(number: int, goes: Test) -> None:
        saved = open_meets.get(number)
        gone = _out_of_state(db, saved, goes) if saved else _out_of_report(db, number, goes)
        if gone or not name:
            found.meets[number] = chosen[number]
        for pupil, player in gone:
            found.add(pupil, player)
        found.members |= {(number, player) for _, player in gone if player}

    key = name and search_key(name)
    for number in chosen:
        take_out(number, lambda pupil, _: key in (None, pupil))
    if name and not class_:
        _add_namesakes(db, name, found)
    for number, info in chosen.items():
        if not name:
            db.execute("DELETE FROM meets WHERE id = ?", (number,))
        elif not info["roster"]:  # there they went by whatever they typed
            take_out(number, lambda pupil, player: found.is_pupil(player, pupil))
    return found


def _staying(db: sqlite3.Connection, running: list[Running], found: _Found) -> set[tuple[str, str]]:
    """The names and ids of all that was played on these pupils' devices and is not to go."""
    in_meets = [(who.name, who.player) for meet in meets.open_meets(db) for who in meet.members]
    deals = [game.deal for game in running if not game.deal.place]
    for player in found.used_as:
        query = "SELECT json_extract(marks, '$.name'), player FROM marks WHERE player = ?"
        in_meets += db.execute(query, (player,))
        deals += _deals_of(db, player)
    seats = [(who.name, who.player) for deal in deals for who in deal.players]
    in_games = [(name, player) for name, player in seats if not found.is_pupil(player, name)]
    return {(name, id) for name, id in in_meets + in_games if id and id in found.used_as}


def _deals_of(db: sqlite3.Connection, who: str) -> list[Deal]:
    """The games outside meets that were played under this id, or this key of a name."""
    query = "SELECT deal FROM played JOIN games ON id = game WHERE who = ?"
    return [msgspec.json.decode(deal, type=Deal) for (deal,) in db.execute(query, (who,))]


def _out_of_report(db: sqlite3.Connection, number: int, goes: Test) -> list[Pupil]:
    listed = db.execute("SELECT pupil, player FROM marks WHERE meet = ?", (number,)).fetchall()
    if not any(goes(*each) for each in listed):
        return []
    rows = [*meets.report_rows(db, number)]
    gone = [(row["name"], row["player"]) for row in rows if goes(row["pupil"], row["player"])]
    names = {name for name, _ in gone}
    for game in (game for row in rows for game in row["games"]):
        game["opponents"] = [NOBODY if each in names else each for each in game["opponents"]]
    kept = [meets.packed(row) for row in rows if not goes(row["pupil"], row["player"])]
    meets.put_rows(db, number, kept)
    return gone


def _out_of_state(db: sqlite3.Connection, meet: SavedMeet, goes: Test) -> list[Pupil]:
    """Their places in the lists stay, empty, because tables and draws go by number."""
    gone: list[Pupil] = []
    for number, member in enumerate(meet.members):
        if member.player and goes(search_key(member.name), member.player):
            gone.append((member.name, member.player))
            meet.members[number] = Member(None, NOBODY, NOBODY, NOBODY, bot=False, left=True)
            meet.let_in = [player for player in meet.let_in if player != member.player]
    for number, entry in enumerate(meet.roster):
        if entry.name and goes(search_key(entry.name), None):
            gone.append((entry.name, None))
            meet.roster[number] = Listed("", "")
    meets.save(db, meet, meets.state_of(meet))
    return gone


def _add_namesakes(db: sqlite3.Connection, name: str, found: _Found) -> None:
    """Those who have played under that name outside any meet."""
    key = search_key(name)
    for who in (who for deal in _deals_of(db, key) for who in deal.players):
        if who.player and search_key(who.name) == key:
            found.add(who.name, who.player)


def _out_of_games(db: sqlite3.Connection, found: _Found) -> int:
    count = 0
    for shelf in records.SHELVES:
        query = f"SELECT game FROM {shelf.played} WHERE who = ?"
        numbers = {n for player in found.used_as for (n,) in db.execute(query, (player,))}
        for number in numbers:
            query = f"SELECT ended, deal, wrong_answers FROM {shelf.games} WHERE id = ?"
            ended, stored, tried = db.execute(query, (number,)).fetchone()
            deal = msgspec.json.decode(stored, type=Deal)
            wrong = msgspec.json.decode(tried, type=list[WrongAnswer])
            count += _unseat(deal, wrong, found)
            if any(who.player for who in deal.players):
                records.replace_deal(db, shelf, number, ended, deal)
                query = f"UPDATE {shelf.games} SET wrong_answers = ? WHERE id = ?"
                db.execute(query, (msgspec.json.encode(wrong).decode(), number))
            else:
                db.execute(f"DELETE FROM {shelf.games} WHERE id = ?", (number,))
    return count


def _out_of_running(db: sqlite3.Connection, games: list[Running], found: _Found) -> int:
    """Each is saved with all its moves, so that the log, which has answers too, can go."""
    count = 0
    for table in ("running", "log"):
        db.execute(f"DELETE FROM {table}")
    for game in games:
        count += _unseat(game.deal, game.wrong_answers, found)
        game.barred = {id: name for id, name in game.barred.items() if not found.erases(id, name)}
        tally = game.evening.tally
        game.evening.tally = {
            id: row for id, row in tally.items() if not found.erases(id, row.name)
        }
        if any(who.player for who in game.deal.players):
            db.execute("INSERT INTO running VALUES (?, 0, ?)", (game.room, encode(game)))
    return count


def _unseat(deal: Deal, wrong: list[WrongAnswer], found: _Found) -> bool:
    def goes(who: Entrant) -> bool:
        if deal.place:
            return (deal.place.meet, who.player) in found.members
        return found.erases(who.player, who.name)

    seats = [seat for seat, who in enumerate(deal.players) if goes(who)]
    for seat in seats:
        deal.players[seat].player, deal.players[seat].name = None, NOBODY
    wrong[:] = [each for each in wrong if each.seat not in seats]
    return bool(seats)


def _out_of_the_rest(db: sqlite3.Connection, found: _Found) -> None:
    for table in ("ratings", "bans", "renamed"):
        for player, name in db.execute(f"SELECT player, name FROM {table}").fetchall():
            if found.erases(player, name):
                db.execute(f"DELETE FROM {table} WHERE player = ? AND name = ?", (player, name))
    ids = [(player,) for player in found.used_as.keys() - found.shared]
    tokens = "SELECT token FROM readmitted WHERE player = ?1"
    db.executemany(f"DELETE FROM players WHERE id = ?1 OR id IN ({tokens})", ids)
    db.executemany("DELETE FROM readmitted WHERE player = ?", ids)


def _rewrite(journal: Journal) -> None:
    """What SQLite deletes stays in the file's free space and its log, until both are made anew."""
    try:
        journal.db.execute("VACUUM")
        done = journal.empty_wal()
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

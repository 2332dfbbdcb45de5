"""Removing forgotten pupils from an open room, while the others play on."""

from ...language import Phrase
from ..storage.forgetting import anonymise, players_in
from ..storage.meets import ANONYMOUS
from ..storage.shapes import SavedChat
from ..storage.traces import Traces
from . import actions, saving
from .room import Room
from .seating import BarredPlayers

SENT_AWAY = Phrase("The host has sent you away.")


def erase(room: Room, traces: Traces) -> None:
    """If they were its last players the room closes, and its game is left in the record."""
    table = room.dealer.table if room.dealer else room.last_table
    saved = saving.snapshot(room, room.seating.all_seats())
    if not (gone := players_in(saved, table and table.deal, traces)):
        return
    for member in room.seating.members():
        if member.id in gone:
            room.send_away(member, "removed", SENT_AWAY)
    room.refresh()
    if room.closed:
        return
    room.chat.saved = SavedChat(count=room.chat.saved.count)
    barred, room.seating.barred = room.seating.barred, BarredPlayers()
    for player, name in barred.names.items():
        if player not in gone:
            room.seating.barred.add(player, name)
    for player in gone:
        room.progress.tally.pop(player, None)
        actions.rename(room, player, ANONYMOUS)
    if table:
        seats = [seat for seat, each in enumerate(table.deal.players) if each.player in gone]
        anonymise(table.deal, room.dealer.notes.wrong_answers if room.dealer else [], seats)
    room.refresh()

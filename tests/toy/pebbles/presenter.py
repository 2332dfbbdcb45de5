"""Pebbles in words."""

from cardhall.client.games.presenter import GamePresenter, InvalidInput
from cardhall.language import Phrase, tr, tr_count

from .rules import Pebbles


class PebblesPresenter(GamePresenter):
    game = Pebbles
    move_help = Phrase("1 or 2")

    def situation_lines(self):
        return [tr_count("{count} pebble is left.", "{count} pebbles are left.", self.view["left"])]

    def parse_move(self, text):
        if text.strip() not in ("1", "2"):
            raise InvalidInput(tr("Type 1 or 2."))
        return {"type": "grab", "pebbles": int(text)}

    @staticmethod
    def seats_to_move(view):
        return [view["mover"]]

    @staticmethod
    def describe_event(event, formatter):
        return tr(
            "{name}: {pebbles} grabbed",
            name=formatter.name_of(event["by"]),
            pebbles=event["pebbles"],
        )

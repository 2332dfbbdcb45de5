"""Pebbles in words."""

from cardhall.client.games.presenter import GamePresenter, Misread
from cardhall.language import Phrase, tr, tr_count

from .rules import Pebbles


class PebblesPresenter(GamePresenter):
    game = Pebbles
    commands = Phrase("1 or 2")

    def situation(self):
        return [tr_count("{count} pebble is left.", "{count} pebbles are left.", self.view["left"])]

    def read(self, text):
        if text.strip() not in ("1", "2"):
            raise Misread(tr("Type 1 or 2."))
        return {"type": "grab", "pebbles": int(text)}

    @staticmethod
    def to_move(view):
        return [view["mover"]]

    @staticmethod
    def told(event, voice):
        return tr(
            "{name}: {pebbles} grabbed", name=voice.who(event["by"]), pebbles=event["pebbles"]
        )

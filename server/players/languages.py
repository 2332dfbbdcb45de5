"""The languages that guests ask for. A catalogue is slow to read, so a thread does it."""

import logging
from threading import Thread

from ...language import ENGLISH, Language, catalogues

log = logging.getLogger(__name__)
MOST_WISHES = 10


def tag_for(wishes: str) -> str:
    return catalogues.tag_for(wishes.split(",", MOST_WISHES)[:MOST_WISHES]) or "en"


class Languages:
    def __init__(self) -> None:
        self._loaded: dict[str, Language | None] = {"en": ENGLISH}

    def get(self, wishes: str) -> Language | None:
        """None while it is being read: ask again."""
        tag = tag_for(wishes)
        if tag not in self._loaded:
            self._loaded[tag] = None
            Thread(target=self._load, args=(tag,), daemon=True).start()
        return self._loaded[tag]

    def _load(self, tag: str) -> None:
        try:
            self._loaded[tag] = catalogues.load(tag)
        except Exception:
            log.exception("The language %s cannot be read: its guests get English", tag)
            self._loaded[tag] = ENGLISH

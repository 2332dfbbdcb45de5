"""The language of one screen, which the player can change while connections are open."""

from ...language import ENGLISH, Language, catalogues, current_language


class ChosenLanguage(Language):
    """A language that can be switched in place.

    A running task keeps the value of `current_language` that it started with, so setting that
    variable again would not reach it.
    """

    def __init__(self) -> None:
        super().__init__()
        self.tag = "en"
        self._catalogue = ENGLISH

    def change_to(self, tag: str) -> None:
        self._catalogue, self.tag = catalogues.load(tag), tag

    def gettext(self, message: str) -> str:
        return self._catalogue.gettext(message)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return self._catalogue.ngettext(msgid1, msgid2, n)


def current_language_tag() -> str | None:
    """Return the tag of the current task's language, or None if it has no screen."""
    language = current_language.get()
    return language.tag if isinstance(language, ChosenLanguage) else None

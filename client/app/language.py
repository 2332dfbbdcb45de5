"""The language of one screen, which its reader can change while connections are open."""

from ...language import ENGLISH, Language, catalogues, current


class ChosenLanguage(Language):
    """Tasks that have begun keep their `current` language, so it is this one that changes."""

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


def chosen_tag() -> str | None:
    """Of this task's reader, if they have a screen."""
    language = current.get()
    return language.tag if isinstance(language, ChosenLanguage) else None

"""Reading a .po file as it is. polib and Babel would add a tenth of a second to every start."""

import re
from gettext import c2py
from pathlib import Path

from . import Language

# The comments of an entry that the page needs, and of one that only the host's page does.
ON_THE_PAGE, ON_THE_HOSTS_PAGE = "page", "host's page"
_COMMENT = re.compile(r"^#\. (.*)", re.MULTILINE)
_FIELD = re.compile(r'^(msgid|msgstr)(?:\[\d+\])? (".*"(?:\s*\n".*")*)', re.MULTILINE)
_ESCAPES = {"n": "\n", "t": "\t"}


class PoFile(Language):
    """Entries that are empty, or marked as fuzzy, stay English."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        # By the English, or its singular: a translation for each form.
        self.texts: dict[str, list[str]] = {}
        self.comments: dict[str, str] = {}
        self.with_plurals: set[str] = set()
        for entry in path.read_text("utf-8-sig").split("\n\n"):
            fields = [_unquoted(quoted) for _, quoted in _FIELD.findall(entry)]
            if len(fields) > 1 and all(fields[1:]) and not (fields[0] and ", fuzzy" in entry):
                self.texts[fields[0]] = fields[1:]
                if comment := _COMMENT.search(entry):
                    self.comments[fields[0]] = comment[1]
                if "\nmsgid_plural " in entry:
                    self.with_plurals.add(fields[0])
        formula = re.search(r"plural=([^;\n]+)", self.texts.pop("", [""])[0])
        self.form_of = c2py(formula[1] if formula else "n != 1")

    def gettext(self, message: str) -> str:
        return self.texts[message][0] if message in self.texts else message

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        if forms := self.texts.get(msgid1):
            return forms[min(self.form_of(n), len(forms) - 1)]
        return msgid1 if n == 1 else msgid2


def _unquoted(lines: str) -> str:
    text = "".join([line.strip()[1:-1] for line in lines.split("\n")])
    if "\\" not in text:
        return text
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), text)

"""A made-up language for tests and translators: English with accents, a little longer, in ⟦ ⟧."""

import re

from . import Language

_ACCENTED = str.maketrans("aeiouyAEIOUY", "áéíóúýÁÉÍÓÚÝ")


def disguised(template: str) -> str:
    if not re.search("[A-Za-z]", re.sub(r"\{.*?\}", "", template)):
        return template
    words = re.sub(r"\{.*?\}|[^{]+", _accented, template)
    return f"⟦{words}{'~' * (len(template) // 10)}⟧"


def _accented(part: re.Match[str]) -> str:
    return part[0] if part[0].startswith("{") else part[0].translate(_ACCENTED)


class Pseudo(Language):
    def gettext(self, message: str) -> str:
        return disguised(message)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return disguised(msgid1 if n == 1 else msgid2)

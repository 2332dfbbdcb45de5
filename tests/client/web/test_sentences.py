"""Babel finds every sentence of the page, so that none is left out of a translation."""

import re
from pathlib import Path

from babel.messages.extract import extract_from_file

WEB = Path(__file__).parents[3] / "client" / "web"


def test_each_call_of_t_and_plural_is_extracted():
    total = 0
    for path in sorted(WEB.rglob("*.js")):
        if path.name != "language.js":
            calls = re.findall(r"\b(?:t|plural)\(", path.read_text(encoding="utf-8"))
            found = extract_from_file("javascript", path, {"t": None, "plural": (1, 2)})
            assert len(found) == len(calls), path
            total += len(found)
    assert total > 100

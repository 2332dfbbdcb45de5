"""The published JSON Schema and the reference follow the code."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator, ValidationError

from cardhall.protocol.requests import REQUESTS
from cardhall.protocol.schema import schema
from support.clients import check_message

ROOT = Path(__file__).parents[2]
REFERENCE = ROOT / "docs/protocol.md"


def test_the_published_schema_is_the_one_that_the_code_makes():
    made = subprocess.check_output([sys.executable, "-P", "-m", "cardhall.protocol.schema"])
    assert json.loads(made) == json.loads((ROOT / "docs/protocol.schema.json").read_bytes())
    Draft202012Validator.check_schema(schema())


@pytest.mark.parametrize(
    ("side", "message", "needed"),
    [
        ("ToHall", {"type": "act", "prompt": 1, "action": {"type": "draw"}}, "action"),
        ("FromHall", {"type": "bye", "code": "silent", "message": "Bye."}, "code"),
    ],
)
def test_the_schema_takes_a_message_only_with_its_fields(side, message, needed):
    check_message(message, side)
    with pytest.raises(ValidationError):
        check_message({key: message[key] for key in message.keys() - {needed}}, side)


def test_the_reference_has_a_row_for_each_request_with_all_its_fields():
    reference = REFERENCE.read_text("utf-8")
    tables = re.findall(r"(?s)\n## (?:Requests|Host requests)\n(.*?)\n#", reference)
    rows = "".join(tables).splitlines()
    for name, kind in REQUESTS.items():
        (row,) = [row for row in rows if row.startswith(f"| `{name}` |")]
        named = re.findall(r"`(\w+)", row.split("|")[2])
        assert {"id", *named} >= {*kind.__struct_encode_fields__}


def test_the_reference_names_every_code_that_the_hall_sends():
    sources = [*ROOT.glob("server/**/*.py"), *ROOT.glob("protocol/**/*.py")]
    sent = r'(?:Refused\(|BadRequest\(|BadFrame\(|dismiss\(link, |dismiss\(self, |close\()"(\w+)"'
    codes = {code for path in sources for code in re.findall(sent, path.read_text("utf-8"))}
    assert {"stale", "too_slow", "failed", "bad_frame"} <= codes
    assert codes <= set(re.findall(r"`(\w+)`", REFERENCE.read_text("utf-8")))

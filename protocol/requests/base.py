"""What every request has, and the kinds of field that several share."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta

from .. import limits

LARGEST = 2**53 - 1
Integer = Annotated[int, Meta(ge=-LARGEST, le=LARGEST)]
Offset = Annotated[int, Meta(ge=0, le=LARGEST)]
Text = Annotated[str, Meta(max_length=limits.OTHER_TEXT)]
Map = dict[str, Any]


class Request(msgspec.Struct, tag_field="type", kw_only=True):
    id: Integer | None = None

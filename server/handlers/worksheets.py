"""Downloading a worksheet."""

from functools import partial
from io import BytesIO

from ...language import catalogues
from ...protocol import requests
from ..meets.worksheets import make_worksheet
from .call import Call, Steps
from .transfer import folder_of, next_chunk, refusing, run_in_thread


def worksheet(call: Call, request: requests.Worksheet) -> Steps:
    """Return a chunk of a worksheet. The first request writes it, and the link then keeps it."""
    link, folder = call.link, folder_of(call)
    if not request.offset:
        tags = (tag for tag in catalogues.available() if catalogues.load(tag) is link.language)
        make = partial(make_worksheet, request, folder, call.hall.settings.seed, next(tags, "en"))
        with refusing(folder, "unavailable"):
            link.download = "worksheet.html", BytesIO((yield from run_in_thread(make)))
    return next_chunk(link, request.offset or 0)

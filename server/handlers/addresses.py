"""The host's request about the addresses of the hall's machine."""

from ...protocol import requests
from ...protocol.frames import Message
from .call import Call


def addresses(call: Call, request: requests.Addresses) -> Message:
    guest_addresses = call.hall.admission.guest_addresses
    if request.use is not None:
        guest_addresses.choose(request.use)
    return {"addresses": guest_addresses.listed}

"""What the operating system says about a network adapter, beyond its name and addresses."""

import socket
import struct
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class AdapterFacts(NamedTuple):
    """The defaults stand for an adapter about which the system will not say."""

    # It is on, and has a cable or a signal.
    running: bool = True
    # It leads to one other machine, as most VPNs do.
    point_to_point: bool = False
    # A program plays the part of a network card, as the other VPNs do.
    emulated: bool = False


if sys.platform == "win32":
    import ctypes

    # The size of a MIB_IF_ROW2, and the offsets of InterfaceIndex, AccessType and
    # InterfaceAndOperStatusFlags in it.
    ROW_BYTES, INDEX_OFFSET, ACCESS_TYPE_OFFSET, FLAGS_OFFSET = 1352, 8, 1144, 1152
    ACCESS_POINT_TO_POINT = 3
    HARDWARE_INTERFACE = 0x1

    def inspect_adapter(name: str, index: int | None) -> AdapterFacts:
        """`running` is not read: on Windows, an adapter that is off has no usable address."""
        row = ctypes.create_string_buffer(ROW_BYTES)
        struct.pack_into("I", row, INDEX_OFFSET, index or 0)
        if ctypes.windll.iphlpapi.GetIfEntry2(row):
            return AdapterFacts()
        (access_type,) = struct.unpack_from("I", row, ACCESS_TYPE_OFFSET)
        return AdapterFacts(
            point_to_point=access_type == ACCESS_POINT_TO_POINT,
            emulated=not row.raw[FLAGS_OFFSET] & HARDWARE_INTERFACE,
        )

else:
    import fcntl

    # The ioctl that reads an adapter's flags. The flags are the same on Linux and macOS.
    SIOCGIFFLAGS = 0x8913 if sys.platform == "linux" else 0xC0206911
    IFF_UP, IFF_POINTOPOINT, IFF_RUNNING = 0x1, 0x10, 0x40

    def inspect_adapter(name: str, index: int | None) -> AdapterFacts:
        with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            answer = fcntl.ioctl(probe, SIOCGIFFLAGS, struct.pack("16s24x", name.encode()))
            (flags,) = struct.unpack_from("16xH", answer)
            return AdapterFacts(
                running=bool(flags & IFF_UP and flags & IFF_RUNNING),
                point_to_point=bool(flags & IFF_POINTOPOINT),
                emulated=Path("/sys/class/net", name, "tun_flags").exists(),
            )
        return AdapterFacts()

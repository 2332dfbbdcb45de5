"""A DLL without code, which passes one function on to another DLL.

Everything that is built with Rust, cryptography too, takes its random numbers from
bcryptprimitives.dll, which Wine 8 lacks. The layout is that of Microsoft's "PE Format".
"""

from struct import pack

PAGE = 0x1000
IS_DLL_FOR_64_BITS = 0x2022
READABLE_DATA = 0x40000040


def forwarding_dll(name, function, target):
    """`target` is as in "advapi32.SystemFunction036"."""
    exports = _exports(name, function, target)
    file_header = pack("<HH12xHH", 0x8664, 1, 240, IS_DLL_FOR_64_BITS)
    # The kind, base and alignments; the Windows that it needs; its sizes; then 16 directories.
    optional_header = (
        pack("<H22xQII", 0x20B, 0x180000000, PAGE, PAGE)
        + pack("<H6xH6x", 6, 6)
        + pack("<II4xHH36xI", 2 * PAGE, PAGE, 3, 0x140, 16)
        + pack("<II120x", PAGE, len(exports))
    )
    section = pack("<8sIIII12xI", b".edata", PAGE, PAGE, PAGE, PAGE, READABLE_DATA)
    headers = pack("<2s58xI4s", b"MZ", 64, b"PE") + file_header + optional_header + section
    return headers.ljust(PAGE, b"\0") + exports.ljust(PAGE, b"\0")


def _exports(name, function, target):
    """A function whose address lies inside this directory is the name of another."""
    addresses, names, ordinals = PAGE + 40, PAGE + 44, PAGE + 48
    name_at = PAGE + 50
    function_at = name_at + len(name) + 1
    target_at = function_at + len(function) + 1
    directory = pack("<12x7I", name_at, 1, 1, 1, addresses, names, ordinals)
    tables = pack("<IIH", target_at, function_at, 0)
    return directory + tables + f"{name}\0{function}\0{target}\0".encode()

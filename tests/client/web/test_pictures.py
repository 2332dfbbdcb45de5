"""The manual's PNG files are well formed. Lenient viewers show files that strict ones refuse."""

import struct
import zlib
from pathlib import Path

import pytest
from PIL import Image

PICTURES = sorted((Path(__file__).parents[3] / "docs").glob("*.png"))
SIGNATURE = b"\x89PNG\r\n\x1a\n"
PALETTE = 3
CHANNELS_BY_COLOUR_TYPE = {0: 1, 2: 3, PALETTE: 1, 4: 2, 6: 4}


def read_chunks(data):
    """Return the contents of the chunks, joined by type, after checking each one's CRC."""
    assert data.startswith(SIGNATURE)
    chunks, start = {}, len(SIGNATURE)
    while start < len(data):
        length, kind = struct.unpack_from(">I4s", data, start)
        end = start + 8 + length
        assert data[end : end + 4] == zlib.crc32(data[start + 4 : end]).to_bytes(4), kind
        chunks[kind] = chunks.get(kind, b"") + data[start + 8 : end]
        start = end + 4
    return chunks


@pytest.mark.parametrize("path", PICTURES, ids=lambda path: path.name)
def test_a_picture_is_a_well_formed_png(path):
    chunks = read_chunks(path.read_bytes())
    first, *_, last = chunks
    assert (first, last) == (b"IHDR", b"IEND")
    width, height, depth, colour_type, _, _, interlaced = struct.unpack(">IIBBBBB", chunks[first])
    assert not interlaced
    row_bytes = (width * depth * CHANNELS_BY_COLOUR_TYPE[colour_type] + 7) // 8
    assert len(zlib.decompress(chunks[b"IDAT"])) == height * (1 + row_bytes)
    if colour_type == PALETTE:
        colours = len(chunks[b"PLTE"]) // 3
        assert len(chunks.get(b"tRNS", b"")) <= colours
        with Image.open(path) as picture:
            assert max(picture.tobytes()) < colours, "a pixel's colour is not in the palette"

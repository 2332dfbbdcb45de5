"""Bytes into messages, however they are cut and whatever they hold."""

import tracemalloc
from contextlib import suppress

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardhall.protocol.errors import BadFrame
from cardhall.protocol.frames import FrameReader, pack
from cardhall.protocol.limits import MAX_CONTAINERS, MAX_REPLY_BYTES, MAX_REQUEST_BYTES

# The default alphabet of `st.text`, without the seconds that Hypothesis takes to work it out.
TEXT = st.text(st.characters(exclude_categories=["Cs"]))

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**53), 2**53) | st.floats(0, 1e9) | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=5,
)
MESSAGES = st.dictionaries(TEXT, VALUES, max_size=4)


def framed(body):
    return len(body).to_bytes(4) + body


def read(*pieces):
    reader, messages = FrameReader(MAX_REQUEST_BYTES), []
    for piece in pieces:
        reader.feed(piece)
        messages += iter(reader.next, None)
    return messages


def code_for(data):
    with pytest.raises(BadFrame) as refusal:
        read(data)
    return refusal.value.code


def test_a_frame_is_a_big_endian_length_and_a_msgpack_map():
    assert pack({"type": "ping"}) == b"\x00\x00\x00\x0b\x81\xa4type\xa4ping"


def test_a_message_comes_with_its_last_byte_and_no_sooner():
    reader, data = FrameReader(MAX_REQUEST_BYTES), pack({"type": "chat", "text": "héllo 你好"})
    seen = []
    for byte in data:
        reader.feed(bytes([byte]))
        seen.append(reader.next())
    assert seen == [None] * (len(data) - 1) + [{"type": "chat", "text": "héllo 你好"}]


@given(st.lists(MESSAGES, max_size=3), st.integers(1, 40))
def test_messages_come_out_as_they_went_in_wherever_the_stream_is_cut(messages, size):
    data = b"".join(map(pack, messages))
    assert read(*(data[at : at + size] for at in range(0, len(data), size))) == messages
    assert data == b"".join(framed(msgpack.packb(message)) for message in messages)


@pytest.mark.parametrize("filling", ["x" * 65530, [None] * 65530], ids=["text", "list"])
def test_a_frame_of_exactly_64_kib_is_read(filling):
    data = pack({"k": filling})
    assert len(data) == 4 + 65536
    assert read(data) == [{"k": filling}]


@pytest.mark.parametrize("length", [65537, 2**32 - 1])
def test_a_longer_frame_is_refused_from_its_length_alone(length):
    assert code_for(length.to_bytes(4)) == "too_large"


@pytest.mark.parametrize("empty", [{}, []])
def test_only_a_frame_to_the_hall_has_a_limit_on_its_maps_and_lists(empty):
    most, more = ({"k": [empty] * (MAX_CONTAINERS - 3 + extra)} for extra in (0, 1))
    assert read(pack(most)) == [most]
    assert code_for(pack(more)) == "bad_frame"
    reader = FrameReader(MAX_REPLY_BYTES)
    reader.feed(pack(more))
    assert reader.next() == more


NOT_ONE_MAP = {
    "2,000 keys": msgpack.packb(dict.fromkeys(map(str, range(2000)))),
    "nothing": b"",
    "a list": b"\x91\x01",
    "nil": b"\xc0",
    "two maps": b"\x80\x80",
    "half a map": b"\x82\xa1a\x01",
    "a number as key": b"\x81\x01\x01",
    "a list as key": b"\x81\x90\x01",
    "no UTF-8": b"\x81\xa1a\xa1\xff",
    "half a surrogate pair": b"\x81\xa1a\xa3\xed\xa0\x80",
    "an unused mark": b"\xc1",
    "a bad timestamp": b"\x81\xa1a\xd4\xff\x00",
    "10,000 deep": b"\x81\xa1k" * 10_000 + b"\xc0",
    "JSON": b'{"type": "ping"}',
}


@pytest.mark.parametrize("what", NOT_ONE_MAP)
def test_anything_but_one_map_is_a_bad_frame(what):
    assert code_for(framed(NOT_ONE_MAP[what])) == "bad_frame"


@pytest.mark.parametrize("claim", [500, 4000, 60_000])
def test_lists_that_only_claim_to_be_long_take_little_memory(claim):
    tracemalloc.start()
    try:
        assert code_for(framed((b"\xdc" + claim.to_bytes(2)) * 21_000)) == "bad_frame"
        assert tracemalloc.get_traced_memory()[1] < 8 * 1024 * 1024
    finally:
        tracemalloc.stop()


@st.composite
def spoiled(draw):
    body = bytearray(msgpack.packb(draw(MESSAGES)))
    at = draw(st.integers(0, len(body)))
    body[at : at + draw(st.integers(0, 2))] = draw(st.binary(max_size=6))
    return framed(bytes(body))


@settings(max_examples=300)
@given(st.binary() | st.binary().map(framed) | spoiled())
def test_any_bytes_give_maps_or_the_readers_own_refusal(data):
    with suppress(BadFrame):
        assert all(isinstance(message, dict) for message in read(data))

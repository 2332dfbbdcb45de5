"""What programs read: --csv may gain columns at its end, and --json may gain keys."""

from pathlib import Path

from public.outputs import columns_and_keys

HEADER, *KEYS = (Path(__file__).parent / "released/outputs.txt").read_text("utf-8").splitlines()


def test_the_released_columns_come_first_and_the_released_keys_keep_their_types(programs, tmp_path):
    columns, keys = columns_and_keys(programs, tmp_path)
    released = HEADER.split(",")
    assert columns[: len(released)] == released
    assert [key for key in KEYS if key not in keys] == []

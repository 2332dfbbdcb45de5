"""What programs read: a sheet may gain columns at its end, and --json may gain keys."""

from contextlib import closing

from public.in_process import InProcess
from public.outputs import collect_outputs, released_outputs
from public.releases import RELEASES


def test_the_released_columns_come_first_and_the_released_keys_keep_their_types(tmp_path):
    with closing(InProcess()) as programs:
        today = collect_outputs(programs, tmp_path, RELEASES[-1])
    for commit in RELEASES:
        released = released_outputs(commit)
        first_columns = {
            sheet: today.columns.get(sheet, [])[: len(columns)]
            for sheet, columns in released.columns.items()
        }
        assert first_columns == released.columns, commit
        assert [key for key in released.keys if key not in today.keys] == [], commit

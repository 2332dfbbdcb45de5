"""The installed release, and the flag that records transcripts."""

from public.release import release  # noqa: F401


def pytest_addoption(parser):
    parser.addoption("--record", action="store_true", help="write today's output to transcripts")

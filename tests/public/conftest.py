"""The fixtures that install the releases, and the flag that records transcripts."""

from public.releases import mixed, release  # noqa: F401


def pytest_addoption(parser):
    parser.addoption("--record", action="store_true", help="write today's output to transcripts")

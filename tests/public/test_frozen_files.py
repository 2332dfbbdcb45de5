"""Each release is installed as it was, and the files in released/ are what it really does."""

import subprocess

import pytest
from public.dialogue import dialogue_of, released_dialogues
from public.outputs import collect_outputs, released_outputs
from public.releases import HERE, RELEASES, each_release, frozen_text
from public.transcript import play

pytestmark = pytest.mark.long
VERSIONS = {"967758c": "1.0.0", "4f8ad4e": "1.1.0"}


@each_release
def test_the_release_runs_its_own_code(release, commit):
    assert release.run("--version").stdout.split() == ["cardhall", VERSIONS[commit]]
    script = "import cardhall.cli; print(*cardhall.__path__, cardhall.cli.__file__, sep='\\n')"
    paths = subprocess.check_output([release.python, "-P", "-c", script], text=True).splitlines()
    assert [path for path in paths if not path.startswith(str(release.source.parent))] == []


@pytest.mark.parametrize(
    ("commit", "name"),
    [(commit, name) for commit in RELEASES for name in released_dialogues(commit)],
)
def test_the_dialogues_are_the_releases(release, commit, home, name):
    frozen = released_dialogues(commit)[name]
    assert dialogue_of(play("\n".join(frozen), release, home)) == frozen


@each_release
def test_the_schema_and_the_flags_are_the_releases(release, commit):
    schema = (release.source / "docs/protocol.schema.json").read_text("utf-8")
    assert schema == frozen_text(commit, "protocol.schema.json")
    flags = subprocess.check_output(
        [release.python, "-P", HERE / "describe_commands.py"], text=True
    )
    assert flags == frozen_text(commit, "commands.json")


@each_release
def test_the_columns_and_keys_are_the_releases(release, commit, tmp_path):
    assert collect_outputs(release, tmp_path, commit) == released_outputs(commit)

"""The columns of --csv and the keys of --json, as a cardhall prints them."""

import json

from public import halls


def columns_and_keys(programs, folder):
    """The header of the sheet, and a line for each key with the type of its value."""
    played = halls.played(programs, folder / "played")
    halls.rated(programs, folder / "rated")
    source = ["--data", folder / "played"]
    commands = {
        "history": ["history", *source],
        "replay(quick-match)": ["replay", played["quick_match"], *source],
        "replay(twenty-four)": ["replay", played["twenty_four"], *source],
        "leaderboard": ["leaderboard", "--data", folder / "rated"],
        "solve": ["solve", 3, 3, 8, 8],
        "arena": ["arena", "quick-match", "easy", "easy", "--games", 2, "--jobs", 1, "--seed", 1],
    }
    keys = set()
    for name, command in commands.items():
        keys.update(_keys(name, json.loads(programs.run(*command, "--json").stdout)))
    header = programs.run("history", "--csv", *source).stdout.splitlines()[0]
    return header.split(","), sorted(keys)


def _keys(path, value):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _keys(f"{path}.{key}", inner)
    elif isinstance(value, list):
        for inner in value:
            yield from _keys(f"{path}[]", inner)
    else:
        yield f"{path}: {type(value).__name__}"

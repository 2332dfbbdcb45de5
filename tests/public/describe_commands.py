"""Prints the commands and flags of the installed cardhall as JSON, a flag to a line."""

import json
import runpy

import click


def describe(parameter):
    info = parameter.to_info_dict()
    kind = info["type"]
    facts = {
        "takes": "nothing" if info.get("is_flag") else kind["name"].removesuffix(" range"),
        "required": info["required"],
        "repeats": info["multiple"] or info["nargs"] == -1,
        "default": info["default"],
        "envvar": info["envvar"],
        **{limit: kind.get(limit) for limit in ("min", "max", "choices")},
    }
    return {name: fact for name, fact in facts.items() if fact is not None and fact is not False}


def flags_of(command, context):
    """Yield each flag. A positional argument is named by its place: nobody types its name."""
    places = iter(range(1, 100))
    for parameter in command.get_params(context):
        positional = isinstance(parameter, click.Argument)
        for spelling in [f"#{next(places)}"] if positional else sorted(parameter.opts):
            yield spelling, describe(parameter)


def print_commands(root, **_):
    top = root.make_context("cardhall", [], resilient_parsing=True)
    commands = {"cardhall": (root, top)}
    for name in root.list_commands(top):
        command = root.get_command(top, name)
        commands[name] = command, click.Context(command, top)
    lines = [
        f" {json.dumps(f'{name} {spelling}')}: {json.dumps(facts)}"
        for name, (command, context) in commands.items()
        for spelling, facts in flags_of(command, context)
    ]
    print("{", ",\n".join(lines), "}", sep="\n")


if __name__ == "__main__":
    # Replacing click's entry point hands us the root command without importing a private name.
    click.Group.main = print_commands
    runpy.run_module("cardhall.cli", run_name="__main__")

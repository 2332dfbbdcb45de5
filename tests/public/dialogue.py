"""What a script relies on in a transcript: its menus, its questions and its exit status."""

import re

ENTRY = re.compile(r"  (\d+)\. .*?\[(.+?)\](?::|$)")
QUESTION = re.compile(r"  .*[:?](?: \[.*\])?")
# If a line of the script went to the wrong question, it would show in these.
SIGNPOST = re.compile(r"  (Type any number|Game over|'.*' is not on the list|Step(?= \d))")


def dialogue_of(transcript):
    """A step to a line; a whole menu is one step."""
    steps = []
    for line in transcript.splitlines():
        if entry := ENTRY.match(line):
            if entry[1] == "1":
                steps.append("menu")
            steps[-1] += f" {entry[1]}[{entry[2]}]"
        elif QUESTION.fullmatch(line):
            steps.append(f"asks {line.strip()}")
        elif signpost := SIGNPOST.match(line):
            steps.append(f"says {signpost[1]}")
        elif line.startswith(("%", "$", "<", "exit ")):
            steps.append(line)
    return steps


def without_additions(today, released):
    """Today's steps, less the entries at the end of a menu and the headings that are new.

    A heading looks like a question. A real one would take a line, and put the next steps out.
    """
    kept = []
    for step in today:
        expected = released[len(kept)] if len(kept) < len(released) else ""
        if expected.startswith("menu") and step.startswith(f"{expected} "):
            kept.append(expected)
        elif step in released or not (step.startswith("asks") and step.endswith(":")):
            kept.append(step)
    return kept

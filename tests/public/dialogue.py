"""What a script relies on in a transcript: its menus, its questions and its exit status."""

import re

from public.releases import frozen_text

ENTRY = re.compile(r"  (\d+)\. .*?\[(.+?)\](?::|$)")
QUESTION = re.compile(r"  .*[:?](?: \[.*\])?")
# If a line of the script went to the wrong question, it would show in these.
MARKER = re.compile(r"  (Type any number|Game over|'.*' is not on the list|Step(?= \d))")


def released_dialogues(commit):
    """Return the steps of each script of a release, by the name of its transcript."""
    _, *sections = frozen_text(commit, "dialogues.txt").split("== ")
    return {name: steps for name, *steps in (text.strip().splitlines() for text in sections)}


def dialogue_of(transcript):
    """Return the steps of a transcript, one line each. A whole menu is one step."""
    steps = []
    for line in transcript.splitlines():
        if entry := ENTRY.match(line):
            if entry[1] == "1":
                steps.append("menu")
            steps[-1] += f" {entry[1]}[{entry[2]}]"
        elif QUESTION.fullmatch(line):
            steps.append(f"asks {line.strip()}")
        elif marker := MARKER.match(line):
            steps.append(f"says {marker[1]}")
        elif line.startswith(("%", "$", "<", "exit ")):
            steps.append(line)
    return steps


def without_additions(today, released):
    """Return today's steps without new entries at the end of a menu and without new headings.

    A heading looks like a question, but a real question would consume a line of the script and
    so change the steps after it.
    """
    kept = []
    for step in today:
        expected = released[len(kept)] if len(kept) < len(released) else ""
        if expected.startswith("menu") and step.startswith(f"{expected} "):
            kept.append(expected)
        elif step in released or not (step.startswith("asks") and step.endswith(":")):
            kept.append(step)
    return kept

"""Runs the script in a transcript, and returns the transcript of that run. See README.md."""

import os
import re
import shlex

from public import halls

SCRIPT_PREFIXES = ("#", "%", "$", "<")
MASKS = {
    r"([0-9a-f]{4} ){7}[0-9a-f]{4}": "FINGERPRINT",
    r"127\.0\.0\.1:\d+": "127.0.0.1:PORT",
    r"\b[B-DF-HJ-NP-TV-Z]{4}\b": "CODE",
    r"\d{4}-\d\d-\d\d": "DATE",
    r"\b\d+:\d\d\b": "TIME",
    r"(?<=: ).*(?=cardhall-format-\d)": "FOLDER/",
    # Boards go out twice a second, so the first may or may not come before a script quits.
    r"Wait for the others: .*\n\Z": "",
}


def script_of(transcript):
    return [line for line in transcript.splitlines() if line.startswith(SCRIPT_PREFIXES)]


def masked(text, masks=MASKS):
    for pattern, mask in masks.items():
        text = re.sub(pattern, mask, text)
    return text


def play(transcript, programs, home):
    environment = {**os.environ, "PYTHONIOENCODING": "utf-8", "LANGUAGE": "en"}
    values, masks, lines, program = {}, dict(MASKS), [], None
    for line in [*script_of(transcript), "#"]:
        prefix, text = line[0], line[2:].format_map(values)
        if program and prefix in "#$":
            lines += [*_finish(program, masks), ""]
            program = None
        if prefix == "$":
            program = programs.start(*shlex.split(text)[1:], env=environment)
        elif prefix == "<":
            program.type(text)
        elif line == "% a guest opens a room":
            _open_room_as_guest(programs, program)
        elif line.startswith("% mask "):
            masks[text.removeprefix("mask ")] = "…"
        elif prefix == "%":
            values |= getattr(halls, text.removeprefix("hall "))(programs, home / "hall")
        lines.append(line)
    return "\n".join(lines[:-1])


def _open_room_as_guest(programs, host):
    host.port = int(host.wait_for(r"(?s)cardhall join 127\.0\.0\.1:(\d+).*Type a number")[1])
    host.wait_for(programs.client(host, "Bob").ok("create", game="quick-match")["room"])


def _finish(program, masks):
    """End the program's input, and return its masked output and its exit status as lines."""
    program.end_input()
    status, output = program.finish(), masked(program.output, masks)
    return [*(f"  {line}".rstrip() for line in output.splitlines()), f"exit {status}"]

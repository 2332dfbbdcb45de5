"""Plays the script in a transcript, and returns the transcript of that run. See README.md."""

import os
import re
import shlex

from public import halls

SCRIPTED = ("#", "%", "$", "<")
MASKS = {
    r"([0-9a-f]{4} ){7}[0-9a-f]{4}": "FINGERPRINT",
    r"127\.0\.0\.1:\d+": "127.0.0.1:PORT",
    r"\b[B-DF-HJ-NP-TV-Z]{4}\b": "CODE",
    r"\d{4}-\d\d-\d\d": "DATE",
    r"\b\d+:\d\d\b": "TIME",
}


def script_of(transcript):
    return [line for line in transcript.splitlines() if line.startswith(SCRIPTED)]


def play(transcript, programs, folder):
    environment = {**os.environ, "PYTHONIOENCODING": "utf-8", "LANGUAGE": "en"}
    facts, written, program = {}, [], None
    for line in [*script_of(transcript), "#"]:
        mark, text = line[0], line[2:].format_map(facts)
        if program and mark in "#$":
            written += [*_ending_of(program), ""]
            program = None
        if mark == "$":
            program = programs.start(*shlex.split(text)[1:], env=environment)
        elif mark == "<":
            program.type(text)
        elif line == "% a guest opens a room":
            _let_a_guest_in(programs, program)
        elif mark == "%":
            facts |= getattr(halls, text.removeprefix("hall "))(programs, folder)
        written.append(line)
    return "\n".join(written[:-1])


def _let_a_guest_in(programs, host):
    host.port = int(host.wait_for(r"(?s)cardhall join 127\.0\.0\.1:(\d+).*Type a number")[1])
    host.wait_for(programs.client(host, "Bob").ok("create", game="quick-match")["room"])


def _ending_of(program):
    program.process.stdin.close()
    status, output = program.finish(), program.output
    for pattern, mask in MASKS.items():
        output = re.sub(pattern, mask, output)
    return [*(f"  {line}".rstrip() for line in output.splitlines()), f"exit {status}"]

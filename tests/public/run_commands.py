"""Runs many cardhall command lines in one process, which saves starting Python for each.

`python run_commands.py JSON` takes a list of argument lists. It prints a NUL after the output of
each, and stops at the first that fails.
"""

import json
import runpy
import sys

if __name__ == "__main__":
    for arguments in json.loads(sys.argv[1]):
        sys.argv = ["cardhall", *arguments]
        try:
            runpy.run_module("cardhall.cli", run_name="__main__")
        except SystemExit as ending:
            if ending.code:
                sys.exit(f"{sys.argv} ended with {ending.code}")
        print(end="\0", flush=True)

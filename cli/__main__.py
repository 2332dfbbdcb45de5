"""`python -m cardhall.cli` does the same as `cardhall`."""

import os
import sys

# Python puts the current folder first on the path, where a user's select.py would hide Python's.
if not sys.flags.safe_path and sys.path[0] == os.getcwd():
    del sys.path[0]

from .main import main

main()

"""`python -m cardhall.cli` is `cardhall`."""

import os
import sys

# Python has put the current folder first, where someone's select.py would be taken for its own.
if not sys.flags.safe_path and sys.path[0] == os.getcwd():
    del sys.path[0]

from .main import main

main()

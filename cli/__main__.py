"""`python -m cardhall.cli` is `cardhall`."""

from .main import main

main()

"""The full screen. Only terminal.py knows prompt_toolkit; all else draws on a canvas."""
